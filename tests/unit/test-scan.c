/* Test the scanning kernels of every variant.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model.h"

#define PIECES                                                                \
  S ("a/Z/_/7/ /\t/\n/\r/\r\n/\v/,/\0/\xef\xbb\xbf/\xef\xbb/\xbf/\xff/"       \
     "\xc2\xa0/\xc2\x85/\xe2\x80\x83/\xe3\x80\x80/\xe1\x9a\x80/"              \
     "\xe4\xb8\xad/")

TEST (short_texts)
{
  REPEAT (1500)
    check_scan (random_text (PIECES, 150), "\t,\n\xff"[below (4)]);
}

TEST (texts_of_many_batches)
{
  REPEAT (30)
    check_scan (random_text (PIECES, 12000), '\t');
}

TEST (every_byte_value)
{
  REPEAT (256)
    for (size_t at = turn % 5; at < 66; at += 5)
      {
        char text[66];
        memset (text, 'x', sizeof text);
        text[at] = (char)turn;
        check_scan (padded ((struct span){ text, sizeof text }), (char)turn);
      }
}

TEST (general_punctuation_across_a_chunk_edge)
{
  REPEAT (0x70)
    for (size_t at = 61; at <= 64; at++)
      {
        char text[70] = { 0 };
        memcpy (text + at,
                (char[]){ '\xe2', 0x80 + turn / 64, 0x80 + turn % 64 }, 3);
        check_scan (padded ((struct span){ text, sizeof text }), '\t');
      }
}

TEST (variants_are_chosen_by_name_or_best_first)
{
  assert_false (scan_init ("mmx"));
  assert_true (scan_init ("portable"));
  assert_ptr_equal (scan, &scan_portable);
  size_t best = 0;
  while (!scanners[best]->supported ())
    assert_false (scan_init (scanners[best++]->name));
  assert_true (scan_init (NULL));
  assert_ptr_equal (scan, scanners[best]);
}

TEST_MAIN (cmocka_unit_test (short_texts),
           cmocka_unit_test (texts_of_many_batches),
           cmocka_unit_test (every_byte_value),
           cmocka_unit_test (general_punctuation_across_a_chunk_edge),
           cmocka_unit_test (variants_are_chosen_by_name_or_best_first))
