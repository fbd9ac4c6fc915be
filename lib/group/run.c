/* Runs: entries in key order, in memory or in a spill file.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/run.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/message.h"
#include "sys/task.h"
#include "full-write.h"
#include "minmax.h"
#include "tempname.h"
#include "xalloc.h"

#define WRITE_SIZE (256 * KiB)
#define MARK_KEY_MAX 252

static void
add_mark (struct run *run, struct text *key, uint64_t position)
{
  struct mark mark = { key, position };
  buffer_append (&run->marks, (struct span){ (char *)&mark, sizeof mark });
}

struct run
run_from_table (struct table *table, size_t bytes)
{
  struct run run = { .items = table_sort (table), .end = table->count };
  size_t step = 1 + run.end / (1 + bytes / MARK_SPACING);
  for (size_t i = 0; i < run.end; i += step)
    add_mark (&run, run.items[i].text, i + 1);
  return run;
}

/* Add to RUN, which is in a file, a mark with a copy of the start of KEY.
   Return the position from which another is due.  */
static uint64_t
add_file_mark (struct run *run, struct text const *key, uint64_t position)
{
  struct text head = { MIN (key->len, MARK_KEY_MAX) };
  buffer_append (&run->mark_keys, (struct span){ (char *)&head, sizeof head });
  buffer_put (&run->mark_keys, (struct span){ key->bytes, head.len });
  add_mark (run, NULL, position);
  return position + (MARK_SPACING << run->file->thinnings);
}

static size_t
mark_memory (struct run const *run)
{
  return run->marks.size + run->mark_keys.size;
}

/* Point the marks at their keys, now that those will not move.  */
static void
finish_file_marks (struct run *run)
{
  char *key = run->mark_keys.data;
  for (size_t i = 0; i < run_mark_count (run); i++)
    {
      run_marks (run)[i].key = (struct text *)key;
      key += sizeof (struct text) + ((struct text *)key)->len;
    }
  run->file->mark_memory += mark_memory (run);
}

void
run_thin_marks (struct run *run)
{
  struct run old = *run;
  run->marks = run->mark_keys = (struct buffer){ 0 };
  uint64_t next = 0;
  for (struct mark *m = run_marks (&old);
       m < run_marks (&old) + run_mark_count (&old); m++)
    if (next <= m->position)
      next = add_file_mark (run, m->key, m->position);
  finish_file_marks (run);
  run_release (&old);
}

void
run_release (struct run *run)
{
  if (run->file)
    run->file->mark_memory -= mark_memory (run);
  else
    pages_free (run->items, run->end * sizeof *run->items);
  buffer_release (&run->marks);
  buffer_release (&run->mark_keys);
}

void
run_discard (struct run *run)
{
#ifdef FALLOC_FL_PUNCH_HOLE
  fallocate (run->file->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
             (off_t)run->start, (off_t)(run->end - run->start));
#endif
  run_release (run);
}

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
spill_file_close (struct spill_file *file)
{
  if (!file->fd)
    return;
  close (file->fd);
  *file = (struct spill_file){ file->folder };
}

void
run_writer_init (struct run_writer *w, struct spill_file *file,
                 struct shape const *shape)
{
  if (!file->fd)
    file->fd = open_nameless (file->folder);
  *w = (struct run_writer){ { .file = file, .start = file->size }, shape };
}

static void
write_pending (struct run_writer *w)
{
  struct spill_file *file = w->run.file;
  if (full_write (file->fd, w->pending.data, w->pending.len) != w->pending.len)
    die (errno, "cannot write a spill file in %s (-T chooses the folder)",
         shown_name (file->folder));
  file->size += w->pending.len;
  w->pending.len = 0;
  task_keep_alive (TASK_SPILLING);
}

void
run_write_entry (struct run_writer *w, char *entry, struct text const *key)
{
  struct buffer *out = &w->pending;
  struct spill_file *file = w->run.file;
  if (WRITE_SIZE <= out->len)
    write_pending (w);
  size_t start = out->len;

  buffer_reserve (out, 8);
  out->len += 8;
  buffer_put (out, (struct span){ entry, w->shape->size });
  buffer_put (out, (struct span){ (char const *)key,
                                  align8 (sizeof *key + key->len) });
  if (w->shape->reducer->move)
    w->shape->reducer->move (entry + w->shape->lead, &(struct mover){ out });
  store_word (out->data + start, out->len - start - 8);
  file->largest = MAX (file->largest, out->len - start);
}

void
run_write_value (struct run_writer *w, struct text const *value)
{
  struct buffer *out = &w->pending;
  struct spill_file *file = w->run.file;
  if (WRITE_SIZE <= out->len)
    write_pending (w);
  if (value)
    {
      buffer_put (out, (struct span){ (char const *)value,
                                      sizeof *value + value->len });
      file->largest = MAX (file->largest, value->len);
    }
  else
    {
      memset (buffer_reserve (out, 16), 0xff, 16);
      out->len = align8 (file->size + out->len + sizeof *value) - file->size;
    }
}

void
run_end_entry (struct run_writer *w, struct text const *key)
{
  uint64_t position = w->run.file->size + w->pending.len;
  if (w->next_mark <= position)
    w->next_mark = add_file_mark (&w->run, key, position);
}

struct run
run_writer_finish (struct run_writer *w)
{
  write_pending (w);
  buffer_release (&w->pending);
  w->run.end = w->run.file->size;
  finish_file_marks (&w->run);
  return w->run;
}
