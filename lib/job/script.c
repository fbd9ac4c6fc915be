/* The bash scripts that run a job's commands.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/script.h"

#include <inttypes.h>
#include <stdlib.h>

#include "job/feed.h"
#include "job/scratch.h"
#include "job/shell.h"
#include "job/store.h"
#include "job/texts.h"
#include "c-ctype.h"

static char const *
url_encoded (char const *text)
{
  char *code = keep (3 * strlen (text) + 1);
  for (char *out = code; *text; text++)
    if (c_isalnum (*text) || strchr (".*_- ", *text))
      *out++ = *text == ' ' ? '+' : *text;
    else
      out = stpcpy (out, phrase ("%%%02X", (unsigned char)*text));
  return code;
}

static void
add_exports (struct words *lines, struct job const *job,
             struct step const *step)
{
  for (size_t i = 0; i < job->variables.count; i++)
    words_add (lines, phrase ("export %s", quoted (job->variables.at[i])));
  if (job->pipeline || step->fed)
    words_add (lines, "export KVUTILS_PLANNED=1");

  /* Let the tools see the commands, not the names of the scripts.  */
  for (int phase = 0; phase < PHASES; phase++)
    if (job->commands[phase])
      words_add (lines, phrase ("export stream_%s_streamprocessor=%s",
                                WORDS ("map", "combine", "reduce")[phase],
                                quoted (url_encoded (job->commands[phase]))));
}

/* The end of the URI by which a task will know FILE.  */
static char const *
uri_end (struct input_file const *file)
{
  if (!file->remote)
    return absolute (local_path (file->path));
  char const *host = strstr (file->path, "://");
  char const *path = host ? strchrnul (host + 3, '/') : file->path;
  while (starts (path, "./") || starts (path, "../"))
    path = strchr (path, '/') + 1;
  return *path == '/' ? path : phrase ("/%s", path);
}

struct file_case
{
  size_t len;
  char const *text;
};

static int
longer_first (void const *a, void const *b)
{
  size_t first = ((struct file_case const *)a)->len;
  size_t second = ((struct file_case const *)b)->len;
  return (first < second) - (second < first);
}

/* The case for file number INDEX, or for the stand-in of its SPLIT.  */
static struct file_case
file_case (struct input_files files, size_t index, struct split const *split)
{
  struct input_file const *f = &files.at[index];
  char const *end
      = split ? phrase ("/%s", last_name (split->stand_in)) : uri_end (f);
  char const *more = f->unpacked ? " kvjob_unpacked=yes" : "";
  if (split)
    more = phrase ("\n    mapreduce_map_input_start=%" PRIu64
                   " mapreduce_map_input_length=%" PRIu64
                   "\n    kvjob_split() { %s; }\n   ",
                   split->start, split->len, feed_reader (f, split));
  return (struct file_case){
    strlen (end),
    phrase ("  *%s)\n    kvjob_file=%zu kvjob_name=%s kvjob_size=%" PRIu64
            "%s%s ;;",
            quoted (end), index, quoted (f->name), f->size,
            f->preamble ? phrase (" kvjob_preamble=%s", quoted (f->preamble))
                        : "",
            more)
  };
}

/* Look up what is known of the task's file.  One URI may end with another. */
static void
add_file_table (struct words *lines, struct step const *step)
{
  struct splits const direct = step->direct;
  size_t const count = direct.count ? direct.count : step->files.count;
  struct file_case *cases = keep (count * sizeof *cases);
  for (size_t i = 0; i < count; i++)
    cases[i] = direct.count
                   ? file_case (step->files, direct.at[i].file, &direct.at[i])
                   : file_case (step->files, i, NULL);
  qsort (cases, count, sizeof *cases, longer_first);
  words_add (lines, "case $mapreduce_map_input_file in");
  for (size_t i = 0; i < count; i++)
    words_add (lines, cases[i].text);
  words_add_all (lines,
                 "  *) echo \"kvjob: unforeseen input"
                 " ${mapreduce_map_input_file@Q}\" >&2; exit 1 ;;",
                 "esac");
}

static void
add_input (struct words *lines, struct job const *job, struct step const *step,
           enum phase phase)
{
  bool by_file = phase == MAPPER && job->engine != ENGINE_LOCAL;
  bool earlier_output = step->folders.count && phase == MAPPER;
  if (earlier_output && !same (step->commands[MAPPER], "cat")
      && (step->fed || 1 < step->folders.count))
    words_add (lines,
               phrase ("# The rows of a table are dealt already.\n"
                       "[[ $mapreduce_map_input_file != */%s/part-* ]]"
                       " || exec cat",
                       last_name (step->folders.at[step->folders.count - 1])));
  if (phase == MAPPER && step->fed)
    {
      words_add (lines, phrase ("kvjob_files=(\"$@\") kvjob_lead=%s",
                                quoted (step->lead ? step->lead : "")));
      add_file_table (lines, step);
    }
  if (!job->pipeline && !step->fed)
    words_add (lines, "kvjob_place=$mapreduce_task_partition");
  else
    words_add_all (
        lines,
        phrase ("printf -v kvjob_place %%08d.%%016d %s",
                !by_file    ? "\"$mapreduce_task_partition\" 0"
                : step->fed ? "\"$kvjob_file\" \"$mapreduce_map_input_start\""
                            : "$((10#${mapreduce_map_input_file##*part-})) 0"),
        "[[ $kvjob_place == *[1-9]* ]] && kvjob_first=0 || kvjob_first=1");
}

