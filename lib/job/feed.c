/* Ready a step's input files for a mapper that starts with a kvutils tool.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/feed.h"

#include <stdlib.h>

#include "base/message.h"
#include "io/magic.h"
#include "job/process.h"
#include "job/scratch.h"
#include "job/ship.h"
#include "job/store.h"
#include "c-strcase.h"
#include "minmax.h"

/* Reading a remote header takes a JVM, so smaller files are left whole.  */
#define REMOTE_LEAST_SPLIT (16 * MiB)

#define HADOOP_CODECS ".gz .bz2 .zst .deflate .lz4 .snappy .lzo"

uint64_t
feed_split_size (struct job const *job)
{
  uint64_t size = job_size_property (
      job, "mapreduce.input.fileinputformat.split.maxsize",
      job_size_property (job, "fs.local.block.size", NO_SPLITS));
  return MAX (size, 1);
}

static char const *
extension (char const *path)
{
  char const *dot = strrchr (last_name (path), '.');
  return dot ? dot : "";
}

bool
feed_is_packed (struct input_file const *file)
{
  if (!file->remote)
    return magic_is_packed (file_start (local_path (file->path), MAGIC_MAX));
  for (char const *const *known = WORDS (".gz", ".bz2", ".xz", ".zst"); *known;
       known++)
    if (c_strcasecmp (extension (file->path), *known) == 0)
      return true;
  return false;
}

/* Its codec for zstd needs a native library, which a cluster has.  */
static bool
hadoop_unpacks (struct input_file const *file)
{
  return file->remote ? is_one_of (extension (file->path), HADOOP_CODECS)
                      : is_one_of (extension (file->path), ".gz .bz2")
                            && feed_is_packed (file);
}

bool
feed_suits_hadoop (struct input_file const *file)
{
  return hadoop_unpacks (file) || !feed_is_packed (file)
         || is_one_of (extension (file->path), ".deflate .lz4 .snappy .lzo");
}

/* Would the engine take local FILE for something else, or call it so?  */
static bool
needs_link (struct input_files files, size_t i)
{
  struct input_file const *file = &files.at[i];
  char const *path = absolute (local_path (file->path));
  for (size_t j = 0; j < i; j++)
    if (same (files.at[j].name, file->name))
      return true;
  return !made_of (path, PLAIN_PATH) || strstr (path, "//")
         || strstr (path, "/.") || *last_name (path) == '_'
         || (!file->unpacked
             && is_one_of (extension (path), HADOOP_CODECS " .gzip .zstd"));
}

static void
settle_path (struct job *job, struct input_files files, size_t i)
{
  struct input_file *file = &files.at[i];
  file->unpacked = hadoop_unpacks (file);
  if (file->remote || !needs_link (files, i))
    return;
  char const *link = scratch_fresh (
      job, phrase ("input%s", file->unpacked ? extension (file->path) : ""));
  scratch_link (job, link, local_path (file->path));
  file->path = phrase ("file:%s", link);
}

/* Find the preamble of FILE, or else make it whole.  What is wrong with the
   file will be said when it is read.  */
static void
probe (struct job *job, struct input_file *file, struct stage const *first)
{
  char const *printer = first->role.preamble
                            ? stage_command (first, first->role.preamble, NULL)
                            : "kvjob --task=header";
  struct span text;
  int status
      = process_capture (&(struct process){ phrase ("%s < <(%s)", printer,
                                                    store_reader (job, file)),
                                            .log = "/dev/null" },
                         &text);
  if (status != 0 || strlen (text.ptr) != text.len)
    file->whole = true;
  else if (text.len)
    file->preamble = text.ptr;
}

/* Empty files would only make tasks, but the job needs one task.  */
static void
drop_empty_files (struct job *job, struct input_files *files)
{
  size_t count = 0;
  for (size_t i = 0; i < files->count; i++)
    if (files->at[i].size)
      files->at[count++] = files->at[i];
  if (!files->count && job->engine == ENGINE_LOCAL)
    {
      files->at = keep (sizeof *files->at);
      *files->at = (struct input_file){ "/dev/null", "/dev/null" };
      files->count = 1;
    }
  if (!files->count)
    die (0, "the input has no files");
  files->count = count ? count : 1;
}

static uint64_t
least_split (struct job const *job, struct input_files files)
{
  bool by_default = feed_split_size (job) == NO_SPLITS;
  return job_size_property (
      job, "mapreduce.input.fileinputformat.split.minsize",
      by_default && job->engine == ENGINE_LOCAL         ? NO_SPLITS
      : by_default && files.count && files.at[0].remote ? REMOTE_LEAST_SPLIT
                                                        : 1);
}

void
feed_prepare (struct job *job, struct step *step, struct stage const *first)
{
  drop_empty_files (job, &step->files);
  bool encoded = first && first->encoding;
  bool headed = first && !encoded
                && (first->role.preamble || first->role.reads_header);
  uint64_t const least = least_split (job, step->files);
  step->fed = true;
  step->least_split = least;
  for (size_t i = 0; i < step->files.count; i++)
    {
      struct input_file *file = &step->files.at[i];
      bool leads = !i && 1 < step->files.count;
      if (headed && !file->whole && (leads || least < file->size))
        probe (job, file, first);
      if (job->engine != ENGINE_LOCAL)
        settle_path (job, step->files, i);
      file->whole |= encoded
                     || (least < file->size && !file->unpacked
                         && feed_is_packed (file));
      uint64_t uncut = file->whole      ? file->size
                       : file->preamble ? strlen (file->preamble) + BOM.len
                                        : 0;
      step->least_split = MAX (step->least_split, uncut);
    }
  step->lead = step->files.count ? step->files.at[0].preamble : NULL;
}
