/* Submit a job's steps to Hadoop or Spark, or print how to.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <stdio.h>

#include "base/message.h"
#include "job/engine.h"
#include "job/feed.h"
#include "job/process.h"
#include "job/scratch.h"
#include "job/ship.h"
#include "job/store.h"

static struct words
submission (struct job *job, struct step const *planned)
{
  struct step fed = *planned;
  struct step const *step = &fed;
  feed_directly (job, &fed);
  ship_tools (job, step);
  ship_warn_if_dynamic (job);
  return (job->engine == ENGINE_SPARK ? spark_command : hadoop_command) (job,
                                                                         step);
}

/* The report of the earliest task that failed, if there is one.  */
static struct failure
read_report (struct job *job)
{
  char const *reader = store_folder_reader (
      job, phrase ("file:%s", job->scratch), "failure-");
  struct span text;
  if (process_capture (&(struct process){ reader, .log = "/dev/null" }, &text)
          != 0
      && job->work && store_is_remote (job, job->work))
    process_capture (
        &(struct process){ store_folder_reader (job, job->work, "failure-"),
                           .log = "/dev/null" },
        &text);
  process_must (phrase ("rm -f %s/failure-*", quoted (job->scratch)));

  struct words lines = words_split (text, '\n');
  if (lines.count < 2)
    return (struct failure){ 0 };
  struct words messages = { 0 };
  for (size_t i = 2; i < lines.count && !starts (lines.at[i], "failure-"); i++)
    words_add (&messages, phrase ("%s\n", lines.at[i]));
  return (struct failure){ lines.at[1], words_join (messages, ""),
                           ends (lines.at[0], "-cut") };
}

/* The last of LINES that a kvutils tool wrote, or else "".  */
static char const *
find_message (struct words lines)
{
  for (size_t i = lines.count; i--;)
    if (is_tool_name (keep_span (
            (struct span){ lines.at[i], strcspn (lines.at[i], ":") })))
      return phrase ("%s\n", lines.at[i]);
  return "";
}

struct failure
cluster_run (struct job *job, struct step const *step, struct words *counters)
{
  struct process client = { .arguments = submission (job, step) };
  char const *program = client.arguments.at[0];
  if (!process_find (program))
    die (0, "cannot submit the job: %s is not on PATH",
         shown_string (program));
  char const *log = scratch_fresh (job, "log");
  client.command
      = phrase ("\"$@\" 2>&1 </dev/null | tee %s >&2", quoted (log));
  job->owns_output |= step->output == job->output;
  job->submitted = log;
  int status = process_run (&client);
  job->submitted = NULL;
  struct words lines = words_split (file_start (log, SIZE_MAX), '\n');
  for (size_t i = 0; i < lines.count; i++)
    if (starts (lines.at[i], "\t\t" FINDING))
      words_add (counters,
                 phrase ("kvjob,%.*s,1", (int)strcspn (lines.at[i] + 2, "="),
                         lines.at[i] + 2));
    /* Someone else may have made the output since we looked.  */
    else if (status != 0 && strstr (lines.at[i], " already exists")
             && (strstr (lines.at[i], "Output directory")
                 || strstr (lines.at[i], "PATH_ALREADY_EXISTS")))
      job->owns_output = false;
  if (status == 0)
    return (struct failure){ 0 };

  struct failure failure = read_report (job);
  if (failure.where)
    return failure;
  return (struct failure){ phrase ("%s ended with status %d", program, status),
                           find_message (lines),
                           step->fed && step->files.count
                               && step->files.at->remote };
}

/* Print as comments what the step with that NUMBER does.  */
static void
explain_step (struct step const *step, size_t number, size_t count)
{
  printf ("\n# Step %zu of %zu%s\n", number, count,
          step->here                         ? ", on this machine"
          : step->reducers == REDUCERS_UNSET ? ""
          : !step->reducers                  ? ", map only"
                            : phrase (", with %ld reducer%s", step->reducers,
                                      step->reducers == 1 ? "" : "s"));
  for (int phase = 0; phase < PHASES; phase++)
    if (step->commands[phase])
      {
        struct words lines
            = words_split (span_of_string (step->commands[phase]), '\n');
        printf ("#   %-9s%s\n", PHASE_NAMES[phase],
                words_join (lines, "\n#            "));
      }
}

void
cluster_print (struct job *job, struct plan plan)
{
  for (size_t i = 0; i < plan.count; i++)
    {
      struct step const *step = &plan.at[i];
      if (job->explain)
        explain_step (step, i + 1, plan.count);
      puts (step->here ? step->here : words_command (submission (job, step)));
      if (step->makes)
        ship_own (job, step->makes);
    }
  if (job->explain && (job->work || job->has_scratch))
    putchar ('\n');
  if (job->work)
    puts (store_remover (job, job->work));
  if (job->explain && job->has_scratch)
    printf ("rm -rf %s\n", quoted (job->scratch));
  else if (job->has_scratch)
    complain (0, "the files that this ships stay in %s",
              shown_string (job->scratch));
  job->has_scratch = false;
}
