/* Print the fields of a batch as records.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/copy.h"

/* Print any row, with every care.  */
static void
print_row (struct field_batch const *batch, size_t const *columns,
           size_t width, size_t row)
{
  struct buffer *out = &batch->block->worker->out;
  size_t const start = out->len;
  for (size_t i = 0; i < width; i++)
    if (!field_put (batch, columns[i], row, out))
      {
        out->len = start;
        block_reject (batch->block, field_line (batch, row).ptr,
                      field_fault (batch, columns[i], row));
        return;
      }
  out->data[out->len - 1] = '\n';
}

/* A column that needs only copying: fields, from 0, or else a constant.  */
struct item
{
  uint32_t first, last;
  struct span constant;
};

struct copying
{
  struct item const *items;
  size_t count;
  size_t needed; /* How many fields a row must have.  */
  size_t single; /* How many items are one field.  */
  bool ranges;
};

/* Return false if one of the WIDTH COLUMNS needs more than copying.  */
static bool
plan_copying (struct field_rows *r, size_t const *columns, size_t width,
              struct copying *c)
{
  struct item *items
      = (void *)buffer_reserve (&r->items, width * sizeof *items);
  *c = (struct copying){ items, width };
  for (size_t i = 0; i < width; i++)
    {
      struct selector const *s = &r->layout->columns[columns[i]];
      items[i] = (struct item){ s->first - 1, s->last - 1 };
      bool const range = s->first < s->last;
      if (s->constant.ptr)
        {
          char *text = arena_alloc (&r->values, 2 * s->constant.len + 1);
          items[i].constant = span_between (
              text, write_text (text, s->constant, r->request->escape) - 1);
        }
      else if (!is_copied (r, s))
        return false;
      c->needed
          = MAX (c->needed, s->last == SELECT_TO_END ? s->first : s->last);
      c->ranges |= range;
      c->single += !s->constant.ptr && !range;
    }
  return true;
}

INLINE void
copy_plain (struct pen *pen, struct bounds const *b, struct field_row row,
            struct copying c)
{
  for (struct item const *p = c.items; p < c.items + c.count; p++)
    if (!p->constant.ptr && p->first == p->last)
      pen_put_field (pen, bounds_value (b, row.first, p->first), '\t');
    else if (p->constant.ptr)
      pen_put_field (pen, p->constant, '\t');
    else
      copy_range (pen, b, row, p->first, MIN (p->last, row.count - 1));
}

/* Copy the plain rows from ROWS[I] on.  Return the index of the first that
   is not.  */
INLINE size_t
copy_rows (struct field_rows *r, struct bounds const b, struct copying c,
           uint16_t const *rows, size_t i, size_t count)
{
  struct pen pen = pen_open (&r->batch.block->worker->out);
  for (; i < count; i++)
    {
      struct field_row const row = rows_at (r, rows[i]);
      if (unlikely (row.kind != ROW_PLAIN || row.count < c.needed))
        break;
      copy_plain (&pen, &b, row, c);
      pen.next[-1] = '\n';
    }
  pen_close (pen);
  return i;
}

enum
{
  STENCIL_MAX = 16
};

/* A record of a few single fields, and what ends it: an LF, perhaps after a
   short constant.  */
struct stencil
{
  struct even_field fields[STENCIL_MAX];
  uint8_t brief[STENCIL_MAX]; /* 17 if it seems to take one move; else 0.  */
  uint64_t end;
  size_t end_len;
};

/* Write a record of the first FIELDS of S for each of COUNT ROWS, which may be
   null for all.  */
INLINE char *
write_stencil (char *out, struct field_rows const *r, struct stencil const s,
               size_t fields, bool quoted, uint16_t const *rows, size_t count)
{
  char const *const base = r->bounds.base;
  size_t const width = r->even.count;
  for (size_t i = 0; i < count; i++)
    {
      size_t const skipped = (rows ? rows[i] : i) * width;
#pragma GCC unroll 4
      for (size_t j = 0; j < fields; j++)
        {
          struct even_field const field = { s.fields[j].at, 1 };
          struct span const value = even_value (base, field, skipped, quoted);
          if (j)
            *out++ = '\t';
          if (2 < fields && likely (value.len < s.brief[j]))
            memcpy (out, value.ptr, 16);
          else
            copy_padded (out, value);
          out += value.len;
        }
      store_word (out, s.end);
      out += s.end_len;
    }
  return out;
}

/* Let the compiler make a loop for each small number of FIELDS.  */
INLINE char *
write_any_stencil (char *out, struct field_rows const *r, struct stencil s,
                   size_t fields, bool quoted, uint16_t const *rows,
                   size_t count)
{
  if (count == r->batch.count && fields <= 2)
    return (fields == 1 ? write_stencil (out, r, s, 1, quoted, NULL, count)
                        : write_stencil (out, r, s, 2, quoted, NULL, count));
  return (fields == 1   ? write_stencil (out, r, s, 1, quoted, rows, count)
          : fields == 2 ? write_stencil (out, r, s, 2, quoted, rows, count)
          : fields == 3 ? write_stencil (out, r, s, 3, quoted, rows, count)
          : fields == 4
              ? write_stencil (out, r, s, 4, quoted, rows, count)
              : write_stencil (out, r, s, fields, quoted, rows, count));
}

