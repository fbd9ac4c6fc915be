/* Memory that is handed out in small pieces and given back all at once.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/arena.h"

#include <stdlib.h>

#include "xalloc.h"

#define FIRST_SLAB (64 * KiB)
#define SLAB_OVERHEAD (sizeof (struct slab) + PADDING)

/* A slab of FIRST_SLAB bytes, of POOL_SLAB, or of more.  */
static struct slab *
slab_new (size_t size)
{
  struct slab *slab = (size == FIRST_SLAB  ? xmalloc (size)
                       : size == POOL_SLAB ? pool_take ()
                                           : pages_alloc (size));
  *slab = (struct slab){ .size = size };
  return slab;
}

static void
free_slabs (struct slab *slab)
{
  while (slab)
    {
      struct slab *next = slab->next;
      if (slab->size == FIRST_SLAB)
        free (slab);
      else if (slab->size == POOL_SLAB)
        pool_put (slab);
      else
        pages_free (slab, slab->size);
      slab = next;
    }
}

static void
start_slab (struct arena *a, struct slab *slab)
{
  a->last = slab;
  a->next = slab->data;
  a->room = slab->size - SLAB_OVERHEAD;
}

void
arena_grow (struct arena *a, size_t size)
{
  size_t needed = size + 8 + SLAB_OVERHEAD;
  struct slab *slab = slab_new (!a->last && needed <= FIRST_SLAB ? FIRST_SLAB
                                : needed <= POOL_SLAB            ? POOL_SLAB
                                                                 : needed);
  if (a->last)
    {
      a->retired = arena_used (a) + a->room;
      a->last->end = a->next;
      a->last->next = slab;
    }
  else
    a->first = slab;
  start_slab (a, slab);
}

void
arena_drop_later_slabs (struct arena *a)
{
  free_slabs (a->first->next);
  a->first->next = NULL;
  a->retired = 0;
  start_slab (a, a->first);
}

void
arena_release (struct arena *a)
{
  free_slabs (a->first);
  *a = (struct arena){ 0 };
}
