/* Run a step with "mapred streaming".
   SPDX-License-Identifier: GPL-3.0-or-later

   Hadoop splits commands in its own way, reads file names as URIs and pastes
   them into a script, so any text that is not plain travels inside our own
   scripts.  */

#include <config.h>

#include <inttypes.h>
#include <stdlib.h>

#include "base/message.h"
#include "job/engine.h"
#include "job/feed.h"
#include "job/listing.h"
#include "job/scratch.h"
#include "job/script.h"
#include "job/ship.h"
#include "job/store.h"
#include "sys/machine.h"
#include "minmax.h"

enum
{
  LOCAL_TASKS_MAX = 4 /* Each has a sort buffer in the one JVM.  */
};

/* Hadoop's local mode runs tasks in this folder, where a file that is called
   NAME hides the shipped FILE.  Would a task notice?  */
static bool
is_hidden_here (char const *name, char const *file)
{
  return file_exists (name) && (!same_file (name, file) || lacks_x_bit (name));
}

/* Add the shipped files to the items of -files, through a link if a name would
   not survive.  Return the commands that give those their names back.  */
static char const *
cache_files (struct job *job, struct words *items)
{
  struct words renamings = { 0 };
  for (size_t i = 0; i < job->shipped_names.count; i++)
    {
      char const *name = job->shipped_names.at[i];
      char const *file = job->shipped_files.at[i];
      bool renamed
          = !made_of (name, PLAIN_PATH) || is_hidden_here (name, file);
      if (renamed || !made_of (file, PLAIN_PATH))
        {
          char const *link = scratch_fresh (job, "file");
          scratch_link (job, link, file);
          file = link;
        }
      if (renamed)
        words_add (&renamings,
                   phrase (" && ln -sfn -- %s %s", last_name (file),
                           quoted (phrase ("./%s", name))));
      words_add (items, renamed || same (last_name (file), name)
                            ? file
                            : phrase ("%s#%s", file, name));
    }
  words_add_list (items, job->remote_files.at);
  return words_join (renamings, "");
}

/* Would -cmdenv leave all the job's variables alone?  */
static bool
has_plain_variables (struct job const *job)
{
  for (size_t i = 0; i < job->variables.count; i++)
    if (!made_of (strchr (job->variables.at[i], '=') + 1, PLAIN_WORD)
        || starts (job->variables.at[i], "TMPDIR="))
      return false;
  return true;
}

static void
add_phases (struct words *options, struct job *job, struct step const *step,
            struct words *items)
{
  char const *renamings = cache_files (job, items);
  char const *setup = "PATH=$PWD:$PATH";
  if (*renamings)
    setup = phrase ("kvjob_folder=$(mktemp -d) || exit\n"
                    "trap 'rm -rf -- \"$kvjob_folder\"' EXIT\n"
                    "ln -s -- \"$PWD\"/* \"$kvjob_folder\" &&"
                    " cd -- \"$kvjob_folder\"%s || exit\n%s",
                    renamings, setup);
  bool plain = !*renamings && has_plain_variables (job);
  for (int phase = 0; phase < PHASES; phase++)
    {
      char const *command = step->commands[phase];
      if (command && !is_java_class (job, phase)
          && !(plain && (same (command, "cat") || is_plain_tool (command))))
        {
          words_add (items, script_for_task (job, step, phase, setup));
          command = last_name (items->at[items->count - 1]);
        }
      if (command)
        words_add_all (options, phrase ("-%s", PHASE_NAMES[phase]), command);
    }
  for (size_t i = 0; plain && i < job->variables.count; i++)
    words_add_all (options, "-cmdenv", job->variables.at[i]);
}

static void
add_path (struct words *options, char const *option, char const *path)
{
  char const *variable = strstr (path, "${");
  if (variable && strchr (variable, '}'))
    die_usage ("Hadoop would take '${' in %s for one of its properties",
               shown_string (path));

  /* Its option parser drops quotes at both ends, and takes a dash for an
     option.  */
  words_add_all (options, option,
                 *path == '-' || *path == '"' ? phrase ("./%s", path) : path);
}

