/* Test the reading of numbers.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model.h"

#include "num/number.h"

static void
check_number (struct span field)
{
  check_numbers (&field, 1);
}

TEST (every_short_field)
{
  static char const bytes[] = "09.-+e ,";
  REPEAT (8 * 8 * 8 * 8 * 2)
    {
      char field[8];
      size_t len = 0;
      for (int n = turn; n; n = (n - 1) / 8)
        field[len++] = bytes[(n - 1) % 8];
      check_number ((struct span){ field, len });
    }
}

TEST (every_byte_among_digits)
{
  REPEAT (256)
    for (size_t len = 1; len <= 25; len++)
      {
        char field[] = "0000000123456789012345678";
        char *start = field + sizeof field - 1 - len;
        start[below (len)] = (char)turn;
        check_number ((struct span){ start, len });
      }
}

TEST (random_fields)
{
  REPEAT (6000)
    {
      struct buffer field = { 0 };
      buffer_put (&field, random_text (S ("/-/+/ /\xc2\xa0/"), 1));
      buffer_put (&field, random_text (S ("0/1/5/9/"), turn % 45));
      buffer_append (&field, (struct span){ ".", below (2) });
      buffer_put (&field, random_text (S ("0/1/5/9/"), below (25)));
      if (!below (3))
        buffer_put (&field, random_text (S ("e1/E-2/e+/0/9/\t/./"), 3));
      check_number (take_buffer (&field));
    }
}

TEST (limits_and_missing_values)
{
  static char const *const fields[] = {
    "9e999",
    "1e1000",
    "10e999",
    "0.1e1000",
    "1e-1000",
    "1e-1001",
    "1.0e-1000",
    "0e2000",
    "0e-2000",
    "1e99999999999999999999",
    "1e-99999999999999999999",
    "NA",
    " n/a ",
    "Null",
    "nAn",
    "\\N",
    "N",
    "NULLS",
    "inf",
    "0x10",
    "2596148429267413814265248164610047",
    "2596148429267413814265248164610048",
    "-2596148429267413814265248164610048",
    "-2596148429267413814265248164610049",
  };
  for (size_t i = 0; i < countof (fields); i++)
    check_number (span_of_string (fields[i]));
}

TEST (batches_of_short_fields)
{
  REPEAT (3000)
    {
      struct span fields[19];
      size_t count = 1 + below (countof (fields));
      for (size_t i = 0; i < count; i++)
        {
          struct buffer field = { 0 };
          buffer_append (&field, (struct span){ "-", below (2) });
          buffer_put (&field,
                      random_text (S ("0/1/5/9/"), below (turn % 20 + 1)));
          buffer_append (&field, (struct span){ ".", below (2) });
          buffer_put (&field,
                      random_text (S ("0/1/5/9/"), below (turn % 20 + 1)));
          fields[i] = take_buffer (&field);
        }
      check_numbers (fields, count);
    }
}

TEST_MAIN (cmocka_unit_test (every_short_field),
           cmocka_unit_test (every_byte_among_digits),
           cmocka_unit_test (random_fields),
           cmocka_unit_test (limits_and_missing_values),
           cmocka_unit_test (batches_of_short_fields))
