/* kvjob -- run a pipeline or a streaming job here, on Hadoop or on Spark.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/message.h"
#include "cli/cli.h"
#include "job/job.h"
#include "job/relay.h"
#include "job/scratch.h"
#include "job/ship.h"

static char const help[]
    = "Usage: kvjob -input PATH... -pipeline COMMAND [OPTION]...\n"
      "  or:  kvjob -input PATH... [STAGE]... [OPTION]...\n"
      "Run a pipeline, or a Hadoop Streaming job, here, on Hadoop or on "
      "Spark.\n"
      "\n"
      "  -pipeline COMMAND  print what COMMAND would, given the input files;\n"
      "                       kvjob works out the steps\n"
      "\n"
      "Stages:\n"
      "  -mapper COMMAND    run COMMAND on each split of the input (default "
      "cat)\n"
      "  -combiner COMMAND  run COMMAND on the sorted output of a map task\n"
      "  -reducer COMMAND   run COMMAND on the records, sorted by key; NONE "
      "makes\n"
      "                       the job map-only\n"
      "\n"
      "Options:\n"
      "  -input PATH...     read these files, folders, globs or "
      "comma-separated\n"
      "                       lists of them\n"
      "  -output DIR        write part files and _SUCCESS in the new folder "
      "DIR,\n"
      "                       not standard output\n"
      "  -numReduceTasks N  use N reducers, or none if N is 0\n"
      "  -keys N            make the first N fields the key of the stages, on "
      "the\n"
      "                       map side and on the reduce side (default 1)\n"
      "  -files LIST        put these comma-separated files in each task's "
      "folder;\n"
      "                       FILE#NAME renames one\n"
      "  -file FILE...      likewise, without commas or renaming\n"
      "  -cmdenv NAME=VALUE  set an environment variable for the commands\n"
      "  -D NAME=VALUE      set a job property; a local job refuses one that "
      "it\n"
      "                       cannot honour\n"
      "  -jobconf NAME=VALUE  the same as -D\n"
      "  --hadoop           run the job with 'mapred streaming'\n"
      "  --spark            run the job with 'spark-submit'\n"
      "  --explain          print a script that runs the job, and run "
      "nothing\n"
      "  --dry-run          print only its commands, and keep the files they "
      "need\n"
      "  --help             display this help and exit\n"
      "  --version          output version information and exit\n"
      "\n"
      "Each COMMAND is a bash pipeline, and a failure anywhere in it fails "
      "the job.\n"
      "In -pipeline, a program that is no kvutils tool reads the whole stream "
      "in one\n"
      "task, unless it is written 'perline PROGRAM'.\n"
      "With --hadoop, these options of Hadoop's pass through too: -archives, "
      "-conf,\n"
      "-fs, -inputformat, -jt, -libjars, -outputformat and -partitioner.\n"
      "\n"
      "Environment:\n"
      "  HADOOP_STREAMING_JAR  submit with 'hadoop jar' and this file, not "
      "with\n"
      "                          'mapred streaming'\n"
      "  TMPDIR             the folder for temporary files\n";

static long
number (char const *option, char const *text, long least)
{
  long n = strtol (text, NULL, 10);
  if (text[strspn (text, "0123456789")] || !*text || n < least || INT_MAX < n)
    die_usage ("%s needs a number, %ld or more: %s", option, least,
               shown_string (text));
  return n;
}

static void
set_once (char const **setting, char const *option, char const *value)
{
  if (*setting)
    die_usage ("option '%s' is given twice", option);
  *setting = value;
}

static void
set_property (struct job *job, char const *setting)
{
  char const *value = strchr (setting, '=');
  if (!value || value == setting)
    die_usage ("a property is set by NAME=VALUE: %s", shown_string (setting));
  char const *name = keep_span (span_between (setting, value++));
  if (is_one_of (name, "mapreduce.job.reduces mapred.reduce.tasks"))
    job->reducers = number (name, value, 0);
  else if (same (name, "stream.num.map.output.key.fields"))
    job->map_keys = number (name, value, 1);
  else if (same (name, "stream.num.reduce.output.key.fields"))
    job->reduce_keys = number (name, value, 1);
  else
    words_add (&job->properties, setting);
}

static void
set_variable (struct job *job, char const *setting)
{
  size_t len = strcspn (setting, "=");
  if (!setting[len] || strchr ("0123456789", *setting)
      || !made_of (keep_span ((struct span){ setting, len }), "_"))
    die_usage ("-cmdenv needs NAME=VALUE: %s", shown_string (setting));
  words_add (&job->variables, setting);
}

#define GENERIC "-conf -fs -jt -libjars"
#define STREAMING "-inputformat -outputformat -partitioner"
#define OWN                                                                   \
  "-pipeline -mapper -combiner -reducer -input -output -numReduceTasks -keys" \
  " -files -file -archives -cmdenv -D -jobconf"

static void
take_value (struct job *job, char const *option, char const *value)
{
  for (int phase = 0; phase < PHASES; phase++)
    if (same (option + 1, PHASE_NAMES[phase]))
      set_once (&job->commands[phase], option, value);
  if (same (option, "-pipeline"))
    set_once (&job->pipeline, option, value);
  else if (same (option, "-input"))
    words_add (&job->inputs, value);
  else if (same (option, "-output"))
    set_once (&job->output, option, value);
  else if (same (option, "-numReduceTasks"))
    job->reducers = number (option, value, 0);
  else if (same (option, "-keys"))
    job->map_keys = job->reduce_keys = number (option, value, 1);
  else if (same (option, "-files"))
    ship_list (job, value);
  else if (same (option, "-file"))
    ship (job, value, NULL);
  else if (same (option, "-archives"))
    ship_archives (job, value);
  else if (same (option, "-cmdenv"))
    set_variable (job, value);
  else if (is_one_of (option, "-D -jobconf"))
    set_property (job, value);
  else if (is_one_of (option, GENERIC))
    words_add_all (&job->generic, option, value);
  else if (is_one_of (option, STREAMING))
    words_add_all (&job->streaming, option, value);
  if (is_one_of (option, GENERIC " -archives -inputformat -outputformat"))
    job->hadoop_only = option;
}

/* Take OPTION if it has no value, and else return false.  */
static bool
take_flag (struct job *job, char const *option)
{
  if (is_one_of (option, "--help -help"))
    exit (fputs (help, stdout) < 0);
  else if (same (option, "--version"))
    cli_version ();
  else if (is_one_of (option, "--hadoop --spark"))
    {
      enum engine engine
          = same (option, "--spark") ? ENGINE_SPARK : ENGINE_HADOOP;
      if (job->engine != ENGINE_LOCAL && job->engine != engine)
        die_usage ("only one of --hadoop and --spark can be given");
      job->engine = engine;
    }
  else if (is_one_of (option, "--dry-run --explain"))
    {
      job->dry_run = true;
      job->explain |= same (option, "--explain");
    }
  else if (starts (option, "-D") && option[2])
    set_property (job, option + 2);
  else
    return false;
  return true;
}

