/* Run the tasks of a local job side by side.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_POOL_H
#define KV_POOL_H

#include "job/engine.h"
#include "job/process.h"

struct pool_task
{
  struct process process;
  char const *what; /* For a message: what it is, and its input, or null.  */
  char const *input;
  bool cut; /* That is a piece of a file.  */
};

struct pool
{
  struct pool_task *at;
  size_t count;
};

struct pool_task *pool_add (struct pool *);

/* Run the tasks, up to WIDTH at a time, and tell of the first in order that
   fails.  Messages are dealt with as for local_run.  */
struct failure pool_run (struct job *, struct pool, int width,
                         struct words *counters);

/* Print the totals of COUNTERS.  */
void pool_print_counters (struct words counters);

#endif
