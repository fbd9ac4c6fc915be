/* Print results in the order of each key's first appearance.
   SPDX-License-Identifier: GPL-3.0-or-later

   The printed results go through the engine a second time, each as a key
   that starts with its place in the output.  So they spill like any other.  */

#include <config.h>

#include "group/reorder.h"

#include <stdlib.h>

#include "group/merge.h"
#include "xalloc.h"

/* Seven bytes of arrival order, then four of the number of the part.  */
enum
{
  PLACE_SIZE = 7 + 4
};

struct OWN_CACHE_LINES collector
{
  struct buffer out; /* Room for the place, then the result.  */
};

static void
collect (struct sink *sink, uint64_t order, uint32_t part)
{
  struct lane *lane = sink->context;
  struct buffer *out = sink->out;
  if (out->len == PLACE_SIZE)
    return;
  store_sortable (out->data + 3, part);
  store_sortable (out->data, order << 8 | part >> 24);
  table_append (&lane->table, buffer_since (out, 0));
  out->len = PLACE_SIZE;
  lane_check_budget (lane);
}

static void
print_collected (struct result *r)
{
  buffer_put (r->out, span_after (r->key, PLACE_SIZE));
}

void
lanes_finish_in_order (struct lane *lanes, int count, struct key_format format)
{
  static struct reducer const reducer = { .print = print_collected };
  static struct shape const shape = { &reducer };

  /* The two passes share the budget.  */
  bool spill = false;
  for (int i = 0; i < count; i++)
    spill |= (lanes[i].table.count
              && lanes[i].budget / 2 < lane_footprint (&lanes[i]));

  struct lane *results = parallel_calloc (count, sizeof *results);
  struct collector *collectors = parallel_calloc (count, sizeof *collectors);
  struct sink *sinks = xnmalloc (count, sizeof *sinks);
  for (int i = 0; i < count; i++)
    {
      lanes[i].budget /= 2;
      lane_init (&results[i], &shape, lanes[i].budget, lanes[i].file.folder);
      buffer_reserve (&collectors[i].out, 4 * KiB);
      collectors[i].out.len = PLACE_SIZE;
      sinks[i] = (struct sink){ .out = &collectors[i].out,
                                .drain = collect,
                                .context = &results[i] };
    }
  lanes_finish (lanes, count, format, sinks, spill);
  lanes_finish (results, count, format, NULL, false);

  for (int i = 0; i < count; i++)
    {
      lane_release (&results[i]);
      buffer_release (&collectors[i].out);
    }
  free (sinks);
  free (collectors);
  free (results);
}
