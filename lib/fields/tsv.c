/* TSV with a header, whose quotes may or may not mean something.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/tsv.h"

#include "io/input.h"

/* Could LINE be a row by itself?  One column has only its quotes to show.  */
static bool
is_complete (struct span line, struct dialect const *d)
{
  char const wanted = d->loose_width == 1 ? '"' : *d->separator.ptr;
  size_t count = 0;
  for (size_t i = 0; i < line.len; i++)
    count += line.ptr[i] == wanted;
  return d->loose_width == 1 ? count % 2 == 0 : d->loose_width <= count + 1;
}

/* Are two neighbours complete, among the lines of TEXT up to the one that
   holds LAST?  */
static bool
joins_complete_lines (struct span text, char const *last,
                      struct dialect const *d)
{
  for (bool previous = false; text.len && text.ptr <= last;)
    {
      struct span line = { text.ptr, csv_first_line (text, d) };
      text = span_after (text, line.len);
      if (!previous && last < text.ptr)
        break;
      bool complete = is_complete (line, d);
      if (previous && complete)
        return true;
      previous = complete;
    }
  return false;
}

char const *
tsv_sure_start (struct span text, struct dialect const *d)
{
  for (bool next = false; text.len;)
    {
      size_t end = text.len - 1;
      end -= end && text.ptr[end] == '\n' && text.ptr[end - 1] == '\r';
      while (end && !csv_at_row_end (text.ptr + end - 1, d))
        end--;
      bool complete = is_complete (span_after (text, end), d);
      if (complete && next)
        break;
      next = complete;
      text.len = end;
    }
  return span_end (text);
}

/* The first quote after OPEN that is not doubled, nor escaped as R does it;
   or END.  */
static char const *
lone_quote (char const *open, char const *end, struct dialect const *d)
{
  for (char const *p = open + 1;; p++)
    {
      p = span_find (span_between (p, end), '"');
      if (p == end)
        return p;
      bool const escaped = d->quotes && p[-1] == '\\';
      if (p[1] == '"' && !(escaped && csv_at_field_end (p + 2, end, d)))
        p++;
      else if (!escaped || csv_at_field_end (p + 1, end, d))
        return p;
    }
}

/* The value of CELL, which is in quotes that lone_quote has matched.  */
static struct span
unquote (struct span cell, struct dialect const *d, struct arena *arena)
{
  struct span const inner = { cell.ptr + 1, cell.len - 2 };
  bool needs_quotes = d->quotes;
  for (char const *p = ",\"\t\n\r;"; *p && !needs_quotes; p++)
    needs_quotes = span_find (inner, *p) < span_end (inner);
  if (!needs_quotes)
    return cell;
  if (span_find (inner, '"') == span_end (inner))
    return inner;

  char *value = arena_alloc (arena, inner.len);
  size_t len = 0;
  for (size_t i = 0; i < inner.len; i++)
    {
      char const c = inner.ptr[i];
      if (c == '"' && i + 1 < inner.len && inner.ptr[i + 1] == '"')
        i++;
      else if (c == '"')
        len--; /* R's backslash.  */
      value[len++] = c;
    }
  return (struct span){ value, len };
}

bool
tsv_is_simple (struct span text, struct dialect const *d)
{
  if (d->quotes || *text.ptr != '"')
    return false;
  text = span_between (text.ptr, span_find (text, *d->separator.ptr));
  text.len -= span_end (text)[-1] == '\n';
  return lone_quote (text.ptr, span_end (text), d) == span_end (text) - 1;
}

struct span
tsv_value (struct span field, struct dialect const *d, struct arena *arena)
{
  return field.len && *field.ptr == '"' ? unquote (field, d, arena) : field;
}

/* A row that is being divided.  */
struct attempt
{
  struct dialect const *dialect;
  struct buffer *values;
  struct arena *arena;
  bool trusts_quotes;
  bool broken;       /* A cell has opened a quote, and is ill formed.  */
  char const *reach; /* Where the last quote was sought to close, or null.  */
  size_t count;
};

/* Take the cell at P, and return its end.  */
static char const *
take_cell (struct attempt *a, char const *p, char const *end)
{
  struct dialect const *d = a->dialect;
  char const *const start = csv_skip_padding (p, end, d);
  a->count++;
  if (*start == '"' && a->trusts_quotes && !a->broken)
    {
      char const *close = a->reach = lone_quote (start, end, d);
      p = close < end ? csv_skip_padding (close + 1, end, d) : NULL;
      a->broken = !p || !csv_at_field_end (p, end, d)
                  || 2 * d->loose_width < a->count;
      if (!a->broken && a->values)
        csv_add_field (a->values,
                       unquote (span_between (start, close + 1), d, a->arena));
      if (!a->broken)
        return p;
    }
  for (p = start; !csv_at_field_end (p, end, d);)
    p++;
  struct span cell = span_between (start, p);
  csv_add_field (a->values, d->quotes ? span_trim (cell) : cell);
  return p;
}

static size_t
take_row (struct attempt *a, struct span text)
{
  char const *p = take_cell (a, csv_skip_boms (text), span_end (text));
  while (!csv_at_row_end (p, a->dialect))
    p = take_cell (a, p + 1, span_end (text));
  return csv_skip_row_end (p, span_end (text)) - text.ptr;
}

bool
tsv_split (struct span text, struct dialect const *d, struct buffer *values,
           struct arena *arena, size_t *len)
{
  size_t const start = values ? values->len : 0;
  struct attempt a = { d, values, arena, .trusts_quotes = true };
  *len = take_row (&a, text);
  bool const joins = a.reach && joins_complete_lines (text, a.reach, d);
  if (a.broken || joins || (a.reach && a.count < d->loose_width))
    {
      if (values)
        values->len = start;
      *len = take_row (&(struct attempt){ d, values, arena }, text);
    }
  return joins || a.reach != span_end (text);
}
