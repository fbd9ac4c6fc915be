/* The engines, which run a job's steps.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_ENGINE_H
#define KV_ENGINE_H

#include "job/job.h"

/* Starts the names of the counters that task_tell adds to.  */
#define FINDING "stage "

struct failure
{
  char const *where;    /* What failed, or null if nothing did.  */
  char const *messages; /* The last lines that it wrote on standard error.  */
  bool cut;             /* Its input may have been a piece of a file.  */
  bool unheard;         /* It died because its reader had gone.  */
};

/* Run STEP on this machine, with its part files in the empty folder OUTPUT.
   Tasks that succeed have their messages shown, and those for Hadoop's
   counters added to COUNTERS.  */
struct failure local_run (struct job *, struct step const *,
                          char const *output, struct words *counters);

/* Run the job's pipeline as it stands, into that folder unless it is null.
   Return false, having done nothing, if it has too many files for that.  */
bool local_run_pipe (struct job *, char const *output, struct failure *);

/* A new folder that holds the files shipped for STEP; null if there are none.
 */
char const *local_task_folder (struct job *, struct step const *);

/* Run STEP on Hadoop or Spark, which show their own counters; only findings
   are added to COUNTERS.  */
struct failure cluster_run (struct job *, struct step const *,
                            struct words *counters);

/* Print the commands that would run PLAN there.  */
void cluster_print (struct job *, struct plan);

/* Write the scripts of STEP, and return the command that submits it.  */
struct words hadoop_command (struct job *, struct step const *);
struct words spark_command (struct job *, struct step const *);

/* The shell command that stops the job whose client has written LOG, or null
   if that ends with its client.  */
char const *hadoop_killer (struct job const *, char const *log);

#endif
