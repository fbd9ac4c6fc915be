/* Find where rows end, when a line end need not end one.
   SPDX-License-Identifier: GPL-3.0-or-later

   Threads queue behind this work, so it starts from the last place that is
   sure to start a row, and from there looks only at rows that have quotes. */

#include <config.h>

#include "fields/framing.h"

#include "fields/tsv.h"
#include "io/input.h"

enum csv_status
framing_take_row (struct span text, struct dialect const *d,
                  struct buffer *fields, size_t *len, char const **doom)
{
  if (*doom && text.ptr < *doom)
    {
      size_t line = csv_first_line (text, d);
      text.len = text.ptr + line <= *doom ? line : text.len;
    }
  enum csv_status status = csv_split (text, d, fields, len);
  if (status == CSV_OK)
    return status;
  if (!*doom || *doom < text.ptr + *len)
    *doom = text.ptr + *len;
  size_t line = csv_first_line (text, d);
  status = line <= *len ? CSV_UNCLOSED : status;
  *len = line;
  return status;
}

/* The length of TEXT up to its last line end that is not escaped.  */
static size_t
whole_lines (struct span text, struct dialect const *d)
{
  if (!d->backslash)
    return input_whole_lines (text);
  for (char const *lf; (lf = memrchr (text.ptr, '\n', text.len));)
    {
      text.len = lf - text.ptr;
      if (!csv_is_escaped (text, lf - (text.len && lf[-1] == '\r')))
        return text.len + 1;
    }
  return 0;
}

/* Is a quote at P, in TEXT, sure not to be the first thing in a field?  */
static bool
is_within_field (struct span text, char const *p, struct dialect const *d)
{
  for (;; p--)
    {
      struct span before = span_between (text.ptr, p);
      if (input_at_line_start (before)
          || (d->separator.len ? span_ends_with (before, d->separator)
                               : is_blank (p[-1])))
        return false;
      if (!is_blank (p[-1]))
        return true;
    }
}

/* An odd run of quotes within a field either closes it or is literal.  So if
   no other odd run follows on its line, a row starts after that line; and so
   on up to the next odd run.  Return the last such start in TEXT.  */
static char const *
sure_start (struct span text, struct dialect const *d)
{
  char const *odd = span_end (text);
  char const *first = odd;
  for (char const *last; (last = memrchr (text.ptr, '"', first - text.ptr));)
    {
      for (first = last; text.ptr < first && first[-1] == '"';)
        first--;
      bool const escaped = d->backslash && csv_is_escaped (text, first);
      if ((last - first + escaped) % 2)
        continue;
      size_t len = whole_lines (span_between (last, odd), d);
      if (len && is_within_field (text, first, d))
        return last + len;
      odd = first;
    }
  return text.ptr + whole_lines (span_between (text.ptr, odd), d);
}

/* Pass the rows of TEXT that have no quote, and return the rest.  */
static struct span
from_quoted_row (struct span text, struct dialect const *d)
{
  char const *quote = memchr (text.ptr, '"', text.len);
  return span_after (text,
                     quote ? whole_lines (span_between (text.ptr, quote), d)
                           : text.len);
}

/* Set *LEN to the length of the first row of TEXT, or of the line that it
   loses.  Return false if more text could change that.  */
static bool
measure_row (struct span text, struct dialect const *d, size_t *len,
             char const **doom)
{
  if (csv_is_comment (text, d))
    *len = csv_first_line (text, d);
  else if (d->loose_width)
    return tsv_split (text, d, NULL, NULL, len);
  else
    framing_take_row (text, d, NULL, len, doom);
  return *doom != span_end (text);
}

size_t
framing_first_row (struct span text, struct dialect const *d)
{
  size_t len;
  measure_row (text, d, &len, &(char const *){ NULL });
  return len;
}

size_t
framing_whole_rows (struct span text, struct dialect const *d)
{
  text.len = whole_lines (text, d);
  if (!d->quotes && !d->loose_width)
    return text.len;
  char const *start
      = d->loose_width ? tsv_sure_start (text, d) : sure_start (text, d);
  struct span rest = span_between (start, span_end (text));
  char const *doom = NULL;
  for (size_t len; (rest = from_quoted_row (rest, d)).len
                   && measure_row (rest, d, &len, &doom);)
    rest = span_after (rest, len);
  return rest.ptr - text.ptr;
}

/* What to write for the CR at P in TEXT, which comes before a CRLF.  Left as
   it is, it would make another.  */
static char const *
stand_in_for_cr (struct span text, char const *p)
{
  if (text.ptr < p && p[-1] == '"')
    return "";
  return csv_is_escaped (text, p) ? "r" : "\\r";
}

/* Only CRLF is a line end to clean, and a CR that ends the file.  */
static char *
clean_escaped (char *dest, struct span text)
{
  struct span const all = text;
  for (char const *cr; (cr = memchr (text.ptr, '\r', text.len));
       text = span_between (cr + 1, span_end (text)))
    {
      dest = scan->clean (dest, span_between (text.ptr, cr));
      if (cr + 1 == span_end (text))
        *dest++ = '\n';
      else if (cr[1] == '\r' && cr + 2 < span_end (text) && cr[2] == '\n')
        dest = stpcpy (dest, stand_in_for_cr (all, cr));
      else if (cr[1] != '\n')
        *dest++ = '\r';
    }
  return scan->clean (dest, text);
}

char *
framing_clean (char *dest, struct span text, struct dialect const *d)
{
  if (d->backslash)
    return clean_escaped (dest, text);

  /* Only --escape shows which bytes made a line break inside quotes.  */
  char const *done = text.ptr;
  char const *doom = NULL;
  for (size_t len; d->escape && (d->quotes || d->loose_width)
                   && (text = from_quoted_row (text, d)).len;
       text = span_after (text, len))
    {
      len = input_first_lines (text, 1);
      if (!d->loose_width
          && sure_start ((struct span){ text.ptr, len }, d) != text.ptr)
        continue;
      measure_row (text, d, &len, &doom);
      char const *row = csv_skip_boms (text);
      dest = scan->clean (dest, span_between (done, row));
      done = text.ptr + len - 1;
      done -= *done == '\n' && done[-1] == '\r';
      dest = mempcpy (dest, row, done - row);
    }
  return scan->clean (dest, span_between (done, span_end (text)));
}
