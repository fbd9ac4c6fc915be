/* Test that codes sort as their numbers and texts do.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "support.h"

#include <stdio.h>

#include "num/code.h"
#include "num/number.h"

static int
sign (int n)
{
  return (0 < n) - (n < 0);
}

static struct decimal
random_number (struct arena *arena)
{
  static int const lengths[] = { 1, 2, 13, 14, 15, 19, 28, 29, 60 };
  static int const exponents[] = { 0, 0, 0, -2, 61, 62, -62, -64, 900, -900 };
  char text[128];
  char *p = stpcpy (text, below (2) ? "-" : "");
  int kinds = below (2) ? 2 : 10;
  for (int n = lengths[below (countof (lengths))]; n; n--)
    *p++ = (char)('0' + below (kinds));
  sprintf (p, "e%d", exponents[below (countof (exponents))] - (int)below (3));
  struct decimal d;
  assert_true (number_parse (padded (span_of_string (text)), &d, arena));
  return d;
}

static struct span
number_code (struct decimal d, bool descending)
{
  struct buffer code = { 0 };
  code_put_number (&code, d, descending);
  return take_buffer (&code);
}

TEST (numbers_sort_and_come_back)
{
  struct arena arena = { 0 };
  REPEAT (20000)
    {
      bool descending = turn % 2;
      struct decimal a = random_number (&arena);
      struct decimal b = random_number (&arena);
      struct span code = number_code (a, descending);
      int order = sign (span_compare (code, number_code (b, descending)));
      assert_int_equal (descending ? -order : order, decimal_compare (a, b));
      assert_int_equal (code_number_length (code.ptr), code.len);
      assert_int_equal (
          decimal_compare (code_number (code.ptr, descending, &arena), a), 0);
      assert_true (
          span_compare (code, number_code ((struct decimal){ 0 }, descending))
          < 0);
      arena_reset (&arena);
    }
  arena_release (&arena);
}

static struct span
text_code (struct span text, bool descending)
{
  struct buffer code = { 0 };
  code_put_text (&code, text, descending);
  return take_buffer (&code);
}

TEST (texts_sort_and_come_back)
{
  REPEAT (5000)
    {
      bool descending = turn % 2;
      struct span const bytes = S ("\0/\1/\t/\v/a/\x80/\x89/\xff/");
      struct span a = random_text (bytes, 20);
      struct span b = random_text (bytes, 20);
      struct span code = text_code (a, descending);
      int order = sign (span_compare (code, text_code (b, descending)));
      assert_int_equal (descending ? -order : order,
                        sign (span_compare (a, b)));
      assert_int_equal (code_text_length (code, descending), code.len);
      struct buffer back = { 0 };
      code_decode_text (&back, code, descending);
      assert_span_equal (take_buffer (&back), a);
    }
}

TEST_MAIN (cmocka_unit_test (numbers_sort_and_come_back),
           cmocka_unit_test (texts_sort_and_come_back))
