/* Run a step with "spark-submit", through the driver in spark.py.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <inttypes.h>

#include "job/engine.h"
#include "job/feed.h"
#include "job/scratch.h"
#include "job/script.h"
#include "job/texts.h"
#include "minmax.h"

#define DEFAULT_SPLIT (128 * MiB)

static void
add_option (struct words *command, char const *name, char const *value)
{
  words_add (command, phrase ("--%s=%s", name, value));
}

static void
add_number (struct words *command, char const *name, uint64_t value)
{
  add_option (command, name, phrase ("%" PRIu64, value));
}

static void
add_input (struct words *command, struct job const *job,
           struct step const *step)
{
  struct words const paths = feed_paths (step);
  for (size_t i = 0; i < paths.count; i++)
    add_option (command, "input", paths.at[i]);

  /* Spark adds the least size up for all files.  */
  uint64_t least = feed_least_split (job, step);
  uint64_t most = feed_split_size (job);
  most = most == NO_SPLITS ? DEFAULT_SPLIT : most;
  least = MIN (MAX (least, MIN (most, 4 * MiB)), UINT64_C (1) << 44);
  add_number (command, "least-split", least);
  add_number (command, "most-split", MAX (least, most));
}

/* A combiner need not run, and here it does not.  */
struct words
spark_command (struct job *job, struct step const *step)
{
  struct words command = { 0 };
  words_add (&command, "spark-submit");
  for (size_t i = 0; i < job->properties.count; i++)
    if (starts (job->properties.at[i], "spark."))
      words_add_all (&command, "--conf", job->properties.at[i]);
  char const *driver = scratch_fresh (job, "driver.py");
  scratch_script (job, driver, spark_py);
  words_add (&command, driver);

  for (int phase = MAPPER; phase <= REDUCER; phase += REDUCER)
    if (step->commands[phase])
      {
        char const *script
            = script_for_task (job, step, phase, "PATH=$PWD:$PATH");
        add_option (&command, PHASE_NAMES[phase], last_name (script));
        add_option (&command, "ship",
                    phrase ("%s/%s", last_name (script), script));
      }
  for (size_t i = 0; i < job->shipped_names.count; i++)
    add_option (
        &command, "ship",
        phrase ("%s/%s", job->shipped_names.at[i], job->shipped_files.at[i]));
  add_input (&command, job, step);
  add_number (&command, "reducers",
              step->reducers == REDUCERS_UNSET ? 1 : step->reducers);
  add_number (&command, "map-keys", step->map_keys);
  add_number (&command, "reduce-keys", step->reduce_keys);
  add_number (&command, "partition-keys", step->partition_keys);
  add_number (&command, "separator", (unsigned char)step->separator);
  add_option (&command, "output", step->output);
  return command;
}
