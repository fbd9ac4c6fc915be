/* One thread's share of a grouping: a table, and the runs spilled from it.
   SPDX-License-Identifier: GPL-3.0-or-later

   Lanes share nothing, so threads never wait for each other while they take
   in records.  A lane must not move.  */

#ifndef KV_LANE_H
#define KV_LANE_H

#include "group/run.h"

struct OWN_CACHE_LINES lane
{
  struct shape const *shape;
  size_t budget;
  struct table table;
  struct arena heap;
  struct value_store store;
  struct spill_file file;
  struct run *runs; /* Oldest first.  */
  size_t run_count, run_room;
};

void lane_init (struct lane *, struct shape const *, size_t budget,
                char const *folder);

/* Drop all entries and runs.  Of their memory, clear keeps a little.  */
void lane_clear (struct lane *);
void lane_release (struct lane *);

/* What the lane needs to take another batch and then be sorted.  */
size_t lane_footprint (struct lane const *);

/* If the lane is over its budget, move its table to a run in its file.  */
void lane_check_budget (struct lane *);

/* Print the results of COUNT lanes, with as many threads, and clear them.
   If SINKS is not null, thread I sends them to SINKS[I] instead; if SPILL,
   the lanes first give up their memory.  */
struct sink;
void lanes_finish (struct lane *lanes, int count, struct key_format,
                   struct sink *sinks, bool spill);

/* Likewise for one lane, within a step of WORKER.  */
void lane_finish_in_step (struct lane *, struct key_format, struct worker *);

#endif
