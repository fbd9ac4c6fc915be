/* Files for what does not fit in memory.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/spill-file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/message.h"
#include "sys/parallel.h"
#include "full-write.h"
#include "tempname.h"
#include "xalloc.h"

static int
open_nameless (char const *folder)
{
  int fd = -1;
#ifdef O_TMPFILE
  fd = open (folder, O_TMPFILE | O_RDWR | O_EXCL, 0600);
#endif
  if (fd < 0)
    {
      static char const base[] = "/" PACKAGE "XXXXXX";
      char *name = xmalloc (strlen (folder) + sizeof base);
      stpcpy (stpcpy (name, folder), base);
      fd = gen_tempname (name, 0, 0, GT_FILE);
      if (fd < 0)
        die (errno, "cannot create a spill file in %s", shown_name (folder));
      unlink (name);
      free (name);
    }
  return fd;
}

void
spill_file_append (struct spill_file *file, struct buffer *data)
{
  if (!file->fd)
    file->fd = open_nameless (file->folder);
  if (full_write (file->fd, data->data, data->len) != data->len)
    die (errno, "cannot write a spill file in %s (-T chooses the folder)",
         shown_name (file->folder));
  file->size += data->len;
  data->len = 0;
}

void
spill_file_append_most (struct spill_file *file, struct buffer *data)
{
  size_t const rest = (file->size + data->len) % SPILL_WRITE_SIZE;
  size_t const most = data->len - rest;
  data->len = most;
  spill_file_append (file, data);
  memmove (data->data, data->data + most, rest);
  data->len = rest;
}

void
spill_file_read (struct spill_file const *file, uint64_t offset, size_t len,
                 struct buffer *out)
{
  while (len)
    {
      ssize_t n
          = pread (file->fd, buffer_reserve (out, len), len, (off_t)offset);
      if (n < 0 && errno == EINTR)
        continue;
      if (n <= 0)
        die (n ? errno : EIO, "cannot read a spill file in %s",
             shown_name (file->folder));
      out->len += n;
      offset += n;
      len -= n;
    }
}

void
spill_file_discard (MAYBE_UNUSED struct spill_file const *file,
                    MAYBE_UNUSED uint64_t start, MAYBE_UNUSED uint64_t end)
{
#ifdef FALLOC_FL_PUNCH_HOLE
  fallocate (file->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
             (off_t)start, (off_t)(end - start));
#endif
}

static void
close_step (struct worker *w, void *files)
{
  struct spill_file *file = (struct spill_file *)files + w->step;
  if (file->fd)
    close (file->fd);
  *file = (struct spill_file){ file->folder };
}

void
spill_files_close (struct spill_file *files, int count)
{
  int open = 0;
  for (int i = 0; i < count; i++)
    open += files[i].fd != 0;
  if (open)
    parallel_for (open, count, close_step, files);
}
