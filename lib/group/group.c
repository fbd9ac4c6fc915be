/* The grouping engine: from blocks to batches, and batches into lanes.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/group.h"

#include <stdlib.h>

#include "group/lane.h"
#include "group/merge.h"
#include "group/reorder.h"
#include "sys/machine.h"
#include "minmax.h"
#include "xalloc.h"

/* What a thread needs beside its lane: blocks, output, and huge pages that
   are not yet full.  Two threads' worth come on top of the budget.  */
#define THREAD_OVERHEAD (6 * MiB)

/* One thread's batch.  */
struct OWN_CACHE_LINES intake
{
  struct batch batch;
  struct arena scratch;
  struct buffer work;

  struct decimal numbers[ROW_BATCH];
  struct span extras[ROW_BATCH];
  void *states[ROW_BATCH];
};

struct group
{
  struct group_options *options;
  struct shape shape;
  int threads;
  struct lane *lanes;
  struct intake **intakes; /* Each made by its thread, when first needed.  */
  struct merger *merger;   /* For -a.  */
};

struct group *
group_new (struct group_options *o, struct reducer const *reducer)
{
  size_t budget = o->budget ? o->budget : machine_budget ();
  size_t affordable = 2 + budget / (4 * THREAD_OVERHEAD);
  int threads = o->adjacent ? 1 : MIN ((size_t)o->input.threads, affordable);
  o->input.threads = threads;
  budget -= MAX (threads - 2, 0) * THREAD_OVERHEAD;

  char const *folder = o->folder ? o->folder : getenv ("TMPDIR");
  size_t lead = o->keep_order && !o->adjacent ? sizeof (uint64_t) : 0;
  struct group *g = xmalloc (sizeof *g);
  *g = (struct group){
    .options = o,
    .shape = { reducer, lead, lead + align8 (reducer->state_size) },
    .threads = threads,
    .lanes = parallel_calloc (threads, sizeof *g->lanes),
    .intakes = xcalloc (threads, sizeof (void *)),
  };
  for (int i = 0; i < threads; i++)
    lane_init (&g->lanes[i], &g->shape, budget / threads,
               folder && *folder ? folder : "/tmp");
  if (o->adjacent)
    g->merger = merger_new (&g->shape, o->format);
  return g;
}

static struct intake *
intake_for (struct group *g, struct block const *block)
{
  int id = block->worker->id;
  if (!g->intakes[id])
    {
      struct intake *in = aligned_alloc (_Alignof(struct intake), sizeof *in);
      if (!in)
        xalloc_die ();
      in->scratch = (struct arena){ 0 };
      in->work = (struct buffer){ 0 };
      in->batch = (struct batch){ .format = g->options->format,
                                  .heap = &g->lanes[id].heap,
                                  .store = &g->lanes[id].store,
                                  .scratch = &in->scratch,
                                  .work = &in->work };
      g->intakes[id] = in;
    }
  g->intakes[id]->batch.block = block;
  return g->intakes[id];
}

static void
skip_rows (struct batch *b, size_t count)
{
  b->rows += count;
  b->numbers += count;
  b->extras += count;
}

/* Keep in each entry its key's first place in the input, counted from 1, and
   step over it to the reducer's state.  */
static void
note_arrivals (struct batch *b)
{
  for (size_t i = 0; i < b->count; i++)
    {
      uint64_t *order = b->states[i];
      *order = *order ? *order : batch_order (b, i) + 1;
      b->states[i] = order + 1;
    }
}

/* Print the group of adjacent records that the lane holds, if any.  */
static void
end_adjacent (struct group *g, struct worker *w)
{
  struct lane *lane = g->lanes;
  if (lane->run_count || lane->store.long_lists.len)
    lane_finish_in_step (lane, g->options->format, w);
  else if (lane->table.count)
    {
      merger_print (g->merger, lane->table.last, w);
      lane_clear (lane);
    }
}

