/* Test the radix sort and the tournament against qsort.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "support.h"

#include "base/sort.h"
#include "base/tournament.h"

static void
check_sort (struct span *keys, size_t count)
{
  struct item *items = scratch (count * sizeof *items);
  for (size_t i = 0; i < count; i++)
    items[i] = item_of (text_of (keys[i]));
  sort_items (items, scratch (count * sizeof *items), count);
  sort_spans (keys, count);
  for (size_t i = 0; i < count; i++)
    assert_span_equal (span_of_text (items[i].text), keys[i]);
}

TEST (every_small_count)
{
  REPEAT (300)
    check_sort (random_keys (turn, below (30)), turn);
}

TEST (long_shared_prefixes)
{
  REPEAT (10)
    check_sort (random_keys (4000, 10 + 30 * turn), 4000);
}

TEST (few_varying_bits)
{
  REPEAT (10)
    {
      struct span *keys = scratch (5000 * sizeof *keys);
      for (size_t i = 0; i < 5000; i++)
        keys[i]
            = random_text (turn % 2 ? S ("0/1/") : S ("\0/\x80/\xff/a/"), 20);
      check_sort (keys, 5000);
    }
}

TEST (sorted_and_reversed_input)
{
  struct span *keys = random_keys (3000, 12);
  struct span *reversed = scratch (3000 * sizeof *reversed);
  sort_spans (keys, 3000);
  for (size_t i = 0; i < 3000; i++)
    reversed[i] = keys[2999 - i];
  check_sort (keys, 3000);
  check_sort (reversed, 3000);
}

TEST (selecting_again_and_again)
{
  REPEAT (60)
    {
      size_t const count = 1 + below (900);
      struct span *keys = random_keys (count, turn);
      struct item *items = scratch (count * sizeof *items);
      struct item *spare = scratch (count * sizeof *items);
      for (size_t i = 0; i < count; i++)
        items[i] = item_of (text_of (keys[i]));
      sort_spans (keys, count);
      for (int again = 0; again < 9; again++)
        {
          size_t const last = below (count);
          size_t const first = last - (last && below (2));
          select_items (items, spare, count, first, last);
          assert_span_equal (span_of_text (items[first].text), keys[first]);
          assert_span_equal (span_of_text (items[last].text), keys[last]);
        }
    }
}

/* A column that never varies is common, and must cost no more than a look.  */
TEST (selecting_among_equals_moves_nothing)
{
  struct item items[500];
  struct item spare[countof (items)] = { 0 };
  for (size_t i = 0; i < countof (items); i++)
    items[i] = item_of (text_of (span_of_string ("same")));
  select_items (items, spare, countof (items), 249, 250);
  assert_span_equal (span_of_text (items[250].text), span_of_string ("same"));
  assert_null (spare[0].text);
}

TEST (ranks_sort_as_bytes)
{
  REPEAT (5000)
    {
      struct span a = random_key (20);
      struct span b = random_key (20);
      if (span_rank (a) != span_rank (b))
        assert_int_equal (span_rank (a) < span_rank (b),
                          span_compare (a, b) < 0);
      else
        assert_true (span_equal (a, b) || rank_is_partial (span_rank (a)));
    }
}

/* The ties must be just those of the COUNT TEXTS that are least.  */
static void
check_ties (struct tournament const *t, struct text **texts, size_t count)
{
  struct text const *best = texts[tournament_winner (t)];
  assert_non_null (best);
  uint32_t *ties = scratch (2 * t->size * sizeof *ties);
  int *tied = scratch (t->size * sizeof *tied);
  for (size_t i = tournament_ties (t, ties); i--;)
    tied[ties[i]]++;
  for (size_t i = 0; i < count; i++)
    {
      int order = (texts[i] ? span_compare (span_of_text (texts[i]),
                                            span_of_text (best))
                            : 1);
      assert_true (0 <= order);
      assert_int_equal (tied[i], !order);
    }
}

TEST (tournament_finds_the_least_and_its_ties)
{
  REPEAT (120)
    {
      size_t count = 1 + turn / 3;
      struct text **texts = scratch (count * sizeof (void *));
      struct span const *keys = random_keys (6, 40);
      struct arena arena = { 0 };
      struct tournament t;
      tournament_init (&t, count, &arena);
      size_t playing = 0;
      for (int move = 0; move < 200; move++)
        {
          uint32_t player
              = playing && below (2) ? tournament_winner (&t) : below (count);
          playing -= texts[player] != NULL;
          texts[player] = below (4) ? text_of (keys[below (6)]) : NULL;
          playing += texts[player] != NULL;
          tournament_set (&t, player, player_of (texts[player]));
          if (playing)
            check_ties (&t, texts, count);
        }
      arena_release (&arena);
    }
}

TEST_MAIN (cmocka_unit_test (every_small_count),
           cmocka_unit_test (long_shared_prefixes),
           cmocka_unit_test (few_varying_bits),
           cmocka_unit_test (sorted_and_reversed_input),
           cmocka_unit_test (selecting_again_and_again),
           cmocka_unit_test (selecting_among_equals_moves_nothing),
           cmocka_unit_test (ranks_sort_as_bytes),
           cmocka_unit_test (tournament_finds_the_least_and_its_ties))
