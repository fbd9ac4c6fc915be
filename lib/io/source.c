/* Read a list of files as numbered chunks of raw bytes.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sys/output.h"
#include "safe-read.h"

void
source_init (struct source *s, char const *const *files, size_t count,
             size_t chunk_size)
{
  static char const *const standard_input[] = { "-" };
  *s = (struct source){ .files = count ? files : standard_input,
                        .file_count = count ? count : 1,
                        .chunk_size = chunk_size,
                        .lock = PTHREAD_MUTEX_INITIALIZER };
}

uint64_t
source_size (struct source const *s)
{
  uint64_t size = 0;
  for (size_t i = 0; i < s->file_count; i++)
    {
      struct stat st;
      int failed = is_standard_input (s->files[i]) ? fstat (STDIN_FILENO, &st)
                                                   : stat (s->files[i], &st);
      if (failed || !S_ISREG (st.st_mode))
        return 0;
      size += st.st_size;
    }
  return size;
}

/* Open the next file.  Return 0 or a chunk's error.  */
static int
open_next (struct source *s)
{
  s->name = *s->files++;
  s->file_count--;
  s->offset = s->size = 0;
  s->fd = STDIN_FILENO;
  if (!is_standard_input (s->name))
    while ((s->fd = open (s->name, O_RDONLY)) < 0)
      if (errno != EINTR)
        return errno;

  /* Files in /proc and /sys have sizes that mean nothing, and no blocks.  */
  struct stat st;
  if (fstat (s->fd, &st) != 0)
    return errno;
  if (S_ISFIFO (st.st_mode))
    widen_pipe (s->fd);
  else if (S_ISREG (st.st_mode) && st.st_blocks)
    {
      s->offset = lseek (s->fd, 0, SEEK_CUR);
      struct stat out;
      if (s->offset < st.st_size && fstat (STDOUT_FILENO, &out) == 0
          && out.st_dev == st.st_dev && out.st_ino == st.st_ino)
        return SOURCE_IS_OUTPUT;
      s->size = s->offset < 0 ? s->offset : st.st_size;
    }
  return 0;
}

/* Read all CHUNK->len bytes at OFFSET.  */
static void
read_at (struct source_chunk *chunk, char *data, off_t offset)
{
  for (size_t done = 0; done < chunk->len && !chunk->error;)
    {
      ssize_t n = pread (chunk->fd, data + done, chunk->len - done,
                         offset + (off_t)done);
      if (0 < n)
        done += n;
      else if (n == 0 || errno != EINTR)
        chunk->error = n ? errno : SOURCE_SHRANK;
    }
}

/* Read what comes next, whether or not the file's size foretold it.  */
static void
read_on (struct source *s, struct source_chunk *chunk, char *data)
{
  if (s->size)
    lseek (s->fd, s->offset, SEEK_SET);
  s->offset = s->size = 0;
  size_t n = safe_read (s->fd, data, s->chunk_size);
  if (n == SAFE_READ_ERROR)
    chunk->error = errno;
  else
    chunk->len = n;
}

bool
source_read (struct source *s, struct worker *w, char *data,
             struct source_chunk *chunk)
{
  pthread_mutex_lock (&s->lock);
  if (!s->name && !s->file_count)
    {
      pthread_mutex_unlock (&s->lock);
      return false;
    }
  worker_begin_step (w);
  int error = s->name ? 0 : open_next (s);
  *chunk = (struct source_chunk){ s->name, .error = error, .fd = s->fd };

  off_t offset = s->offset;
  bool positioned = offset < s->size;
  if (positioned)
    {
      size_t left = s->size - offset;
      chunk->len = left < s->chunk_size ? left : s->chunk_size;
      s->offset += (off_t)chunk->len;
    }
  else if (!error)
    read_on (s, chunk, data);
  chunk->last = !chunk->len;
  if (chunk->last)
    s->name = NULL;

  /* Threads and a wide pipe repay their cost only on more than a block.  */
  bool was_small = s->total < s->chunk_size;
  s->total += chunk->len;
  bool large = s->chunk_size <= s->total;
  pthread_mutex_unlock (&s->lock);
  if (large && was_small)
    {
      widen_pipe (STDOUT_FILENO);
      worker_recruit (w);
    }

  if (positioned)
    read_at (chunk, data, offset);
  return true;
}

void
source_done (struct source_chunk const *chunk)
{
  if (chunk->last && STDIN_FILENO < chunk->fd)
    close (chunk->fd);
}
