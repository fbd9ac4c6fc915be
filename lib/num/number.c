/* Read a field as a decimal.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "num/number.h"

#include "base/message.h"
#include "num/decimal-big.h"
#include "c-ctype.h"
#include "c-strcase.h"
#include "minmax.h"

enum
{
  SMALL_DIGITS = 33,        /* So many always fit in a small decimal.  */
  EXPONENT_CAP = 1000000000 /* Beyond the reach of any line's digits.  */
};

/* A number as it is written.  */
struct numeral
{
  bool negative;
  struct span whole, fraction;
  uint128 digits; /* Of both; meaningless if there are many.  */
  int64_t exponent;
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
      = { "", "-", "NA", "N/A", "NULL", "NaN", "\\N" };
  field = number_trim (field);
  for (size_t i = 0; field.len < sizeof *words && i < countof (words); i++)
    if (field.len == strlen (words[i])
        && c_strncasecmp (field.ptr, words[i], field.len) == 0)
      return true;
  return false;
}

/* The number whose digits are the bytes of WORD.  */
INLINE uint64_t
word_value (uint64_t word)
{
  word = word * (10 << 8 | 1) >> 8 & 0x00ff00ff00ff00ff;
  word = word * (100 << 16 | 1) >> 16 & 0x0000ffff0000ffff;
  return word * (UINT64_C (10000) << 32 | 1) >> 32;
}

/* Take the digits off the front of *S, eight at a time, adding them to the
   end of *VALUE.  */
INLINE struct span
take_digits (struct span *s, uint128 *value)
{
  char const *start = s->ptr;
  size_t count;
  do
    {
      uint64_t word = load_word (s->ptr) ^ every_byte ('0');
      uint64_t others
          = (word | (word + every_byte (0x76))) & every_byte (0x80);
      count = others ? __builtin_ctzll (others) / 8 : 8;
      count = MIN (count, s->len);
      word = word << (32 - 4 * count) << (32 - 4 * count);
      *value = *value * decimal_powers[count] + word_value (word);
      *s = span_after (*s, count);
    }
  while (count == 8);
  return span_between (start, s->ptr);
}

INLINE bool
take (struct span *s, char c)
{
  bool found = s->len && s->ptr[0] == c;
  *s = span_after (*s, found);
  return found;
}

/* Take a sign, if there is one.  Return whether it is a minus.  */
INLINE bool
take_sign (struct span *s)
{
  return take (s, '-') || (take (s, '+'), false);
}

/* Return whether S is a numeral and nothing else.  */
INLINE bool
read_numeral (struct span s, struct numeral *n)
{
  *n = (struct numeral){ .negative = take_sign (&s), .fraction = { s.ptr } };
  n->whole = take_digits (&s, &n->digits);
  if (take (&s, '.'))
    n->fraction = take_digits (&s, &n->digits);
  if (unlikely (s.len) && (take (&s, 'e') || take (&s, 'E')))
    {
      bool negative = take_sign (&s);
      if (!s.len)
        return false;
      for (; s.len && c_isdigit (*s.ptr); s = span_after (s, 1))
        n->exponent = MIN (n->exponent * 10 + (*s.ptr - '0'), EXPONENT_CAP);
      n->exponent = negative ? -n->exponent : n->exponent;
    }
  return !s.len && (n->whole.len || n->fraction.len);
}

static struct span
without_zeros (struct span digits)
{
  while (take (&digits, '0'))
    continue;
  return digits;
}

/* Convert N, however long.  Return false if it is over the limit.  */
static bool
convert_long (struct numeral const *n, struct decimal *d, struct arena *arena)
{
  int64_t places = (int64_t)n->fraction.len - n->exponent;
  struct span whole = without_zeros (n->whole);
  struct span fraction = whole.len ? n->fraction : without_zeros (n->fraction);
  int64_t count = whole.len + fraction.len;
  if (DECIMAL_DIGITS_MAX < places
      || (count && DECIMAL_DIGITS_MAX < count - places))
    return false;

  char string[2 * DECIMAL_DIGITS_MAX + sizeof "-0"];
  char *out = stpcpy (string, n->negative ? "-0" : "0");
  out = mempcpy (out, whole.ptr, whole.len);
  out = mempcpy (out, fraction.ptr, fraction.len);
  for (; count && places < 0; places++)
    *out++ = '0';
  *out = '\0';
  *d = big_from_string (string, MAX (places, 0), arena);
  return true;
}

bool
number_parse (struct span field, struct decimal *d, struct arena *arena)
{
  struct numeral n;
  *d = (struct decimal){ 0 };
  if (!field.len)
    return true;
  if (unlikely (!read_numeral (field, &n)))
    {
      struct span trimmed = number_trim (field);
      return (trimmed.len < field.len ? number_parse (trimmed, d, arena)
                                      : number_is_missing (field));
    }

  int64_t places = (int64_t)n.fraction.len - n.exponent;
  size_t zeros = places < 0 ? -places : 0;
  if (unlikely (SMALL_DIGITS < n.whole.len + n.fraction.len + zeros
                || countof (decimal_powers) <= zeros
                || DECIMAL_DIGITS_MAX < places))
    return convert_long (&n, d, arena);
  int128 digits = n.digits * decimal_powers[zeros];
  *d = decimal_make (n.negative ? -digits : digits, MAX (places, 0));
  return true;
}

/* Does FIELD hold a digit, and beside digits only bytes from OTHERS?  */
static bool
is_digits_and (struct span field, char const *others)
{
  bool digit = false;
  for (size_t i = 0; i < field.len; i++)
    if (c_isdigit (field.ptr[i]))
      digit = true;
    else if (!field.ptr[i] || !strchr (others, field.ptr[i]))
      return false;
  return digit;
}

static bool
has_digit (struct span field)
{
  for (size_t i = 0; i < field.len; i++)
    if (c_isdigit (field.ptr[i]))
      return true;
  return false;
}

struct fault
number_fault (struct span field, bool first_line)
{
  struct numeral n;
  field = number_trim (field);
  if (read_numeral (field, &n))
    return (struct fault){
      "number is over the limit of 1000 digits on one side of the point", field
    };

  char const *cure
      = "write numbers as -1234.5, with no unit; or use --skip-bad";
  if (is_digits_and (field, "+-.,\"") && *field.ptr == '"')
    cure = "is this CSV? take the quotes off with kvsplit --quotes";
  else if (is_digits_and (field, "+-.,") && memchr (field.ptr, ',', field.len))
    cure = "is that a decimal comma? change it with tr , . ; or a thousands"
           " mark? remove it with tr -d ,";
  else if (is_digits_and (field, "+-.,' \xc2\xa0\xe2\x80\xaf\x89\x99")
           && c_isdigit (field.ptr[field.len - 1])
           && !memchr (field.ptr + 1, '-', field.len - 1))
    cure = "is that a thousands mark, or a decimal comma? write numbers as"
           " 1234.5";
  else if (first_line || !has_digit (field))
    cure = "is this line a header? drop it with kvsplit -H, or use --skip-bad";
  return (struct fault){ "not a number", field, cure };
}

void
number_check_separator (char separator)
{
  if (c_isdigit (separator) || separator == '.' || separator == '-')
    die_usage ("the separator '%c' can be part of a number", separator);
}
