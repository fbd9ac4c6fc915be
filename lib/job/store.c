/* Where a job's data lies: on this machine, or in a file system of Hadoop's.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/message.h"
#include "job/process.h"
#include "job/scratch.h"
#include "c-ctype.h"

char const *
local_path (char const *text)
{
  return starts (text, "file:///") ? text + strlen ("file://")
         : starts (text, "file:/") ? text + strlen ("file:")
                                   : text;
}

bool
is_remote_uri (char const *text)
{
  char const *colon = strstr (text, ":/");
  return colon && c_isalpha (*text) && local_path (text) == text
         && made_of (keep_span (span_between (text, colon)), "+.-")
         && !file_exists (text);
}

char const *
store_shell (struct job const *job)
{
  struct words command = { 0 };
  words_add_all (&command, "hadoop", "fs");
  words_add_list (&command, job->generic.at);
  for (size_t i = 0; i < job->properties.count; i++)
    if (starts (job->properties.at[i], "fs.")
        || starts (job->properties.at[i], "dfs."))
      words_add_all (&command, "-D", job->properties.at[i]);
  return words_command (command);
}

/* The first word on the second line of "hadoop fs -df".  */
static char const *
find_default_store (struct job const *job)
{
  if (!process_find ("hadoop"))
    return "file:/";
  struct span table;
  if (process_capture (
          &(struct process){ phrase ("%s -df /", store_shell (job)) }, &table)
          != 0
      || !strchr (table.ptr, '\n'))
    die (0, "cannot reach Hadoop's file system");
  char const *row = strchr (table.ptr, '\n') + 1;
  return keep_span ((struct span){ row, strcspn (row, " ") });
}

bool
store_is_remote (struct job *job, char const *path)
{
  if (is_remote_uri (path))
    return true;
  if (job->engine == ENGINE_LOCAL || local_path (path) != path)
    return false;
  if (!job->default_store)
    job->default_store = find_default_store (job);
  return !starts (job->default_store, "file:");
}

char const *
store_literal (char const *path)
{
  char *glob = keep (4 * strlen (path) + 1);
  for (char *out = glob; *path; path++)
    if (*path == ',')
      out = stpcpy (out, "{\\,}");
    else
      {
        if (strchr ("\\*?[]{}", *path))
          *out++ = '\\';
        *out++ = *path;
      }
  return glob;
}

/* PATH as an operand of a command, with SUFFIX, which may be a glob.  */
static char const *
operand (struct job *job, char const *path, char const *suffix)
{
  char const *start = *path == '-' ? "./" : "";
  return store_is_remote (job, path)
             ? quoted (phrase ("%s%s%s", start, store_literal (path), suffix))
             : phrase ("%s%s%s", start, quoted (local_path (path)), suffix);
}

bool
store_exists (struct job *job, char const *path)
{
  struct stat st;
  if (!store_is_remote (job, path))
    return lstat (local_path (path), &st) == 0;

  /* The status of -test would not tell absence from trouble.  */
  struct span answer;
  char const *list = phrase ("%s -ls -d %s 2>&1", store_shell (job),
                             operand (job, path, ""));
  if (process_capture (&(struct process){ list }, &answer) == 0)
    return true;
  if (strstr (answer.ptr, "No such file or directory"))
    return false;
  fputs (answer.ptr, stderr);
  die (0, "cannot look for %s", shown_string (path));
}

char const *
store_reader (struct job *job, struct input_file const *file)
{
  return file->remote ? phrase ("%s -cat %s", store_shell (job),
                                operand (job, file->path, ""))
                      : phrase ("cat <%s", quoted (local_path (file->path)));
}

char const *
store_folder_reader (struct job *job, char const *folder, char const *prefix)
{
  char const *files = operand (job, folder, phrase ("/%s*", prefix));
  return store_is_remote (job, folder)
             ? phrase ("%s -cat %s", store_shell (job), files)
             : phrase ("cat %s", files);
}

char const *
store_remover (struct job *job, char const *path)
{
  return store_is_remote (job, path)
             ? phrase ("%s -rm -r -f -skipTrash %s >/dev/null",
                       store_shell (job), operand (job, path, ""))
             : phrase ("rm -rf %s", operand (job, path, ""));
}

/* On a cluster the work folder lies beside the output, where there is room
   and the user may write.  */
static char const *
work_folder (struct job *job)
{
  if (job->engine == ENGINE_LOCAL
      || (!job->output && !store_is_remote (job, job->id)))
    return scratch_path (job, "steps");
  if (!job->output)
    return job->id;
  char *output = phrase ("%s", job->output);
  while (ends (output, "/"))
    output[strlen (output) - 1] = '\0';
  return phrase ("%.*s%s", (int)(last_name (output) - output), output,
                 job->id);
}

char const *
store_fresh (struct job *job)
{
  if (!job->work)
    job->work = work_folder (job);
  return phrase ("%s/%s-%zu", job->work, job->id, ++job->serial);
}
