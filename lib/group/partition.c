/* Tables under one memory budget, and the runs spilled from them.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/partition.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "group/cursor.h"
#include "minmax.h"
#include "xalloc.h"

/* Past this size, a table of repeated values is slower than their lists.  */
#define REPEATS_MEMORY (12 * MiB)

enum
{
  FAN_IN_MAX = 512
};

void
partitions_init (struct partitions *set, size_t count, struct layout layout,
                 struct limits limits)
{
  *set = (struct partitions){
    layout,         limits,
    hasher_make (), .at = parallel_calloc (count, sizeof *set->at),
    .count = count, .files = xcalloc (limits.threads, sizeof *set->files),
  };
  for (int i = 0; i < limits.threads; i++)
    set->files[i].folder = limits.folder;
  for (struct partition *p = set->at; p < set->at + count; p++)
    {
      pthread_mutex_init (&p->lock, NULL);
      table_init (&p->table, layout.size, &set->hasher);
      p->table.cheap = MIN (32 * MiB, limits.budget / 8) / count;
      size_t const worth
          = REPEATS_MEMORY / (layout.reducer->selects_values ? 3 : 1);
      repeats_init (&p->repeats, &set->hasher,
                    MIN (worth, limits.budget / 8 / limits.threads));
      p->mark_spacing = MARK_SPACING;
    }
}

static void
clear_table (struct partition *p)
{
  table_clear (&p->table);
  arena_reset (&p->heap);
  value_store_clear (&p->store);
  p->rows = p->row_bytes = 0;
}

void
partitions_clear (struct partitions *set)
{
  for (struct partition *p = set->at; p < set->at + set->count; p++)
    {
      clear_table (p);
      while (p->run_count)
        run_release (&p->runs[--p->run_count]);
      p->mark_spacing = MARK_SPACING;
    }
  spill_files_close (set->files, set->limits.threads);
}

void
partitions_release (struct partitions *set)
{
  partitions_clear (set);
  for (struct partition *p = set->at; p < set->at + set->count; p++)
    {
      table_release (&p->table);
      table_release (&p->repeats.table);
      arena_release (&p->heap);
      value_store_release (&p->store);
      free (p->runs);
    }
  free (set->at);
  free (set->files);
}

bool
partitions_spilled (struct partitions const *set)
{
  for (int i = 0; i < set->limits.threads; i++)
    if (set->files[i].size)
      return true;
  return false;
}

size_t
partition_footprint (struct partition const *p)
{
  if (!p->table.count)
    return 0;

  /* Sorting takes a little more, for its samples, offsets and items.  */
  size_t const table = table_size (&p->table);
  return table + table / 16 + arena_used (&p->heap)
         + value_store_footprint (&p->store) + repeats_footprint (&p->repeats);
}

void
partition_add_run (struct partition *p, struct run run)
{
  if (p->run_count == p->run_room)
    p->runs = x2nrealloc (p->runs, &p->run_room, sizeof run);
  p->runs[p->run_count++] = run;
}

struct weighed_table
partition_close (struct partitions const *set, struct partition *p, bool seal)
{
  repeats_empty (&p->repeats, !set->layout.reducer->distinct_values,
                 &p->store);
  size_t const bytes = arena_used (&p->table.entries) + arena_used (&p->heap)
                       + arena_used (&p->store.arena);
  table_close (&p->table);
  if (seal)
    value_store_seal (&p->store);
  return (struct weighed_table){ &p->table, bytes };
}

void
partition_drain (struct partitions const *set, struct partition *p,
                 struct key_format format, struct sink *sink)
{
  struct weighed_table const table = partition_close (set, p, true);
  struct ranges *ranges
      = ranges_new (&table, 1, set->layout.reducer->keeps_repeats, 1);
  struct buffer items = { 0 };
  for (size_t i = 0; i < ranges_count (ranges); i++)
    merge_sorted (ranges_sort (ranges, i, &items), &set->layout, format, sink);
  buffer_release (&items);
  ranges_free (ranges);
  clear_table (p);
}

/* Keep the marks of P's runs within a small part of
   its share of the budget.  */
static void
limit_marks (struct partitions const *set, struct partition *p)
{
  size_t memory = 0;
  for (size_t i = 0; i < p->run_count; i++)
    memory += run_mark_memory (&p->runs[i]);
  if (memory <= MAX (set->limits.budget / set->count, MiB) / 16
      || UINT32_MAX < p->mark_spacing)
    return;
  p->mark_spacing *= 2;
  for (size_t i = 0; i < p->run_count; i++)
    run_thin_marks (&p->runs[i], p->mark_spacing);
}

