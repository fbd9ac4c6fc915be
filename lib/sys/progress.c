/* The --progress meter.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "sys/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/message.h"
#include "human.h"
#include "progname.h"

static double
now (void)
{
  struct timespec t;
  clock_gettime (CLOCK_MONOTONIC, &t);
  return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
}

static char const *
in_units (uint64_t bytes, char buffer[LONGEST_HUMAN_READABLE + 1])
{
  return human_readable (bytes, buffer,
                         human_autoscale | human_round_to_nearest | human_SI
                             | human_B | human_space_before_unit,
                         1, 1);
}

static void
show (struct progress *p, uint64_t done, bool last)
{
  p->shown = now ();
  double rate = (double)done / (p->shown - p->start + 1e-6);
  char left[64] = "";
  if (done && done <= p->total)
    {
      uintmax_t seconds = (double)(p->total - done) / rate + 0.5;
      sprintf (left, ", %d%%, %ju:%02ju left",
               (int)(100.0 * (double)done / (double)p->total), seconds / 60,
               seconds % 60);
    }

  /* The line is left open, and ended by whatever message comes next.  */
  char amount[LONGEST_HUMAN_READABLE + 1];
  char speed[LONGEST_HUMAN_READABLE + 1];
  fprintf (stderr, "%s%s: %s read, %s/s%s%s", p->terminal ? "\r\33[K" : "",
           program_name, in_units (done, amount), in_units (rate, speed), left,
           p->terminal && !last ? "" : "\n");
  message_line_open = p->terminal && !last;
}

void
progress_init (struct progress *p, uint64_t total)
{
  double start = now ();
  *p = (struct progress){ total, start, start,
                          isatty (STDERR_FILENO) && !isatty (STDOUT_FILENO) };
}

void
progress_update (struct progress *p, uint64_t done)
{
  if ((p->terminal ? 0.2 : 5) <= now () - p->shown)
    show (p, done, false);
}

void
progress_finish (struct progress *p, uint64_t done)
{
  show (p, done, true);
}
