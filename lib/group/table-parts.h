/* A table's entries, for the modules that index and sort them.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_TABLE_PARTS_H
#define KV_TABLE_PARTS_H

#include "group/table.h"

INLINE size_t
entry_size (struct table const *t, size_t key_len)
{
  return t->state_size + align8 (sizeof (struct text) + key_len);
}

/* The key of the entry that follows that of KEY in its slab.  */
INLINE struct text *
key_after (struct table const *t, struct text *key)
{
  return (struct text *)((char *)key + entry_size (t, key->len));
}

/* Start a slab that has room for an entry of SIZE.  */
void table_add_slab (struct table *, size_t size);

INLINE struct text *
add_entry (struct table *t, struct span key)
{
  size_t const size = entry_size (t, key.len);
  if (unlikely (t->entries.room <= size))
    table_add_slab (t, size);
  char *state = arena_alloc (&t->entries, size);
  if (likely (t->state_size <= 32))
    memset (state, 0, 32);
  else
    memset (state, 0, t->state_size);
  struct text *text = (struct text *)(state + t->state_size);
  text->len = key.len;
  copy_padded (text->bytes, key);
  t->count++;
  return t->last = text;
}

INLINE key_number
number_of_key (struct table const *t, size_t slab, struct text const *key)
{
  return slab * SLAB_WORDS
         + (size_t)((char const *)key - t->index.slabs[slab]) / 8;
}

INLINE void
walk_find_end (struct table const *t, struct walk *w)
{
  w->end = (struct text *)(arena_slab_end (&t->entries, w->current)
                           + t->state_size);
}

/* There must be another key.  */
INLINE struct text *
walk_next (struct table const *t, struct walk *w)
{
  while (unlikely (w->key == w->end))
    {
      w->current = w->current ? w->current->next : t->entries.first;
      w->key = (struct text *)t->index.slabs[++w->slab];
      walk_find_end (t, w);
    }
  struct text *key = w->key;
  w->key = key_after (t, key);
  return key;
}

/* The memory of an index for COUNT keys.  */
size_t index_size_for (struct table const *, size_t count);

#endif
