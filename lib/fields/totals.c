/* Notice a spreadsheet's closing row of totals.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/totals.h"

#include "base/message.h"
#include "io/stream.h"
#include "num/number.h"
#include "sys/task.h"

/* Each block has a line looked at while threads queue, so none past this.  */
#define LONGEST_TOTAL (16 * KiB)

static bool
is_filler (char c, struct dialect const *d)
{
  return is_blank (c) || c == '"' || c == '\r' || c == '\n'
         || span_find (d->separator, c) < span_end (d->separator);
}

/* The start of the last line of TEXT that is no comment, and has more than
   empty cells; or null.  */
static char const *
last_line (struct span text, struct dialect const *d)
{
  for (char const *p = span_end (text);;)
    {
      while (text.ptr < p && is_filler (p[-1], d))
        p--;
      if (p == text.ptr)
        return NULL;
      while (text.ptr < p && p[-1] != '\r' && p[-1] != '\n')
        p--;
      if (!csv_is_comment (span_between (p, span_end (text)), d))
        return p;
    }
}

static bool
is_label (struct span key)
{
  static char const *const labels[]
      = { "total",  "totals", "grand total", "sum",  "summe", "gesamt",
          "totaal", "totale", "итого",       "合计", "总计",  "合計" };
  key.len -= span_end (key)[-1] == ':';
  for (size_t i = 0; i < countof (labels); i++)
    if (span_equal (key, span_of_string (labels[i])))
      return true;
  return false;
}

/* Is ROW such a label and numbers, and does no test of R see to the label?  */
static bool
is_like_total (struct names const *row, struct field_request const *r)
{
  size_t first = 0;
  while (first < row->count && !row->at[first].key.len)
    first++;
  if (row->count <= first + 1 || !is_label (row->at[first].key))
    return false;
  for (size_t i = first + 1; i < row->count; i++)
    if (!number_is_missing (row->at[i].text)
        && !number_is_possible (row->at[i].text))
      return false;
  struct span const label = row->at[first].text;
  return !r->tests.len
         || !memmem (r->tests.data, r->tests.len, label.ptr, label.len);
}

void
total_watch_rows (struct total_watch *w, struct dialect const *d,
                  struct block const *b, struct span rows, bool last)
{
  struct layouts *all = &w->layouts;
  if (w->closing || !all->request->header)
    return;
  char const *start = last_line (rows, d);
  if (start)
    {
      struct span const line = span_between (start, span_end (rows));
      struct schema row = { .dialect = *d };
      size_t len;
      arena_reset (&all->namer.arena);
      w->row.len = 0;
      if (input_first_lines (line, 1) <= LONGEST_TOTAL
          && schema_read (all, line, &row, &len) == CSV_OK
          && is_like_total (&row.names, all->request))
        {
          struct span const before = span_between (b->text.ptr, line.ptr);
          buffer_append (&w->row, row.line);
          w->file = b->file;
          w->line = b->line + scan->count_lines (before).line_ends;
        }
    }
  w->closing = last && w->row.len;
}

void
total_watch_finish (struct total_watch *w, char const *filter, bool quiet)
{
  if (w->closing && task_on_hadoop ())
    task_count ("splits that end in a row like a total", 1);
  else if (w->closing && !quiet)
    complain (0,
              "%s:%ju: if this last row is a total, leave it out with %s: %s",
              shown_name (stream_name (w->file)), w->line, filter,
              shown (buffer_since (&w->row, 0)));
  buffer_release (&w->row);
  layouts_release (&w->layouts);
}
