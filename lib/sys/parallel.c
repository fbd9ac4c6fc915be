/* Run numbered steps on several threads, with their output in order.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "sys/parallel.h"

#if HAVE_MALLOC_H
#include <malloc.h>
#endif
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "sys/output.h"
#include "minmax.h"
#include "xalloc.h"

#define NO_STEP UINT64_MAX
#define STACK_SIZE MiB

/* How often to look for our turn before sleeping.  The wait is mostly for
   the end of a read, which is over sooner than a sleep would be.  */
enum
{
  TURN_POLLS = 20000
};

struct OWN_CACHE_LINES member
{
  struct worker worker; /* Must be first.  */
  pthread_t thread;
  uint64_t running;

  /* Each sleeps on a condition of its own, and is woken only when the wait is
     over, so that idle threads cost nothing.  */
  pthread_cond_t wake;
  bool flushing; /* It waits for all earlier steps to end.  */

  /* Output whose step has ended before an earlier one.  Whoever ends that
     one writes it, so the worker need not wait.  */
  struct buffer parked;
  uint64_t parked_step;
};

struct crew
{
  void (*work) (struct worker *, void *);
  void *context;
  struct member *members;
  int size;
  int started;
  bool recruited;

  /* LOCK guards what follows, and the members' steps and FLUSHING.  */
  pthread_mutex_t lock;
  uint64_t next_step;
  _Atomic uint64_t turn;
  bool writing;
};

void *
parallel_calloc (size_t count, size_t size)
{
  void *array = aligned_alloc (_Alignof(struct member), count * size);
  if (!array)
    xalloc_die ();
  return memset (array, 0, count * size);
}

void
atomic_raise (_Atomic size_t *most, size_t value)
{
  for (size_t old = *most;
       old < value && !atomic_compare_exchange_weak (most, &old, value);)
    continue;
}

/* The member that holds the earliest step not yet ended and written.  */
static struct member *
earliest (struct crew const *crew, uint64_t *step)
{
  struct member *holder = crew->members;
  *step = NO_STEP;
  for (struct member *m = crew->members; m < crew->members + crew->size; m++)
    if (MIN (m->running, m->parked_step) < *step)
      {
        *step = MIN (m->running, m->parked_step);
        holder = m;
      }
  return holder;
}

/* With the lock held, write the parked output that is due, and wake the
   worker whose step then comes first.  */
static void
write_parked (struct crew *crew)
{
  while (!crew->writing)
    {
      uint64_t step;
      struct member *m = earliest (crew, &step);
      if (step == NO_STEP)
        break;
      if (step != m->parked_step)
        {
          if (m->flushing)
            pthread_cond_signal (&m->wake);
          break;
        }
      crew->writing = true;
      pthread_mutex_unlock (&crew->lock);
      output_flush (&m->parked);
      pthread_mutex_lock (&crew->lock);
      crew->writing = false;
      m->parked_step = NO_STEP;
      pthread_cond_signal (&m->wake);
    }
}

void
worker_begin_step (struct worker *w)
{
  struct crew *crew = w->crew;
  pthread_mutex_lock (&crew->lock);
  w->step = crew->members[w->id].running = crew->next_step++;
  pthread_mutex_unlock (&crew->lock);
}

void
worker_end_step (struct worker *w)
{
  struct crew *crew = w->crew;
  struct member *m = &crew->members[w->id];
  pthread_mutex_lock (&crew->lock);
  if (w->out.len)
    {
      while (m->parked_step != NO_STEP)
        pthread_cond_wait (&m->wake, &crew->lock);
      buffer_swap (&w->out, &m->parked);
      m->parked_step = w->step;
    }
  m->running = NO_STEP;
  write_parked (crew);

  /* Of the two buffers, go on with the one that is in the cache.  */
  if (m->parked_step == NO_STEP && w->out.size < m->parked.size)
    buffer_swap (&w->out, &m->parked);
  pthread_mutex_unlock (&crew->lock);
}