/* Replace the newest COUNT runs by one in THREAD's file.  */
static void
merge_newest (struct partitions *set, struct partition *p, size_t count,
              int thread)
{
  struct run_writer writer;
  run_writer_init (&writer, &set->files[thread], &set->layout,
                   p->mark_spacing);
  p->run_count -= count;
  struct run *runs = p->runs + p->run_count;
  merge_runs (runs, count, &set->layout, (struct key_format){ 0 }, NULL, NULL,
              &(struct sink){ &writer });
  writer.run.level = runs[0].level + 1;
  for (size_t i = 0; i < count; i++)
    run_discard (&runs[i]);
  partition_add_run (p, run_writer_finish (&writer));
  limit_marks (set, p);
}

size_t
partition_fan_in (struct partition const *p, size_t memory)
{
  size_t largest = CURSOR_READ_SIZE;
  for (size_t i = 0; i < p->run_count; i++)
    largest = MAX (largest, p->runs[i].largest);
  return MAX (2, MIN (MAX (memory, MiB) / (2 * largest), FAN_IN_MAX));
}

void
partition_spill (struct partitions *set, struct partition *p, int thread)
{
  /* The next table is likely to grow as large, so spare it the steps.  */
  size_t share = set->limits.budget / set->count;
  table_expect_as_many (&p->table, share / 2);

  /* A backlog gains only if keys come again, as a few will have already.  */
  bool const recur = p->table.count + p->table.count / 512 < p->rows;
  size_t const row_bytes = p->row_bytes;
  struct run_writer writer;
  run_writer_init (&writer, &set->files[thread], &set->layout,
                   p->mark_spacing);
  partition_drain (set, p, (struct key_format){ 0 },
                   &(struct sink){ &writer });
  partition_add_run (p, run_writer_finish (&writer));
  limit_marks (set, p);
  if (recur && row_bytes / 2 < writer.run.end - writer.run.start)
    set->poor_spills++;

  /* Merge only runs of like size, so that no entry is rewritten often.  */
  for (;;)
    {
      size_t count = partition_fan_in (p, share);
      struct run const *end = p->runs + p->run_count;
      if (p->run_count < count || (end - count)->level != end[-1].level)
        break;
      merge_newest (set, p, count, thread);
    }
}

void
partition_limit_runs (struct partitions *set, struct partition *p, size_t most,
                      int thread)
{
  size_t fan_in
      = partition_fan_in (p, set->limits.budget / set->limits.threads);
  while (most < p->run_count)
    merge_newest (set, p, MIN (fan_in, p->run_count - most + 1), thread);
}

void
partition_enter (struct partition *p)
{
  pthread_mutex_lock (&p->lock);
}

bool
partition_try_enter (struct partition *p)
{
  return pthread_mutex_trylock (&p->lock) == 0;
}

static void
charge_and_unlock (struct partitions *set, struct partition *p)
{
  size_t footprint = partition_footprint (p);
  if (footprint != p->charged)
    set->charged += footprint - atomic_exchange (&p->charged, footprint);
  pthread_mutex_unlock (&p->lock);
}

/* The partition best spilled.  One that another thread is spilling is worth
   waiting for only if the others are much smaller.  */
static struct partition *
largest (struct partitions const *set)
{
  struct partition *best = set->at;
  size_t most = 0;
  for (struct partition *p = set->at; p < set->at + set->count; p++)
    {
      size_t size = p->charged / (p->spilling ? 4 : 1);
      if (most < size)
        {
          most = size;
          best = p;
        }
    }
  return best;
}

void
partition_leave (struct partitions *set, struct partition *p, int thread)
{
  if (unlikely (table_is_full (&p->table)))
    partition_spill (set, p, thread);
  charge_and_unlock (set, p);
  while (unlikely (set->limits.budget < set->charged))
    {
      p = largest (set);
      partition_enter (p);
      if (set->limits.budget < set->charged && p->table.count)
        {
          p->spilling = true;
          partition_spill (set, p, thread);
          p->spilling = false;
        }
      charge_and_unlock (set, p);
    }

  /* As indexes grow, the slabs that spills have freed may never be needed.  */
  size_t const charged = set->charged;
  pool_trim (MAX (set->limits.budget, charged) - charged + HUGE_PAGE);
}

static void
spill_step (struct worker *w, void *context)
{
  struct partitions *set = context;
  struct partition *p = &set->at[w->step];
  partition_enter (p);
  if (p->table.count)
    partition_spill (set, p, w->id);
  charge_and_unlock (set, p);
}

void
partitions_spill_all (struct partitions *set)
{
  parallel_for (set->limits.threads, set->count, spill_step, set);
}
