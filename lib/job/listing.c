/* Find a job's input files, by Hadoop's rules.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/listing.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/message.h"
#include "job/process.h"
#include "job/scratch.h"
#include "job/store.h"
#include "c-strcase.h"

#define RECURSIVE "mapreduce.input.fileinputformat.input.dir.recursive"

static bool
is_recursive (struct job const *job)
{
  char const *value = job_property (job, RECURSIVE);
  value = value ? value : job_property (job, "mapred.input.dir.recursive");
  return value && c_strcasecmp (value, "true") == 0;
}

static _Noreturn void
refuse_inner_folder (char const *path)
{
  die (0,
       "input %s is a folder inside a folder; to read it, add -D " RECURSIVE
       "=true",
       shown_string (path));
}

static bool
is_hidden (char const *path)
{
  char const *name = last_name (path);
  return (*name == '.' || *name == '_') && !is_one_of (name, ". ..");
}

static void
add_file (struct input_files *files, struct input_file file)
{
  files->at = keep_growing (files->at, files->count, sizeof *files->at);
  files->at[files->count++] = file;
}

/* The first of the bytes STOPS in GLOB that is outside braces, or its end.  */
static char const *
find_unbraced (char const *glob, char const *stops)
{
  for (int depth = 0; *glob && (depth || !strchr (stops, *glob)); glob++)
    if (glob[0] == '\\' && glob[1])
      glob++;
    else
      depth += (*glob == '{') - (depth && *glob == '}');
  return glob;
}

static struct words
split_at_commas (char const *text)
{
  struct words pieces = { 0 };
  for (char const *end;; text = end + 1)
    {
      end = find_unbraced (text, ",");
      words_add (&pieces, keep_span (span_between (text, end)));
      if (!*end)
        return pieces;
    }
}

/* Set *NAMES to those in FOLDER, in byte order.  */
static bool
read_folder (char const *folder, struct words *names)
{
  *names = (struct words){ 0 };
  DIR *dir = opendir (folder);
  if (!dir)
    return false;
  for (struct dirent *entry; (entry = readdir (dir));)
    if (!same (entry->d_name, ".") && !same (entry->d_name, ".."))
      words_add (names, phrase ("%s", entry->d_name));
  closedir (dir);
  words_sort (*names);
  return true;
}

/* Add the paths below FOLDER, which is empty or ends with a slash, that GLOB
   matches.  It has no braces.  */
static void
match_below (char const *folder, char const *glob, struct words *paths)
{
  size_t len = strcspn (glob, "/");
  char const *pattern = keep_span ((struct span){ glob, len });
  struct words names = { 0 };
  bool literal = !strpbrk (pattern, "*?[\\");
  if (literal)
    words_add (&names, pattern);
  else
    read_folder (*folder ? folder : ".", &names);
  for (size_t i = 0; i < names.count; i++)
    if (literal || fnmatch (pattern, names.at[i], 0) == 0)
      {
        char const *path = phrase ("%s%s", folder, names.at[i]);
        if (glob[len])
          match_below (phrase ("%s/", path), glob + len + 1, paths);
        else if (file_exists (path))
          words_add (paths, path);
      }
}

static void
match (char const *glob, struct words *paths)
{
  char const *open = find_unbraced (glob, "{");
  char const *close = *open ? find_unbraced (open + 1, "}") : open;
  if (!*close)
    {
      match_below ("", glob, paths);
      return;
    }
  struct words choices
      = split_at_commas (keep_span (span_between (open + 1, close)));
  for (size_t i = 0; i < choices.count; i++)
    {
      struct words more = { 0 };
      match (phrase ("%.*s%s%s", (int)(open - glob), glob, choices.at[i],
                     close + 1),
             &more);
      struct words const earlier = *paths;
      for (size_t j = 0; j < more.count; j++)
        if (!words_have (earlier, more.at[j]))
          words_add (paths, more.at[j]);
    }
}