static void
add_paths (struct words *options, struct job const *job,
           struct step const *step)
{
  struct words const paths = feed_paths (step);
  for (size_t i = 0; (step->fed || job->pipeline) && i < paths.count; i++)
    add_path (options, "-input", paths.at[i]);

  /* As in a local job, a name that exists is no glob.  */
  for (size_t i = 0; !step->fed && !job->pipeline && i < job->inputs.count;
       i++)
    add_path (options, "-input",
              file_exists (job->inputs.at[i])
                  ? store_literal (job->inputs.at[i])
                  : job->inputs.at[i]);
  add_path (options, "-output", step->output);
}

/* The later of two settings of a property counts.  */
static struct words
properties (struct job const *job, struct step const *step)
{
  struct words list = { 0 };

  /* Hadoop's local mode would run one task at a time, and its client would
     look only once a second for the end of each step.  */
  if (job->pipeline)
    words_add_all (&list,
                   phrase ("mapreduce.local.map.tasks.maximum=%d",
                           MIN (machine_threads (), LOCAL_TASKS_MAX)),
                   "mapreduce.client.progressmonitor.pollinterval=200");
  words_add_list (&list, step_properties (job, step).at);
  uint64_t least = feed_least_split (job, step);
  if (1 < least)
    words_add (&list, phrase ("mapreduce.input.fileinputformat.split.minsize"
                              "=%" PRIu64,
                              least));
  if (step->fed)
    words_add_all (&list, "textinputformat.record.delimiter=\n",
                   "stream.jobconf.truncate.limit=20000");

  /* Streaming ignores the greatest size of a split, but goes by their number.
   */
  uint64_t splits = listing_size (step->files) / feed_split_size (job);
  if (step->fed && splits && !job_property (job, "fs.local.block.size"))
    words_add (&list, phrase ("mapreduce.job.maps=%" PRIu64, splits + 1));
  if (step->output != job->output)
    words_add (&list, "mapreduce.output.fileoutputformat.compress=false");
  return list;
}

struct words
hadoop_command (struct job *job, struct step const *step)
{
  struct words options = { 0 };
  struct words files = { 0 };
  add_paths (&options, job, step);
  add_phases (&options, job, step, &files);
  if (step->partition_keys)
    words_add_all (&options, "-partitioner",
                   "org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner");
  words_add_list (&options, job->streaming.at);
  if (step->reducers != REDUCERS_UNSET)
    words_add_all (&options, "-numReduceTasks",
                   phrase ("%ld", step->reducers));

  struct words command = { 0 };
  char const *jar = getenv ("HADOOP_STREAMING_JAR");
  words_add_list (&command, jar && *jar ? WORDS ("hadoop", "jar", jar)
                                        : WORDS ("mapred", "streaming"));
  words_add_list (&command, job->generic.at);
  struct words const settings = properties (job, step);
  for (size_t i = 0; i < settings.count; i++)
    words_add_all (&command, "-D", settings.at[i]);
  if (files.count)
    words_add_all (&command, "-files", words_join (files, ","));
  if (job->archives.count)
    words_add_all (&command, "-archives", words_join (job->archives, ","));
  words_add_list (&command, options.at);
  return command;
}

char const *
hadoop_killer (struct job const *job, char const *log)
{
  static char const mark[] = "Running job: ";
  char const *line = strstr (file_start (log, MiB).ptr, mark);
  if (!line || starts (line + strlen (mark), "job_local"))
    return NULL;
  line += strlen (mark);
  return phrase (
      "mapred job %s -kill %s >&2", words_command (job->generic),
      quoted (keep_span ((struct span){ line, strcspn (line, " \n") })));
}
