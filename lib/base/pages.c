/* Memory in large pieces, straight from the system.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/pages.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "xalloc.h"

/* From this size on, memory is mapped, so that freeing it gives it back.  */
#define MAPPED (256 * KiB)

/* A small page that is read before it is written faults twice, and the second
   time interrupts every processor that runs a thread.  So map them at once. */
#ifndef MAP_POPULATE
#define MAP_POPULATE 0
#endif

/* The slabs that are free, each of which starts with the next one's address.
   Like malloc's, this list is the process's.  */
static struct
{
  pthread_mutex_t lock;
  void *first;
  _Atomic size_t size; /* Of them all.  */
} pool = { PTHREAD_MUTEX_INITIALIZER };

static size_t
whole_huge_pages (size_t size)
{
  return (size + HUGE_PAGE - 1) & -HUGE_PAGE;
}

static char *
map (size_t size, int flags)
{
  char *pages = mmap (NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  if (pages == MAP_FAILED)
    xalloc_die ();
  return pages;
}

void
pages_advise (MAYBE_UNUSED void *memory, MAYBE_UNUSED size_t size)
{
#ifdef MADV_HUGEPAGE
  /* Take in the pages at its ends, as realloc cannot move a split mapping.  */
  size_t const lead = (uintptr_t)memory % (size_t)getpagesize ();
  madvise ((char *)memory - lead, lead + size, MADV_HUGEPAGE);
#endif
}

/* Map a page too many, and trim the ends to align the rest.  */
static char *
map_huge (size_t size)
{
  char *pages = map (size + HUGE_PAGE, 0);
  size_t lead = -(uintptr_t)pages % HUGE_PAGE;
  if (lead)
    munmap (pages, lead);
  munmap (pages + lead + size, HUGE_PAGE - lead);
  pages_advise (pages + lead, size);
  return pages + lead;
}

void *
pages_alloc (size_t size)
{
  if (MAPPED <= size)
    return size < HUGE_PAGE ? map (size, MAP_POPULATE)
                            : map_huge (whole_huge_pages (size));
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

/* A free slab, or null.  */
static void *
take_free_slab (void)
{
  pthread_mutex_lock (&pool.lock);
  void *slab = pool.first;
  if (slab)
    {
      pool.first = *(void **)slab;
      pool.size -= POOL_SLAB;
    }
  pthread_mutex_unlock (&pool.lock);
  return slab;
}

void *
pool_take (void)
{
  void *slab = take_free_slab ();
  if (slab)
    return slab;

  char *page = map_huge (HUGE_PAGE);
  for (size_t offset = HUGE_PAGE; offset -= POOL_SLAB;)
    pool_put (page + offset);
  return page;
}

void
pool_put (void *slab)
{
  void **link = slab;
  *link = NULL; /* Take any page fault outside the lock.  */
  pthread_mutex_lock (&pool.lock);
  *link = pool.first;
  pool.first = slab;
  pool.size += POOL_SLAB;
  pthread_mutex_unlock (&pool.lock);
}

void
pool_trim (size_t size)
{
  for (void *slab; size < pool.size && (slab = take_free_slab ());)
    munmap (slab, POOL_SLAB);
}
