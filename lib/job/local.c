/* Run a step on this machine, with the bytes that Hadoop would hand to each
   task. SPDX-License-Identifier: GPL-3.0-or-later

   Map task M writes the lines for reducer R to the file M-R of a folder.  */

#include <config.h>

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

#include "base/message.h"
#include "job/feed.h"
#include "job/listing.h"
#include "job/pool.h"
#include "job/scratch.h"
#include "job/script.h"
#include "job/ship.h"
#include "job/store.h"
#include "sys/machine.h"
#include "c-ctype.h"
#include "minmax.h"

enum
{
  /* Past so many files, tasks that are fed take several each.  */
  MAP_TASKS_MAX = 64,
  FILES_PER_TASK = 1000,

  /* A tool may take a quarter of the memory.  */
  REDUCERS_AT_ONCE = 3
};

struct local
{
  struct job *job;
  struct step const *step;
  size_t reducers;
  char const *folder;   /* For the tasks to run in, or null.  */
  char const *shuffled; /* For their output.  */
  char const *scripts[PHASES];
  struct words variables;
  struct pool maps;
};

static char const *
cut (struct local const *l, size_t keys, char const *options)
{
  return phrase ("kvjob --task=cut -k %zu -t '\\x%02x' %s", keys,
                 (unsigned char)l->step->separator, options);
}

/* The command that sorts the map output, and gives each key its separator.  */
static char const *
sort (struct local const *l)
{
  return phrase ("LC_ALL=C sort -s -S 256M -t %s -k 1,%zu | %s",
                 quoted (phrase ("%c", l->step->separator)), l->step->map_keys,
                 cut (l, l->step->map_keys, "--pad"));
}

static struct pool_task *
add_task (struct local const *l, struct pool *pool, enum phase phase,
          size_t number)
{
  struct pool_task *task = pool_add (pool);
  char const *command = l->job->commands[phase];
  task->what = phrase ("the %s%s%s", PHASE_NAMES[phase], command ? " " : "",
                       command ? shown_string (command) : "");
  task->process.folder = l->folder;
  task->process.variables = words_copy (l->variables);
  char const *id = phrase ("%s_%c_%06zu", last_name (l->shuffled),
                           phase == REDUCER ? 'r' : 'm', number);
  char const *is_map = phase == REDUCER ? "false" : "true";
  words_add_all (&task->process.variables,
                 phrase ("mapreduce_task_id=task_%s", id),
                 phrase ("mapred_tip_id=task_%s", id),
                 phrase ("mapreduce_task_attempt_id=attempt_%s_0", id),
                 phrase ("mapred_task_id=attempt_%s_0", id),
                 phrase ("mapreduce_task_partition=%zu", number),
                 phrase ("mapred_task_partition=%zu", number),
                 phrase ("mapreduce_task_ismap=%s", is_map),
                 phrase ("mapred_task_is_map=%s", is_map));
  return task;
}

/* The command that takes the output of map task NUMBER to the reducers.  */
static char const *
partition (struct local const *l, size_t number)
{
  struct step const *step = l->step;
  return cut (
      l, step->map_keys,
      phrase ("--reducers=%zu --partition-keys=%zu --parts=%s/%08zu-%s",
              MAX (l->reducers, 1), step->partition_keys, quoted (l->shuffled),
              number, step->any_order || !l->reducers ? " --pad" : ""));
}

/* Add a map task for LEN bytes of FILE from START on, which the shell command
   READER prints; or if that is null, for the files that it will be given.  */
static struct pool_task *
add_map (struct local *l, struct input_file const *file, uint64_t start,
         uint64_t len, char const *reader)
{
  size_t number = l->maps.count;
  struct pool_task *task = add_task (l, &l->maps, MAPPER, number);
  task->input = file->name;
  task->cut = len < file->size && l->step->fed;
  for (char const *const *prefix = WORDS ("mapreduce_", ""); *prefix; prefix++)
    words_add_all (&task->process.variables,
                   phrase ("%smap_input_file=file:%s", *prefix,
                           absolute (local_path (file->path))),
                   phrase ("%smap_input_start=%" PRIu64, *prefix, start),
                   phrase ("%smap_input_length=%" PRIu64, *prefix, len));
  task->process.command = phrase (
      "%s%sbash %s \"$@\"%s | %s", reader ? reader : "", reader ? " | " : "",
      quoted (l->scripts[MAPPER]),
      reader || starts (file->path, "/dev/") ? "" : " </dev/null",
      l->scripts[COMBINER]
          ? cut (l, 1, phrase (">%s/%zu.spill", quoted (l->shuffled), number))
          : partition (l, number));
  return task;
}

static void
add_splits (struct local *l, size_t index, uint64_t size)
{
  struct input_file const *file = &l->step->files.at[index];
  struct splits splits = { 0 };
  feed_split (&splits, l->step->files, index, size);
  for (struct split const *s = splits.at; s < splits.at + splits.count; s++)
    add_map (l, file, s->start, s->len,
             phrase ("%s%s", feed_reader (file, s),
                     l->step->fed ? ""
                     : s->start   ? " | kvjob --task=cut"
                                  : " | kvjob --task=cut --drop-bom"));
}

