/* Run numbered steps on several threads, with their output in order.
   SPDX-License-Identifier: GPL-3.0-or-later

   A crew is the calling thread and, once the work proves large enough, some
   helpers.  Each takes the next step, does it, and ends it.  Whatever a step
   puts in its worker's OUT reaches standard output in step order.  A step
   that must report an error first waits for all earlier ones, so the error
   reported is the earliest, whatever the number of threads.  */

#ifndef KV_PARALLEL_H
#define KV_PARALLEL_H

#include "base/buffer.h"

/* Data that different threads write is kept this far apart.  */
#define OWN_CACHE_LINES __attribute__ ((aligned (128)))

/* A zeroed array of such data, for free to release.  */
void *parallel_calloc (size_t count, size_t size);

/* Make *MOST at least VALUE.  */
void atomic_raise (_Atomic size_t *most, size_t value);

#define WORKER_OUT_LIMIT (3 * MiB / 2)

struct worker
{
  int id; /* From 0, the calling thread, to one less than the crew's size.  */
  uint64_t step;
  struct buffer out;
  size_t out_limit; /* For worker_limit_output.  A step may change it.  */
  struct crew *crew;
};

/* Call WORK on each of up to THREADS workers, and wait for them all.  Only
   the first runs until it calls worker_recruit.  */
void parallel_run (int threads, void (*work) (struct worker *, void *),
                   void *context);

/* Call STEP for the steps 0 to COUNT - 1.  */
void parallel_for (int threads, uint64_t count,
                   void (*step) (struct worker *, void *), void *context);

/* Start the helpers, if this is the first worker and they are not running.
   The work goes on without those that the system refuses.  */
void worker_recruit (struct worker *);

void worker_begin_step (struct worker *);
void worker_end_step (struct worker *);

/* Bracket the part of a step that must run in step order.  If any step has
   such a part, all must.  */
void worker_begin_turn (struct worker *);
void worker_end_turn (struct worker *);

/* Wait until all earlier steps have ended, then write OUT.  */
void worker_flush (struct worker *);

/* Call this often from a step whose output has no bound.  */
INLINE void
worker_limit_output (struct worker *w)
{
  if (unlikely (w->out_limit < w->out.len))
    worker_flush (w);
}

#endif
