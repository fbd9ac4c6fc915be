/* Write records as CSV, JSON Lines or Markdown, a line at a time.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "print/export.h"

#include <stdlib.h>

#include "base/blob.h"
#include "base/message.h"
#include "io/row.h"
#include "print/cell.h"
#include "xalloc.h"

static void
put_string (struct buffer *out, char const *string)
{
  buffer_append (out, span_of_string (string));
}

/* Take the next field off *LINE, or an empty one past its end.  */
INLINE struct span
next_field (struct export const *e, struct span *line)
{
  return line->ptr ? fields_next (line, e->separator) : blob_span (NULL);
}

static void
put_csv (struct export const *e, struct span line, struct buffer *out)
{
  for (size_t i = 0; line.ptr || i < e->width; i++)
    {
      cell_put_csv (out, next_field (e, &line), !e->raw);
      buffer_put_byte (out, ',');
    }
  out->data[out->len - 1] = '\r';
  buffer_put_byte (out, '\n');
}

static void
put_json (struct export const *e, struct span line, struct buffer *out)
{
  for (size_t i = 0; line.ptr || i < e->width; i++)
    {
      if (e->keys)
        buffer_put (out, e->keys[i]);
      else
        buffer_put_byte (out, i ? ',' : '[');
      struct span field = next_field (e, &line);
      if (cell_is_json_number (field))
        buffer_put (out, field);
      else
        cell_put_json_string (out, field);
    }
  buffer_put_byte (out, e->keys ? '}' : ']');
  buffer_put_byte (out, '\n');
}

static void
put_markdown (struct export const *e, struct span line, struct buffer *out)
{
  for (size_t i = 0; line.ptr || i < e->width; i++)
    {
      put_string (out, i ? " | " : "| ");
      cell_put_markdown (out, next_field (e, &line));
    }
  put_string (out, " |\n");
}

void
export_line (struct export const *e, struct span line, struct buffer *out)
{
  if (e->format == EXPORT_CSV)
    put_csv (e, line, out);
  else if (e->format == EXPORT_JSON)
    put_json (e, line, out);
  else
    put_markdown (e, line, out);
}

static int
compare_spans (void const *a, void const *b)
{
  return span_compare (*(struct span const *)a, *(struct span const *)b);
}

static void
make_keys (struct export *e, struct span header)
{
  struct span *names = xnmalloc (e->width, sizeof *names);
  struct buffer key = { 0 };
  e->keys = xnmalloc (e->width, sizeof *e->keys);
  for (size_t i = 0; i < e->width; i++)
    {
      names[i] = next_field (e, &header);
      key.len = 0;
      buffer_put_byte (&key, i ? ',' : '{');
      cell_put_json_string (&key, names[i]);
      buffer_put_byte (&key, ':');
      e->keys[i] = span_keep (buffer_since (&key, 0));
    }

  /* Readers would keep only one of two members with the same name.  */
  qsort (names, e->width, sizeof *names, compare_spans);
  for (size_t i = 1; i < e->width; i++)
    if (span_equal (names[i - 1], names[i]))
      die (0,
           "the header has more than one column %s; rename one with kvmap -N",
           shown (names[i]));
  buffer_release (&key);
  free (names);
}

void
export_begin (struct export *e, struct span header, struct buffer *out)
{
  if (e->format == EXPORT_MARKDOWN)
    {
      put_markdown (e, header, out);
      for (size_t i = 0; i < e->width; i++)
        put_string (out, "| --- ");
      put_string (out, "|\n");
    }
  else if (header.ptr && e->format == EXPORT_CSV)
    put_csv (e, header, out);
  else if (header.ptr)
    make_keys (e, header);
}
