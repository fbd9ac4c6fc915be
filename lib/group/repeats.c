/* Count the values that come again for a key, in place of listing them all.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/repeats.h"

#include "group/table-parts.h"

void
repeats_init (struct repeats *r, struct hasher const *hasher, size_t limit)
{
  *r = (struct repeats){ .limit = limit };
  table_init (&r->table, sizeof (uint64_t), hasher);
}

size_t
repeats_footprint (struct repeats const *r)
{
  return r->table.count
             ? table_size (&r->table) + arena_used (&r->table.entries)
             : 0;
}

void
repeats_empty (struct repeats *r, bool weighed, struct value_store *store)
{
  struct buffer value = { 0 };
  struct walk walk = { 0 };
  for (size_t i = 0; i < r->table.count; i++)
    {
      struct text *key = walk_next (&r->table, &walk);
      uint64_t const times = *(uint64_t *)table_state (&r->table, key);
      struct values *list;
      memcpy ((void *)&list, key->bytes, sizeof (void *));
      value.len = 0;
      buffer_put (&value, span_after (span_of_text (key), sizeof (void *)));
      store_word (buffer_reserve (&value, sizeof times), times);
      value.len += weighed && 1 < times ? sizeof times : 0;
      values_add (list, buffer_since (&value, 0), store);
    }
  buffer_release (&value);
  table_clear (&r->table);
  r->trial = (struct trial){ 0 };
  r->failed = false;
}

void
repeat_queue_flush (struct repeat_queue *q)
{
  if (!q->count)
    return;
  struct repeats *r = q->repeats;
  void *counts[ROW_BATCH];
  r->failed = trial_fails (&r->trial, &r->table, q->count, r->limit);
  table_intern (&r->table, (struct keys){ q->rows, NULL, counts, q->count });
  for (size_t i = 0; i < q->count; i++)
    ++*(uint64_t *)counts[i];
  q->repeats = r->failed ? NULL : r;
  q->count = 0;
  arena_reset (&q->copies);
}