static void
add_maps (struct local *l)
{
  struct step const *step = l->step;
  uint64_t size
      = MAX (feed_split_size (l->job), feed_least_split (l->job, step));
  size_t group
      = step->files.count <= MAP_TASKS_MAX
            ? 1
            : MIN (step->files.count / machine_threads () + 1, FILES_PER_TASK);
  struct process *open = NULL;
  for (size_t i = 0; i < step->files.count; i++)
    {
      struct input_file const *file = &step->files.at[i];
      char const *path = local_path (file->path);
      path = l->folder || *path == '-' ? absolute (path) : path;
      if (open && (open->arguments.count == group || size < file->size))
        open = NULL;
      if (size < file->size && !feed_is_packed (file))
        add_splits (l, i, size);
      else if (!step->fed)
        add_map (l, file, 0, file->size,
                 phrase (feed_is_packed (file)
                             ? "kvjob --task=cat %s"
                             : "kvjob --task=cut --drop-bom <%s",
                         quoted (path)));
      else
        {
          if (open)
            l->maps.at[l->maps.count - 1].input = NULL;
          open
              = open ? open : &add_map (l, file, 0, file->size, NULL)->process;
          words_add (&open->arguments, path);
        }
    }

  struct input_files parts = { 0 };
  for (size_t i = 0; i < step->folders.count; i++)
    listing_add_operand (l->job, &parts, step->folders.at[i]);
  for (size_t i = 0; i < parts.count; i++)
    add_map (l, &parts.at[i], 0, parts.at[i].size,
             store_reader (l->job, &parts.at[i]))
        ->input
        = NULL;
}

static struct pool
combiner_tasks (struct local const *l)
{
  struct pool pool = { 0 };
  for (size_t i = 0; l->scripts[COMBINER] && i < l->maps.count; i++)
    {
      char const *spill = quoted (phrase ("%s/%zu.spill", l->shuffled, i));
      add_task (l, &pool, COMBINER, i)->process.command
          = phrase ("[[ ! -s %s ]] || <%s %s | bash %s | %s", spill, spill,
                    sort (l), quoted (l->scripts[COMBINER]), partition (l, i));
    }
  return pool;
}

/* A map-only job has one of these too, which joins the tasks' output.  */
static struct pool
reducer_tasks (struct local const *l, char const *output)
{
  struct pool pool = { 0 };
  char const *script = l->scripts[REDUCER];
  for (size_t i = 0; i < MAX (l->reducers, 1); i++)
    {
      struct words commands = { 0 };
      words_add (&commands, "printf '%s\\0' \"$@\" | xargs -0 cat");
      if (l->reducers && !l->step->any_order)
        words_add (&commands, sort (l));
      if (script)
        words_add_all (&commands, phrase ("bash %s", quoted (script)),
                       cut (l, l->step->reduce_keys, "--pad"));

      /* Hadoop drops what a reducer makes of no input.  */
      add_task (l, &pool, REDUCER, i)->process.command = phrase (
          "exec >%s/part-%05zu; set -- %s/*-%zu\n"
          "if [[ -e $1 ]]; then %s; else %s </dev/null >/dev/null; fi",
          quoted (output), i, quoted (l->shuffled), i,
          words_join (commands, " | "),
          script ? phrase ("bash %s", quoted (script)) : ":");
    }
  return pool;
}

static void
add_job_variables (struct local *l)
{
  struct words const properties = step_properties (l->job, l->step);
  for (size_t i = 0; i < properties.count; i++)
    {
      char *variable = phrase ("%s", properties.at[i]);
      for (char *p = variable; *p != '='; p++)
        *p = c_isalnum (*p) ? *p : '_';
      words_add (&l->variables, variable);
    }
  words_add_all (&l->variables, "KVUTILS_LOCAL=1",
                 phrase ("mapreduce_job_id=job_%s", last_name (l->shuffled)),
                 phrase ("mapred_job_id=job_%s", last_name (l->shuffled)),
                 phrase ("mapreduce_job_maps=%zu", l->step->files.count),
                 phrase ("mapreduce_job_reduces=%zu", l->reducers));
}

static char const *
make_folder (struct job *job, char const *kind)
{
  char const *folder = scratch_fresh (job, kind);
  if (mkdir (folder, 0700) != 0)
    die (errno, "cannot make the folder %s", shown_name (folder));
  return folder;
}

char const *
local_task_folder (struct job *job, struct step const *step)
{
  if (!job->shipped_names.count)
    return NULL;
  ship_tools (job, step);
  char const *folder = make_folder (job, "task");
  for (size_t i = 0; i < job->shipped_names.count; i++)
    {
      char const *file = job->shipped_files.at[i];
      char const *name = phrase ("%s/%s", folder, job->shipped_names.at[i]);
      if (lacks_x_bit (file))
        process_must (phrase ("install %s %s", quoted (file), quoted (name)));
      else
        scratch_link (job, name, file);
    }
  return folder;
}

struct failure
local_run (struct job *job, struct step const *step, char const *output,
           struct words *counters)
{
  struct local l
      = { job, step, step->reducers == REDUCERS_UNSET ? 1 : step->reducers,
          local_task_folder (job, step), make_folder (job, "shuffle") };
  bool needless = step->any_order
                  && same (step->commands[COMBINER], step->commands[REDUCER]);
  for (int phase = 0; phase < PHASES; phase++)
    if (step->commands[phase] && !(phase == COMBINER && needless))
      l.scripts[phase] = script_for_task (
          job, step, phase, l.folder ? "PATH=$PWD:$PATH" : "PATH=$PATH:$PWD");
  add_job_variables (&l);
  add_maps (&l);

  int const width = machine_threads ();
  struct failure failure = pool_run (job, l.maps, width, counters);
  if (!failure.where)
    failure = pool_run (job, combiner_tasks (&l), width, counters);
  if (!failure.where)
    failure = pool_run (job, reducer_tasks (&l, output),
                        MIN (width, REDUCERS_AT_ONCE), counters);
  process_must (store_remover (job, l.shuffled));
  return failure;
}
