/* Print rows whose fields are only copied, without making batches of them.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/sieve.h"

#include "fields/copy.h"

/* The most text to sift between two looks at the size of the output.  */
#define PORTION (512 * KiB)

/* The last of the WIDTH fields that the consumer prints, from 1; or 0 if a
   sieve cannot do that for it.  */
static size_t
last_chosen (struct field_rows const *r, size_t width)
{
  struct dialect const *d = &r->layout->schema.dialect;
  if (!scan->sift || d->separator.len != 1 || d->escape || d->backslash
      || d->comment.len)
    return 0;
  size_t last = 0;
  for (size_t i = 0; i < r->consumer->printed_count; i++)
    {
      struct selector const *s = &r->layout->columns[r->consumer->printed[i]];
      if (!is_copied (r, s) || s->first <= last)
        return 0;
      last = layout_range_end (r->layout, s, width);
    }
  return last <= width ? last : 0;
}

/* Make a sieve for rows of WIDTH fields, of which none past LAST is chosen. */
static struct sieve
sieve_make (struct field_rows *r, size_t width, size_t last)
{
  size_t const period = (63 / width + 1) * width;
  size_t const size = period * sizeof (struct mesh);
  struct mesh *meshes = memset (buffer_reserve (&r->items, size), 0, size);
  for (size_t i = 0; i < r->consumer->printed_count; i++)
    {
      struct selector const *s = &r->layout->columns[r->consumer->printed[i]];
      for (size_t field = s->first; field <= MIN (s->last, last); field++)
        meshes[field - 1].chosen = 1;
    }
  meshes[last - 1].record_ends = meshes[width - 1].row_ends = 1;
  for (size_t i = width; i < period; i++)
    meshes[i] = meshes[i - width];

  /* Each mesh is its own field, and then the next mesh.  They make a ring.  */
  for (size_t i = 2 * period; i--;)
    {
      struct mesh *m = &meshes[i % period];
      struct mesh const *next = &meshes[(i + 1) % period];
      m->chosen |= next->chosen << 1;
      m->record_ends |= next->record_ends << 1;
      m->row_ends |= next->row_ends << 1;
    }
  return (struct sieve){ period, meshes };
}

size_t
sieve_print (struct field_rows *r, size_t width, struct span text)
{
  size_t const last = last_chosen (r, width);
  if (!last || text.len < KiB)
    return 0;
  struct sieve const sieve = sieve_make (r, width, last);
  struct buffer *out = &r->batch.block->worker->out;
  text.len = MIN (text.len, PORTION);
  char *const start = buffer_reserve (out, text.len);
  struct sifted const done
      = scan->sift (text, &r->layout->schema.dialect, &sieve, start);

  /* Take back what has been written of the unfinished row.  */
  bool const ended = last <= done.field % width;
  out->len += input_whole_lines (span_between (start, done.out - ended));
  return done.len;
}
