/* The rules that divide a row into fields, applied a byte at a time.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/csv.h"

bool
csv_is_escaped (struct span text, char const *p)
{
  char const *run = p;
  while (text.ptr < run && run[-1] == '\\')
    run--;
  return (p - run) % 2;
}

/* Pass the byte at P, and if it is an escape what it escapes; but never the
   last line end before END.  */
INLINE char const *
step (char const *p, char const *end, struct dialect const *d)
{
  if (!d->backslash || *p != '\\')
    return p + 1;
  char const *next = csv_skip_row_end (p + 1, end);
  return next < end ? next : p + 1;
}

size_t
csv_first_line (struct span text, struct dialect const *d)
{
  char const *p = text.ptr;
  while (!csv_at_row_end (p, d))
    p = step (p, span_end (text), d);
  return csv_skip_row_end (p, span_end (text)) - text.ptr;
}

/* The quote that closes the one at OPEN, or null if none comes before END.  */
static char const *
closing_quote (char const *open, char const *end, struct dialect const *d)
{
  for (char const *p = open + 1;; p++)
    {
      p = span_find (span_between (p, end), '"');
      if (p == end)
        return NULL;
      if (d->backslash && csv_is_escaped (span_between (open, end), p))
        continue;
      if (*++p != '"')
        return p - 1;
    }
}

enum csv_status
csv_split (struct span text, struct dialect const *d, struct buffer *fields,
           size_t *len)
{
  char const *const end = span_end (text);
  char const *p = csv_skip_boms (text);
  for (;; p += d->separator.len)
    {
      while (!d->separator.len && is_blank (*p))
        p++;
      if (!d->separator.len && csv_at_row_end (p, d))
        break;

      char const *start = p;
      if (d->quotes && *(p = csv_skip_padding (p, end, d)) == '"')
        {
          p = closing_quote (p, end, d);
          *len = p ? (size_t)(p - text.ptr) : text.len;
          if (!p)
            return CSV_UNCLOSED;
          p = csv_skip_padding (p + 1, end, d);
          if (!csv_at_field_end (p, end, d))
            return CSV_AFTER_QUOTE;
        }
      while (!csv_at_field_end (p, end, d))
        p = step (p, end, d);
      csv_add_field (fields, span_between (start, p));
      if (csv_at_row_end (p, d))
        break;
    }
  *len = csv_skip_row_end (p, end) - text.ptr;
  return CSV_OK;
}

/* What C means after a backslash, in MySQL, PostgreSQL or Hive.  */
static char
unescape (char c)
{
  static char const letters[] = "0bfnrtvZ";
  char const *letter = memchr (letters, c, strlen (letters));
  return letter ? "\0\b\f\n\r\t\v\032"[letter - letters] : c;
}

struct span
csv_value (struct span field, struct dialect const *d, struct arena *arena)
{
  struct span const whole = field;
  if (d->quotes)
    field = span_trim (field);
  if (d->backslash && span_equal (field, span_of_string ("\\N")))
    return (struct span){ field.ptr, 0 };
  if (d->backslash && field.len && span_end (field) < span_end (whole))
    field.len += csv_is_escaped (field, span_end (field));

  bool const quoted = d->quotes && field.len && *field.ptr == '"';
  if (quoted)
    field = (struct span){ field.ptr + 1, field.len - 2 };
  if ((!quoted || span_find (field, '"') == span_end (field))
      && (!d->backslash || span_find (field, '\\') == span_end (field)))
    return field;

  char *value = arena_alloc (arena, field.len);
  size_t len = 0;
  for (size_t i = 0; i < field.len; i++)
    {
      char c = field.ptr[i];
      if (c == '\\' && d->backslash && i + 1 < field.len)
        c = unescape (field.ptr[++i]);
      else if (c == '"' && quoted)
        i++;
      value[len++] = c;
    }
  return (struct span){ value, len };
}
