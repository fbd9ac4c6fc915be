/* Tables under one memory budget, and the runs spilled from them.
   SPDX-License-Identifier: GPL-3.0-or-later

   Threads take turns at a partition: one enters it, adds a batch of records,
   and leaves.  Whoever finds the budget passed on leaving spills the largest
   partitions, as sorted runs, to a file of that thread's own.  */

#ifndef KV_PARTITION_H
#define KV_PARTITION_H

#include <pthread.h>

#include "group/merge.h"
#include "group/ranges.h"

/* How much memory to use, on how many threads, and where to spill.  */
struct limits
{
  int threads;
  size_t budget;
  char const *folder;
};

struct OWN_CACHE_LINES partition
{
  pthread_mutex_t lock; /* Guards all but the last two members.  */
  struct table table;
  struct arena heap;
  struct value_store store;
  struct repeats repeats;
  struct run *runs; /* Oldest first.  */
  size_t run_count, run_room;
  size_t mark_spacing;
  size_t rows;      /* In the table, if it is shared; else 0.  */
  size_t row_bytes; /* What those would take in a backlog.  */

  _Atomic size_t charged; /* Its footprint when it was last left.  */
  _Atomic bool spilling;
};

/* It must not move.  */
struct partitions
{
  struct layout layout;
  struct limits limits;
  struct hasher hasher;
  struct partition *at;
  size_t count;
  struct spill_file *files; /* One for each thread.  */
  _Atomic size_t charged;
  _Atomic size_t poor_spills; /* Those that a backlog would have beaten.  */
};

void partitions_init (struct partitions *, size_t count, struct layout,
                      struct limits);

/* Drop all entries and runs.  Of their memory, clear keeps a little.  */
void partitions_clear (struct partitions *);
void partitions_release (struct partitions *);

/* Has anything been spilled?  No thread may be adding records.  */
bool partitions_spilled (struct partitions const *);

/* Spill every table, on all threads.  None may be adding records.  */
void partitions_spill_all (struct partitions *);

void partition_enter (struct partition *);
bool partition_try_enter (struct partition *);
void partition_leave (struct partitions *, struct partition *, int thread);

/* The rest are for a THREAD that has the partition to itself.  */

/* What it needs to take another batch and then be sorted.  */
size_t partition_footprint (struct partition const *);

/* Ready its entries for sorting, and if SEAL sort their long lists.  No more
   may be added.  */
struct weighed_table partition_close (struct partitions const *,
                                      struct partition *, bool seal);

/* Send its entries to SINK in order, and drop them.  */
void partition_drain (struct partitions const *, struct partition *,
                      struct key_format, struct sink *);

/* Make those, of which there are some, its newest run, in the thread's file.
 */
void partition_spill (struct partitions *, struct partition *, int thread);

void partition_add_run (struct partition *, struct run);

/* Merge runs until at most MOST are left.  */
void partition_limit_runs (struct partitions *, struct partition *,
                           size_t most, int thread);

/* How many runs like the partition's a merge can read in MEMORY.  */
size_t partition_fan_in (struct partition const *, size_t memory);

#endif
