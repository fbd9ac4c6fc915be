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

          /* Cleaning drops the first of these CRs.  */
          p += d->backslash
               && span_starts_with (span_between (p + 1, end),
                                    span_of_string ("\r\r\n"));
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

/* The first two bytes of TEXT that stand for one, or its end.  */
INLINE char const *
next_pair (struct span text, bool quoted, struct dialect const *d)
{
  char const *p = quoted ? memchr (text.ptr, '"', text.len) : NULL;
  p = p ? p : span_end (text);
  if (d->backslash)
    p = span_find (span_between (text.ptr, p), '\\');
  return p + 1 < span_end (text) ? p : span_end (text);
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
  char const *pair = next_pair (field, quoted, d);
  if (pair == span_end (field))
    return field;

  char *const value = arena_alloc (arena, field.len);
  for (char *out = value;; pair = next_pair (field, quoted, d))
    {
      out = copy_padded (out, span_between (field.ptr, pair));
      if (pair == span_end (field))
        return span_between (value, out);
      *out++ = unescape (pair[1]);
      field = span_between (pair + 2, span_end (field));
    }
}
