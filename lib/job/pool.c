/* Run the tasks of a local job side by side.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/pool.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/message.h"
#include "job/scratch.h"

#define COUNTER "reporter:counter:"

struct pool_task *
pool_add (struct pool *pool)
{
  pool->at = keep_growing (pool->at, pool->count, sizeof *pool->at);
  return &pool->at[pool->count++];
}

/* Print the lines of LOG to STREAM, less those that are meant for Hadoop.  */
static void
copy_log (char const *log, FILE *stream, struct words *counters)
{
  FILE *in = fopen (log, "r");
  char *line = NULL;
  size_t size = 0;
  for (ssize_t len; in && 0 < (len = getline (&line, &size, in));)
    if (starts (line, COUNTER) && strchr (line, ',') != strrchr (line, ','))
      words_add (counters, phrase ("%s", line + strlen (COUNTER)));
    else if (!starts (line, "reporter:status:"))
      fwrite (line, 1, len, stream);
  free (line);
  if (in)
    fclose (in);
}

static struct failure
describe_failure (struct pool_task const *task, int status)
{
  char *text = NULL;
  size_t len = 0;
  FILE *stream = open_memstream (&text, &len);
  if (stream)
    {
      copy_log (task->process.log, stream, &(struct words){ 0 });
      fclose (stream);
    }
  struct failure failure
      = { phrase ("%s failed with status %d%s%s", task->what, status,
                  task->input ? " on " : "",
                  task->input ? shown_string (task->input) : ""),
          keep_span ((struct span){ text, len }), task->cut,
          .unheard = status == 128 + SIGPIPE };
  free (text);
  return failure;
}

struct failure
pool_run (struct job *job, struct pool pool, int width, struct words *counters)
{
  pid_t *pids = keep (pool.count * sizeof *pids);
  size_t started = 0;
  size_t failed = pool.count;
  int failed_status = 0;
  for (int running = 0; running || started < failed; running--)
    {
      for (; running < width && started < failed; running++, started++)
        {
          pool.at[started].process.log = scratch_fresh (job, "log");
          pids[started] = process_start (&pool.at[started].process);
        }
      int status;
      pid_t pid = process_wait (&status);
      size_t i = started;
      while (i && pids[i - 1] != pid)
        i--;
      if (!i--)
        {
          running++; /* It was the child of a shell that became kvjob.  */
          continue;
        }
      pids[i] = 0;
      if (status != 0 && i < failed)
        {
          failed = i;
          failed_status = status;
          while (++i < started)
            if (pids[i])
              process_stop (pids[i]);
        }
    }
  if (failed < pool.count)
    return describe_failure (&pool.at[failed], failed_status);
  for (size_t i = 0; i < pool.count; i++)
    copy_log (pool.at[i].process.log, stderr, counters);
  return (struct failure){ 0 };
}

void
pool_print_counters (struct words counters)
{
  struct words names = { 0 };
  uintmax_t *totals = keep (counters.count * sizeof *totals);
  for (size_t i = 0; i < counters.count; i++)
    {
      char const *line = counters.at[i];
      char const *name = strchr (line, ',') + 1;
      char const *amount = strrchr (line, ',') + 1;
      char const *title = phrase ("%.*s: %.*s", (int)(name - 1 - line), line,
                                  (int)(amount - 1 - name), name);
      if (starts (line, "kvjob," FINDING))
        continue;
      if (!words_have (names, title))
        words_add (&names, title);
      totals[words_find (names, title)] += strtoimax (amount, NULL, 10);
    }
  for (size_t i = 0; i < names.count; i++)
    complain (0, "counter %s = %jd", names.at[i], (intmax_t)totals[i]);
}
