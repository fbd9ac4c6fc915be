/* A batch of rows, and the values in it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/rows.h"

#include <stdio.h>

#include "fields/tsv.h"
#include "io/separator.h"
#include "text/fold.h"
#include "minmax.h"

void
rows_flush (struct field_rows *r)
{
  if (r->batch.count)
    r->consumer->take (r->consumer->context, &r->batch);
  r->batch.count = r->listed.len = r->even.count = 0;
  arena_reset (&r->values);
  worker_limit_output (r->batch.block->worker);
}

void
rows_reject (struct field_rows *r, struct span line, struct fault fault)
{
  /* The consumer may find an earlier bad row, and reuse PROBLEM for it.  */
  char problem[sizeof r->problem];
  if (fault.problem == r->problem)
    fault.problem = memcpy (problem, r->problem, sizeof problem);
  if (!r->batch.block->input->skip_bad)
    rows_flush (r);
  block_reject (r->batch.block, line.ptr, fault);
}

struct span
rows_value (struct field_rows *r, struct field_row row, size_t i)
{
  switch (row.kind)
    {
    case ROW_PLAIN:
      return bounds_value (&r->bounds, row.first, i);
    case ROW_CODED:
      return (r->layout->schema.dialect.loose_width ? tsv_value : csv_value) (
          bounds_field (&r->bounds, row.first, i), &r->layout->schema.dialect,
          &r->values);
    default:
      return rows_listed (r)[row.first + 1 + i];
    }
}

struct span
rows_line (struct field_rows const *r, struct field_row row)
{
  if (row.kind == ROW_LISTED)
    return rows_listed (r)[row.first];
  struct bounds const *b = &r->bounds;
  char const *start = bounds_field (b, row.first, 0).ptr;
  if (b->stride == 2)
    return block_line_at (r->batch.block, start);

  /* Empty fields at the end may not have been counted.  */
  uint32_t const *end = b->at + row.first + row.count;
  while (b->base[*end] != '\n')
    end++;
  return span_between (start, b->base + *end);
}

struct span
field_line (struct field_batch const *batch, size_t row)
{
  return rows_line (batch->rows, rows_at (batch->rows, row));
}

bool
rows_select (struct field_rows *r, struct field_row row,
             struct selector const *s, size_t number, struct span *value)
{
  if (unlikely (row.count < number))
    return false;
  *value = number ? rows_value (r, row, number - 1) : rows_line (r, row);
  if (!s->from || !value->len)
    return true;
  if (unlikely (value->len < s->from))
    return false;
  value->len = MIN (value->len, s->to);
  *value = span_after (*value, s->from - 1);
  return true;
}

/* Few columns have quotes, so those are first taken to be absent.  */
INLINE void
gather_even (struct field_rows const *r, size_t index, uint16_t const *rows,
             size_t count, bool quoted, struct span *values)
{
  struct even_field const field = even_field (r, index);
  char const *const base = r->bounds.base;
  size_t const width = r->even.count;
  size_t i = 0;
#pragma GCC unroll 4
  for (; i < count; i++)
    {
      struct span const text
          = even_value (base, field, (rows ? rows[i] : i) * width, false);
      if (quoted && unlikely (*text.ptr == '"'))
        break;
      values[i] = text;
    }
  for (; i < count; i++)
    values[i] = even_value (base, field, (rows ? rows[i] : i) * width, true);
}

bool
field_is_plain (struct field_batch const *batch, size_t column)
{
  struct field_rows const *r = batch->rows;
  return (r->even.count || r->listed_plain)
         && r->layout->columns[column].first;
}

bool
field_gather (struct field_batch const *batch, size_t column,
              uint16_t const *rows, size_t count, struct span *values)
{
  struct field_rows *r = batch->rows;
  struct selector const *s = &r->layout->columns[column];
  struct bounds const bounds = r->bounds;
  struct span const *listed = rows_listed (r);
  size_t const index = s->first && !s->from ? s->first - 1 : SIZE_MAX;
  if (index < r->even.count && !bounds.padded)
    {
      /* Let the compiler make a loop for each case.  */
      if (rows && bounds.quoted)
        gather_even (r, index, rows, count, true, values);
      else if (rows)
        gather_even (r, index, rows, count, false, values);
      else if (bounds.quoted)
        gather_even (r, index, NULL, count, true, values);
      else
        gather_even (r, index, NULL, count, false, values);
      return true;
    }
  bool all = true;
  for (size_t i = 0; i < count; i++)
    {
      struct field_row const row = rows_at (r, rows ? rows[i] : i);
      if (likely (index < row.count && row.kind == ROW_PLAIN))
        values[i] = bounds_value (&bounds, row.first, index);
      else if (index < row.count && row.kind == ROW_LISTED)
        values[i] = listed[row.first + 1 + index];
      else if (s->constant.ptr)
        values[i] = s->constant;
      else if (!rows_select (r, row, s, s->first, &values[i]))
        {
          values[i] = (struct span){ 0 };
          all = false;
        }
    }
  return all;
}

struct fault
rows_width_fault (struct field_rows *r, struct span line, size_t count,
                  char const *expectation, size_t wanted)
{
  struct schema const *h = &r->layout->schema;
  sprintf (r->problem, "row has %zu field%s, but %s %zu", count,
           count == 1 ? "" : "s", expectation, wanted);
  if (h->format != FORMAT_SEPARATED)
    return (struct fault){ r->problem, line };
  char const *cure = NULL;
  if (*line.ptr == '#' && !h->dialect.comment.len)
    cure = "is this a comment? use --comment='#'";
  else if (!h->dialect.backslash && line.len && span_end (line)[-1] == '\\')
    cure = "is this an export with escapes? use --backslash";
  else if (count == 1 && !h->guessed)
    cure = separator_advice (line, h->dialect.separator, ADVISE_OPTION);
  else if (!h->dialect.separator.len && h->line.len
           && wanted == h->names.count)
    cure = "does a name or a value hold blanks? cut the header off with"
           " tail -n +2, and pick fields by number with -w";
  if (!cure && wanted < count)
    return (struct fault){
      r->problem, line,
      "is a separator unquoted, or is there a title above the header? column"
      " names skip titles",
      count == wanted + 1 ? "if the header lacks a column, such as each row's"
                            " name, give -H and name them all with --columns"
                          : NULL
    };
  return (struct fault){ r->problem, line,
                         cure ? cure
                              : "to pass over such rows, use --skip-bad" };
}

struct fault
field_fault (struct field_batch const *batch, size_t column, size_t index)
{
  struct field_rows *r = batch->rows;
  struct field_row const row = rows_at (r, index);
  struct selector const *s = &r->layout->columns[column];
  size_t const last = layout_range_end (r->layout, s, row.count);
  struct span value = { 0 };
  for (size_t position = s->first; position <= last; position++)
    {
      size_t number
          = s->first < s->last ? layout_field (r->layout, position) : position;
      if (row.count < number)
        return rows_width_fault (r, rows_line (r, row), row.count,
                                 "the command needs field", number);
      if (!rows_select (r, row, s, number, &value))
        return (struct fault){ "too short for the slice", value };
      r->folded.len = 0;
      if (r->request->folding && fold (r->request->folding, value, &r->folded))
        break;
    }
  return (struct fault){ "invalid UTF-8", value, FOLD_CURE };
}
