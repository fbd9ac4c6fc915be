/* A table from keys to states of a fixed size.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/table-parts.h"

void
table_init (struct table *t, size_t state_size, struct hasher const *hasher)
{
  *t = (struct table){ .state_size = align8 (state_size), .hasher = hasher };
}

void
table_clear (struct table *t)
{
  if (t->buckets)
    index_drop (t);
  arena_reset (&t->entries);
  t->count = 0;
  t->last = NULL;
  t->unsorted = false;
}

void
table_release (struct table *t)
{
  table_clear (t);
  arena_release (&t->entries);
}

void
table_append (struct table *t, struct span key)
{
  t->unsorted = true;
  add_entry (t, key);
}

size_t
table_intern_ascending (struct table *t, struct row const *rows, size_t count,
                        void **states)
{
  uint128 last_rank = t->last ? span_rank (span_of_text (t->last)) : 0;
  for (size_t i = 0; i < count; i++)
    {
      struct span key = row_key (rows[i]);
      uint128 rank = span_rank (key);
      int order = rank < last_rank ? -1 : rank != last_rank || !t->last;
      if (rank_is_partial (rank) && !order)
        order = span_compare (key, span_of_text (t->last));
      if (order < 0)
        return i;
      if (order)
        add_entry (t, key);
      last_rank = rank;
      states[i] = table_state (t, t->last);
    }
  return count;
}

size_t
table_size (struct table const *t)
{
  return arena_used (&t->entries) + index_size_for (t, t->count + ROW_BATCH);
}

size_t
table_footprint (struct table const *t)
{
  return table_size (t) + t->count * sizeof (struct item);
}

struct item *
table_sort (struct table *t)
{
  struct item *items = pages_alloc (t->count * sizeof *items);
  struct walk walk = { 0 };
  for (size_t i = 0; i < t->count; i++)
    items[i] = item_of (walk_next (t, &walk));
  if (t->unsorted)
    sort_items (items, index_as_spare (t), t->count);
  index_drop (t);
  return items;
}
