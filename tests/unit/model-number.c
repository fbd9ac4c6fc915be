/* Numbers, read a byte at a time into GMP's integers.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model.h"

#include "num/number.h"
#include "c-ctype.h"
#include "c-strcase.h"
#include "minmax.h"

struct span
model_plain (mpz_t const digits, int places)
{
  char *string = scratch (mpz_sizeinbase (digits, 10) + places + 4);
  bool negative = mpz_sgn (digits) < 0;
  int len = gmp_sprintf (string, "%0*Zd", places + 1 + negative, digits);
  if (places)
    {
      memmove (string + len - places + 1, string + len - places, places);
      string[len++ - places] = '.';
    }
  return padded ((struct span){ string, len });
}

struct span
printed (struct decimal d, int places)
{
  struct buffer out = { 0 };
  decimal_print (&out, d, places);
  return take_buffer (&out);
}

/* FIELD as a string without blanks around it, and with '?' for NUL.  */
static char *
trimmed_string (struct span field)
{
  char *string = scratch (field.len + 1);
  size_t len = 0;
  for (size_t i = 0; i < field.len; i++)
    {
      bool no_break = span_starts_with (span_after (field, i), S ("\xc2\xa0"));
      i += no_break;
      char c = field.ptr[i];
      string[len++] = no_break || c == '\t' ? ' ' : c ? c : '?';
    }
  while (len && string[len - 1] == ' ')
    string[--len] = '\0';
  return string + strspn (string, " ");
}

static bool
is_missing (char const *s)
{
  static char const *const words[]
      = { "", "-", "na", "n/a", "null", "nan", "\\n" };
  for (size_t i = 0; i < countof (words); i++)
    if (c_strcasecmp (s, words[i]) == 0)
      return true;
  return false;
}

/* Read S as DIGITS times 10 to the power -*PLACES, if it is a numeral.  */
static bool
read_numeral (char const *s, mpz_t digits, long int *places)
{
  bool negative = *s == '-';
  s += negative || *s == '+';
  bool point = false;
  bool any = false;
  for (*places = 0; c_isdigit (*s) || (*s == '.' && !point); s++)
    if (*s == '.')
      point = true;
    else
      {
        mpz_mul_ui (digits, digits, 10);
        mpz_add_ui (digits, digits, *s - '0');
        *places += point;
        any = true;
      }
  if (negative)
    mpz_neg (digits, digits);
  if (c_tolower (*s) != 'e'
      || !c_isdigit (s[1 + (s[1] == '-' || s[1] == '+')]))
    return any && !*s;
  char *end;
  long int exponent = strtol (s + 1, &end, 10);
  *places -= MAX (-INT32_MAX, MIN (exponent, INT32_MAX));
  return any && !*end;
}

/* The plain form of S, or a null pointer if S is no number in the limits.  */
static struct span
model_number (char const *s)
{
  struct span plain = { 0 };
  long int places;
  mpz_t digits;
  mpz_init (digits);
  if (read_numeral (s, digits, &places) && places <= DECIMAL_DIGITS_MAX
      && (!mpz_sgn (digits)
          || gmp_snprintf (NULL, 0, "%+Zd", digits) - 1 - places
                 <= DECIMAL_DIGITS_MAX))
    {
      for (; mpz_sgn (digits) && places < 0; places++)
        mpz_mul_ui (digits, digits, 10);
      plain = model_plain (digits, MAX (places, 0));
    }
  mpz_clear (digits);
  return plain;
}

/* Return the number, if it is one that the kernel must read too.  */
static struct decimal
check_number (struct span field)
{
  static struct arena arena;
  arena_reset (&arena);
  struct number_reader reader = { .decimal_mark = '.', .aside = true };
  char const *string = trimmed_string (field);
  struct span wanted = is_missing (string) ? S ("") : model_number (string);
  assert_int_equal (number_is_missing (field), is_missing (string));

  struct decimal d;
  assert_int_equal (number_parse (field, &d, &arena), wanted.ptr != NULL);
  if (!wanted.ptr)
    {
      if (number_read (&reader, field, 0, &d, &arena))
        assert_true (number_is_possible (field));
      else
        assert_non_null (number_explain (&reader, field, 0, false).problem);
      return (struct decimal){ 0 };
    }
  assert_span_equal (printed (d, 0), wanted);
  struct decimal again;
  assert_true (number_read (&reader, field, 0, &again, &arena));
  assert_span_equal (printed (again, 0), wanted);
  bool is_short
      = field.len <= 24 && strspn (string, "-.0123456789") == field.len
        && decimal_is_word (d) && decimal_magnitude (d) < decimal_powers[18];
  return is_short ? d : (struct decimal){ 0 };
}

/* A row that holds FIELD from GAP bytes after its key.  */
static struct row
row_with (struct span field, size_t key_len, size_t gap)
{
  struct buffer line = { 0 };
  buffer_append (&line, (struct span){ "-1.5", key_len + gap });
  buffer_append (&line, field);
  struct span all = take_buffer (&line);
  return (struct row){ all.ptr, key_len, all.len };
}

void
check_numbers (struct span const *fields, size_t count)
{
  size_t const gap = count / 4 % 2;
  struct row *rows = scratch (count * sizeof *rows);
  struct decimal *wanted = scratch (count * sizeof *wanted);
  int found = 0;
  for (size_t i = 0; i < count; i++)
    {
      rows[i] = row_with (fields[i], i % 4, gap);
      wanted[i] = check_number (padded (fields[i]));
      found |= decimal_is_missing (wanted[i]) ? NUMBERS_UNREAD : 0;
      found |= decimal_places (wanted[i]) == 3 ? NUMBERS_THOUSANDTHS : 0;
    }
  EACH_VARIANT ()
    {
      struct decimal *got = scratch (count * sizeof *got);
      memset (got, 0xff, count * sizeof *got);
      assert_int_equal (scan->numbers (rows, count, gap, '.', got), found);
      assert_memory_equal (got, wanted, count * sizeof *got);
    }
}
