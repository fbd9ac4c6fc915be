/* Test the sorting of tables by ranges against qsort.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "support.h"

#include "group/ranges.h"

enum
{
  TABLES = 4,
  COUNT = 4000
};

/* Deal KEYS, which are sorted, to TABLES.  The first SORTED of those get
   theirs in order, in stretches of about STRETCH.  */
static void
deal (struct table *tables, size_t sorted, struct span const *keys,
      size_t stretch)
{
  size_t *owners = scratch (COUNT * sizeof *owners);
  for (size_t i = 0; i < COUNT; i++)
    {
      owners[i] = i && below (stretch) ? owners[i - 1] : below (TABLES);
      if (owners[i] < sorted)
        table_append (&tables[owners[i]], keys[i]);
    }
  for (size_t i = 0; i < sorted; i++)
    tables[i].unsorted = false;
  for (size_t turn = 0, i = 0; turn < COUNT; turn++, i = (i + 1237) % COUNT)
    if (sorted <= owners[i])
      table_append (&tables[owners[i]], keys[i]);
}

/* Sort KEYS in tables that weigh enough for many ranges.  Return the size of
   the largest.  */
static size_t
check_ranges (struct span *keys, size_t sorted, size_t stretch, bool repeats)
{
  struct table tables[TABLES];
  struct weighed_table weighed[TABLES];
  for (size_t i = 0; i < TABLES; i++)
    table_init (&tables[i], 8 * sorted, NULL);
  sort_spans (keys, COUNT);
  deal (tables, sorted, keys, stretch);
  for (size_t i = 0; i < TABLES; i++)
    weighed[i]
        = (struct weighed_table){ &tables[i], tables[i].count * 16 * KiB };

  struct ranges *ranges = ranges_new (weighed, TABLES, repeats, 3);
  struct buffer items = { 0 };
  size_t next = 0;
  size_t largest = 0;
  for (size_t i = 0; i < ranges_count (ranges); i++)
    {
      struct value_range r = ranges_sort (ranges, i, &items);
      size_t const size = r.end - r.next;
      largest = largest < size ? size : largest;
      if (size && next && !repeats)
        assert_false (span_equal (keys[next - 1], keys[next]));
      for (; r.next < r.end; r.next++)
        assert_span_equal (span_of_text (r.next->text), keys[next++]);
    }
  assert_int_equal (next, COUNT);
  buffer_release (&items);
  ranges_free (ranges);
  for (size_t i = 0; i < TABLES; i++)
    table_release (&tables[i]);
  return largest;
}

TEST (keys_come_in_order_from_any_tables)
{
  REPEAT (40)
    check_ranges (random_keys (COUNT, 9 * turn), turn % (TABLES + 1),
                  1 + below (3) * below (100), turn % 2);
}

TEST (a_long_common_start_does_not_make_one_range)
{
  struct span *keys = scratch (COUNT * sizeof *keys);
  for (size_t i = 0; i < COUNT; i++)
    {
      char *key = memset (scratch (108 + PADDING), 'x', 100);
      store_word (key + 100, below (1000000));
      keys[i] = (struct span){ key, 108 };
    }
  assert_in_range (check_ranges (keys, 0, 1, false), 1, COUNT / 10);
}

TEST (nor_does_a_repeated_key)
{
  struct span *keys = scratch (COUNT * sizeof *keys);
  for (size_t i = 0; i < COUNT; i++)
    keys[i] = padded (below (9) ? S ("the usual line") : S ("the usual"));
  for (size_t sorted = 0; sorted <= TABLES; sorted++)
    assert_in_range (check_ranges (keys, sorted, 1, true), 1, COUNT / 10);
}

TEST_MAIN (cmocka_unit_test (keys_come_in_order_from_any_tables),
           cmocka_unit_test (a_long_common_start_does_not_make_one_range),
           cmocka_unit_test (nor_does_a_repeated_key))
