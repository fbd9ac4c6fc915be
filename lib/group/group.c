/* The grouping engine, under every reducer.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/group.h"

#include <stdlib.h>

#include "group/adjacent.h"
#include "group/finish.h"
#include "group/reorder.h"
#include "group/router.h"
#include "minmax.h"
#include "sys/machine.h"
#include "sys/output.h"
#include "xalloc.h"

/* What a thread needs for its blocks, queues and output.  Two threads' worth
   come on top of the budget.  */
#define THREAD_OVERHEAD (4 * MiB)

/* Each thread makes its own, when it first needs them.  */
struct member
{
  struct feeder *feeder;
  struct router *router;
};

struct group
{
  struct group_options *options;
  struct reducer reducer;
  struct partitions set;
  struct member *members;
  struct adjacent *adjacent;
  struct backlog *backlog;
};

struct limits
group_limits (struct group_options *o)
{
  size_t budget = o->budget ? o->budget : machine_budget ();
  size_t affordable = 2 + budget / (4 * THREAD_OVERHEAD);
  int threads = o->adjacent ? 1 : MIN ((size_t)o->input.threads, affordable);
  if (threads < o->input.threads)
    o->input.threads = threads;
  char const *folder = o->folder ? o->folder : getenv ("TMPDIR");
  return (struct limits){ threads,
                          budget - MAX (threads - 2, 0) * THREAD_OVERHEAD,
                          folder && *folder ? folder : "/tmp" };
}

struct group *
group_new (struct group_options *o, struct reducer const *reducer)
{
  struct limits limits = group_limits (o);
  struct group *g = xmalloc (sizeof *g);
  *g = (struct group){ o, *reducer,
                       .members
                       = xcalloc (limits.threads, sizeof *g->members) };
  size_t lead = o->keep_order && !o->adjacent ? sizeof (uint64_t) : 0;
  struct layout layout
      = { &g->reducer, lead, lead + align8 (reducer->state_size) };
  partitions_init (&g->set, o->adjacent ? 1 : router_partition_count (limits),
                   layout, limits);
  g->backlog = backlog_new (&g->set);
  return g;
}

static struct member *
member_for (struct group *g, struct block const *block)
{
  struct group_options *o = g->options;
  struct member *m = &g->members[block->worker->id];
  if (!m->feeder)
    {
      m->feeder = feeder_new (&g->set.layout, o->format,
                              number_reader_new (&o->numbers));
      if (o->adjacent)
        g->adjacent = adjacent_new (&g->set, m->feeder);
      else
        m->router
            = router_new (&g->set, block->worker->id, m->feeder, g->backlog);
    }
  m->feeder->batch.block = block;
  return m;
}

void
group_add (struct group *g, struct block const *block, struct rows *rows)
{
  router_add (member_for (g, block)->router, rows, true);
}

void
group_end_block (struct group *g, struct block const *block)
{
  router_flush (member_for (g, block)->router);
}

void
group_add_block (struct group *g, struct block const *block)
{
  struct member *m = member_for (g, block);
  if (m->router)
    {
      struct rows rows;
      size_t blank = block->lines;
      for (struct span text = block->text; text.len; blank -= rows.count)
        {
          feeder_take_rows (m->feeder, &text, &rows);
          router_add (m->router, &rows, false);
        }
      router_flush (m->router);
      if (blank && g->reducer.counts_rows)
        block->input->blank += blank;
    }
  else
    adjacent_add_block (g->adjacent);
  feeder_end_block (m->feeder);
}

void
group_finish (struct group *g)
{
  if (g->adjacent)
    adjacent_finish (g->adjacent);
  for (int i = 0; i < g->set.limits.threads; i++)
    {
      struct member *m = &g->members[i];
      if (m->router)
        router_free (m->router);
      if (m->feeder)
        feeder_free (m->feeder);
    }
  backlog_finish (g->backlog, &g->options->input, g->options->format,
                  g->options->numbers.decimal_mark);

  if (g->set.layout.lead)
    partitions_finish_in_order (&g->set, g->options->format);
  else
    partitions_finish (&g->set, g->options->format, NULL, false);
  partitions_release (&g->set);
  free (g->members);
  free (g);
}

struct grouping
{
  struct group_options *options;
  group_preparer *prepare;
  void *context;
  struct group *group;
  struct buffer header; /* Held back, as a failure must print nothing.  */
};

static void
begin (void *context, struct buffer *out)
{
  struct grouping *run = context;
  struct group_options *o = run->options;
  struct buffer *header = o->adjacent ? out : &run->header;
  struct reducer reducer
      = run->prepare (run->context, o->heading.wanted ? header : NULL);
  run->group = group_new (o, &reducer);
}

static void
consume (void *context, struct block const *block)
{
  struct grouping const *run = context;
  group_add_block (run->group, block);
}

int
group_run (struct group_options *o, group_preparer *prepare, void *context)
{
  struct grouping run = { o, prepare, context };
  group_limits (o);
  records_read (&(struct records){
      &o->input, &o->heading, o->format, o->suspects, o->width, .begin = begin,
      .consume = consume, .context = &run, .reduces = o->reduces });
  number_run_finish (&o->numbers);
  output_flush (&run.header);
  buffer_release (&run.header);
  if (run.group)
    group_finish (run.group);
  return input_finish (&o->input);
}
