/* What a table's entries and its index know of each other.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_TABLE_PARTS_H
#define KV_TABLE_PARTS_H

#include "group/table.h"

INLINE size_t
entry_size (struct table const *t, size_t key_len)
{
  return t->state_size + align8 (sizeof (struct text) + key_len);
}

INLINE struct text *
add_entry (struct table *t, struct span key)
{
  char *state = arena_alloc (&t->entries, entry_size (t, key.len));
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

/* A walk through the keys in order of arrival.  */
struct walk
{
  struct slab *slab;
  char *entry, *end;
};

/* There must be another key.  */
INLINE struct text *
walk_next (struct table const *t, struct walk *w)
{
  while (unlikely (w->entry == w->end))
    {
      w->slab = w->slab ? w->slab->next : t->entries.first;
      w->entry = w->slab->data;
      w->end = arena_slab_end (&t->entries, w->slab);
    }
  struct text *key = (struct text *)(w->entry + t->state_size);
  w->entry += entry_size (t, key->len);
  return key;
}

/* The memory of an index for COUNT keys: at least that of COUNT items.  */
size_t index_size_for (struct table const *, size_t count);

/* Give up the index for use as a spare item for each key, until it is dropped.
 */
struct item *index_as_spare (struct table *);

void index_drop (struct table *);

#endif
