/* Decide which partition holds each of one thread's rows.
   SPDX-License-Identifier: GPL-3.0-or-later

   A set has a front partition for each thread, then some that all share.  A
   front table takes keys for as long as they ascend, or seem few enough to
   stay in the cache.  Then it is frozen: it keeps the keys that it has, which
   include the common ones, and the others queue for the shared partition that
   their hash picks.  So threads seldom meet, and most keys are held once.
   While the backlog is open, the others go there instead.  */

#ifndef KV_ROUTER_H
#define KV_ROUTER_H

#include "group/backlog.h"

/* How many partitions a set needs.  */
size_t router_partition_count (struct limits);

struct router *router_new (struct partitions *, int thread, struct feeder *,
                           struct backlog *);
void router_free (struct router *);

/* Add ROWS of the feeder's block, now or at the next flush.  If they are
   ONLY_KEYS, with no lines, they may all lie outside it and not last.  */
void router_add (struct router *, struct rows *, bool only_keys);
void router_flush (struct router *);

#endif