/* Cut B down to the records that have its first key, and find their state.  */
static void
find_adjacent (struct group *g, struct batch *b)
{
  struct table *table = &g->lanes->table;
  struct span key = row_key (b->rows[0]);
  if (!table->count || !span_equal (key, span_of_text (table->last)))
    {
      end_adjacent (g, b->block->worker);
      table_append (table, key);
    }
  size_t count = 0;
  do
    b->states[count++] = table_state (table, table->last);
  while (count < b->count && span_equal (key, row_key (b->rows[count])));
  b->count = count;
}

/* Add the first COUNT rows of B, which are good, and step over them.  */
static void
add_rows (struct group *g, struct batch *b, size_t count)
{
  struct lane *lane = &g->lanes[b->block->worker->id];
  struct reducer const *reducer = g->shape.reducer;
  while (count)
    {
      b->count = count;
      if (g->merger)
        find_adjacent (g, b);
      else
        table_intern (&lane->table, b->rows, count, b->states);
      if (g->shape.lead)
        note_arrivals (b);
      size_t done = reducer->add ? reducer->add (b) : b->count;

      /* Under -a the table must always hold the current key.  */
      if (!g->merger)
        lane_check_budget (lane);
      else if (reducer->has_values)
        {
          lane_check_budget (lane);
          if (!lane->table.count)
            table_append (&lane->table, row_key (b->rows[0]));
        }
      skip_rows (b, done);
      count -= done;
    }
}

/* How many of the first COUNT rows of B have something after their key.  */
static size_t
count_keyed (struct batch const *b, size_t count)
{
  size_t i = 0;
  while (i < count && b->rows[i].len)
    i++;
  return i;
}

void
group_add (struct group *g, struct block const *block, struct rows *rows)
{
  size_t count = rows->count;
  struct reducer const *reducer = g->shape.reducer;
  struct intake *in = intake_for (g, block);
  struct batch *b = &in->batch;
  b->rows = rows->at;
  b->numbers = in->numbers;
  b->extras = in->extras;
  b->states = in->states;
  for (size_t most = count; count; most = MIN (most, count))
    {
      b->count
          = reducer->bare_keys || !rows->bare ? most : count_keyed (b, most);
      size_t keyed = b->count;
      size_t good = reducer->parse ? reducer->parse (b) : keyed;
      add_rows (g, b, good);
      count -= good;
      if (good == most)
        continue;

      char const *line = b->rows->line;
      block_reject (block, line,
                    good < keyed
                        ? b->fault
                        : key_fault (block_line_at (block, line), &b->format));
      skip_rows (b, 1);
      count--;

      /* The rows after a bad one are parsed anew, so take fewer at a time.  */
      most = 2 * good + 16;
    }
  arena_reset (&in->scratch);
}

static void
last_adjacent_step (struct worker *w, void *group)
{
  end_adjacent (group, w);
}

void
group_finish (struct group *g)
{
  for (int i = 0; i < g->threads; i++)
    if (g->intakes[i])
      {
        g->options->input.missing += g->intakes[i]->batch.missing;
        arena_release (&g->intakes[i]->scratch);
        buffer_release (&g->intakes[i]->work);
        buffer_release (&g->intakes[i]->batch.cell_memory);
        free (g->intakes[i]);
      }

  if (g->merger)
    {
      parallel_for (1, 1, last_adjacent_step, g);
      merger_free (g->merger);
    }
  else if (g->shape.lead)
    lanes_finish_in_order (g->lanes, g->threads, g->options->format);
  else
    lanes_finish (g->lanes, g->threads, g->options->format, NULL, false);

  for (int i = 0; i < g->threads; i++)
    lane_release (&g->lanes[i]);
  free (g->lanes);
  free (g->intakes);
  free (g);
}

static void
consume_records (void *group, struct block const *block)
{
  struct group *g = group;
  struct rows rows;
  for (struct span text = block->text; text.len;)
    {
      rows_take (&text, &g->options->format, &rows);
      group_add (g, block, &rows);
    }
}

int
group_run (struct group_options *o, struct reducer const *reducer)
{
  struct group *g = group_new (o, reducer);
  input_read (&o->input, &(struct consumer){ consume_records, .context = g });
  group_finish (g);
  return input_finish (&o->input);
}
