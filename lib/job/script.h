/* The bash scripts that run a job's commands.
   SPDX-License-Identifier: GPL-3.0-or-later

   A script stops at the first failure, reads all its input, and can be run by
   hand.  A task's commands can use $kvjob_place, which sorts as the tasks'
   inputs come in the stream, and $kvjob_first, which is 1 in the first task,
   else 0.  */

#ifndef KV_SCRIPT_H
#define KV_SCRIPT_H

#include "job/job.h"

/* Write the script for PHASE of STEP, and return its path.  SETUP is the shell
   code by which the engine readies the task's folder and PATH.  */
char const *script_for_task (struct job *, struct step const *, enum phase,
                             char const *setup);

/* Likewise for COMMAND, which runs on this machine.  */
char const *script_for_here (struct job *, char const *kind,
                             char const *command);

/* The job properties that STEP's shuffle needs, and then the user's.  */
struct words step_properties (struct job const *, struct step const *);

#endif
