/* Decide which partition holds each of one thread's rows.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/router.h"

#include <stdlib.h>

#include "group/trial.h"
#include "minmax.h"
#include "xalloc.h"

/* All the front tables together, at most; or with one or two threads, each.
   Every copy of a key must be merged in the end.  */
#define FRONT_MEMORY (32 * MiB)

enum
{
  REST_BATCHES = 64 /* A front table that finds few is left out of so many. */
};

struct queue
{
  size_t count;
  struct row rows[ROW_BATCH];
  uint64_t hashes[ROW_BATCH];
};

struct router
{
  struct partitions *set;
  int thread;
  struct feeder *feeder;
  struct backlog *backlog;

  struct partition *front;
  size_t front_limit;
  bool frozen;
  struct trial trial;
  int resting;

  struct partition *shared;
  struct queue *queues; /* Made when first needed.  */
  size_t queue_count;
  bool bare; /* Some rows have had nothing after their keys.  */
  struct arena
      copies; /* Of the keys in the queues that are not in the block.  */
};

size_t
router_partition_count (struct limits limits)
{
  size_t threads = limits.threads;
  /* Threads must seldom want the same one, but each makes the merge slower. */
  return threads + MAX (threads, MIN (2 * threads + 2, 12));
}

struct router *
router_new (struct partitions *set, int thread, struct feeder *feeder,
            struct backlog *backlog)
{
  int const threads = set->limits.threads;
  struct router *r = xmalloc (sizeof *r);
  *r = (struct router){
    set,
    thread,
    feeder,
    backlog,
    .front = &set->at[thread],
    .front_limit = MIN (FRONT_MEMORY / (threads <= 2 ? 1 : threads),
                        set->limits.budget / 4 / MAX (threads, 2)),
    .shared = &set->at[threads],
    .queue_count = set->count - threads,
  };
  partition_enter (r->front);
  r->front->table.front = true;
  partition_leave (set, r->front, thread);
  return r;
}

void
router_free (struct router *r)
{
  arena_release (&r->copies);
  free (r->queues);
  free (r);
}

/* Add COUNT ROWS to P, which is entered, and leave it.  If FOUND, the feeder
   has their states.  */
static void
add_and_leave (struct router *r, struct partition *p, struct row *rows,
               uint64_t const *hashes, size_t count, bool found)
{
  struct feeder *f = r->feeder;
  for (size_t done = 0, most = count; most;)
    {
      size_t const good = feeder_parse (f, rows + done, most, r->bare);
      feeder_fill (f, r->set, p, hashes ? hashes + done : NULL, good, found);
      found = false;
      done += good;
      if (good < most)
        {
          partition_leave (r->set, p, r->thread);
          feeder_reject (f);
          partition_enter (p);
          done++;
        }
      most = batch_retry_count (good, count - done);
    }
  partition_leave (r->set, p, r->thread);
}

static void
empty_queues (struct router *r)
{
  /* Start away from the other threads, and pass them by at first.  */
  size_t const start = r->thread * r->queue_count / r->set->limits.threads;
  for (size_t turn = 0, i = start; r->queues && turn < 2 * r->queue_count;
       turn++, i = i + 1 < r->queue_count ? i + 1 : 0)
    {
      struct queue *q = &r->queues[i];
      if (!q->count)
        continue;
      if (r->queue_count <= turn)
        partition_enter (&r->shared[i]);
      else if (!partition_try_enter (&r->shared[i]))
        continue;
      r->shared[i].rows += q->count;
      r->shared[i].row_bytes
          += q->count * backlog_cost (r->backlog, q->rows[0]);
      add_and_leave (r, &r->shared[i], q->rows, q->hashes, q->count, false);
      q->count = 0;
    }
}

void
router_flush (struct router *r)
{
  empty_queues (r);
  arena_reset (&r->copies);
}