/* Add the file or folder PATH.  The engine is told of it behind SCHEME.  */
static void
add_local (struct job *job, struct input_files *files, char const *scheme,
           char const *path, bool inner)
{
  struct stat st;
  struct words names;
  if (stat (path, &st) != 0 || access (path, R_OK) != 0
      || (S_ISDIR (st.st_mode) && !read_folder (path, &names)))
    die (errno, "cannot read input %s", shown_string (path));
  if (!S_ISDIR (st.st_mode))
    {
      add_file (files,
                (struct input_file){ path, phrase ("%s%s", scheme, path),
                                     S_ISREG (st.st_mode) ? st.st_size : 1,
                                     .whole = !S_ISREG (st.st_mode) });
      return;
    }
  if (inner && !is_recursive (job))
    refuse_inner_folder (path);
  for (size_t i = 0; i < names.count; i++)
    if (!is_hidden (names.at[i]))
      add_local (
          job, files, scheme,
          phrase ("%s%s%s", path, ends (path, "/") ? "" : "/", names.at[i]),
          true);
}

static void
add_local_glob (struct job *job, struct input_files *files, char const *item,
                bool must_exist)
{
  char const *glob = local_path (item);
  struct words paths = { 0 };
  if (file_exists (glob))
    words_add (&paths, glob);
  else
    {
      /* To Hadoop, ? is a character, whatever the locale.  */
      setlocale (LC_CTYPE, "C.UTF-8");
      match (glob, &paths);
      setlocale (LC_CTYPE, "C");
    }
  size_t hidden = 0;
  for (size_t i = 0; i < paths.count; i++)
    if (is_hidden (paths.at[i]))
      hidden++;
    else
      add_local (job, files, glob == item ? "" : "file:", paths.at[i], false);
  if (hidden == paths.count && must_exist)
    die (0, "input %s matches no files%s", shown_string (item),
         hidden ? ": Hadoop skips names that start with '_' or '.'" : "");
}

/* What follows the first COUNT words of ROW.  */
static char const *
after_words (char const *row, int count)
{
  for (; count; count--)
    {
      row += strcspn (row, " ");
      row += strspn (row, " ");
    }
  return row;
}

static void
add_remote (struct job *job, struct input_files *files, char const *glob,
            bool must_exist)
{
  enum
  {
    SIZE_COLUMN = 4,
    NAME_COLUMN = 7
  };
  if (job->engine == ENGINE_LOCAL)
    die_usage ("only --hadoop and --spark can read %s", shown_string (glob));
  if (!must_exist && !process_find ("hadoop"))
    return;
  struct span table;
  char const *list = phrase ("%s -ls %s%s%s", store_shell (job),
                             is_recursive (job) ? "-R " : "",
                             *glob == '-' ? "./" : "", quoted (glob));
  if (process_capture (&(struct process){ list }, &table) != 0 && must_exist)
    die (0, "cannot list input %s", shown_string (glob));

  char const *skipped = NULL; /* The last hidden folder.  */
  struct words rows = words_split (table, '\n');
  for (size_t i = 0; i < rows.count; i++)
    {
      char const *row = rows.at[i];
      char const *path = after_words (row, NAME_COLUMN);
      if (!*path || (skipped && starts (path, skipped)))
        continue;
      if (is_hidden (path))
        skipped = phrase ("%s/", path);
      else if (*row == 'd' && !is_recursive (job))
        refuse_inner_folder (path);
      else if (*row == '-')
        add_file (files,
                  (struct input_file){
                      path, path,
                      strtoull (after_words (row, SIZE_COLUMN), NULL, 10),
                      .remote = true });
    }
}

void
listing_add (struct job *job, struct input_files *files, char const *item,
             bool must_exist)
{
  struct words globs = { 0 };
  if (file_exists (local_path (item)))
    words_add (&globs, item);
  else
    globs = split_at_commas (item);
  for (size_t i = 0; i < globs.count; i++)
    if (store_is_remote (job, globs.at[i]))
      add_remote (job, files, globs.at[i], must_exist);
    else
      add_local_glob (job, files, globs.at[i], must_exist);
}

void
listing_add_operand (struct job *job, struct input_files *files,
                     char const *operand)
{
  char const *path = local_path (operand);
  if (!store_is_remote (job, operand) && file_exists (path))
    add_local (job, files, path == operand ? "" : "file:", path, false);
  else
    listing_add (job, files, operand, true);
}

uint64_t
listing_size (struct input_files files)
{
  uint64_t size = 0;
  for (size_t i = 0; i < files.count; i++)
    size += files.at[i].size;
  return size;
}
