/* The rules that divide a row into fields, applied a byte at a time.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/csv.h"

#include "io/input.h"

/* Does TEXT end with a SEPARATOR, when those that overlap, as in "|||", are
   taken from the left?  */
static bool
ends_with_separator (struct span text, struct span separator)
{
  if (!span_ends_with (text, separator))
    return false;
  size_t const last = text.len - separator.len;
  size_t start = last;
  for (size_t i = last; i-- && start - i < separator.len;)
    if (span_starts_with (span_after (text, i), separator))
      start = i;
  while (start < last)
    start += (span_starts_with (span_after (text, start), separator)
                  ? separator.len
                  : 1);
  return start == last;
}

/* Could a quote at P, in TEXT, be the first thing in a field?  */
static bool
starts_field (struct span text, char const *p, struct dialect const *d)
{
  for (;; p--)
    {
      struct span before = span_between (text.ptr, p);
      if (input_at_line_start (before))
        return true;
      if (!d->separator.len)
        return is_blank (p[-1]);
      if (ends_with_separator (before, d->separator))
        return true;
      if (!is_blank (p[-1]))
        return false;
    }
}

/* The quote that closes the one at OPEN, or null if none comes before END.  */
static char const *
closing_quote (char const *open, char const *end)
{
  for (char const *p = open + 1;; p += 2)
    {
      p = span_find (span_between (p, end), '"');
      if (p == end)
        return NULL;
      if (p + 1 == end || p[1] != '"')
        return p;
    }
}

/* The first quote from P on that opens a field; P is outside quotes.  */
static char const *
opening_quote (struct span text, char const *p, struct dialect const *d)
{
  for (; (p = memchr (p, '"', span_end (text) - p)); p++)
    if (starts_field (text, p, d))
      break;
  return p;
}

/* The last run of quotes in TEXT after which it is sure to be outside quotes:
   an odd run that cannot start a field either closes one or is literal.  If
   there is none, an empty run before the first quote.  */
static struct span
last_sure_run (struct span text, struct dialect const *d)
{
  char const *first = span_end (text);
  for (char const *last; (last = memrchr (text.ptr, '"', first - text.ptr));)
    {
      for (first = last; text.ptr < first && first[-1] == '"';)
        first--;
      if ((last - first) % 2 == 0 && !starts_field (text, first, d))
        return span_between (first, last + 1);
    }
  return (struct span){ first, 0 };
}

/* The end of the last row that ends after P, which is outside quotes; or
   null.  */
static char const *
last_row_end (struct span text, char const *p, struct dialect const *d)
{
  for (char const *end = NULL;; p++)
    {
      char const *open = opening_quote (text, p, d);
      size_t len = input_whole_lines (
          span_between (p, open ? open : span_end (text)));
      end = len ? p + len : end;
      if (!open || !(p = closing_quote (open, span_end (text))))
        return end;
    }
}

/* Work back from the end, so that threads do not queue behind a full scan.  */
size_t
csv_whole_rows (struct span text, struct dialect const *d)
{
  for (text.len = input_whole_lines (text);;)
    {
      struct span run = last_sure_run (text, d);
      char const *end = last_row_end (text, span_end (run), d);
      if (end)
        return end - text.ptr;
      text = span_between (text.ptr, run.ptr);
      if (!run.len)
        return input_whole_lines (text);
    }
}

char *
csv_clean (char *dest, struct span text, struct dialect const *d)
{
  char const *from = text.ptr;
  char const *close;
  for (char const *open = from;
       (open = opening_quote (text, open, d))
       && (close = closing_quote (open, span_end (text)));
       open = close + 1)
    if (span_find (span_between (open, close), '\r') < close)
      {
        dest = scan->clean (dest, span_between (from, open));
        dest = mempcpy (dest, open, close - open);
        from = close;
      }
  return scan->clean (dest, span_between (from, span_end (text)));
}

INLINE bool
at_separator (char const *p, char const *end, struct dialect const *d)
{
  if (!d->separator.len)
    return is_blank (*p);
  return *p == *d->separator.ptr
         && (d->separator.len == 1
             || span_starts_with (span_between (p, end), d->separator));
}

INLINE char const *
skip_padding (char const *p, char const *end, struct dialect const *d)
{
  while (is_blank (*p) && !at_separator (p, end, d))
    p++;
  return p;
}

enum csv_status
csv_split (struct span text, struct dialect const *d, struct buffer *bounds,
           size_t *len)
{
  enum csv_status status = CSV_OK;
  char const *const end = span_end (text);
  char const *p = text.ptr;
  bounds->len = 0;
  for (;; p += d->separator.len)
    {
      while (!d->separator.len && is_blank (*p))
        p++;
      if (!d->separator.len && *p == '\n')
        break;

      char const *start = p;
      if (d->quotes && *(p = skip_padding (p, end, d)) == '"')
        {
          p = closing_quote (p, end);
          if (!p)
            {
              *len = text.len;
              return CSV_UNCLOSED;
            }
          p = skip_padding (p + 1, end, d);
          if (*p != '\n' && !at_separator (p, end, d))
            status = CSV_AFTER_QUOTE;
        }
      while (*p != '\n' && !at_separator (p, end, d))
        p++;

      uint32_t const pair[] = { start - text.ptr, p - text.ptr };
      memcpy (buffer_reserve (bounds, sizeof pair), pair, sizeof pair);
      bounds->len += sizeof pair;
      if (*p == '\n')
        break;
    }
  *len = p + 1 - text.ptr;
  return status;
}

struct span
csv_value (struct span field, struct dialect const *d, struct arena *arena)
{
  if (!d->quotes)
    return field;
  field = span_trim (field);
  if (!field.len || *field.ptr != '"')
    return field;
  field = (struct span){ field.ptr + 1, field.len - 2 };
  if (span_find (field, '"') == span_end (field))
    return field;

  char *value = arena_alloc (arena, field.len);
  size_t len = 0;
  for (size_t i = 0; i < field.len; i += 1 + (field.ptr[i] == '"'))
    value[len++] = field.ptr[i];
  return (struct span){ value, len };
}
