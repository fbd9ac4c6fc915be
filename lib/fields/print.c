/* Print one field at a time.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/copy.h"

#include <stdio.h>

#include "num/number.h"
#include "text/fold.h"
#include "minmax.h"

char *
write_with_care (char *p, struct span text, bool escape)
{
  for (size_t i = 0; i < text.len;)
    {
      /* TAB, LF and CR are among the few bytes below 16.  */
      uint64_t word = load_word (text.ptr + i);
      uint64_t care = word_find (word & every_byte (0xf0), 0)
                      | (escape ? word_find (word, '\\') : 0);
      size_t plain
          = MIN (care ? (size_t)__builtin_ctzll (care) / 8 : 8, text.len - i);
      store_word (p, word);
      p += plain;
      i += plain;
      if (plain == 8 || i == text.len)
        continue;
      char byte = text.ptr[i++];
      char name = byte == '\t'   ? 't'
                  : byte == '\n' ? 'n'
                  : byte == '\r' ? 'r'
                                 : 0;
      if (escape && (name || byte == '\\'))
        *p++ = '\\';
      else if (byte == '\r' && i < text.len && text.ptr[i] == '\n')
        i++;
      *p++ = !name ? byte : escape ? name : ' ';
    }
  return p;
}

void
field_put_text (struct buffer *out, struct span text, bool escape)
{
  buffer_commit (
      out, write_text (buffer_reserve (out, 2 * text.len + 1), text, escape));
}

struct span
field_settle (struct field_batch const *batch, struct span value)
{
  struct field_rows *r = batch->rows;
  char const *point = r->request->decimal_comma && !r->layout->paths
                          ? number_doubtful_point (value)
                          : NULL;
  if (!point)
    return value;
  char *copy = arena_alloc (&r->values, value.len);
  char *end = copy_padded (copy, span_between (value.ptr, point));
  return span_between (
      copy, copy_padded (end, span_between (point + 1, span_end (value))));
}

bool
field_put (struct field_batch const *batch, size_t column, size_t index,
           struct buffer *out)
{
  struct field_rows *r = batch->rows;
  struct field_request const *request = r->request;
  struct field_row const row = rows_at (r, index);
  struct selector const *s = &r->layout->columns[column];
  if (s->constant.ptr)
    {
      field_put_text (out, s->constant, request->escape);
      return true;
    }
  size_t const last = layout_range_end (r->layout, s, row.count);
  if (row.kind == ROW_PLAIN && is_copied (r, s) && last <= row.count)
    {
      struct pen pen = pen_open (out);
      copy_range (&pen, &r->bounds, row, s->first - 1, last - 1);
      pen_close (pen);
      return true;
    }
  for (size_t position = s->first; position <= last; position++)
    {
      size_t number
          = s->first < s->last ? layout_field (r->layout, position) : position;
      struct span value;
      if (!rows_select (r, row, s, number, &value))
        return false;
      value = number && !s->from ? field_settle (batch, value) : value;
      if (request->folding)
        {
          r->folded.len = 0;
          if (fold (request->folding, value, &r->folded))
            return false;
          value = buffer_since (&r->folded, 0);
        }
      if (row.kind == ROW_PLAIN && number)
        buffer_put_field (out, value, '\t');
      else
        field_put_text (out, value, request->escape);
    }
  return true;
}

void
field_put_names (struct layout const *l, size_t column, struct buffer *out)
{
  struct selector const *s = &l->columns[column];
  struct names const *names = &l->schema.names;
  bool const escape = l->schema.dialect.escape;
  if (s->constant.ptr && !span_equal (s->constant, span_of_string ("1")))
    field_put_text (out, s->constant, escape);
  else if (!s->first)
    buffer_append (out,
                   span_of_string (s->constant.ptr ? "count\t" : "line\t"));
  else if (l->paths && s->name.len)
    field_put_text (out, s->name, escape);
  else
    for (size_t i = s->first; i <= layout_range_end (l, s, names->count); i++)
      if (i <= names->count
          && (names->at[i - 1].text.len || l->schema.line.len))
        field_put_text (out, names->at[i - 1].text, escape);
      else
        {
          /* No row has a field that the header lacks.  */
          char *p = buffer_reserve (out, 32);
          buffer_commit (out, p + sprintf (p, "%zu\t", i));
          if (names->count < i)
            break;
        }
}
