/* Divide a block into records, each with its key.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "io/row.h"

#include "io/separator.h"
#include "minmax.h"

/* The end of the key of LINE, whose first field ends at STOP.  */
INLINE char const *
key_end (struct span line, char const *stop, struct key_format format)
{
  for (size_t i = 1; i < format.fields && stop < span_end (line); i++)
    stop = span_find (span_between (stop + 1, span_end (line)),
                      format.separator);
  return format.fields ? stop : line.ptr;
}

INLINE void
make_rows (struct span *text, struct key_format const format,
           struct rows *rows)
{
  char const separator = format.separator;
  bool const whole = format.fields == KEY_WHOLE_LINE || !format.fields;
  struct offsets stops;
  scan->rows (*text, whole ? '\n' : separator, &stops);

  /* The offsets may end between a line's separator and its LF.  */
  char const *const base = text->ptr;
  uint32_t const *const last = stops.at + stops.count;
  uint32_t const *const end = last - (base[last[-1]] != '\n');
  unsigned char const blank_max = MAX (' ', (unsigned char)separator);
  char const *start = base;
  struct row *row = rows->at;
  rows->bare = false;
  for (uint32_t const *stop = stops.at; stop < end;)
    {
      char const *first = base + *stop++;
      bool const single = whole || unlikely (*first == '\n');
      struct span line = span_between (start, single ? first : base + *stop++);
      start = span_end (line) + 1;
      if (!format.keep_blank
          && unlikely ((unsigned char)*line.ptr <= blank_max)
          && line_is_blank (line, separator))
        continue;

      struct span key = span_between (line.ptr, key_end (line, first, format));
      bool const bare = format.fields == 1 ? single : key.len == line.len;
      if (bare || (format.short_keys && 1 < format.fields))
        key = fields_trim (key, separator);
      if (bare)
        rows->bare = true;
      *row++ = (struct row){ line.ptr, key.len, bare ? 0 : line.len };
    }
  *text = span_between (start, span_end (*text));
  rows->count = row - rows->at;
}

void
rows_take (struct span *text, struct key_format const *format,
           struct rows *rows)
{
  /* Let the compiler specialise the loop for the default keys.  */
  struct key_format const one = { 1, format->separator, false };
  struct key_format const line = { KEY_WHOLE_LINE, format->separator, true };
  if (format->fields == one.fields && !format->keep_blank)
    make_rows (text, one, rows);
  else if (format->fields == one.fields)
    make_rows (text, (struct key_format){ 1, format->separator, true }, rows);
  else if (format->fields == line.fields && format->keep_blank)
    make_rows (text, line, rows);
  else
    make_rows (text, *format, rows);
}

struct fault
key_fault (struct span line, struct key_format const *format)
{
  char const *cure
      = (memchr (line.ptr, format->separator, line.len)
             ? "the line has no more fields than -k gives to the key"
             : separator_advice (line, span_of_string (""), ADVISE_KVSPLIT));
  return (struct fault){
    format->separator == '\t' ? "no TAB after the key"
                              : "no separator after the key",
    line,
    cure ? cure : "for lines with no key use -k0; to count lines, kvuniq -c"
  };
}
