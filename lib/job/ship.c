/* The files that must be in each task's folder.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/ship.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/message.h"
#include "job/process.h"
#include "job/scratch.h"
#include "job/store.h"
#include "job/texts.h"
#include "c-ctype.h"

#define ELF_MAGIC "\177ELF"

bool
is_tool_name (char const *name)
{
  return is_one_of (name, tool_names) && !same (name, "kvjob");
}

bool
is_plain_tool (char const *command)
{
  return made_of (command, PLAIN_WORD " ")
         && is_tool_name (
             keep_span ((struct span){ command, strcspn (command, " ") }));
}

bool
same_file (char const *a, char const *b)
{
  struct stat first;
  struct stat second;
  return stat (a, &first) == 0 && stat (b, &second) == 0
         && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

void
ship (struct job *job, char const *file, char const *name)
{
  file = keep_span ((struct span){ file, strlen (file) - ends (file, "/") });
  name = name ? name : last_name (file);
  if (!starts (file, job->scratch ? job->scratch : "\n")
      && access (file, R_OK) != 0)
    die (0, "cannot ship %s: no such readable file", shown_string (file));
  if (!*name || strchr (name, '/') || is_one_of (name, ". .."))
    die_usage ("cannot ship %s under the name %s", shown_string (file),
               shown_string (name));
  size_t i = words_find (job->shipped_names, name);
  if (i == job->shipped_names.count)
    {
      words_add (&job->shipped_names, name);
      words_add (&job->shipped_files, absolute (file));
    }
  else if (!same_file (job->shipped_files.at[i], file))
    die_usage ("two different files are shipped as %s", shown_string (name));
}

void
ship_list (struct job *job, char const *list)
{
  struct words items
      = words_split (span_of_string (list), file_exists (list) ? '\0' : ',');
  for (size_t i = 0; i < items.count; i++)
    {
      char const *path = local_path (items.at[i]);
      char const *mark = strrchr (path, '#');
      if (is_remote_uri (path))
        {
          words_add (&job->remote_files, path);
          job->hadoop_only = path;
        }
      else if (mark && !file_exists (path))
        ship (job, keep_span (span_between (path, mark)), mark + 1);
      else
        ship (job, path, NULL);
    }
}

void
ship_archives (struct job *job, char const *list)
{
  words_add_list (&job->archives, words_split (span_of_string (list), ',').at);
}

char const *
ship_own (struct job *job, char const *file)
{
  if (job->engine == ENGINE_LOCAL)
    return file;
  ship (job, file, NULL);
  return phrase ("./%s", last_name (file));
}

static bool
some_uri_is_named (struct words uris, char const *name)
{
  for (size_t i = 0; i < uris.count; i++)
    if (same (last_name (uris.at[i]), name)
        || ends (uris.at[i], phrase ("#%s", name)))
      return true;
  return false;
}

static bool
is_shipped (struct job const *job, char const *name)
{
  return words_have (job->shipped_names, name)
         || some_uri_is_named (job->remote_files, name)
         || some_uri_is_named (job->archives, name);
}

/* The first name in PATH; and in *REST, what follows it.  */
static char const *
first_name (char const *path, char const **rest)
{
  path += starts (path, "./") ? 2 : 0;
  *rest = strchrnul (path, '/');
  return keep_span (span_between (path, *rest));
}

char const *
ship_origin (struct job const *job, char const *path)
{
  char const *rest;
  size_t i = words_find (job->shipped_names, first_name (path, &rest));
  return i < job->shipped_names.count
             ? phrase ("%s%s", job->shipped_files.at[i], rest)
             : path;
}

char const *
ship_adopt (struct job *job, char const *path, bool program)
{
  char const *rest;
  struct stat st;
  if (stat (path, &st) != 0 || !S_ISREG (st.st_mode)
      || is_shipped (job, first_name (path, &rest)))
    return path;
  for (size_t i = 0; i < job->shipped_files.count; i++)
    if (same_file (job->shipped_files.at[i], path))
      return phrase ("./%s", job->shipped_names.at[i]);
  if (*path == '/' || (program && !strchr (path, '/') && process_find (path)))
    return path;

  char const *name = last_name (path);
  if (is_shipped (job, name))
    name = phrase ("%zu-%s", job->shipped_names.count, name);
  ship (job, path, name);
  return program || strchr (path, '/') ? phrase ("./%s", name) : name;
}

static bool
is_part_of_name (char c)
{
  return c_isalnum (c) || (c && strchr ("_./-", c));
}

/* Does TEXT name the program NAME, perhaps behind "./"?  */
static bool
names_program (char const *text, char const *name)
{
  for (char const *p = text; (p = strstr (p, name)); p++)
    {
      char const *start = 2 <= p - text && starts (p - 2, "./") ? p - 2 : p;
      if ((start == text || !is_part_of_name (start[-1]))
          && !is_part_of_name (p[strlen (name)]))
        return true;
    }
  return false;
}

void
ship_tools (struct job *job, struct step const *step)
{
  struct words texts = { 0 };
  for (int phase = 0; phase < PHASES; phase++)
    if (step->commands[phase])
      words_add (&texts, step->commands[phase]);
  for (size_t i = 0; i < job->shipped_files.count; i++)
    if (!starts (job->shipped_files.at[i], job->scratch)
        && starts (file_start (job->shipped_files.at[i], 2).ptr, "#!"))
      words_add (&texts, file_start (job->shipped_files.at[i], MiB).ptr);

  char const *text = words_join (texts, "\n");
  struct words tools = words_split (span_of_string (tool_names), ' ');
  for (size_t i = 0; i < tools.count; i++)
    if (names_program (text, tools.at[i]) && !is_shipped (job, tools.at[i]))
      {
        char const *file = process_find (tools.at[i]);
        if (file)
          ship (job, file, NULL);
        else
          complain (0, "warning: cannot ship %s, which is not on PATH",
                    tools.at[i]);
      }
}

bool
lacks_x_bit (char const *file)
{
  char const *start = file_start (file, strlen (ELF_MAGIC)).ptr;
  return access (file, X_OK) != 0
         && (starts (start, "#!") || starts (start, ELF_MAGIC));
}

void
ship_warn_if_dynamic (struct job *job)
{
  struct words names = { 0 };
  for (size_t i = 0; i < job->shipped_files.count; i++)
    {
      /* Such a program names its loader on its first page.  */
      struct span page = file_start (job->shipped_files.at[i], 4 * KiB);
      if (starts (page.ptr, ELF_MAGIC) && memmem (page.ptr, page.len, "/ld", 3)
          && memmem (page.ptr, page.len, ".so", 3))
        words_add (&names,
                   phrase ("%s", shown_name (job->shipped_names.at[i])));
    }
  if (names.count && !job->warned)
    complain (0,
              "warning: shipping programs that need shared libraries, which"
              " every node must have: %s; for static kvutils tools, configure"
              " with --enable-static-programs",
              words_join (names, ", "));
  job->warned |= names.count != 0;
}
