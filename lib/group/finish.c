/* The final merge of a set of partitions.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/finish.h"

#include <stdlib.h>

#include "group/bounds.h"
#include "minmax.h"
#include "xalloc.h"

/* Less than this is sorted sooner than a thread is started.  */
#define THREAD_WORTHY (512 * KiB)

/* The data in one range of keys, if there are few runs.  */
#define RANGE_SIZE MiB

struct OWN_CACHE_LINES items
{
  struct buffer buffer;
};

struct final_merge
{
  struct partitions *set;
  struct key_format format;
  struct sink *sinks;

  /* If all is in memory.  */
  struct weighed_table *tables;
  struct ranges *ranges;
  struct items *items; /* For each thread.  */

  /* If not.  */
  size_t runs_each; /* That a partition may keep.  */
  struct run *runs;
  size_t run_count;
  struct bounds bounds;
};

/* Where the results of W's step go, which may be *OWN.  */
static struct sink *
sink_for (struct final_merge const *m, struct worker *w, struct sink *own)
{
  /* A range's output must wait for the earlier ones, so give it room.  */
  struct limits const *limits = &m->set->limits;
  size_t room = limits->budget / limits->threads / 4;
  w->out_limit = MAX (WORKER_OUT_LIMIT, MIN (room, 16 * MiB));
  *own = (struct sink){ .worker = w };
  return m->sinks ? &m->sinks[w->id] : own;
}

static void
close_step (struct worker *w, void *context)
{
  struct final_merge const *m = context;
  m->tables[w->step] = partition_close (
      m->set, &m->set->at[w->step], !m->set->layout.reducer->selects_values);
}

static void
sort_step (struct worker *w, void *context)
{
  struct final_merge const *m = context;
  struct sink own;
  merge_sorted (ranges_sort (m->ranges, w->step, &m->items[w->id].buffer),
                &m->set->layout, m->format, sink_for (m, w, &own));
}

static void
finish_tables (struct final_merge *m)
{
  struct partitions const *set = m->set;
  size_t footprint = 0;
  for (size_t i = 0; i < set->count; i++)
    footprint += partition_footprint (&set->at[i]);
  int const threads = THREAD_WORTHY < footprint ? set->limits.threads : 1;

  m->tables = xnmalloc (set->count, sizeof *m->tables);
  parallel_for (threads, set->count, close_step, m);
  m->ranges = ranges_new (m->tables, set->count,
                          set->layout.reducer->keeps_repeats, threads);
  m->items = parallel_calloc (threads, sizeof *m->items);
  parallel_for (threads, ranges_count (m->ranges), sort_step, m);

  for (int i = 0; i < threads; i++)
    buffer_release (&m->items[i].buffer);
  free (m->items);
  ranges_free (m->ranges);
  free (m->tables);
}

static void
limit_step (struct worker *w, void *context)
{
  struct final_merge const *m = context;
  partition_limit_runs (m->set, &m->set->at[w->step], m->runs_each, w->id);
}

/* Leave no more runs than every thread can read at once, with half of
   the budget kept for the output.  */
static void
limit_runs (struct final_merge *m)
{
  struct partitions *set = m->set;
  size_t memory = set->limits.budget / set->limits.threads / 2;
  size_t fan_in = SIZE_MAX;
  size_t total = 0;
  for (size_t i = 0; i < set->count; i++)
    {
      size_t own = partition_fan_in (&set->at[i], memory);
      fan_in = MIN (fan_in, own);
      total += set->at[i].run_count;
    }
  if (total <= fan_in)
    return;

  /* A partition's runs have keys in common, so merging them shrinks them.  */
  m->runs_each = MAX (1, fan_in / set->count);
  parallel_for (set->limits.threads, set->count, limit_step, m);
  if (set->count <= fan_in)
    return;
  for (struct partition *p = set->at + 1; p < set->at + set->count; p++)
    while (p->run_count)
      partition_add_run (set->at, p->runs[--p->run_count]);
  partition_limit_runs (set, set->at, fan_in, 0);
}

static void
list_runs (struct final_merge *m)
{
  struct partitions const *set = m->set;
  for (size_t i = 0; i < set->count; i++)
    m->run_count += set->at[i].run_count;
  struct run *run = m->runs = xnmalloc (m->run_count + 1, sizeof *run);
  for (size_t i = 0; i < set->count; i++)
    for (size_t j = 0; j < set->at[i].run_count; j++)
      *run++ = set->at[i].runs[j];
}

/* Append to ITEMS a key of RUN for about every SPACING bytes of it.  */
static void
sample_keys (struct run const *run, size_t spacing, struct buffer *items)
{
  uint64_t next = 0;
  for (size_t i = 0; i < run_mark_count (run); i++)
    {
      struct mark mark = run_marks (run)[i];
      struct item item = item_of (mark.key);
      for (; next < mark.position - run->start; next += spacing)
        buffer_append (items, (struct span){ (char *)&item, sizeof item });
    }
}

/* Divide the keys into ranges that hold about as many bytes each.  */
static void
find_bounds (struct final_merge *m)
{
  size_t spacing = MARK_SPACING;
  for (size_t i = 0; i < m->set->count; i++)
    spacing = MAX (spacing, m->set->at[i].mark_spacing);
  struct buffer items = { 0 };
  for (size_t i = 0; i < m->run_count; i++)
    sample_keys (&m->runs[i], spacing, &items);

  /* A range starts with a search in every run, so it must span several marks
     of each.  */
  size_t step = MAX (RANGE_SIZE / spacing, 8 * MAX (m->run_count, 1));
  m->bounds = bounds_choose (&items, step, false);
  buffer_release (&items);
}

static void
merge_step (struct worker *w, void *context)
{
  struct final_merge const *m = context;
  struct sink own;
  merge_runs (m->runs, m->run_count, &m->set->layout, m->format,
              bounds_from (&m->bounds, w->step),
              bounds_to (&m->bounds, w->step), sink_for (m, w, &own));
}

static void
finish_runs (struct final_merge *m)
{
  int const threads = m->set->limits.threads;
  partitions_spill_all (m->set);
  pool_trim (0);
  limit_runs (m);
  list_runs (m);
  find_bounds (m);
  parallel_for (threads, m->bounds.count + 1, merge_step, m);
  arena_release (&m->bounds.memory);
  free (m->runs);
}

void
partitions_finish (struct partitions *set, struct key_format format,
                   struct sink *sinks, bool spill)
{
  struct final_merge m = { set, format, sinks };
  if (spill || partitions_spilled (set))
    finish_runs (&m);
  else
    finish_tables (&m);
  partitions_clear (set);
}

void
partitions_finish_in_step (struct partitions *set, struct key_format format,
                           struct worker *w)
{
  struct partition *p = set->at;
  struct sink sink = { .worker = w };
  if (!p->run_count)
    partition_drain (set, p, format, &sink);
  else
    {
      if (p->table.count)
        partition_spill (set, p, 0);
      partition_limit_runs (set, p, partition_fan_in (p, set->limits.budget),
                            0);
      merge_runs (p->runs, p->run_count, &set->layout, format, NULL, NULL,
                  &sink);
    }
  partitions_clear (set);
}
