/* Run a job's steps in turn, and leave nothing behind but its result.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/message.h"
#include "job/pool.h"
#include "job/scratch.h"
#include "job/ship.h"
#include "job/stage.h"
#include "job/store.h"
#include "minmax.h"

void
plan_add (struct plan *plan, struct step const *step)
{
  plan->at = keep_growing (plan->at, plan->count, sizeof *plan->at);
  plan->at[plan->count++] = *step;
}

static void
run_quietly (char const *command)
{
  if (command)
    process_run (&(struct process){ command });
}

/* Remove what the job's steps have written.  */
static void
discard_steps (struct job *job)
{
  if (job->submitted)
    run_quietly (hadoop_killer (job, job->submitted));
  job->submitted = NULL;
  if (job->owns_output)
    run_quietly (store_remover (job, job->output));
  job->owns_output = false;
  if (job->work && !job->dry_run)
    run_quietly (store_remover (job, job->work));
}

static void
clean_up (void *context)
{
  struct job *job = context;
  if (job->explain)
    return;
  discard_steps (job);
  if (job->has_scratch)
    run_quietly (phrase ("exec rm -rf %s", quoted (job->scratch)));
}

static _Noreturn void
refuse_output (struct job const *job)
{
  die (0, "output folder %s already exists", shown_string (job->output));
}

/* Make the folder for a local step's OUTPUT, and return where its tasks write.
   The job's output is ours only if this very call makes it.  */
static char const *
begin_output (struct job *job, char const *output)
{
  char const *path
      = absolute (local_path (output ? output : store_fresh (job)));
  bool final = output && output == job->output;
  if (final && job->owns_output)
    return path;
  int error = mkdir (path, 0777) == 0 ? 0 : errno;
  if (error == ENOENT)
    {
      process_must (
          phrase ("mkdir -p -- \"$(dirname -- %s)\"", quoted (path)));
      error = mkdir (path, 0777) == 0 ? 0 : errno;
    }
  if (error)
    die (error, "cannot make the folder %s", shown_name (path));
  job->owns_output |= final;
  return path;
}

static struct words
submission (struct job *job, struct step const *step)
{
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
  run_quietly (phrase ("rm -f %s/failure-*", quoted (job->scratch)));

  struct words lines = words_split (text, '\n');
  if (lines.count < 2)
    return (struct failure){ 0 };
  struct words messages = { 0 };
  for (size_t i = 2; i < lines.count && !starts (lines.at[i], "failure-"); i++)
    words_add (&messages, phrase ("%s\n", lines.at[i]));
  return (struct failure){ lines.at[1], words_join (messages, ""),
                           ends (lines.at[0], "-cut") };
}

/* The last line in LOG that a kvutils tool wrote, or else "".  */
static char const *
find_message (char const *log)
{
  struct words lines = words_split (file_start (log, 16 * MiB), '\n');
  for (size_t i = lines.count; i--;)
    if (is_tool_name (keep_span (
            (struct span){ lines.at[i], strcspn (lines.at[i], ":") })))
      return phrase ("%s\n", lines.at[i]);
  return "";
}

static struct failure
submit (struct job *job, struct step const *step)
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
  if (status == 0)
    return (struct failure){ 0 };

  /* Someone else may have made the output since we looked.  */
  if (strstr (file_start (log, MiB).ptr, "already exists"))
    job->owns_output = false;
  struct failure failure = read_report (job);
  if (failure.where)
    return failure;
  return (struct failure){ phrase ("%s ended with status %d", program, status),
                           find_message (log),
                           step->fed && step->files.count
                               && step->files.at->remote };
}

static struct failure
run_here (struct job *job, char const *command)
{
  struct pool pool = { 0 };
  *pool_add (&pool) = (struct pool_task){ { command }, "a command" };
  return pool_run (job, pool, 1, &(struct words){ 0 });
}

static struct failure
run_step (struct job *job, struct step const *step, struct words *counters)
{
  if (step->here)
    return run_here (job, step->here);
  if (job->engine != ENGINE_LOCAL)
    return submit (job, step);

  char const *folder = begin_output (job, step->output);
  struct failure failure = local_run (job, step, folder, counters);

  /* Totals of a part of the input must not be shown.  */
  if (!failure.where && !step->output)
    return run_here (job, store_folder_reader (job, folder, "part-"));
  return failure;
}

static struct failure
run_plan (struct job *job, struct plan plan)
{
  struct failure failure = { 0 };
  struct words counters = { 0 };
  for (size_t i = 0; i < plan.count && !failure.where; i++)
    {
      failure = run_step (job, &plan.at[i], &counters);
      if (plan.at[i].makes)
        ship_own (job, plan.at[i].makes);
    }
  if (!failure.where)
    pool_print_counters (counters);
  return failure;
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

static void
print_plan (struct job *job, struct plan plan)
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

static _Noreturn void
fail (struct failure failure)
{
  if (failure.unheard)
    exit (128 + SIGPIPE);
  complain (0, "the job failed: %s", failure.where);
  fputs (failure.messages, stderr);
  exit (EXIT_FAILURE);
}

static struct plan
make_plan (struct job *job)
{
  if (job->output && store_is_remote (job, job->output) && !job->dry_run)
    store_fresh (job); /* Tasks may need the work folder to report in.  */
  return job->pipeline ? plan_pipeline (job) : plan_stages (job);
}

void
job_run (struct job *job)
{
  scratch_choose (job);
  process_on_end (clean_up, job);
  for (int phase = 0; phase < PHASES; phase++)
    if (job->commands[phase] && !made_of (job->commands[phase], " _,./=-"))
      stages_check_syntax (job->commands[phase], PHASE_NAMES[phase]);
  if (job->pipeline)
    stages_check_syntax (job->pipeline, "pipeline");
  if (job->explain)
    puts ("#!/bin/bash\nset -e -o pipefail");
  if (job->dry_run)
    {
      print_plan (job, make_plan (job));
      return;
    }

  if (job->output && store_exists (job, job->output))
    refuse_output (job);
  struct failure failure = { 0 };
  if (!(job->pipeline && job->engine == ENGINE_LOCAL
        && job->reducers == REDUCERS_UNSET
        && local_run_pipe (
            job, job->output ? begin_output (job, job->output) : NULL,
            &failure)))
    {
      struct plan plan = make_plan (job);
      failure = run_plan (job, plan);
      if (failure.cut)
        {
          complain (0,
                    "a split of a file could not be read; trying whole files");
          discard_steps (job);
          job->whole_files = true;
          failure = run_plan (job, plan);
        }
    }
  if (failure.where)
    fail (failure);
  if (job->output && job->engine == ENGINE_LOCAL)
    file_write (phrase ("%s/_SUCCESS", local_path (job->output)), "", 0666);
  job->owns_output = false;
}