/* Point COUNT ROWS at copies of their keys.  */
static void
copy_keys (struct router *r, struct row *rows, size_t count)
{
  for (size_t i = 0; i < count; i++)
    {
      char *copy = arena_alloc (&r->copies, rows[i].key_len);
      copy_padded (copy, row_key (rows[i]));
      rows[i].line = copy;
    }
}

static void
enqueue (struct router *r, struct row *rows, uint64_t const *hashes,
         size_t count)
{
  struct block const *block = r->feeder->batch.block;
  if (count
      && block->text.len < (uintptr_t)rows->line - (uintptr_t)block->text.ptr)
    copy_keys (r, rows, count);

  size_t const queue_count = r->queue_count;
  if (!r->queues)
    {
      r->queues = xnmalloc (queue_count, sizeof *r->queues);
      for (size_t i = 0; i < queue_count; i++)
        r->queues[i].count = 0;
    }
  struct queue *const queues = r->queues;
  for (size_t i = 0; i < count; i++)
    {
      struct queue *q = &queues[hash_partition (hashes[i], queue_count)];
      size_t n = q->count++;
      q->rows[n] = rows[i];
      q->hashes[n] = hashes[i];
      if (unlikely (n + 1 == ROW_BATCH))
        empty_queues (r);
    }
  if (MiB < arena_used (&r->copies))
    router_flush (r);
}

/* Send on COUNT ROWS that the front table has not taken.  HASHES may be null.
 */
static void
pass_on (struct router *r, struct row *rows, uint64_t const *hashes,
         size_t count, bool only_keys)
{
  if (unlikely (backlog_is_open (r->backlog, r->thread)))
    {
      count = feeder_screen (r->feeder, rows, count, r->bare);
      count = backlog_add (r->backlog, r->feeder->batch.block, rows, count,
                           only_keys);
      hashes = NULL;
    }
  uint64_t own[ROW_BATCH];
  if (!hashes)
    scan->hash (&r->set->hasher, rows, count, own);
  enqueue (r, rows, hashes ? hashes : own, count);
}

/* Add those of ROWS that the front table has, and queue the others.  The
   partition is entered, and is left.  */
static void
sift (struct router *r, struct rows *rows, bool only_keys)
{
  void **states = r->feeder->states;
  size_t const count = rows->count;
  uint64_t hashes[ROW_BATCH];
  uint16_t wrong[ROW_BATCH];
  scan->hash (&r->set->hasher, rows->at, count, hashes);
  size_t const misses
      = table_guess (&r->front->table,
                     (struct keys){ rows->at, hashes, states, count }, wrong);

  /* Fill each gap with the last row, as their order does not matter.  */
  struct row missed[ROW_BATCH];
  uint64_t missed_hashes[ROW_BATCH];
  size_t hits = count;
  for (size_t i = misses; i--;)
    {
      missed[i] = rows->at[wrong[i]];
      missed_hashes[i] = hashes[wrong[i]];
      rows->at[wrong[i]] = rows->at[--hits];
      states[wrong[i]] = states[hits];
    }
  add_and_leave (r, r->front, rows->at, NULL, hits, true);
  pass_on (r, missed, missed_hashes, misses, only_keys);
  r->resting = hits < count / 4 ? REST_BATCHES : 0;
}

void
router_add (struct router *r, struct rows *rows, bool only_keys)
{
  r->bare |= rows->bare;
  if (r->resting)
    {
      pass_on (r, rows->at, NULL, rows->count, only_keys);
      r->resting--;
      return;
    }

  /* Any thread may have spilled the front table since it was last entered.  */
  partition_enter (r->front);
  r->frozen = r->front->table.unsorted
              && (r->frozen
                  || trial_fails (&r->trial, &r->front->table, rows->count,
                                  r->front_limit));
  if (r->frozen)
    sift (r, rows, only_keys);
  else
    add_and_leave (r, r->front, rows->at, NULL, rows->count, false);
}