static void
add_command (struct words *lines, char const *command)
{
  words_add_all (lines, "", check_sh);
  if (strstr (command, "kvjob_read "))
    words_add (lines, read_sh);
  if (strstr (command, "kvjob_join ") || strstr (command, "kvjob_pad "))
    words_add (lines, join_sh);
  words_add_all (lines, "kvjob_task() (", "set -E -o pipefail",
                 "trap 'kvjob_check \"$?\" \"${PIPESTATUS[@]}\"' ERR", "",
                 shell_prefix_substitutions (command, "kvjob_watch; "), "",
                 "kvjob_check \"$?\" \"${PIPESTATUS[@]}\"", ")", "");
}

static void
add_plain_call (struct words *lines)
{
  words_add_all (lines, "kvjob_task \"$@\"",
                 "kvjob_check \"$(($? ? $? : kvjob_lost))\"");
}

static void
add_reported_call (struct words *lines, struct job *job, enum phase phase)
{
  bool remote = job->work && store_is_remote (job, job->work);
  words_add_all (lines, report_sh,
                 phrase ("kvjob_phase=%s kvjob_scratch=%s kvjob_work=%s",
                         PHASE_NAMES[phase], quoted (job->scratch),
                         quoted (remote ? job->work : "")),
                 "kvjob_log=$(mktemp) || exit",
                 "{ kvjob_task 2>&1 >&3 3>&- | tee \"$kvjob_log\" >&2;"
                 " kvjob_status=${PIPESTATUS[0]}; } 3>&1",
                 "((kvjob_status = kvjob_status ? kvjob_status : kvjob_lost))"
                 " && kvjob_report \"$kvjob_status\" >&2",
                 "rm -f -- \"$kvjob_log\"", "kvjob_check \"$kvjob_status\"");
}

static char const *
write_script (struct job *job, char const *kind, struct words lines)
{
  char const *path = scratch_fresh (job, kind);
  scratch_script (job, path,
                  phrase ("#!/bin/bash\n%s\n", words_join (lines, "\n")));
  return path;
}

char const *
script_for_task (struct job *job, struct step const *step, enum phase phase,
                 char const *setup)
{
  struct words lines = { 0 };
  add_exports (&lines, job, step);
  words_add (&lines, setup);
  add_input (&lines, job, step, phase);
  char const *command = step->commands[phase];
  add_command (&lines, phase == MAPPER && step->direct.count
                           ? phrase ("kvjob_split | %s", shell_group (command))
                           : command);
  if (job->engine == ENGINE_LOCAL)
    add_plain_call (&lines);
  else
    add_reported_call (&lines, job, phase);
  words_add_all (&lines,
                 "# Hadoop fails a task that leaves much of its input unread.",
                 "command -p cat >/dev/null");
  return write_script (job, PHASE_NAMES[phase], lines);
}

char const *
script_for_here (struct job *job, char const *kind, char const *command)
{
  struct words lines = { 0 };
  add_exports (&lines, job, &(struct step){ 0 });
  add_command (&lines, command);
  add_plain_call (&lines);
  return write_script (job, kind, lines);
}

struct words
step_properties (struct job const *job, struct step const *step)
{
  static char const *const separators[]
      = { "stream.map.output.field.separator",
          "stream.reduce.input.field.separator",
          "stream.reduce.output.field.separator",
          "mapreduce.output.textoutputformat.separator",
          "mapreduce.map.output.key.field.separator" };
  struct words list = { 0 };
  if (step->map_keys != 1)
    words_add (&list, phrase ("stream.num.map.output.key.fields=%zu",
                              step->map_keys));
  if (step->reduce_keys != 1)
    words_add (&list, phrase ("stream.num.reduce.output.key.fields=%zu",
                              step->reduce_keys));
  if (step->partition_keys)
    words_add (&list,
               phrase ("mapreduce.partition.keypartitioner.options=-k1,%zu",
                       step->partition_keys));
  for (size_t i = 0; step->separator != '\t' && i < countof (separators); i++)
    words_add (&list, phrase ("%s=%c", separators[i], step->separator));
  words_add_list (&list, job->properties.at);
  return list;
}
