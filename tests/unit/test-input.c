/* Test the line reader.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model.h"

#include "io/input.h"

#define PIECES S ("a/bc/\t/\n/\r/\r\n/\0/\xef\xbb\xbf/\xef/\xbb/\xbf/")

TEST (blocks_of_a_few_bytes)
{
  REPEAT (600)
    check_input (random_text (PIECES, 30), 1 + below (9), 1);
}

TEST (several_threads)
{
  REPEAT (40)
    check_input (random_text (PIECES, 3000), 50 + below (200), 2 + below (4));
}

TEST (lines_longer_than_a_block)
{
  REPEAT (10)
    {
      struct buffer text = { 0 };
      for (int line = 0; line < 4; line++)
        {
          buffer_put (&text,
                      random_text (S ("abcdefgh/\xef\xbb\xbf/"), 20000));
          buffer_put (&text, random_text (PIECES, 5));
        }
      check_input (take_buffer (&text), 1000 + below (50000), 1 + below (3));
    }
}

TEST (whole_lines_end_at_any_line_end)
{
  assert_int_equal (input_whole_lines (S ("")), 0);
  assert_int_equal (input_whole_lines (S ("abc")), 0);
  assert_int_equal (input_whole_lines (S ("a\nb\rc")), 4);
  assert_int_equal (input_whole_lines (S ("a\rb\r\nc")), 5);
  assert_int_equal (input_first_lines (S ("a\r\nb\rc\nd"), 0), 0);
  assert_int_equal (input_first_lines (S ("a\r\nb\rc\nd"), 2), 5);
  assert_int_equal (input_first_lines (S ("a\r\nb\rc\nd"), 9), 7);
}

TEST_MAIN (cmocka_unit_test (blocks_of_a_few_bytes),
           cmocka_unit_test (several_threads),
           cmocka_unit_test (lines_longer_than_a_block),
           cmocka_unit_test (whole_lines_end_at_any_line_end))
