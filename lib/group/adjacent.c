/* Group only the records that follow each other, on one thread.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/adjacent.h"

#include <stdlib.h>

#include "group/finish.h"
#include "minmax.h"
#include "xalloc.h"

struct adjacent
{
  struct partitions *set;
  struct feeder *feeder;
  struct merger *merger;
};

struct adjacent *
adjacent_new (struct partitions *set, struct feeder *feeder)
{
  struct adjacent *a = xmalloc (sizeof *a);
  *a = (struct adjacent){ set, feeder,
                          merger_new (&set->layout, feeder->batch.format) };
  return a;
}

/* Print the group that the partition holds, if any.  */
static void
end_group (struct worker *w, void *context)
{
  struct adjacent const *a = context;
  struct partition *p = a->set->at;
  if (p->run_count || p->store.long_lists.len)
    partitions_finish_in_step (a->set, a->feeder->batch.format, w);
  else if (p->table.count)
    {
      merger_print (a->merger, p->table.last, w);
      partitions_clear (a->set);
    }
}

/* Find the state of the first of COUNT rows of B.  Return how many share it.
 */
static size_t
find_state (struct adjacent *a, struct batch *b, size_t count)
{
  struct table *table = &a->set->at->table;
  struct span key = row_key (b->rows[0]);
  if (!table->count || !span_same (key, span_of_text (table->last), 32))
    {
      end_group (b->block->worker, a);
      table_append (table, key);
    }
  size_t same = 0;
  do
    b->states[same++] = table_state (table, table->last);
  while (same < count && span_same (key, row_key (b->rows[same]), 32));
  return same;
}

static void
add_good_rows (struct adjacent *a, size_t count)
{
  struct partitions *set = a->set;
  struct batch *b = &a->feeder->batch;
  while (count)
    {
      struct span key = row_key (b->rows[0]);
      count -= feeder_add (a->feeder, set->at, find_state (a, b, count));
      if (set->layout.reducer->has_values
          && set->limits.budget < partition_footprint (set->at))
        {
          partition_spill (set, set->at, 0);
          table_append (&set->at->table, key);
        }
    }
}

void
adjacent_add_block (struct adjacent *a)
{
  struct feeder *f = a->feeder;
  struct rows rows;
  for (struct span text = f->batch.block->text; text.len;)
    {
      feeder_take_rows (f, &text, &rows);
      for (size_t done = 0, most = rows.count; most;)
        {
          size_t good = feeder_parse (f, rows.at + done, most, rows.bare);
          add_good_rows (a, good);
          if (good < most)
            feeder_reject (f);
          done += MIN (good + 1, most);
          most = batch_retry_count (good, rows.count - done);
        }
    }
}

void
adjacent_finish (struct adjacent *a)
{
  parallel_for (1, 1, end_group, a);
  merger_free (a->merger);
  free (a);
}
