/* Run a pipeline on this machine as it stands, with no partitions.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <unistd.h>

#include "base/message.h"
#include "job/pool.h"
#include "job/scratch.h"
#include "job/script.h"
#include "job/ship.h"
#include "job/stage.h"
#include "job/store.h"

/* The files of the job as arguments for a command that runs in FOLDER.  */
static struct words
file_arguments (struct job *job, struct words operands, char const *folder)
{
  struct input_files files = pipeline_inputs (job, operands);
  struct words paths = { 0 };
  for (size_t i = 0; i < files.count; i++)
    {
      char const *path = local_path (files.at[i].path);
      words_add (&paths, folder || *path == '-' ? absolute (path) : path);
    }
  if (!paths.count)
    words_add (&paths, "/dev/null");
  return paths;
}

bool
local_run_pipe (struct job *job, char const *output, struct failure *failure)
{
  struct commands const list = shell_parse (job->pipeline);
  struct words commands = { 0 };
  struct words operands = { 0 };
  size_t next = 0;
  while (next < list.count && same (list.at[next].text, "cat"))
    next++;
  struct stage first = { 0 };
  if (next < list.count && command_is_tool (&list.at[next]))
    first = *stages_describe (job, list.at[next].text, true).at;
  if (first.tool)
    {
      char const *table
          = first.table_command ? phrase ("<(%s\n)", first.table_command)
            : first.role.table
                ? quoted (absolute (ship_origin (job, first.role.table)))
                : NULL;
      words_add (&commands,
                 phrase ("%s \"$@\"", stage_command (&first, NULL, table)));
      operands = first.files;
      next++;
    }
  else
    words_add (&commands, "kvjob --task=cat \"$@\"");
  for (; next < list.count; next++)
    words_add (&commands, command_runnable (job, &list.at[next], true));
  char const *command = words_join (commands, " |\n  ");

  struct pool pool = { 0 };
  struct pool_task *task = pool_add (&pool);
  task->what = "the pipeline";
  task->process.folder
      = local_task_folder (job, &(struct step){ .commands = { command } });
  task->process.arguments
      = file_arguments (job, operands, task->process.folder);
  if (sysconf (_SC_ARG_MAX) / 2
      < (long)strlen (words_join (task->process.arguments, "(a pointer)")))
    return false;
  task->process.command = phrase (
      "PATH=%s; %s bash %s \"$@\"%s",
      task->process.folder ? "$PWD:$PATH" : "$PATH:$PWD", output ? "" : "exec",
      quoted (script_for_here (job, "pipeline", command)),
      output ? phrase (" | kvjob --task=cut -k 1 --pad >%s/part-00000",
                       quoted (output))
             : "");
  struct words counters = { 0 };
  *failure = pool_run (job, pool, 1, &counters);
  pool_print_counters (counters);
  return true;
}