/* The options are Hadoop's, which getopt cannot parse.  */
static void
take_options (struct job *job, char **argv)
{
  while (*argv)
    {
      char const *option = *argv++;
      if (take_flag (job, option))
        continue;
      if (*option != '-')
        die_usage ("extra operand %s; does a command need quotes around it?",
                   shown_string (option));
      if (!is_one_of (option, OWN " " GENERIC " " STREAMING))
        die_usage ("unrecognized option %s", shown_string (option));
      if (!*argv || !(*argv)[strspn (*argv, " \t\n")])
        die_usage ("option '%s' requires an argument", option);

      /* The shell may have made several operands of one glob.  */
      do
        take_value (job, option, *argv++);
      while (is_one_of (option, "-input -file") && *argv && **argv != '-');
    }
}

/* Find the tools that were installed or built beside this program.  */
static void
extend_path (char const *argv0)
{
  char const *path = getenv ("PATH");
  if (strchr (argv0, '/'))
    setenv ("PATH",
            phrase ("%s:%s", path ? path : "/usr/bin:/bin",
                    absolute (
                        keep_span (span_between (argv0, last_name (argv0))))),
            true);
}

int
main (int argc, char **argv)
{
  if (1 < argc && starts (argv[1], "--task="))
    return relay_main (argc, argv);

  static struct job job = { .reducers = REDUCERS_UNSET };
  cli_start (argv[0]);
  extend_path (argv[0]);
  take_options (&job, argv + 1);
  job_settle (&job);
  job_run (&job);
  return EXIT_SUCCESS;
}
