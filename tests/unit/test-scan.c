/* Test the scanning kernels of every variant.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model.h"

#include "num/digits.h"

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

/* COUNT numbers of up to BITS bits, often with like places unless ODD.  */
static struct decimal *
random_column (size_t count, int bits, bool odd)
{
  struct decimal *column = scratch ((count + 1) * sizeof *column);
  int const places = (int)below (below (2) ? 4 : 21);
  bool const mixed = !below (3);
  for (size_t i = 0; i < count; i++)
    {
      int64_t digits = (int64_t)below (UINT64_C (1) << bits);
      column[i] = decimal_make (below (2) ? digits : ~digits,
                                mixed ? (int)below (places + 1) : places);
    }
  if (odd)
    column[below (count + 1)]
        = below (2) ? (struct decimal){ 0 } : decimal_make (7, places + 1);
  return column;
}

TEST (columns_of_decimals)
{
  size_t done_in_all = 0;
  REPEAT (3000)
    EACH_VARIANT ()
      {
        char const symbol = "+-*"[turn % 3];
        size_t const count = below (40);
        struct decimal *a = random_column (count, (int)below (52), !below (9));
        struct decimal *b = random_column (count, (int)below (52), !below (9));
        struct decimal *got
            = memcpy (scratch ((count + 1) * sizeof *a), a, count * sizeof *a);
        size_t const done = scan->arithmetic (symbol, got, b, count);
        for (size_t i = 0; i < done; i++)
          if (symbol == '+')
            decimal_add_unlike (&a[i], b[i], NULL);
          else
            a[i] = (symbol == '-' ? decimal_subtract
                                  : decimal_multiply) (a[i], b[i], NULL);
        assert_memory_equal (got, a, count * sizeof *a);
        done_in_all += done;
      }
  assert_true (10000 < done_in_all);
}

TEST (cells_that_end_around_the_edge_of_a_chunk)
{
  REPEAT (150)
    {
      struct buffer text = { 0 };
      buffer_append (&text, S ("k\t1\t2\t"));
      while (text.len < (size_t)turn + 40)
        buffer_put_byte (&text, '3');
      struct span const line = take_buffer (&text);
      struct row rows[16];
      struct row cells[countof (rows)];
      for (size_t i = 0; i < countof (rows); i++)
        rows[i] = (struct row){ line.ptr, 1, line.len };
      EACH_VARIANT ()
        for (size_t field = 0; field < 4; field++)
          {
            struct row const wanted[] = { { line.ptr, 2, 3 },
                                          { line.ptr, 4, 5 },
                                          { line.ptr, 6, line.len },
                                          { line.ptr } };
            scan->columns (rows, countof (rows),
                           (struct cell_rules){ 1, 1, .separator = '\t' },
                           &field, &(struct row *){ cells });
            assert_memory_equal (cells, &wanted[field], sizeof *cells);
          }
    }
}

TEST (summaries_of_few_states)
{
  size_t done_in_all = 0;
  REPEAT (1000)
    EACH_VARIANT ()
      {
        size_t const count = below (SCAN_BATCH + 64);
        struct decimal *a = random_column (count, (int)below (52), !below (9));
        struct summary wanted[FEW_STATES] = { 0 };
        struct few_states few = { 1 + below (FEW_STATES) };
        for (size_t j = 0; j < few.count; j++)
          few.at[j] = &wanted[j];
        void **states = scratch ((count + 1) * sizeof *states);
        for (size_t i = 0; i < count; i++)
          states[i] = few.at[below (1 + below (few.count))];
        size_t const done = scan->summarize (a, states, count, true, &few);
        for (size_t i = 0; i < done; i++)
          summary_add_unlike (states[i], a[i], NULL);
        for (size_t j = 0; done && j < few.count; j++)
          {
            struct summary const *got = &few.summaries[j];
            assert_int_equal (got->count, wanted[j].count);
            assert_memory_equal (&got->sum, &wanted[j].sum, 3 * sizeof *a);
          }
        done_in_all += done;
      }
  assert_true (10000 < done_in_all);
}

TEST (writing_columns)
{
  size_t done_in_all = 0;
  REPEAT (2000)
    EACH_VARIANT ()
      {
        size_t const count = below (40);
        struct decimal *a = random_column (count, (int)below (52), !below (9));
        for (size_t i = 0; i < count && 0 < decimal_tag (a[i]) && turn % 2;
             i++)
          a[i] = decimal_make (decimal_digits (a[i]) / GROUP * GROUP - i % 2,
                               decimal_places (a[i]));
        struct span texts[40];
        size_t const done
            = scan->write_column (a, count, scratch (16 * count + 1), texts);
        for (size_t i = 0; i < done; i++)
          {
            struct buffer wanted = { 0 };
            decimal_print (&wanted, a[i], 0);
            assert_span_equal (texts[i], take_buffer (&wanted));
          }
        done_in_all += done;
      }
  assert_true (10000 < done_in_all);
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
           cmocka_unit_test (columns_of_decimals),
           cmocka_unit_test (cells_that_end_around_the_edge_of_a_chunk),
           cmocka_unit_test (summaries_of_few_states),
           cmocka_unit_test (writing_columns),
           cmocka_unit_test (variants_are_chosen_by_name_or_best_first))
