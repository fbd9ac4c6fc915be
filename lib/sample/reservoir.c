/* Keep the lines with the lowest tickets.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each is stored as its ticket, its bytes and its place in the input.  */

#include <config.h>

#include "sample/reservoir.h"

#include "minmax.h"

void
reservoir_init (struct reservoir *r, uint64_t size)
{
  *r = (struct reservoir){ size, size ? UINT64_MAX : 0,
                           PTHREAD_MUTEX_INITIALIZER };
}

void
reservoir_add (struct reservoir *r, uint64_t ticket, uint64_t order,
               struct span line)
{
  if (r->limit < ticket || !r->size)
    return;
  r->scratch.len = 0;
  char *value = buffer_reserve (&r->scratch, line.len + 16);
  store_sortable (value, ticket);
  store_sortable (copy_padded (value + 8, line), order);
  values_add (&r->lines, (struct span){ value, line.len + 16 }, &r->store);
  if (r->size <= ++r->count / 2)
    {
      r->limit = load_sortable (
          values_keep_least (&r->lines, r->size, &r->store, &r->scratch).ptr);
      r->count = r->size;
    }
}

struct value_range
reservoir_finish (struct reservoir *r, bool by_ticket)
{
  r->scratch.len = 0;
  values_gather (&r->lines, &r->scratch);
  struct value_range kept = values_sort (&r->scratch);
  size_t count = MIN (r->count, r->size);
  kept.end = kept.next + count;
  if (!by_ticket)
    {
      struct item *items = (void *)r->scratch.data;
      for (size_t i = 0; i < count; i++)
        items[i].digest = load_sortable (span_end (kept_line (&items[i])))
                          << 8;
      sort_items (items, items + count, count);
    }
  return kept;
}
