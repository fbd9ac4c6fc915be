/* Test that steps on any number of threads keep their order.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "support.h"

#include <sched.h>
#include <unistd.h>

#include "base/hash.h"
#include "num/digits.h"
#include "sys/parallel.h"

enum
{
  STEPS = 600
};

static int const thread_counts[] = { 1, 2, 7, 16, 64 };

/* Print the step's number, after a delay and in pieces that vary.  */
static void
print_step (struct worker *w, MAYBE_UNUSED void *context)
{
  uint64_t random = hash_number (1, w->step);
  if (random & 1)
    sched_yield ();
  if (w->step % 5 == 0)
    return;
  print_count (&w->out, w->step);
  if (random % 7 == 0)
    worker_flush (w);
  buffer_put_byte (&w->out, ' ');
}

static void
print_steps (void const *threads)
{
  dup2 (STDERR_FILENO, STDOUT_FILENO);
  parallel_for (*(int const *)threads, STEPS, print_step, NULL);
  _exit (EXIT_SUCCESS);
}

TEST (output_is_in_step_order)
{
  struct buffer out = { 0 };
  for (int step = 0; step < STEPS; step++)
    if (step % 5)
      {
        print_count (&out, step);
        buffer_put_byte (&out, ' ');
      }
  struct span wanted = take_buffer (&out);
  for (size_t i = 0; i < countof (thread_counts); i++)
    assert_span_equal (
        span_of_string (said_by (print_steps, &thread_counts[i], 0)), wanted);
}

struct turns
{
  uint64_t taken, out_of_order;
  _Atomic size_t last;
};

static void
take_turn (struct worker *w, void *context)
{
  struct turns *t = context;
  if (hash_number (2, w->step) & 1)
    sched_yield ();
  worker_begin_turn (w);
  t->out_of_order += t->taken++ != w->step;
  worker_end_turn (w);
  atomic_raise (&t->last, w->step);
}

TEST (turns_come_in_step_order)
{
  for (size_t i = 0; i < countof (thread_counts); i++)
    {
      struct turns t = { 0 };
      parallel_for (thread_counts[i], STEPS, take_turn, &t);
      assert_int_equal (t.taken, STEPS);
      assert_int_equal (t.out_of_order, 0);
      assert_int_equal (t.last, STEPS - 1);
    }
}

TEST_MAIN (cmocka_unit_test (output_is_in_step_order),
           cmocka_unit_test (turns_come_in_step_order))
