/* Ready a step's input files for a mapper that starts with a kvutils tool.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/feed.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/message.h"
#include "io/magic.h"
#include "job/listing.h"
#include "job/process.h"
#include "job/scratch.h"
#include "job/ship.h"
#include "job/store.h"
#include "c-strcase.h"
#include "minmax.h"

/* Reading a remote header takes a JVM, so smaller files are left whole.  */
#define REMOTE_LEAST_SPLIT (16 * MiB)

#define STREAM_LIMIT (16 * MiB)
#define DIRECT_SPLIT (128 * MiB)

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

uint64_t
feed_least_split (struct job const *job, struct step const *step)
{
  return step->direct.count || (job->whole_files && step->fed)
             ? NO_SPLITS
             : step->least_split;
}

/* The offset of the first line of STREAM that starts after OFFSET.  */
static uint64_t
next_line (FILE *stream, uint64_t offset)
{
  fseeko (stream, offset, SEEK_SET);
  for (int c = 0; c != '\n' && c != EOF;)
    c = getc (stream);
  return ftello (stream);
}

void
feed_split (struct splits *splits, struct input_files files, size_t index,
            uint64_t size)
{
  struct input_file const *file = &files.at[index];
  FILE *stream = fopen (local_path (file->path), "r");
  if (!stream)
    die (errno, "cannot read input %s", shown_string (file->name));
  for (uint64_t start = 0, end; start < file->size; start = end)
    {
      end = file->size - start <= size ? file->size
                                       : next_line (stream, start + size);
      splits->at
          = keep_growing (splits->at, splits->count, sizeof *splits->at);
      splits->at[splits->count++]
          = (struct split){ index, start, end - start };
    }
  fclose (stream);
}

char const *
feed_reader (struct input_file const *file, struct split const *split)
{
  return phrase ("dd if=%s bs=256K skip=%" PRIu64 " count=%" PRIu64
                 " iflag=skip_bytes,count_bytes status=none",
                 quoted (absolute (local_path (file->path))), split->start,
                 split->len);
}

void
feed_directly (struct job *job, struct step *step)
{
  if (!step->fed
      || listing_size (step->files)
             <= job_size_property (job, "kvjob.stream.limit", STREAM_LIMIT))
    return;
  for (size_t i = 0; i < step->files.count; i++)
    if (step->files.at[i].remote)
      return;
  char const *folder = store_fresh (job);
  if (store_is_remote (job, folder))
    return;

  uint64_t size = feed_split_size (job);
  size = MAX (size == NO_SPLITS ? DIRECT_SPLIT : size,
              feed_least_split (job, step));
  for (size_t i = 0; i < step->files.count; i++)
    feed_split (&step->direct, step->files, i,
                feed_is_packed (&step->files.at[i]) ? NO_SPLITS : size);
  char const *making = phrase ("mkdir -p -- %s", quoted (local_path (folder)));
  if (job->explain)
    puts (making);
  else
    process_must (making);
  for (size_t i = 0; i < step->direct.count; i++)
    {
      char const *path = phrase ("%s/split-%zu", folder, i);
      scratch_script (job, local_path (path), "\n");
      step->direct.at[i].stand_in = path;
    }
}

struct words
feed_paths (struct step const *step)
{
  struct words paths = { 0 };
  for (size_t i = 0; i < step->direct.count; i++)
    words_add (&paths, store_literal (step->direct.at[i].stand_in));
  for (size_t i = 0; !step->direct.count && i < step->files.count; i++)
    words_add (&paths, store_literal (step->files.at[i].path));
  for (size_t i = 0; i < step->folders.count; i++)
    words_add (&paths, store_literal (step->folders.at[i]));
  return paths;
}
