/* Runs: entries in key order, in a spill file.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/run.h"

#include "group/bounds.h"
#include "minmax.h"

/* Add to RUN a mark with a copy of the start of KEY.  */
static void
add_mark (struct run *run, struct text const *key, uint64_t position)
{
  struct text head = { MIN (key->len, BOUND_MAX) };
  buffer_append (&run->mark_keys, (struct span){ (char *)&head, sizeof head });
  buffer_put (&run->mark_keys, (struct span){ key->bytes, head.len });
  struct mark mark = { NULL, position };
  buffer_append (&run->marks, (struct span){ (char *)&mark, sizeof mark });
}

/* Point the marks at their keys, now that those will not move.  */
static void
finish_marks (struct run *run)
{
  char *key = run->mark_keys.data;
  for (size_t i = 0; i < run_mark_count (run); i++)
    {
      run_marks (run)[i].key = (struct text *)key;
      key += sizeof (struct text) + ((struct text *)key)->len;
    }
}

void
run_thin_marks (struct run *run, size_t spacing)
{
  struct run old = *run;
  run->marks = run->mark_keys = (struct buffer){ 0 };
  uint64_t next = 0;
  for (struct mark *m = run_marks (&old);
       m < run_marks (&old) + run_mark_count (&old); m++)
    if (next <= m->position)
      {
        add_mark (run, m->key, m->position);
        next = m->position + spacing;
      }
  finish_marks (run);
  run_release (&old);
}

void
run_release (struct run *run)
{
  buffer_release (&run->marks);
  buffer_release (&run->mark_keys);
}

void
run_discard (struct run *run)
{
  spill_file_discard (run->file, run->start, run->end);
  run_release (run);
}

void
run_writer_init (struct run_writer *w, struct spill_file *file,
                 struct layout const *layout, size_t mark_spacing)
{
  *w = (struct run_writer){ { .file = file, .start = file->size },
                            layout,
                            .mark_spacing = mark_spacing };
}

void
run_write_entry (struct run_writer *w, char *entry, struct text const *key)
{
  struct buffer *out = &w->pending;
  struct reducer const *reducer = w->layout->reducer;
  spill_file_relieve (w->run.file, out);
  size_t start = out->len;

  buffer_reserve (out, 8);
  out->len += 8;
  buffer_put (out, (struct span){ entry, w->layout->size });
  buffer_put (out, (struct span){ (char const *)key,
                                  align8 (sizeof *key + key->len) });
  if (reducer->move)
    reducer->move (reducer->context, entry + w->layout->lead,
                   &(struct mover){ out });
  store_word (out->data + start, out->len - start - 8);
  w->run.largest = MAX (w->run.largest, out->len - start);
}

void
run_write_value (struct run_writer *w, struct text const *value)
{
  struct buffer *out = &w->pending;
  struct spill_file *file = w->run.file;
  spill_file_relieve (w->run.file, out);
  if (value)
    {
      buffer_put (out, (struct span){ (char const *)value,
                                      sizeof *value + value->len });
      w->run.largest = MAX (w->run.largest, value->len);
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
    {
      add_mark (&w->run, key, position);
      w->next_mark = position + w->mark_spacing;
    }
}

struct run
run_writer_finish (struct run_writer *w)
{
  spill_file_append (w->run.file, &w->pending);
  buffer_release (&w->pending);
  w->run.end = w->run.file->size;
  finish_marks (&w->run);
  return w->run;
}
