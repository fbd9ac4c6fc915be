/* Test the table against sorting and counting.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "support.h"

#include <stdio.h>

#include "group/ranges.h"
#include "minmax.h"

static struct row
row_of (struct span key)
{
  return (struct row){ key.ptr, key.len };
}

static struct hasher const *
the_hasher (void)
{
  static struct hasher hasher;
  if (!hasher.seeds[0][0])
    hasher = hasher_make ();
  return &hasher;
}

/* Count KEYS in the last word of their states, in batches of any size.  */
static void
count_keys (struct table *t, struct span const *keys, size_t count)
{
  for (size_t n; count; keys += n, count -= n)
    {
      struct row rows[ROW_BATCH];
      void *states[ROW_BATCH];
      n = 1 + below (MIN (count, ROW_BATCH));
      for (size_t i = 0; i < n; i++)
        rows[i] = row_of (keys[i]);
      uint64_t hashes[ROW_BATCH];
      scan->hash (t->hasher, rows, n, hashes);
      size_t done
          = t->unsorted ? 0 : table_intern_ascending (t, rows, n, states);
      if (done < n)
        table_intern (t, (struct keys){ rows + done, hashes + done,
                                        states + done, n - done });
      for (size_t i = 0; i < n; i++)
        ((uint64_t *)states[i])[t->state_size / 8 - 1]++;
    }
}

static void
check_counts (struct table *t, struct span *keys, size_t count)
{
  sort_spans (keys, count);
  table_close (t);
  struct ranges *ranges = ranges_new (
      &(struct weighed_table){ t, (1 + below (4)) * table_size (t) }, 1, false,
      2);
  struct buffer items = { 0 };
  size_t next = 0;
  for (size_t i = 0; i < ranges_count (ranges); i++)
    for (struct value_range r = ranges_sort (ranges, i, &items);
         r.next < r.end; r.next++)
      {
        size_t first = next;
        while (next < count
               && span_equal (keys[next], span_of_text (r.next->text)))
          next++;
        uint64_t const *counts = table_state (t, r.next->text);
        assert_true (first < next);
        assert_int_equal (counts[t->state_size / 8 - 1], next - first);
      }
  assert_int_equal (next, count);
  buffer_release (&items);
  ranges_free (ranges);
}

TEST (keys_in_any_order)
{
  REPEAT (24)
    {
      struct table t;
      table_init (&t, 8 + 16 * (turn % 4), the_hasher ());
      t.front = turn % 5;
      for (int use = 0; use < 2; use++, table_clear (&t))
        {
          size_t count = 1 + below (3000);
          struct span *keys = random_keys (count, 3 * turn);
          sort_spans (keys, turn % 3 * count / 2);
          count_keys (&t, keys, count);
          check_counts (&t, keys, count);
        }
      table_release (&t);
    }
}

TEST (more_keys_than_the_cache_holds)
{
  size_t const count = 150000;
  struct span *keys = scratch (count * sizeof *keys);
  char *bytes = scratch (8 * count + PADDING);
  for (size_t i = 0; i < count; i++)
    keys[i] = (struct span){ bytes + 8 * i, sprintf (bytes + 8 * i, "%d",
                                                     (int)below (count)) };
  struct table t;
  table_init (&t, 8, the_hasher ());
  count_keys (&t, keys, count);
  check_counts (&t, keys, count);
  table_release (&t);
}

/* Keys may be longer than a slab, even the first.  */
TEST (keys_of_any_length)
{
  char *bytes = memset (scratch (MiB + PADDING), 'x', MiB);
  struct table t;
  table_init (&t, 8, the_hasher ());
  for (int use = 0; use < 3; use++, table_clear (&t))
    {
      size_t const count = use ? 30000 : 12;
      struct span *keys = random_keys (count, 40);
      for (size_t i = 0; i < 12; i += 2)
        keys[count - 12 + i] = (struct span){ bytes, MiB >> i % 8 };
      count_keys (&t, keys, count);
      check_counts (&t, keys, count);
    }
  table_release (&t);
}

TEST (sorted_keys_need_no_index)
{
  struct span *keys = random_keys (2000, 40);
  sort_spans (keys, 2000);
  struct table t;
  table_init (&t, 8, the_hasher ());
  count_keys (&t, keys, 2000);
  assert_null (t.index.buckets);
  table_release (&t);
}

TEST (forgotten_keys_stay_but_leave_the_index)
{
  size_t const count = 60000;
  struct span *keys = scratch (count * sizeof *keys);
  char *bytes = scratch (8 * count + PADDING);
  struct table t;
  table_init (&t, 8, the_hasher ());
  for (size_t first = 0, n = 9; first < count; first += n, n *= 3)
    {
      n = MIN (n, count - first);
      for (size_t i = first; i < first + n; i++)
        keys[i] = (struct span){ bytes + 8 * i,
                                 sprintf (bytes + 8 * i, "%d",
                                          (int)(first + below (n))) };
      count_keys (&t, keys + first, n);
      table_forget (&t);
    }
  void *found;
  table_find (&t, (struct keys){ &(struct row){ keys->ptr, keys->len }, NULL,
                                 &found, 1 });
  assert_null (found);
  check_counts (&t, keys, count);
  table_release (&t);
}

TEST (finding_adds_nothing)
{
  REPEAT (10)
    {
      struct span *keys = random_keys (600, 5 * turn);
      struct table t;
      table_init (&t, 8, the_hasher ());
      count_keys (&t, keys, 300);
      table_intern (&t, (struct keys){ 0 });
      size_t count = t.count;
      for (size_t i = 0; i < 600; i++)
        {
          size_t copies = 0;
          for (size_t j = 0; j < 300; j++)
            copies += span_equal (keys[i], keys[j]);
          struct row row = row_of (keys[i]);
          void *found;
          table_find (&t, (struct keys){ &row, NULL, &found, 1 });
          assert_int_equal (!found, !copies);
          assert_int_equal (found ? *(uint64_t *)found : 0, copies);
        }
      assert_int_equal (t.count, count);
      table_release (&t);
    }
}

TEST_MAIN (cmocka_unit_test (keys_in_any_order),
           cmocka_unit_test (more_keys_than_the_cache_holds),
           cmocka_unit_test (keys_of_any_length),
           cmocka_unit_test (sorted_keys_need_no_index),
           cmocka_unit_test (forgotten_keys_stay_but_leave_the_index),
           cmocka_unit_test (finding_adds_nothing))
