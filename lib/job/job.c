/* A job as the command line describes it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/job.h"

#include <fnmatch.h>

#include "base/message.h"
#include "cli/cli.h"
#include "job/shell.h"
#include "job/ship.h"
#include "job/store.h"
#include "minmax.h"

/* Properties that a local job honours, or that say only where, when and in
   what pieces the work is done.  */
#define HARMLESS                                                              \
  "*.input.dir.recursive *.job.name *.queuename *.queue.name *.priority"      \
  " *.timeout *.memory.mb *.java.opts *.cpu.vcores *speculative*"             \
  " *.maxattempts *io.sort.* *.sort.spill.percent *.minspills *.shuffle.*"    \
  " *.slowstart.* mapreduce.map.output.compress* mapred.compress.map.output"  \
  " mapreduce.job.maps mapred.map.tasks *.split.m??size"                      \
  " mapred.m??.split.size fs.local.block.size mapreduce.client.*"             \
  " *.*partitioner.options num.key.fields.for.partition"

/* Those that Hadoop reads, and those of them that govern a shuffle.  */
#define HADOOPS                                                               \
  "stream.* mapred.* mapreduce.* map.* textinputformat.* io.* fs.*"           \
  " key.value.* tmpfiles tmparchives"
#define SHUFFLE                                                               \
  "stream.map.* stream.reduce.* *separator *comparator* *partitioner*"        \
  " num.key.fields.for.partition textinputformat.*"

char const *
job_property (struct job const *job, char const *name)
{
  char const *prefix = phrase ("%s=", name);
  for (size_t i = job->properties.count; i--;)
    if (starts (job->properties.at[i], prefix))
      return job->properties.at[i] + strlen (prefix);
  return NULL;
}

uint64_t
job_size_property (struct job const *job, char const *name, uint64_t fallback)
{
  char const *value = job_property (job, name);
  return value ? MIN (cli_number (value, 0, INT64_MAX, name), NO_SPLITS)
               : fallback;
}

static bool
matches (char const *name, char const *patterns)
{
  struct words const list = words_split (span_of_string (patterns), ' ');
  for (size_t i = 0; i < list.count; i++)
    if (fnmatch (list.at[i], name, 0) == 0)
      return true;
  return false;
}

/* The name of the first property that matches some of PATTERNS and none of
   EXCEPTIONS, or null.  */
static char const *
find_property (struct job const *job, char const *patterns,
               char const *exceptions)
{
  for (size_t i = 0; i < job->properties.count; i++)
    {
      char const *setting = job->properties.at[i];
      char const *name
          = keep_span ((struct span){ setting, strcspn (setting, "=") });
      if (matches (name, patterns) && !matches (name, exceptions))
        return name;
    }
  return NULL;
}

bool
job_has_own_shuffle (struct job const *job)
{
  return find_property (job, SHUFFLE, "")
         || words_have (job->streaming, "-partitioner");
}

static void
check_without_hadoop (struct job const *job)
{
  if (job->hadoop_only)
    die_usage ("only --hadoop can take %s", shown_string (job->hadoop_only));
  char const *property = find_property (job, HADOOPS, HARMLESS);
  if (property)
    die_usage ("this job cannot honour the property %s; use --hadoop",
               shown_string (property));
  for (int phase = 0; phase < PHASES; phase++)
    if (is_java_class (job, phase))
      die_usage ("only --hadoop can run the Java %s %s", PHASE_NAMES[phase],
                 shown_string (job->commands[phase]));
  if (job->engine == ENGINE_LOCAL && job->output
      && is_remote_uri (job->output))
    die_usage ("only --hadoop and --spark can write %s",
               shown_string (job->output));
  if (job_has_own_shuffle (job) && 1 < job->reducers)
    die_usage ("only --hadoop can use a partitioner; leave it out, as kvjob"
               " keeps the groups of a kvutils reducer whole");
}

static void
settle_pipeline (struct job *job)
{
  for (int phase = 0; phase < PHASES; phase++)
    if (job->commands[phase])
      die_usage ("-pipeline and -%s exclude each other", PHASE_NAMES[phase]);
  if (job->map_keys || job->reduce_keys || job->streaming.count
      || job_has_own_shuffle (job))
    die_usage ("-pipeline sets keys, separators and formats by itself");

  struct words const first = shell_parse (job->pipeline).at->words;
  if (1 < first.count && same (first.at[0], "cat") && *first.at[1] != '-')
    die_usage (
        "give the files with -input, and leave cat out of the pipeline");

  /* Tasks that find their files here can keep the pipe's relative names.  */
  bool here = job->engine == ENGINE_LOCAL;
  for (size_t i = 0; i < job->shipped_names.count; i++)
    here &= same_file (job->shipped_names.at[i], job->shipped_files.at[i])
            && !lacks_x_bit (job->shipped_files.at[i]);
  if (here)
    job->shipped_names = job->shipped_files = (struct words){ 0 };
}

static void
settle_stages (struct job *job)
{
  if (!job->inputs.count)
    die_usage ("missing -input");
  if (!job->commands[MAPPER])
    job->commands[MAPPER] = "cat";
  if (same (job->commands[REDUCER], "NONE"))
    job->reducers = 0;
  if (job->reducers == 0)
    job->commands[COMBINER] = job->commands[REDUCER] = NULL;
  if (job->commands[COMBINER]
      && MAX (job->map_keys, 1) != MAX (job->reduce_keys, 1))
    die_usage ("a combiner would split groups unless the map and reduce keys"
               " are equally wide; use -keys %zu",
               MAX (job->map_keys, 1));
  if (job->explain && !job->output)
    job->output = "output";
  if (job->engine != ENGINE_LOCAL && !job->output)
    die_usage ("on a cluster, a job with stages needs -output");
}

void
job_settle (struct job *job)
{
  if (job->dry_run && job->engine == ENGINE_LOCAL)
    job->engine = ENGINE_HADOOP;
  if (job->pipeline)
    settle_pipeline (job);
  else
    settle_stages (job);
  if (job->engine != ENGINE_HADOOP)
    check_without_hadoop (job);
}
