/* Memory that is handed out in small pieces and given back all at once.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/arena.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "minmax.h"
#include "xalloc.h"

#define HUGE_PAGE (2 * MiB)
#define FIRST_SLAB (64 * KiB)
#define SLAB_OVERHEAD (sizeof (struct slab) + PADDING)

/* From this size on, memory is mapped, so that freeing it gives it back.  */
#define MAPPED (256 * KiB)

static size_t
whole_huge_pages (size_t size)
{
  return (size + HUGE_PAGE - 1) & -HUGE_PAGE;
}

static char *
map (size_t size)
{
  char *pages = mmap (NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED)
    xalloc_die ();
  return pages;
}

/* Map a page too many, and trim the ends to align the rest.  */
static char *
map_huge (size_t size)
{
  char *pages = map (size + HUGE_PAGE);
  size_t lead = -(uintptr_t)pages % HUGE_PAGE;
  if (lead)
    munmap (pages, lead);
  munmap (pages + lead + size, HUGE_PAGE - lead);
#ifdef MADV_HUGEPAGE
  madvise (pages + lead, size, MADV_HUGEPAGE);
#endif
  return pages + lead;
}

void *
pages_alloc (size_t size)
{
  if (MAPPED <= size)
    return size < HUGE_PAGE ? map (size) : map_huge (whole_huge_pages (size));
  void *memory = aligned_alloc (64, (size | 63) + 1);
  if (!memory)
    xalloc_die ();
  return memset (memory, 0, size);
}

void
pages_free (void *pages, size_t size)
{
  if (size < MAPPED)
    free (pages);
  else
    munmap (pages, size < HUGE_PAGE ? size : whole_huge_pages (size));
}

static struct slab *
slab_new (size_t size)
{
  struct slab *slab = size < MAPPED ? xmalloc (size) : pages_alloc (size);
  *slab = (struct slab){ .size = size };
  return slab;
}

static void
free_slabs (struct slab *slab)
{
  while (slab)
    {
      struct slab *next = slab->next;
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
  /* Slabs grow with the arena.  Pages cost nothing until they are touched,
     and the last huge page is all that is touched ahead of need.  */
  size_t used = arena_used (a);
  size_t wanted = used < FIRST_SLAB / 2 ? FIRST_SLAB
                  : used < 256 * KiB    ? 256 * KiB
                                        : whole_huge_pages (used / 8);
  struct slab *slab = slab_new (MAX (wanted, size + 8 + SLAB_OVERHEAD));
  if (a->last)
    {
      a->retired = used + MIN (a->room, HUGE_PAGE);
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
