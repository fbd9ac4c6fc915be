/* Test what is made of a Hadoop task's environment.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "support.h"

#include <unistd.h>

#include "sys/machine.h"
#include "sys/task.h"

/* Make the NAME=VALUE strings the whole environment.  */
#define ENVIRONMENT(...)                                                      \
  set_environment ((char const *[]){ __VA_ARGS__, NULL })
#define COMMAND(...)                                                          \
  ((char *const *)(char const *const[]){ __VA_ARGS__, NULL })
#define IS_COMBINER(...)                                                      \
  task_command_is (TASK_COMBINER, (char const *const[]){ __VA_ARGS__, NULL })

#define TASK "mapreduce_task_id=task_1_0001_m_000000"
#define WORD_COUNT                                                            \
  TASK, "stream_map_streamprocessor=wordtok+-l",                              \
      "stream_reduce_streamprocessor=kv%2Fkvsum"

static void
set_environment (char const **settings)
{
  static char const *copy[16];
  for (size_t i = 0; (copy[i] = settings[i]); i++)
    continue;
  environ = (char **)copy;
}

TEST (outside_a_task_nothing_holds)
{
  ENVIRONMENT ("mapreduce_map_input_start=5", "mapreduce_map_input_file=f",
               "mapreduce_job_output_key_comparator_class=C",
               "stream_combine_streamprocessor=kvuniq");
  assert_false (task_active ());
  assert_false (task_on_hadoop ());
  assert_false (task_in_later_split ());
  assert_null (task_input_file ());
  assert_false (task_has_comparator ());
  assert_false (IS_COMBINER ("kvuniq"));
  assert_int_equal (task_split_hash (), 0);
}

TEST (only_hadoop_limits_the_machine)
{
  ENVIRONMENT ("mapred_task_id=attempt_1");
  assert_true (task_on_hadoop ());
  assert_int_equal (machine_threads (), 1);
  assert_in_range (machine_budget (), 1, 128 * MiB);
  ENVIRONMENT (TASK, "KVUTILS_LOCAL=1");
  assert_true (task_active ());
  assert_false (task_on_hadoop ());
  assert_int_equal (machine_budget (), machine_memory () / 4);
}

TEST (splits_belong_to_map_tasks)
{
  ENVIRONMENT (TASK, "mapreduce_map_input_start=00", "map_input_file=old");
  assert_false (task_in_later_split ());
  assert_string_equal (task_input_file (), "old");
  ENVIRONMENT (TASK, "map_input_start=010");
  assert_true (task_in_later_split ());
  ENVIRONMENT (TASK, "map_input_start=10", "mapreduce_task_ismap=false");
  assert_false (task_in_later_split ());
}

TEST (hashes_tell_splits_apart_but_not_attempts)
{
  ENVIRONMENT ("mapreduce_task_attempt_id=a_0", "mapreduce_job_id=1",
               "map_input_file=f", "map_input_start=0");
  uint64_t split = task_split_hash ();
  uint64_t job = task_job_hash ();
  ENVIRONMENT ("mapreduce_task_attempt_id=a_1", "mapreduce_job_id=1",
               "map_input_file=f", "map_input_start=0");
  assert_int_equal (task_split_hash (), split);
  assert_int_equal (task_job_hash (), job);
  ENVIRONMENT (TASK, "mapreduce_job_id=2", "map_input_file=f",
               "map_input_start=1");
  assert_int_not_equal (task_split_hash (), split);
  assert_int_not_equal (task_job_hash (), job);
  ENVIRONMENT (TASK, "map_input_file=g", "map_input_start=0");
  assert_int_not_equal (task_split_hash (), split);

  ENVIRONMENT ("mapreduce_task_id=r_0");
  split = task_split_hash ();
  ENVIRONMENT ("mapreduce_task_id=r_1");
  assert_int_not_equal (task_split_hash (), split);
}

TEST (commands_are_split_as_hadoop_splits_them)
{
  ENVIRONMENT (TASK, "stream_combine_streamprocessor="
                     ".%2Fkvgroup++-j%27%2C+%27%20%22%22-s");
  assert_true (IS_COMBINER ("/bin/kvgroup", "-j", ", ", "-s"));
  assert_false (IS_COMBINER ("kvgroup", "-j", ", "));
  assert_false (IS_COMBINER ("kvgroup", "-j, ", "-s"));
  assert_false (IS_COMBINER ("kvgroup", "-j", ", ", "-s", "-u"));
  assert_false (IS_COMBINER ("kvuniq", "-j", ", ", "-s"));
  ENVIRONMENT (TASK, "stream_combine_streamprocessor=kvgroup+%27a%2");
  assert_true (IS_COMBINER ("kvgroup", "a%2"));
}

TEST (only_a_plain_word_count_is_totalled_early)
{
  static char const *const obstacles[] = {
    "mapreduce_job_reduces=0",
    "mapreduce_task_ismap=false",
    "stream_combine_streamprocessor=kvmax",
    "mapred_combiner_class=Own",
    "stream_num_map_output_key_fields=2",
    "stream_map_output_field_separator=,",
    "stream_map_output=typedbytes",
    "mapreduce_job_output_key_comparator_class=Own",
  };
  ENVIRONMENT (WORD_COUNT, "stream_combine_streamprocessor=kvsum");
  assert_true (task_feeds_only_kvsum (COMMAND ("wordtok", "-l")));
  ENVIRONMENT (WORD_COUNT, "stream_num_map_output_key_fields=1");
  assert_true (task_feeds_only_kvsum (COMMAND ("wordtok", "-l")));
  assert_false (task_feeds_only_kvsum (COMMAND ("wordtok")));
  for (size_t i = 0; i < countof (obstacles); i++)
    {
      ENVIRONMENT (WORD_COUNT, obstacles[i]);
      assert_false (task_feeds_only_kvsum (COMMAND ("wordtok", "-l")));
    }
}

static void
report (MAYBE_UNUSED void const *nothing)
{
  task_count ("Lines", UINT64_C (1) << 40);
}

TEST (reports_take_the_jobs_prefix)
{
  ENVIRONMENT (TASK);
  assert_string_equal (said_by (report, NULL, 0),
                       "reporter:counter:kvutils,Lines,1099511627776\n");
  ENVIRONMENT (TASK, "stream_stderr_reporter_prefix=>");
  assert_true (span_starts_with (span_of_string (said_by (report, NULL, 0)),
                                 S (">counter:")));
}

TEST_MAIN (cmocka_unit_test (outside_a_task_nothing_holds),
           cmocka_unit_test (only_hadoop_limits_the_machine),
           cmocka_unit_test (splits_belong_to_map_tasks),
           cmocka_unit_test (hashes_tell_splits_apart_but_not_attempts),
           cmocka_unit_test (commands_are_split_as_hadoop_splits_them),
           cmocka_unit_test (only_a_plain_word_count_is_totalled_early),
           cmocka_unit_test (reports_take_the_jobs_prefix))
