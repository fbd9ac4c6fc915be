/* Divide a block into records, each with its key.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "io/row.h"

#include "io/separator.h"
#include "minmax.h"

/* Each of these makes ROWS of the lines of TEXT that scan->rows has found to
   end at the STOPS before END.  */

static void
make_pairs (char const *text, uint32_t const *stops, uint32_t const *end,
            struct rows *rows)
{
  struct row *row = rows->at;
#pragma GCC unroll 4
  for (uint32_t start = 0; stops < end; start = stops[1] + 1, stops += 2)
    *row++ = (struct row){ text + start, stops[0] - start, stops[1] - start };
  rows->count = row - rows->at;
  rows->bare = false;
}

/* Each line is all key, or else has none.  */
INLINE void
make_lines (char const *text, uint32_t const *stops, uint32_t const *end,
            bool keys, struct rows *rows)
{
  struct row *row = rows->at;
#pragma GCC unroll 4
  for (uint32_t start = 0; stops < end; start = *stops++ + 1)
    *row++ = (struct row){ text + start, keys ? *stops - start : 0,
                           keys ? 0 : *stops - start };
  rows->count = row - rows->at;
  rows->bare = keys;
}

/* The lines may be of any kind.  The stops include their Nth separators.  */
static void
make_rows (char const *text, uint32_t const *stops, uint32_t const *end,
           size_t n, struct key_format const format, struct rows *rows)
{
  char const separator = format.separator;
  unsigned char const blank_max = MAX (' ', (unsigned char)separator);
  struct row *row = rows->at;
  rows->bare = false;
  for (char const *start = text; stops < end;)
    {
      char const *stop = text + *stops++;
      struct span line
          = span_between (start, *stop == '\n' ? stop : text + *stops++);
      start = span_end (line) + 1;
      if (!format.keep_blank
          && unlikely ((unsigned char)*line.ptr <= blank_max)
          && line_is_blank (line, separator))
        continue;

      for (size_t i = n; i < format.fields && stop < span_end (line); i++)
        stop = span_find (span_between (stop + 1, span_end (line)), separator);
      struct span key = { line.ptr, format.fields ? stop - line.ptr : 0 };
      bool const bare = key.len == line.len;
      if (bare || (format.short_keys && 1 < format.fields))
        key = fields_trim (key, separator);
      rows->bare |= bare;
      *row++ = (struct row){ line.ptr, key.len, bare ? 0 : line.len };
    }
  rows->count = row - rows->at;
}

void
rows_take (struct span *text, struct key_format const *format,
           struct rows *rows)
{
  size_t const fields = format->fields;
  size_t const n = fields == KEY_WHOLE_LINE ? 0 : MIN (fields, SCAN_NTH_MAX);
  struct offsets stops;
  bool const regular = scan->rows (*text, format->separator, n, &stops);

  /* The offsets may end between a line's separator and its LF.  */
  uint32_t const *end = stops.at + stops.count;
  end -= text->ptr[end[-1]] != '\n';
  if (regular && fields == KEY_WHOLE_LINE)
    make_lines (text->ptr, stops.at, end, true, rows);
  else if (regular && !fields)
    make_lines (text->ptr, stops.at, end, false, rows);
  else if (regular && n == fields && (n == 1 || !format->short_keys))
    make_pairs (text->ptr, stops.at, end, rows);
  else
    make_rows (text->ptr, stops.at, end, n, *format, rows);
  *text = span_after (*text, end[-1] + 1);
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
