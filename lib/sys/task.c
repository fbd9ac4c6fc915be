/* What a Hadoop Streaming task's environment says about this process.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "sys/task.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/hash.h"
#include "sys/streaming-command.h"
#include "progname.h"

enum
{
  HEARTBEAT_SECONDS = 10,
  TOLD_COLUMNS = 16 /* Hadoop fails a job that has too many counters.  */
};

/* A job property, by its current NAME or else its OLD_NAME.  */
static char const *
property (char const *name, char const *old_name)
{
  char const *value = getenv (name);
  return value || !old_name ? value : getenv (old_name);
}

/* A property that is a count, and 1 unless it is set.  */
static size_t
count_property (char const *name, char const *old_name)
{
  char const *value = property (name, old_name);
  return value ? strtoul (value, NULL, 10) : 1;
}

static bool
equals (char const *value, char const *wanted)
{
  return value && strcmp (value, wanted) == 0;
}

bool
task_active (void)
{
  return property ("mapreduce_task_id", "mapred_tip_id")
         || property ("mapreduce_task_attempt_id", "mapred_task_id");
}

bool
task_on_hadoop (void)
{
  return task_active () && !getenv ("KVUTILS_LOCAL");
}

/* Has kvjob checked the job, and seen to each split's header?  */
static bool
is_planned (void)
{
  return getenv ("KVUTILS_PLANNED");
}

static bool
is_map (void)
{
  return task_active ()
         && !equals (property ("mapreduce_task_ismap", "mapred_task_is_map"),
                     "false");
}

static char const *
split_start (void)
{
  return is_map () ? property ("mapreduce_map_input_start", "map_input_start")
                   : NULL;
}

bool
task_in_later_split (void)
{
  char const *start = split_start ();
  return start && start[strspn (start, "0")] && !is_planned ();
}

bool
task_input_is_cut (void)
{
  return getenv ("KVUTILS_INPUT_CUT") || task_in_later_split ()
         || (is_map () && task_on_hadoop () && !is_planned ()
             && 1 < count_property ("mapreduce_job_maps", "mapred_map_tasks"));
}

bool
task_input_is_combined (void)
{
  char const *format = property ("mapred_input_format_class",
                                 "mapreduce_job_inputformat_class");
  return is_map () && format && strstr (format, "Combine");
}

char const *
task_input_name (void)
{
  return getenv ("KVUTILS_INPUT_NAME");
}

char const *
task_input_file (void)
{
  if (task_input_name ())
    return task_input_name ();
  return is_map () ? property ("mapreduce_map_input_file", "map_input_file")
                   : NULL;
}

static uint64_t
hash_property (char const *value, uint64_t seed)
{
  return value ? hash_stable (span_of_string (value), seed) : seed;
}

uint64_t
task_job_hash (void)
{
  return hash_property (property ("mapreduce_job_id", "mapred_job_id"), 0);
}

uint64_t
task_split_hash (void)
{
  if (!task_active ())
    return 0;
  char const *source = task_input_file ();
  if (!source)
    source = property ("mapreduce_task_partition", "mapred_task_partition");
  if (!source)
    source = property ("mapreduce_task_id", "mapred_tip_id");
  return hash_property (source, hash_property (split_start (), 0));
}

bool
task_has_comparator (void)
{
  return task_active ()
         && property ("mapreduce_job_output_key_comparator_class",
                      "mapred_output_key_comparator_class");
}

bool
task_command_is (enum task_stage stage, char const *const *argv)
{
  static char const *const names[]
      = { "stream_map_streamprocessor", "stream_combine_streamprocessor",
          "stream_reduce_streamprocessor" };
  char const *encoded = getenv (names[stage]);
  return encoded && task_active () && streaming_command_is (encoded, argv);
}

bool
task_unplanned_job (struct task_job *job)
{
  char const *separator = getenv ("stream_reduce_input_field_separator");
  *job = (struct task_job){
    .is_map = is_map (),
    .maps = count_property ("mapreduce_job_maps", "mapred_map_tasks"),
    .reduces = count_property ("mapreduce_job_reduces", "mapred_reduce_tasks"),
    .key_fields = count_property ("stream_num_map_output_key_fields", NULL),
    .separator = separator ? *separator : '\t',
    .own_shuffle = task_has_comparator ()
                   || property ("mapreduce_partition_keypartitioner_options",
                                "mapred_text_key_partitioner_options")
                   || getenv ("num_key_fields_for_partition"),
  };
  return task_active () && !is_planned ();
}

/* Does the job shuffle lines by their first TAB-separated field?  */
static bool
shuffle_is_plain (void)
{
  static char const *const defaults[][2] = {
    { "stream_num_map_output_key_fields", "1" },
    { "stream_num_reduce_output_key_fields", "1" },
    { "stream_map_output_field_separator", "\t" },
    { "stream_reduce_input_field_separator", "\t" },
    { "stream_map_output", "text" },
    { "stream_reduce_input", "text" },
  };
  for (size_t i = 0; i < countof (defaults); i++)
    if (getenv (defaults[i][0])
        && !equals (getenv (defaults[i][0]), defaults[i][1]))
      return false;
  return !equals (property ("mapreduce_job_reduces", "mapred_reduce_tasks"),
                  "0")
         && !task_has_comparator ();
}

bool
task_feeds_only_kvsum (char *const *argv)
{
  static char const *const kvsum[] = { "kvsum", NULL };
  bool combines
      = getenv ("stream_combine_streamprocessor")
        || property ("mapred_combiner_class", "mapreduce_job_combine_class");
  return is_map () && shuffle_is_plain ()
         && task_command_is (TASK_MAPPER, (char const *const *)argv)
         && task_command_is (TASK_REDUCER, kvsum)
         && (!combines || task_command_is (TASK_COMBINER, kvsum));
}

static char const *
reporter_prefix (void)
{
  char const *prefix = getenv ("stream_stderr_reporter_prefix");
  return prefix ? prefix : "reporter:";
}

void
task_count (char const *name, uintmax_t amount)
{
  fprintf (stderr, "%scounter:" PACKAGE ",%s,%ju\n", reporter_prefix (), name,
           amount);
}

void
task_tell (char const *subject, size_t column, uint64_t value)
{
  char const *stage = getenv ("KVUTILS_STAGE");
  if (stage && column < TOLD_COLUMNS)
    fprintf (stderr, "%scounter:kvjob,stage %s: %s #%zu is %" PRIx64 ",1\n",
             reporter_prefix (), stage, subject, column, value);
}

/* Report only while the process uses the processor, so that a true hang still
   times out.  */
static void *
beat (MAYBE_UNUSED void *unused)
{
  for (clock_t before = clock ();; before = clock ())
    {
      sleep (HEARTBEAT_SECONDS);
      if (CLOCKS_PER_SEC / 100 < clock () - before)
        dprintf (STDERR_FILENO, "%sstatus:%s: working\n", reporter_prefix (),
                 program_name);
    }
  return NULL;
}

void
task_start_heartbeat (void)
{
  pthread_t thread;
  if (task_on_hadoop () && pthread_create (&thread, NULL, beat, NULL) == 0)
    pthread_detach (thread);
}