void
worker_flush (struct worker *w)
{
  struct crew *crew = w->crew;
  struct member *m = &crew->members[w->id];
  pthread_mutex_lock (&crew->lock);
  m->flushing = true;
  uint64_t step;
  for (earliest (crew, &step); step < w->step; earliest (crew, &step))
    pthread_cond_wait (&m->wake, &crew->lock);
  m->flushing = false;
  pthread_mutex_unlock (&crew->lock);
  output_flush (&w->out);
}

void
worker_begin_turn (struct worker *w)
{
  struct crew *crew = w->crew;
  for (int i = 0; i < TURN_POLLS; i++)
    if (crew->turn == w->step)
      return;
  pthread_mutex_lock (&crew->lock);
  while (crew->turn != w->step)
    pthread_cond_wait (&crew->members[w->id].wake, &crew->lock);
  pthread_mutex_unlock (&crew->lock);
}

void
worker_end_turn (struct worker *w)
{
  struct crew *crew = w->crew;
  pthread_mutex_lock (&crew->lock);
  crew->turn = w->step + 1;
  for (struct member *m = crew->members; m < crew->members + crew->size; m++)
    if (m->running == w->step + 1)
      pthread_cond_signal (&m->wake);
  pthread_mutex_unlock (&crew->lock);
}

static void *
helper_main (void *worker)
{
  struct worker *w = worker;
  w->crew->work (w, w->crew->context);
  return NULL;
}

void
worker_recruit (struct worker *w)
{
  struct crew *crew = w->crew;
  if (w->id != 0 || crew->recruited || crew->size == 1)
    return;
  crew->recruited = true;

  /* By default each thread would reserve 72 MiB of address space.  */
#ifdef M_ARENA_MAX
  mallopt (M_ARENA_MAX, 1);

  /* Giving pages back interrupts every processor that runs a thread.  */
  mallopt (M_MMAP_THRESHOLD, MiB);
  mallopt (M_TRIM_THRESHOLD, 4 * MiB);
#endif
  pthread_attr_t attributes;
  pthread_attr_init (&attributes);
  pthread_attr_setstacksize (&attributes, STACK_SIZE);
  for (; crew->started < crew->size; crew->started++)
    {
      struct member *m = &crew->members[crew->started];
      if (pthread_create (&m->thread, &attributes, helper_main, m) != 0)
        break;
    }
  pthread_attr_destroy (&attributes);
}

void
parallel_run (int threads, void (*work) (struct worker *, void *),
              void *context)
{
  struct crew crew = {
    .work = work,
    .context = context,
    .members = parallel_calloc (threads, sizeof (struct member)),
    .size = threads,
    .started = 1,
    .lock = PTHREAD_MUTEX_INITIALIZER,
  };
  for (int i = 0; i < threads; i++)
    crew.members[i] = (struct member){
      .worker = { .id = i, .out_limit = WORKER_OUT_LIMIT, .crew = &crew },
      .wake = PTHREAD_COND_INITIALIZER,
      .running = NO_STEP,
      .parked_step = NO_STEP
    };

  work (&crew.members[0].worker, context);

  for (int i = 1; i < crew.started; i++)
    pthread_join (crew.members[i].thread, NULL);
  for (int i = 0; i < threads; i++)
    {
      buffer_release (&crew.members[i].worker.out);
      buffer_release (&crew.members[i].parked);
    }
  free (crew.members);
}

struct loop
{
  uint64_t count;
  void (*step) (struct worker *, void *);
  void *context;
};

static void
run_loop (struct worker *w, void *context)
{
  struct loop const *loop = context;
  worker_recruit (w);
  for (worker_begin_step (w); w->step < loop->count; worker_begin_step (w))
    {
      loop->step (w, loop->context);
      worker_end_step (w);
    }
  worker_end_step (w);
}

void
parallel_for (int threads, uint64_t count,
              void (*step) (struct worker *, void *), void *context)
{
  struct loop loop = { count, step, context };
  if (count)
    parallel_run (MIN ((uint64_t)threads, count), run_loop, &loop);
}
