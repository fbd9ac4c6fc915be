/* What a Hadoop Streaming task's environment says about this process.
   SPDX-License-Identifier: GPL-3.0-or-later

   No other module reads that environment.  Outside a task, every question
   is answered with false or null.  */

#ifndef KV_TASK_H
#define KV_TASK_H

#include <stddef.h>
#include <stdint.h>

/* Is this a task, on Hadoop or under kvjob?  */
bool task_active (void);

/* Is it one that Hadoop runs, so that the machine is shared and standard
   error is read for counters?  */
bool task_on_hadoop (void);

/* Is the input a split that starts after the beginning of its file?  */
bool task_in_later_split (void);

/* Has standard input perhaps been cut out of a longer file?  Then whatever
   would reach past its end, such as an open quote, must be fatal.  kvjob then
   starts again with whole files.  */
bool task_input_is_cut (void);

/* Is the input several files, of which the environment names only one?  */
bool task_input_is_combined (void);

/* The name of the file that kvjob feeds to standard input.  */
char const *task_input_name (void);

/* That, or else the URI of the split's file.  */
char const *task_input_file (void);

/* Numbers that are the same in every attempt: one that tells this job from
   others, and one that tells this task's input from the rest of the job's.  */
uint64_t task_job_hash (void);
uint64_t task_split_hash (void);

/* Does the job sort its keys in an order of its own?  */
bool task_has_comparator (void);

enum task_stage
{
  TASK_MAPPER,
  TASK_COMBINER,
  TASK_REDUCER
};

/* Is that stage of the job just ARGV, wherever its program is?  */
bool task_command_is (enum task_stage, char const *const *argv);

struct task_job
{
  bool is_map;
  size_t maps, reduces;
  size_t key_fields; /* Of the map output.  */
  char separator;    /* That a reducer gets between key and value.  */
  bool own_shuffle;  /* It sorts or partitions by rules of its own.  */
};

/* Is this a task of a job that kvjob has not checked?  If so, fill in JOB. */
bool task_unplanned_job (struct task_job *job);

/* Is ARGV the job's whole mapper, with nothing but plain kvsum to see its
   output?  */
bool task_feeds_only_kvsum (char *const *argv);

/* Add AMOUNT to the job's counter NAME.  */
void task_count (char const *name, uintmax_t amount);

/* Tell kvjob that in this task SUBJECT, in COLUMN, has VALUE.  The job fails
   if another task of the same stage finds another.  SUBJECT is a plural
   without commas, such as "currencies".  */
void task_tell (char const *subject, size_t column, uint64_t value);

/* From now on, tell Hadoop now and then that a long silence is no hang.  */
void task_start_heartbeat (void);

#endif
