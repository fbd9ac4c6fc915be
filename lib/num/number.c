/* Read a plain number.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "num/number.h"

#include "base/message.h"
#include "num/decimal-big.h"
#include "num/numeral.h"
#include "c-ctype.h"
#include "c-strcase.h"
#include "minmax.h"

enum
{
  SMALL_DIGITS = 33,        /* So many always fit in a small decimal.  */
  EXPONENT_CAP = 1000000000 /* Beyond the reach of any line's digits.  */
};

#define NO_BREAK_SPACE ((struct span){ "\xc2\xa0", 2 })

struct span
number_trim (struct span field)
{
  for (;;)
    {
      field = span_trim (field);
      if (span_starts_with (field, NO_BREAK_SPACE))
        field = span_after (field, 2);
      else if (span_ends_with (field, NO_BREAK_SPACE))
        field.len -= 2;
      else
        return field;
    }
}

bool
number_is_missing (struct span field)
{
  static char const words[][5]
      = { "", "-", "NA", "N/A", "NULL", "NaN", "\\N", "#N/A" };
  if (field.len && c_isalnum (field.ptr[0]) && c_toupper (field.ptr[0]) != 'N')
    return false;
  field = number_trim (field);
  for (size_t i = 0; field.len < sizeof *words && i < countof (words); i++)
    if (field.len == strlen (words[i])
        && c_strncasecmp (field.ptr, words[i], field.len) == 0)
      return true;
  return false;
}

int64_t
take_exponent (struct span *s)
{
  struct span rest = *s;
  if (!take_byte (&rest, 'e') && !take_byte (&rest, 'E'))
    return 0;
  bool negative = take_byte (&rest, '-');
  if (!negative)
    take_byte (&rest, '+');
  int64_t exponent = 0;
  while (rest.len && c_isdigit (*rest.ptr))
    {
      exponent = MIN (exponent * 10 + (*rest.ptr - '0'), EXPONENT_CAP);
      *s = rest = span_after (rest, 1);
    }
  return negative ? -exponent : exponent;
}

static struct span
without_zeros (struct span digits)
{
  while (digits.len && digits.ptr[0] == '0')
    digits = span_after (digits, 1);
  return digits;
}

/* Convert N, however long.  Return false if it is over the limit.  */
static bool
convert_long (struct numeral const *n, struct decimal *d, struct arena *arena)
{
  int64_t places = (int64_t)n->fraction.len - n->exponent;
  struct span whole = without_zeros (n->whole);
  struct span fraction = whole.len ? n->fraction : without_zeros (n->fraction);
  int64_t count = (int64_t)(whole.len + fraction.len);
  if (DECIMAL_DIGITS_MAX < places
      || (count && DECIMAL_DIGITS_MAX < count - places))
    return false;

  if (count <= NUMERAL_WORD_DIGITS)
    *d = decimal_make (numeral_digits (n), 0);
  else
    {
      char string[2 * DECIMAL_DIGITS_MAX + sizeof "-"];
      char *out = stpcpy (string, n->negative ? "-" : "");
      out = mempcpy (out, whole.ptr, whole.len);
      out = mempcpy (out, fraction.ptr, fraction.len);
      *out = '\0';
      *d = big_from_string (string, 0, arena);
    }
  *d = decimal_shift (*d, (int)(count || 0 < places ? -places : 0), arena);
  return true;
}

bool
numeral_convert (struct numeral const *n, struct decimal *d,
                 struct arena *arena)
{
  int64_t places = (int64_t)n->fraction.len - n->exponent;
  size_t zeros = places < 0 ? -places : 0;
  if (unlikely (NUMERAL_WORD_DIGITS < n->whole.len + n->fraction.len
                || SMALL_DIGITS - NUMERAL_WORD_DIGITS < zeros
                || DECIMAL_DIGITS_MAX < places))
    return convert_long (n, d, arena);
  *d = decimal_make (numeral_digits (n) * decimal_powers[zeros],
                     (int)MAX (places, 0));
  return true;
}

bool
number_parse (struct span field, struct decimal *d, struct arena *arena)
{
  *d = (struct decimal){ 0 };
  struct span rest = number_trim (field);
  if (1 < rest.len && rest.ptr[1] != '-')
    take_byte (&rest, '+');
  struct numeral n = take_numeral (&rest, '.');
  n.exponent = take_exponent (&rest);
  if (rest.len || !(n.whole.len || n.fraction.len))
    return number_is_missing (field);
  return numeral_convert (&n, d, arena);
}

void
number_check_separator (char separator)
{
  if (c_isdigit (separator) || separator == '.' || separator == '-')
    die_usage ("the separator '%c' can be part of a number", separator);
}
