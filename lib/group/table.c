/* A table from keys to states of a fixed size.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/table-parts.h"

#include <stdlib.h>

#include "scan/sixteen.h"
#include "xalloc.h"

void
table_init (struct table *t, size_t state_size, struct hasher const *hasher)
{
  *t = (struct table){ .state_size = align8 (state_size), .hasher = hasher };
}

void
table_add_slab (struct table *t, size_t size)
{
  static struct
  {
    _Alignas(8) uint32_t len;
    char padding[PADDING];
  } const nobody = { UINT32_MAX };
  if (t->slab_room < t->slab_count + 2)
    t->index.slabs
        = x2nrealloc (t->index.slabs, &t->slab_room, sizeof *t->index.slabs);
  if (!t->slab_count)
    t->index.slabs[t->slab_count++] = (char *)&nobody;
  arena_grow (&t->entries, size);
  t->index.slabs[t->slab_count++] = t->entries.next + t->state_size;
}

void
table_clear (struct table *t)
{
  if (t->index.buckets)
    table_close (t);

  /* Keys can be numbered only in a slab of the usual size.  */
  if (t->slab_count && POOL_SLAB < t->entries.first->size)
    arena_release (&t->entries);
  arena_reset (&t->entries);
  t->slab_count = t->entries.first ? 2 : 0;
  t->count = t->forgotten = 0;
  t->others = (struct walk){ 0 };
  t->last = NULL;
  t->unsorted = false;
}

void
table_release (struct table *t)
{
  table_clear (t);
  arena_release (&t->entries);
  free (t->index.slabs);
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
  struct changes changes;
  find_changes (rows, count, t->last, &changes);

  void *found[ROW_BATCH + 1];
  found[0] = t->last ? table_state (t, t->last) : NULL;
  for (size_t j = 0; j < changes.count; j++)
    {
      size_t const i = changes.rows[j];
      struct span const key = row_key (rows[i]);
      if (t->last
          && !span_before (i ? row_key (rows[i - 1]) : span_of_text (t->last),
                           key))
        {
          count = i;
          break;
        }
      found[j + 1] = table_state (t, add_entry (t, key));
    }
  for (size_t i = 0; i < count; i++)
    states[i] = found[changes.up_to[i]];
  return count;
}

size_t
table_size (struct table const *t)
{
  return arena_used (&t->entries) + index_size_for (t, t->count + ROW_BATCH);
}

bool
table_is_full (struct table const *t)
{
  return UINT32_MAX / SLAB_WORDS < t->slab_count + ROW_BATCH;
}
