/* Print a program's items, or reject their rows.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/items.h"

#include "scan/sixteen.h"

static bool
is_range (struct program const *p, struct node const *node)
{
  return node->kind == &kind_field
         && p->request.wanted[node->index].last == SELECT_TO_END;
}

/* Is it sure that none of TEXTS has a control byte, nor a backslash if
   ESCAPE?  */
INLINE bool
are_clean (struct span const *texts, size_t count, bool escape)
{
  uint8_t const special = escape ? '\\' : 0;
  bool found = false;
  for (size_t i = 0; i < count; i++)
    found |= span_has (texts[i], special, special, '\r' + 1);
  return !found;
}

void
eval_item (struct machine *m, struct node const *node, struct selection rows)
{
  bool const escape = m->program->request.escape;
  struct span *texts = column_new (m);
  if (is_range (m->program, node))
    return;
  eval_text (m, node, rows, texts);
  if (m->program->request.decimal_comma && node_is_input (node))
    for (size_t i = 0; i < rows.count; i++)
      texts[i] = field_settle (m->batch, texts[i]);
  if (node->type == TYPE_NUMBER
      || (node->kind == &kind_field && field_is_plain (m->batch, node->index))
      || are_clean (texts, rows.count, escape))
    return;
  for (size_t i = 0; i < rows.count; i++)
    if (unlikely (!are_clean (texts + i, 1, escape)))
      {
        m->work.len = 0;
        field_put_text (&m->work, texts[i], escape);
        m->work.len--;
        texts[i] = text_keep (m, buffer_since (&m->work, 0));
      }
}

void
reject_row (struct machine *m, size_t row, struct bad_row bad)
{
  size_t const origin = m->frame->origins[row];
  char const *line = field_line (m->batch, origin).ptr;
  if (bad.fatal)
    block_fail (m->batch->block, line, bad.fault);
  if (m->rejected != origin + 1)
    block_reject (m->batch->block, line,
                  bad.fault.problem
                      ? bad.fault
                      : field_fault (m->batch, bad.column, origin));
  m->rejected = origin + 1;
}

/* Print a record whose items include ranges of fields.  */
static void
print_wide_row (struct machine *m, void *const *texts, size_t i, size_t row)
{
  struct program const *p = m->program;
  struct buffer *out = &m->batch->block->worker->out;
  size_t const start = out->len;
  for (size_t k = 0; k < p->item_count; k++)
    {
      struct node const *node = p->items[k].node;
      if (!is_range (p, node))
        buffer_put_field (out, ((struct span const *)texts[k])[i], '\t');
      else if (!field_put (m->batch, node->index, m->frame->origins[row], out))
        {
          out->len = start;
          reject_row (m, row, (struct bad_row){ .column = node->index });
          return;
        }
    }
  out->data[out->len - 1] = '\n';
}

/* Print rows of the WIDTH columns of TEXTS, from I up to END, for as long as
   they are all short, as numbers and codes are.  Return the next row.  */
NOINLINE size_t
print_short_rows (struct buffer *out, void *const *texts, size_t width,
                  size_t i, size_t end)
{
  if (64 < width)
    return i;
  for (char *p = buffer_reserve (out, 17 * width * (end - i)); i < end; i++)
    {
#pragma GCC unroll 4
      for (size_t k = 0; k < width; k++)
        {
          struct span const text = ((struct span const *)texts[k])[i];
          if (unlikely (16 < text.len))
            return i;
          memcpy (p, text.ptr, 16);
          p += text.len;
          *p++ = '\t';
        }
      p[-1] = '\n';
      buffer_commit (out, p);
    }
  return i;
}

void
print_items (struct machine *m, void *const *texts, struct selection rows,
             size_t first)
{
  struct program const *p = m->program;
  struct worker *worker = m->batch->block->worker;
  size_t const width = p->item_count;
  bool wide = false;
  for (size_t k = 0; k < width; k++)
    wide |= is_range (p, p->items[k].node);
  if (!wide)
    first = print_short_rows (&worker->out, texts, width, first, rows.count);
  worker_limit_output (worker);
  for (size_t i = first; i < rows.count; worker_limit_output (worker))
    if (wide)
      {
        print_wide_row (m, texts, i, rows.at[i]);
        i++;
      }
    else
      {
        struct pen pen = pen_open (&worker->out);
        char const *const limit = pen.limit;
        do
          {
            for (size_t k = 0; k < width; k++)
              pen_put_field (&pen, ((struct span const *)texts[k])[i], '\t');
            pen.next[-1] = '\n';
          }
        while (++i < rows.count && pen.limit == limit);
        pen_close (pen);
      }
}
