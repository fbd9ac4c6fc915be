/* Test partitions, their runs and the merge against sorting and counting.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "support.h"

#include "group/finish.h"
#include "group/tally.h"

enum
{
  PARTITIONS = 3
};

static void
start (struct partitions *set, int threads, size_t budget)
{
  partitions_init (
      set, PARTITIONS,
      (struct layout){ &tally_reducer, .size = sizeof (uint64_t) },
      (struct limits){ threads, budget, "." });
}

/* Count KEY in the partition at INDEX.  */
static void
count_key (struct partitions *set, size_t index, struct span key, int thread)
{
  struct partition *p = &set->at[index];
  struct row row = { key.ptr, key.len };
  void *count;
  partition_enter (p);
  table_intern (&p->table, (struct keys){ &row, NULL, &count, 1 });
  ++*(uint64_t *)count;
  partition_leave (set, p, thread);
}

/* What the tally must print for COUNT KEYS, which are sorted.  */
static struct span
counted (struct span const *keys, size_t count)
{
  struct buffer out = { 0 };
  for (size_t i = 0, end = 0; i < count; i = end)
    {
      while (end < count && span_equal (keys[i], keys[end]))
        end++;
      buffer_put_field (&out, keys[i], '\t');
      print_count (&out, end - i);
      buffer_put_byte (&out, '\n');
    }
  return take_buffer (&out);
}

static void
keep_output (MAYBE_UNUSED struct sink *sink, MAYBE_UNUSED uint64_t order,
             MAYBE_UNUSED uint32_t part)
{
}

static struct key_format const format = { 1, '\t' };

TEST (keys_meet_again_after_any_spills)
{
  static size_t const budgets[] = { 40 * KiB, 200 * KiB, 64 * MiB };
  REPEAT (9)
    {
      size_t const count = 6000;
      size_t const budget = budgets[turn % 3];
      struct span *keys = random_keys (count, 30 + 40 * turn);
      struct partitions set;
      start (&set, 1, budget);
      for (size_t i = 0; i < count; i++)
        {
          count_key (&set, below (PARTITIONS), keys[i], 0);
          assert_true (set.charged <= budget);
        }
      assert_int_equal (partitions_spilled (&set), budget < MiB);

      struct buffer out = { 0 };
      partitions_finish (&set, format,
                         &(struct sink){ .out = &out, keep_output }, false);
      sort_spans (keys, count);
      assert_span_equal (take_buffer (&out), counted (keys, count));
      partitions_release (&set);
    }
}

TEST (the_largest_partition_spills)
{
  struct partitions set;
  start (&set, 1, MiB);
  count_key (&set, 0, padded (S ("small")), 0);
  for (uint64_t i = 0; !partitions_spilled (&set); i++)
    count_key (&set, i % 16 ? 2 : 1,
               padded ((struct span){ (char *)&i, sizeof i }), 0);
  assert_int_equal (set.at[0].run_count + set.at[1].run_count, 0);
  assert_int_equal (set.at[2].run_count, 1);
  assert_int_equal (set.at[2].table.count, 0);
  partitions_release (&set);
}

/* Marks let a merge start anywhere, even once they are thinned.  */
TEST (ranges_make_up_the_whole)
{
  REPEAT (8)
    {
      size_t const count = 5000;
      struct span *keys = random_keys (count, 100);
      struct partitions set;
      start (&set, 1, 64 * MiB);
      struct run runs[PARTITIONS];
      for (size_t i = 0; i < count; i++)
        count_key (&set, i % PARTITIONS, keys[i], 0);
      for (size_t i = 0; i < PARTITIONS; i++)
        {
          struct partition *p = &set.at[i];
          partition_spill (&set, p, 0);
          if (i < turn % 4U)
            run_thin_marks (p->runs, 3 * MARK_SPACING);
          runs[i] = *p->runs;
        }

      sort_spans (keys, count);
      struct buffer out = { 0 };
      struct sink sink = { .out = &out, keep_output };
      struct text const *from = NULL;
      for (size_t i = below (900); i < count; i += below (900))
        {
          struct text const *to = text_of (keys[i]);
          merge_runs (runs, PARTITIONS, &set.layout, format, from, to, &sink);
          from = to;
        }
      merge_runs (runs, PARTITIONS, &set.layout, format, from, NULL, &sink);
      assert_span_equal (take_buffer (&out), counted (keys, count));
      partitions_release (&set);
    }
}

struct sharing
{
  struct partitions set;
  struct span *keys;
};

static void
count_shared (struct worker *w, void *context)
{
  struct sharing *s = context;
  struct span key = s->keys[w->step];
  count_key (&s->set, key.len % PARTITIONS, key, w->id);
}

TEST (threads_share_partitions_and_a_budget)
{
  size_t const count = 8000;
  struct sharing s = { .keys = random_keys (count, 60) };
  start (&s.set, 7, 150 * KiB);
  parallel_for (7, count, count_shared, &s);
  assert_true (partitions_spilled (&s.set));

  /* So little data makes one range, which one of the sinks gets.  */
  struct buffer out = { 0 };
  struct sink sinks[7];
  for (size_t i = 0; i < countof (sinks); i++)
    sinks[i] = (struct sink){ .out = &out, keep_output };
  partitions_finish (&s.set, format, sinks, false);
  sort_spans (s.keys, count);
  assert_span_equal (take_buffer (&out), counted (s.keys, count));
  partitions_release (&s.set);
}

TEST_MAIN (cmocka_unit_test (keys_meet_again_after_any_spills),
           cmocka_unit_test (the_largest_partition_spills),
           cmocka_unit_test (ranges_make_up_the_whole),
           cmocka_unit_test (threads_share_partitions_and_a_budget))
