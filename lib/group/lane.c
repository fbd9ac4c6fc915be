/* One thread's share of a grouping: a table, and the runs spilled from it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/lane.h"

#include <stdlib.h>

#include "group/cursor.h"
#include "group/merge.h"
#include "minmax.h"
#include "xalloc.h"

/* Less than this is sorted sooner than a thread is started.  */
#define THREAD_WORTHY (512 * KiB)

void
lane_init (struct lane *lane, struct shape const *shape, size_t budget,
           char const *folder)
{
  *lane = (struct lane){ shape, budget, .file = { folder } };
  table_init (&lane->table, shape->size);
  lane->table.cheap = MIN (lane->table.cheap, budget / 8);
}

static void
clear_table (struct lane *lane)
{
  table_clear (&lane->table);
  arena_reset (&lane->heap);
  value_store_clear (&lane->store);
}

void
lane_clear (struct lane *lane)
{
  clear_table (lane);
  while (lane->run_count)
    run_release (&lane->runs[--lane->run_count]);
  spill_file_close (&lane->file);
}

void
lane_release (struct lane *lane)
{
  lane_clear (lane);
  table_release (&lane->table);
  arena_release (&lane->heap);
  value_store_release (&lane->store);
  free (lane->runs);
}

size_t
lane_footprint (struct lane const *lane)
{
  return table_footprint (&lane->table) + arena_used (&lane->heap)
         + value_store_footprint (&lane->store) + lane->file.mark_memory;
}

static void
push_run (struct lane *lane, struct run run)
{
  if (lane->run_count == lane->run_room)
    lane->runs = x2nrealloc (lane->runs, &lane->run_room, sizeof run);
  lane->runs[lane->run_count++] = run;
}

/* Make the table the lane's newest run, in memory.  */
static void
seal (struct lane *lane)
{
  size_t bytes = arena_used (&lane->table.entries) + arena_used (&lane->heap)
                 + arena_used (&lane->store.arena);
  push_run (lane, run_from_table (&lane->table, bytes));
  value_store_seal (&lane->store);
}

/* Replace the newest COUNT runs by one in the file.  */
static void
merge_newest (struct lane *lane, size_t count)
{
  struct run_writer writer;
  run_writer_init (&writer, &lane->file, lane->shape);
  lane->run_count -= count;
  struct run *runs = lane->runs + lane->run_count;
  merge_runs (runs, count, lane->shape, (struct key_format){ 0 }, NULL, NULL,
              &(struct sink){ &writer });
  writer.run.level = runs[0].level + 1;
  for (size_t i = 0; i < count; i++)
    if (runs[i].file)
      run_discard (&runs[i]);
    else
      run_release (&runs[i]);
  push_run (lane, run_writer_finish (&writer));

  if (MAX (lane->budget, MiB) / 16 < lane->file.mark_memory
      && lane->file.thinnings < 32)
    {
      lane->file.thinnings++;
      for (size_t i = 0; i < lane->run_count; i++)
        run_thin_marks (&lane->runs[i]);
    }
}

/* How many runs one merge may read at once, if no entry is over LARGEST.  */
static size_t
fan_in (struct lane const *lane, size_t largest)
{
  size_t per_run = 2 * MAX (CURSOR_READ_SIZE, largest);
  return MAX (2, MIN (MAX (lane->budget, MiB) / per_run, 512));
}

static void
spill (struct lane *lane)
{
  /* The next table is likely to grow as large, so spare it the steps.  */
  table_expect_as_many (&lane->table, lane->budget / 2);
  seal (lane);
  merge_newest (lane, 1);
  clear_table (lane);

  /* Merge only runs of like size, so that no entry is rewritten often.  */
  for (size_t n; (n = fan_in (lane, lane->file.largest)) <= lane->run_count
                 && (lane->runs[lane->run_count - n].level
                     == lane->runs[lane->run_count - 1].level);)
    merge_newest (lane, n);
}

void
lane_check_budget (struct lane *lane)
{
  if (lane->budget < lane_footprint (lane) && lane->table.count)
    spill (lane);
}

/* The state of a final merge.  */
struct ending
{
  struct lane *lanes;
  int count;
  struct key_format format;
  struct sink *sinks;
  bool spill;
  size_t largest;
  struct run *runs;
  size_t run_count;
  struct item *bounds;
  size_t bound_count;
};

static void
close_table (struct lane *lane, bool to_file)
{
  if (lane->table.count && to_file)
    spill (lane);
  else if (lane->table.count)
    seal (lane);
}

/* Merge until the lane has its share of the runs that a merge may read.  */
static void
limit_runs (struct lane *lane, size_t largest, int lanes)
{
  size_t fan = fan_in (lane, largest);
  for (size_t share = MAX (1, fan / lanes); share < lane->run_count;)
    merge_newest (lane, MIN (fan, lane->run_count - share + 1));
}

static void
close_step (struct worker *w, void *context)
{
  struct ending const *e = context;
  close_table (&e->lanes[w->step], e->spill);
}

static void
limit_step (struct worker *w, void *context)
{
  struct ending const *e = context;
  limit_runs (&e->lanes[w->step], e->largest, e->count);
}

static void
merge_step (struct worker *w, void *context)
{
  struct ending const *e = context;
  merge_runs (e->runs, e->run_count, e->lanes->shape, e->format,
              w->step ? e->bounds[w->step - 1].text : NULL,
              w->step < e->bound_count ? e->bounds[w->step].text : NULL,
              e->sinks ? &e->sinks[w->id] : &(struct sink){ .worker = w });
}

void
lanes_finish (struct lane *lanes, int count, struct key_format format,
              struct sink *sinks, bool spill_all)
{
  struct ending e = { lanes, count, format, sinks, spill_all };
  size_t footprint = 0;
  for (int i = 0; i < count; i++)
    {
      e.spill |= 0 < lanes[i].run_count;
      footprint += lanes[i].table.count ? lane_footprint (&lanes[i]) : 0;
    }
  int threads = e.spill || THREAD_WORTHY < footprint ? count : 1;
  parallel_for (threads, count, close_step, &e);
  for (int i = 0; i < count; i++)
    e.largest = MAX (e.largest, lanes[i].file.largest);
  if (e.spill)
    parallel_for (threads, count, limit_step, &e);

  for (int i = 0; i < count; i++)
    e.run_count += lanes[i].run_count;
  struct run *run = e.runs = xnmalloc (e.run_count + 1, sizeof *run);
  for (int i = 0; i < count; i++)
    for (size_t j = 0; j < lanes[i].run_count; j++)
      *run++ = lanes[i].runs[j];
  e.bounds = merge_divide (e.runs, e.run_count, &e.bound_count);
  parallel_for (threads, e.bound_count + 1, merge_step, &e);

  free (e.bounds);
  free (e.runs);
  for (int i = 0; i < count; i++)
    lane_clear (&lanes[i]);
}

void
lane_finish_in_step (struct lane *lane, struct key_format format,
                     struct worker *w)
{
  close_table (lane, 0 < lane->run_count);
  limit_runs (lane, lane->file.largest, 1);
  merge_runs (lane->runs, lane->run_count, lane->shape, format, NULL, NULL,
              &(struct sink){ .worker = w });
  lane_clear (lane);
}
