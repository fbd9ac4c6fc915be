/* Test lists of values against arrays.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "support.h"

#include "base/values.h"

static struct buffer items;

static void
check_range (struct value_range range, struct span const *wanted, size_t count)
{
  assert_int_equal (range.end - range.next, count);
  for (size_t i = 0; i < count; i++)
    assert_span_equal (span_of_text (range.next[i].text), wanted[i]);
}

static struct value_range
gathered (struct values const *list)
{
  items.len = 0;
  values_gather (list, &items);
  struct span all = buffer_since (&items, 0);
  return (struct value_range){ (void const *)all.ptr,
                               (void const *)span_end (all) };
}

TEST (neighbouring_lists_keep_their_order)
{
  struct value_store store = { 0 };
  REPEAT (30)
    {
      struct values lists[5] = { 0 };
      struct span *values[5];
      size_t count = below (turn % 10 ? 800 : 40);
      for (size_t j = 0; j < 5; j++)
        values[j] = random_keys (count, turn % 10 ? 9 * j : 10000);
      for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < 5; j++)
          values_add (&lists[j], values[j][i], &store);
      for (size_t j = 0; j < 5; j++)
        {
          check_range (gathered (&lists[j]), values[j], count);
          sort_spans (values[j], count);
          check_range (values_sort (&items), values[j], count);
        }
      value_store_clear (&store);
      assert_int_equal (value_store_footprint (&store), 0);
    }
  value_store_release (&store);
}

TEST (keeping_the_least_again_and_again)
{
  REPEAT (24)
    {
      struct value_store store = { 0 };
      struct values list = { 0 };
      size_t const kept = 1 + below (turn % 8 ? 300 : 6000);
      struct span *values = scratch (3 * kept * sizeof *values);
      for (size_t count = 0, round = 0; round < 4; round++, count = kept)
        {
          for (; count < 3 * kept; count++)
            values_add (&list, values[count] = random_key (2 * turn), &store);
          sort_spans (values, count);
          assert_span_equal (values_keep_least (&list, kept, &store, &items),
                             values[kept - 1]);
          gathered (&list);
          check_range (values_sort (&items), values, kept);
        }
      value_store_release (&store);
    }
}

TEST (sealing_sorts_only_long_lists)
{
  size_t const count = 30000;
  struct span *values = random_keys (count, 10);
  struct value_store store = { 0 };
  struct values long_list = { 0 };
  struct values small = { 0 };
  values_add (&small, values[0], &store);
  for (size_t i = 0; i < count; i++)
    values_add (&long_list, values[i], &store);
  assert_null (values_sealed (&long_list));
  assert_true (count * sizeof (struct item) < value_store_footprint (&store));

  value_store_seal (&store);
  sort_spans (values, count);
  assert_null (values_sealed (&small));
  assert_non_null (values_sealed (&long_list));
  check_range (*values_sealed (&long_list), values, count);
  value_store_release (&store);
}

TEST_MAIN (cmocka_unit_test (neighbouring_lists_keep_their_order),
           cmocka_unit_test (keeping_the_least_again_and_again),
           cmocka_unit_test (sealing_sorts_only_long_lists))
