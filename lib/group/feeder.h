/* One thread's way from rows to the states of their keys.
   SPDX-License-Identifier: GPL-3.0-or-later

   A feeder runs a reducer's PARSE and ADD on batches of a block's rows, taken
   in any order, and still reports the first bad line of the block.  */

#ifndef KV_FEEDER_H
#define KV_FEEDER_H

#include "group/partition.h"

struct OWN_CACHE_LINES feeder
{
  struct decimal numbers[ROW_BATCH];
  struct span extras[ROW_BATCH];
  void *states[ROW_BATCH];
  struct batch batch;
  struct layout const *layout;
  struct arena scratch;
  struct buffer work;
  struct few_states few;
  struct repeat_queue queue;
};

/* Its BATCH.BLOCK is for the caller to set.  */
struct feeder *feeder_new (struct layout const *, struct key_format,
                           struct number_reader *);
void feeder_free (struct feeder *);

/* As rows_take, with the reducer's keys.  */
void feeder_take_rows (struct feeder const *, struct span *text,
                       struct rows *);

/* Start the batch on COUNT ROWS, which are BARE if any may lack a value.
   Return how many at the front are good.  */
size_t feeder_parse (struct feeder *, struct row *rows, size_t count,
                     bool bare);

/* Add up to COUNT good rows to their STATES, which are in PARTITION.  Step
   over those that are done, and return how many they are.  */
size_t feeder_add (struct feeder *, struct partition *, size_t count);

/* Add COUNT good rows, whose HASHES may be null, to PARTITION, which is
   entered.  If FOUND, STATES are theirs already.  */
void feeder_fill (struct feeder *, struct partitions *, struct partition *,
                  uint64_t const *hashes, size_t count, bool found);

/* Reject the bad ones of COUNT ROWS, and return how many are left, to be
   parsed again when they are added.  */
size_t feeder_screen (struct feeder *, struct row *rows, size_t count,
                      bool bare);

/* The batch has come to a bad row.  Count it under --skip-bad, or else report
   the block's first bad line and exit.  No partition may be held, as that
   waits for other threads.  */
void feeder_reject (struct feeder *);

void feeder_end_block (struct feeder *);

#endif
