/* Test the ways of dividing rows into fields.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model-fields.h"

#include "fields/framing.h"

/* Any of the separators, with quotes that are mostly in order.  */
#define ORDERLY                                                               \
  S ("ab,/1,/,/\"q\",/\"a,b\",/\"x\ny\",/\"\"\"\",/\"\",/z\n/\"z\"\n/ c ,/"   \
     "d\t/e /f||/\\,/\"g\"\t/\"h\" /\"i\"||/\"j\", /k\xef\xbc\x8c/")
#define DISORDERLY                                                            \
  S ("a/,/\"/\"\"/ /\t/\n/\r/\r\n/\\/|/||/\xef\xbb\xbf/\xef\xbc\x8c/\0/"      \
     "-=-=-=-=-=-=-=-=|/")

TEST (orderly_rows)
{
  REPEAT (100 * DIALECT_COUNT)
    check_csv (random_text (ORDERLY, 120), turn);
}

TEST (stray_quotes_and_blanks)
{
  REPEAT (300 * DIALECT_COUNT)
    check_csv (random_text (DISORDERLY, 60), turn);
}

TEST (texts_of_many_batches)
{
  REPEAT (2 * DIALECT_COUNT)
    check_csv (random_text (ORDERLY, 5000), turn);
}

/* One flaw, anywhere in the stretches that the kernel checks at once.  */
TEST (tidy_rows_around_a_flaw)
{
  REPEAT (60 * DIALECT_COUNT)
    {
      struct span const tidy
          = (below (2) ? S ("ab,/1,/,/z\n/c d,/")
                       : S ("ab,/1,/,/z\n/c d,/\"q\",/\"a, b\"\n/\"\",/"));
      struct buffer text = { 0 };
      buffer_append (&text, random_text (tidy, 1200));
      buffer_append (&text, random_text (DISORDERLY, 2));
      buffer_append (&text, random_text (tidy, 600));
      check_csv (take_buffer (&text), turn);
    }
}

TEST (any_byte_in_quotes_amid_tidy_rows)
{
  static char const bytes[] = "\t\n\r \\,|x";
  REPEAT (DIALECT_COUNT *(int)strlen (bytes))
    {
      char const row[]
          = { '"', 'x', bytes[turn / DIALECT_COUNT], 'y', '"', '\n' };
      check_csv_amid ((struct span){ row, sizeof row }, 600, turn);
    }
}

TEST (flaws_across_the_edge_of_a_stretch)
{
  static char const *const flaws[]
      = { ",\"q\"x,", ",a ,", ", a,", ",x\"q\",", ",\"a\nb\",", ",\"a,b\"," };
  REPEAT (13 * 6 * (int)countof (flaws))
    {
      size_t const edge = 128 * (1 + (size_t)turn % 13);
      struct buffer text = { 0 };
      while (text.len < edge - (size_t)turn / 13 % 6)
        buffer_put_byte (&text, "a,b,c\n"[text.len % 6]);
      buffer_append (&text, span_of_string (flaws[turn / (13 * 6)]));
      while (text.len < edge + 2200)
        buffer_append (&text, S ("tidy,1\n"));
      check_csv (take_buffer (&text), 0);
    }
}

TEST (a_sieve_stops_at_a_flaw)
{
  REPEAT (6000)
    check_sieve (random_text (DISORDERLY, 4), below (1 << 16));
}

TEST (a_sieve_stops_at_a_blank_row)
{
  static char const *const blanks[]
      = { "\n", ",\n", "\"\",\"\"\n", "\" \",\n", " \t\n", "\t\t\n", " \n" };
  REPEAT (2000)
    check_sieve (span_of_string (blanks[below (countof (blanks))]),
                 below (1 << 16));
}

TEST (rows_too_wide_for_the_kernel)
{
  REPEAT (DIALECT_COUNT)
    {
      struct buffer text = { 0 };
      for (int i = 1; i < 3 * SCAN_LIMIT; i++)
        buffer_append (&text,
                       i % (SCAN_LIMIT + 99) ? S ("a,\t ||") : S ("\n"));
      check_csv (take_buffer (&text), turn);
    }
}

TEST (blanks_after_quotes_stay_in_the_kernel)
{
  static struct field_index index;
  struct dialect const d = { padded (S (",")), .quotes = true };
  struct buffer rows = { 0 };
  for (size_t blanks = 1; blanks <= 130; blanks++)
    {
      buffer_append (&rows, S ("\"a\""));
      for (size_t i = 0; i < blanks; i++)
        buffer_put_byte (&rows, ' ');
      buffer_append (&rows, S (",\"b\" \n"));
    }
  buffer_append (&rows, S ("\"a\" \"b\"\n"));
  struct span const text = take_buffer (&rows);
  EACH_VARIANT ()
    {
      scan->fields (text, &d, &index);
      assert_int_equal (index.rows, 130);
      assert_true (index.padded);
    }
}

TEST (cleaning_spares_quoted_line_ends)
{
  struct dialect const d
      = { padded (S (",")), .quotes = true, .escape = true };
  struct span text = padded (S ("\xef\xbb\xbf\"a\r\nb\",c\"\r\n\"\r\"\rd\r"));
  char *dest = scratch (1 + text.len + PADDING);
  *dest++ = '\n';
  assert_span_equal (span_between (dest, framing_clean (dest, text, &d)),
                     S ("\"a\r\nb\",c\"\n\"\r\"\nd\n"));
}

TEST_MAIN (cmocka_unit_test (orderly_rows),
           cmocka_unit_test (stray_quotes_and_blanks),
           cmocka_unit_test (texts_of_many_batches),
           cmocka_unit_test (tidy_rows_around_a_flaw),
           cmocka_unit_test (any_byte_in_quotes_amid_tidy_rows),
           cmocka_unit_test (flaws_across_the_edge_of_a_stretch),
           cmocka_unit_test (a_sieve_stops_at_a_flaw),
           cmocka_unit_test (a_sieve_stops_at_a_blank_row),
           cmocka_unit_test (rows_too_wide_for_the_kernel),
           cmocka_unit_test (blanks_after_quotes_stay_in_the_kernel),
           cmocka_unit_test (cleaning_spares_quoted_line_ends))
