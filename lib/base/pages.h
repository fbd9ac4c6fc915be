/* Memory in large pieces, straight from the system.
   SPDX-License-Identifier: GPL-3.0-or-later

   Any thread may call these.  */

#ifndef KV_PAGES_H
#define KV_PAGES_H

#include "base/bytes.h"

#define HUGE_PAGE (2 * MiB)

/* Zeroed memory that starts a cache line, on huge pages if it is large.  */
void *pages_alloc (size_t size);
void pages_free (void *pages, size_t size);

/* Ask for huge pages, where they fit, for SIZE bytes of other MEMORY.  */
void pages_advise (void *memory, size_t size);

/* Fresh pages are dear, and small ones dearer.  So slabs of this size are cut
   from huge pages, and used again.  They are not zeroed.  */
#define POOL_SLAB (256 * KiB)

void *pool_take (void);
void pool_put (void *slab);

/* Give back all but SIZE bytes of the free slabs, for the sake of work that
   needs memory of other kinds.  */
void pool_trim (size_t size);

#endif
