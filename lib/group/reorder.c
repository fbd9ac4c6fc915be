/* Print results in the order of each key's first appearance.
   SPDX-License-Identifier: GPL-3.0-or-later

   The printed results go through a sorter, each behind its place in the
   output.  So they spill like anything else.  */

#include <config.h>

#include "group/reorder.h"

#include <stdlib.h>

#include "group/finish.h"
#include "group/sorter.h"
#include "xalloc.h"

struct OWN_CACHE_LINES collector
{
  struct buffer out; /* Room for the place, then the result.  */
  struct sorter *sorter;
};

static void
collect (struct sink *sink, uint64_t order, uint32_t part)
{
  struct collector *c = sink->context;
  if (c->out.len == PLACE_SIZE)
    return;
  store_place (c->out.data, order, part);
  sorter_add (c->sorter, sink->thread, buffer_since (&c->out, 0));
  c->out.len = PLACE_SIZE;
}

void
partitions_finish_in_order (struct partitions *set, struct key_format format)
{
  /* The two passes share the budget.  */
  set->limits.budget /= 2;
  struct sorter *sorter = sorter_new (set->limits, print_after_place, NULL);
  int const threads = set->limits.threads;
  struct collector *collectors = parallel_calloc (threads, sizeof *collectors);
  struct sink *sinks = xnmalloc (threads, sizeof *sinks);
  for (int i = 0; i < threads; i++)
    {
      struct collector *c = &collectors[i];
      *c = (struct collector){ .sorter = sorter };
      buffer_reserve (&c->out, 4 * KiB);
      c->out.len = PLACE_SIZE;
      sinks[i]
          = (struct sink){ .out = &c->out, .drain = collect, .context = c, i };
    }
  partitions_finish (set, format, sinks, set->limits.budget < set->charged);
  pool_trim (0);
  sorter_finish (sorter);

  for (int i = 0; i < threads; i++)
    buffer_release (&collectors[i].out);
  free (sinks);
  free (collectors);
}
