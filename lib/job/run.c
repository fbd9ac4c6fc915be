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
    return cluster_run (job, step, counters);

  char const *folder = begin_output (job, step->output);
  struct failure failure = local_run (job, step, folder, counters);

  /* Totals of a part of the input must not be shown.  */
  if (!failure.where && !step->output)
    return run_here (job, store_folder_reader (job, folder, "part-"));
  return failure;
}

/* Fail if two tasks of a stage have told of different values for one thing. */
static struct failure
compare_findings (struct words counters)
{
  struct words findings = { 0 };
  for (size_t i = 0; i < counters.count; i++)
    if (starts (counters.at[i], "kvjob," FINDING)
        && strstr (counters.at[i], " #"))
      words_add (&findings, counters.at[i]);
  words_sort (findings);
  for (size_t i = 1; i < findings.count; i++)
    {
      char const *a = findings.at[i - 1];
      char const *b = findings.at[i];
      if (same (a, b) || strncmp (a, b, strrchr (a, ' ') + 1 - a) != 0)
        continue;
      char const *tool = strchrnul (a, '-') + 1;
      char const *subject = strchrnul (a, ':');
      return (struct failure){
        "its tasks read numbers in different ways",
        phrase ("%.*s: the input mixes%.*s; give --decimal, or choose one"
                " currency with kvmap -m\n",
                (int)(subject - tool), tool,
                (int)(strstr (a, " #") - subject - 1), subject + 1)
      };
    }
  return (struct failure){ 0 };
}

/* FAILURE, or one with the file and line that its tool could not know.  */
static struct failure
diagnose (struct job *job, struct plan plan, struct failure failure)
{
  if (!plan.diagnosis
      || !starts (failure.messages, phrase ("%s: -:", plan.blind_tool)))
    return failure;
  char const *script = scratch_fresh (job, "diagnosis");
  scratch_script (job, script, phrase ("%s\n", plan.diagnosis));
  struct failure exact = run_here (job, phrase ("bash %s", quoted (script)));
  failure.messages = exact.where ? exact.messages : failure.messages;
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
      if (!failure.where)
        failure = compare_findings (counters);
      if (plan.at[i].makes)
        ship_own (job, plan.at[i].makes);
    }
  if (failure.where)
    return diagnose (job, plan, failure);
  pool_print_counters (counters);
  return failure;
}

static _Noreturn void
fail (struct job *job, struct failure failure)
{
  /* This may print too, and the message is to come last.  */
  discard_steps (job);
  job->work = NULL;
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

static struct failure
run_job (struct job *job)
{
  struct failure failure;
  if (job->pipeline && job->engine == ENGINE_LOCAL
      && job->reducers == REDUCERS_UNSET
      && local_run_pipe (
          job, job->output ? begin_output (job, job->output) : NULL, &failure))
    return failure;

  struct plan plan = make_plan (job);
  failure = run_plan (job, plan);
  if (!failure.cut)
    return failure;
  complain (0, "a split of a file could not be read; trying whole files");
  discard_steps (job);
  job->whole_files = true;
  return run_plan (job, plan);
}

void
job_run (struct job *job)
{
  scratch_choose (job);
  process_on_end (clean_up, job);
  for (int phase = 0; phase < PHASES; phase++)
    stages_check_syntax (job->commands[phase], PHASE_NAMES[phase]);
  stages_check_syntax (job->pipeline, "pipeline");
  if (job->explain)
    puts ("#!/bin/bash\nset -e -o pipefail");
  if (job->dry_run)
    {
      cluster_print (job, make_plan (job));
      return;
    }

  if (job->output && store_exists (job, job->output))
    die (0, "output folder %s already exists", shown_string (job->output));
  struct failure failure = run_job (job);
  if (failure.where)
    fail (job, failure);
  if (job->output && job->engine == ENGINE_LOCAL)
    file_write (phrase ("%s/_SUCCESS", local_path (job->output)), "", 0666);
  job->owns_output = false;
}
