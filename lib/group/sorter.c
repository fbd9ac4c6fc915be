/* Sort any number of byte strings within a memory budget.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/sorter.h"

#include <stdlib.h>

#include "group/finish.h"
#include "xalloc.h"

struct sorter
{
  struct reducer reducer;
  struct partitions set;
  size_t share; /* Of the budget, for each thread.  */
};

struct sorter *
sorter_new (struct limits limits, void (*print) (struct result *),
            void const *context)
{
  struct sorter *s = xmalloc (sizeof *s);
  s->reducer = (struct reducer){ .context = context,
                                 .keeps_repeats = true,
                                 .print = print };
  partitions_init (&s->set, limits.threads, (struct layout){ &s->reducer },
                   limits);
  s->share = limits.budget / limits.threads;
  return s;
}

void
sorter_add (struct sorter *s, int thread, struct span string)
{
  struct partition *p = &s->set.at[thread];
  table_append (&p->table, string);
  if (unlikely (p->table.count % 256 == 0 || KiB < string.len)
      && s->share < partition_footprint (p))
    partition_spill (&s->set, p, thread);
}

void
sorter_finish (struct sorter *s)
{
  partitions_finish (&s->set, (struct key_format){ 0 }, NULL, false);
  partitions_release (&s->set);
  free (s);
}

void
print_after_place (struct result *r)
{
  buffer_put (r->out, span_after (r->key, PLACE_SIZE));
}