/* Print COUNT ROWS of an even batch, if C suits a stencil, as it most often
   does.  Return whether it did.  */
NOINLINE bool
copy_by_stencil (struct field_rows *r, struct copying c, uint16_t const *rows,
                 size_t count)
{
  struct span const constant = c.items[c.count - 1].constant;
  size_t const fields = c.count - (constant.ptr != NULL);
  if (fields != c.single || fields < 1 || STENCIL_MAX < fields
      || 6 < constant.len)
    return false;
  char end[8] = "\t";
  char *p = constant.ptr ? mempcpy (end + 1, constant.ptr, constant.len) : end;
  *p = '\n';
  struct stencil s = { .end = load_word (end), p + 1 - end };
  for (size_t j = 0; j < fields; j++)
    {
      s.fields[j] = even_field (r, c.items[j].first);
      s.brief[j] = s.fields[j].at[1] - s.fields[j].at[0] <= 14 ? 17 : 0;
    }

  uint32_t const *at = r->bounds.at + r->even.first;
  uint32_t const len = at[r->batch.count * r->even.count] - at[0];
  struct buffer *out = &r->batch.block->worker->out;
  p = buffer_reserve (out, fields * len + count * s.end_len);
  buffer_commit (
      out, (r->bounds.quoted
                ? write_any_stencil (p, r, s, fields, true, rows, count)
                : write_any_stencil (p, r, s, fields, false, rows, count)));
  return true;
}

/* Let the compiler specialise copy_rows for the usual cases.  */
NOINLINE size_t
copy_plain_rows (struct field_rows *r, struct copying c, uint16_t const *rows,
                 size_t i, size_t count)
{
  struct bounds const *b = &r->bounds;
  if (b->gap != 1 || b->padded)
    return copy_rows (r, *b, c, rows, i, count);
  if (r->even.count && copy_by_stencil (r, c, rows + i, count - i))
    return count;
  return copy_rows (r, (struct bounds){ b->base, b->at, 1, 1, 1, b->quoted },
                    c, rows, i, count);
}

/* Likewise for the listed rows that have the fields, if C has no range.  */
NOINLINE size_t
copy_listed_rows (struct field_rows *r, struct copying const c,
                  uint16_t const *rows, size_t i, size_t count)
{
  struct pen pen = pen_open (&r->batch.block->worker->out);
  struct span const *const listed = rows_listed (r);
  bool const escape = r->request->escape;
  bool const plain = r->listed_plain;
  for (; i < count; i++)
    {
      struct field_row const row = r->at[rows[i]];
      if (unlikely (row.kind != ROW_LISTED || row.count < c.needed))
        break;
      for (struct item const *p = c.items; p < c.items + c.count; p++)
        if (p->constant.ptr)
          pen_put_field (&pen, p->constant, '\t');
        else if (plain)
          pen_put_field (&pen, listed[row.first + 1 + p->first], '\t');
        else
          put_with_care (&pen, listed[row.first + 1 + p->first], escape);
      pen.next[-1] = '\n';
    }
  pen_close (pen);
  return i;
}

/* Copy a ROW of any kind that has the fields.  */
static void
copy_other_row (struct field_rows *r, struct copying c, struct field_row row)
{
  struct pen pen = pen_open (&r->batch.block->worker->out);
  for (struct item const *p = c.items; p < c.items + c.count; p++)
    if (p->constant.ptr)
      pen_put_field (&pen, p->constant, '\t');
    else
      for (size_t j = p->first; j <= MIN (p->last, row.count - 1); j++)
        put_with_care (&pen, rows_value (r, row, j), r->request->escape);
  pen.next[-1] = '\n';
  pen_close (pen);
}

void
field_print (struct field_batch const *batch, size_t const *columns,
             size_t width, uint16_t const *rows, size_t count)
{
  struct field_rows *r = batch->rows;
  struct copying c;
  bool const copies = plan_copying (r, columns, width, &c);
  for (size_t i = 0; i < count;)
    {
      size_t const index = rows[i];
      struct field_row const row = rows_at (r, index);
      if (!copies || row.count < c.needed)
        {
          print_row (batch, columns, width, index);
          worker_limit_output (batch->block->worker);
          i++;
        }
      else if (row.kind == ROW_PLAIN)
        i = copy_plain_rows (r, c, rows, i, count);
      else if (row.kind == ROW_LISTED && !c.ranges)
        i = copy_listed_rows (r, c, rows, i, count);
      else
        {
          copy_other_row (r, c, row);
          i++;
        }
    }
}
