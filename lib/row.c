/* Divide a block into records, each with its key.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "row.h"

#include "message.h"

void
key_format_take (void *target, int key, char const *argument)
{
  struct key_format *format = target;
  if (key == 'k')
    {
      format->fields
          = cli_number (argument, 0, INT32_MAX, "number of key fields");
      return;
    }
  struct span separator = cli_separator (argument);
  if (separator.len != 1)
    die_usage ("the separator %s is not a single byte",
               shown_string (argument));
  format->separator = separator.ptr[0];
}

/* The row for LINE, whose first field ends at STOP.  */
INLINE struct row
make_row (struct span line, char const *stop, struct key_format format)
{
  size_t const fields = format.fields;
  char const separator = format.separator;
  if (!fields)
    return (struct row){ line.ptr, 0, line.len };
  for (size_t i = 1; i < fields && stop < span_end (line); i++)
    stop = span_find (span_between (stop + 1, span_end (line)), separator);
  struct span key = span_between (line.ptr, stop);
  if (format.short_keys && 1 < fields)
    key = fields_trim (key, separator);
  if (likely (stop < span_end (line)))
    return (struct row){ line.ptr, key.len, line.len };
  return (struct row){ line.ptr, fields_trim (line, separator).len, 0 };
}

INLINE size_t
make_rows (struct span *text, struct key_format const format, struct row *rows,
           struct offsets *stops)
{
  bool whole = format.fields == KEY_WHOLE_LINE || !format.fields;
  scan->rows (*text, whole ? '\n' : format.separator, stops);

  /* The offsets may end between a line's separator and its LF.  */
  char const *const base = text->ptr;
  uint32_t const *stop = stops->at;
  uint32_t const *const last = stop + stops->count;
  uint32_t const *const end = last - (base[last[-1]] != '\n');
  char const *start = base;
  struct row *row = rows;
  while (stop < end)
    {
      char const *first = base + *stop++;
      struct span line = span_between (
          start, whole || *first == '\n' ? first : base + *stop++);
      start = span_end (line) + 1;
      if (format.keep_blank
          || likely (!line_is_blank (line, format.separator)))
        *row++ = make_row (line, first, format);
    }
  *text = span_between (start, span_end (*text));
  return row - rows;
}

size_t
rows_take (struct span *text, struct key_format const *format,
           struct row *rows, struct offsets *scratch)
{
  /* Let the compiler specialise the loop for the default keys.  */
  struct key_format const one = { 1, format->separator, false };
  struct key_format const line = { KEY_WHOLE_LINE, format->separator, true };
  if (format->fields == one.fields && !format->keep_blank)
    return make_rows (text, one, rows, scratch);
  if (format->fields == line.fields && format->keep_blank)
    return make_rows (text, line, rows, scratch);
  return make_rows (text, *format, rows, scratch);
}

struct fault
key_fault (struct span line, struct key_format const *format)
{
  static char const *const cures[][2] = {
    { "\t", "are the fields separated by TABs? leave out -t" },
    { ";", "are the fields separated by ';'? use kvsplit -d';' first" },
    { ",", "are the fields separated by commas? use kvsplit -d, first" },
    { "|", "are the fields separated by '|'? use kvsplit -d'|' first" },
    { " ", "are the fields separated by blanks? use kvsplit -w first" },
  };
  struct fault fault
      = { format->separator == '\t' ? "no TAB after the key"
                                    : "no separator after the key",
          line,
          "for lines with no key use -k0; to count lines,"
          " kvuniq -c" };
  if (memchr (line.ptr, format->separator, line.len))
    {
      fault.cure = "the line has no more fields than -k gives to the key";
      return fault;
    }
  for (size_t i = countof (cures); i--;)
    if (memchr (line.ptr, *cures[i][0], line.len))
      fault.cure = cures[i][1];
  return fault;
}
