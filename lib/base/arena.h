/* Memory that is handed out in small pieces and given back all at once.
   SPDX-License-Identifier: GPL-3.0-or-later

   A zeroed arena is empty.  Pieces are padded, aligned to 8 bytes and never
   move.  An arena belongs to one thread at a time.  */

#ifndef KV_ARENA_H
#define KV_ARENA_H

#include "base/buffer.h"
#include "base/pages.h"

struct slab
{
  struct slab *next;
  char *end; /* Of the pieces handed out; not kept up in the last slab.  */
  size_t size;
  char data[];
};

struct arena
{
  char *next; /* The free part of the last slab.  */
  size_t room;
  size_t retired; /* Bytes taken by the slabs before it.  */
  struct slab *first, *last;
};

void arena_grow (struct arena *, size_t size);
void arena_release (struct arena *);
void arena_drop_later_slabs (struct arena *);

INLINE void *
arena_alloc (struct arena *a, size_t size)
{
  size = align8 (size);
  if (unlikely (a->room <= size))
    arena_grow (a, size);
  void *piece = a->next;
  a->next += size;
  a->room -= size;
  return piece;
}

/* Likewise, but the piece starts a cache line.  */
INLINE void *
arena_alloc_lines (struct arena *a, size_t size)
{
  if (unlikely (a->room <= size + 64))
    arena_grow (a, size + 64);
  __builtin_prefetch (a->next + 512);
  size_t const gap = -(uintptr_t)a->next % 64;
  return (char *)arena_alloc (a, gap + size) + gap;
}

/* Take back every piece, but keep a little memory for the next ones.  */
INLINE void
arena_reset (struct arena *a)
{
  if (unlikely (a->first != a->last))
    arena_drop_later_slabs (a);
  if (a->first)
    {
      a->room += a->next - a->first->data;
      a->next = a->first->data;
    }
}

INLINE size_t
arena_used (struct arena const *a)
{
  return a->last ? a->retired + (a->next - a->last->data) : 0;
}

/* The end of the pieces in SLAB, which lie side by side from its data on.  */
INLINE char *
arena_slab_end (struct arena const *a, struct slab const *slab)
{
  return slab == a->last ? a->next : slab->end;
}

#endif
