/* What a Hadoop Streaming task's environment says about this process.
   SPDX-License-Identifier: GPL-3.0-or-later

   No other module reads that environment.  Outside a task, every question
   is answered with false or null.  */

#ifndef KV_TASK_H
#define KV_TASK_H

#include <stdint.h>

/* Is this a task, on Hadoop or under kvjob?  */
bool task_active (void);

/* Is it one that Hadoop runs, so that the machine is shared and standard
   error is read for counters?  */
bool task_on_hadoop (void);

/* Is the input a split that starts after the beginning of its file?  */
bool task_in_later_split (void);

/* The URI of the split's file.  */
char const *task_input_file (void);

/* Numbers that are the same in every attempt: one that tells this job from
   others, and one that tells this task's input from the rest of the job's.  */
uint64_t task_job_hash (void);
uint64_t task_split_hash (void);

/* Does the job sort its keys in an order of its own?  */
bool task_has_comparator (void);

/* Does the job name the command ARGV as its combiner?  */
bool task_is_combiner (char *const *argv);

/* Is ARGV the job's whole mapper, with nothing but plain kvsum to see its
   output?  */
bool task_feeds_only_kvsum (char *const *argv);

/* Add AMOUNT to the job's counter NAME.  */
void task_count (char const *name, uintmax_t amount);

enum task_status
{
  TASK_SPILLING,
  TASK_MERGING
};

/* Tell Hadoop, now and then, that a long silence is not a hang.  */
void task_keep_alive (enum task_status);

#endif
