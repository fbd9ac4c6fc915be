/* Notice input that is not records, but CSV or the like.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/foreign.h"

#include "fields/framing.h"
#include "c-ctype.h"

/* A quote that takes longer than this to close is an ordinary byte.  */
#define LONG_ROW_MAX (32 * KiB)

/* Is each line of SAMPLE all key, with the TAB that a shuffle then adds, and
   does it end in a number?  */
static bool
are_bare_numbers (struct span sample)
{
  for (struct span line; (line = next_record (&sample, '\t')).ptr;)
    {
      char const *tab = span_find (line, '\t');
      if (tab + 1 != span_end (line) || !c_isdigit (tab[-1]))
        return false;
    }
  return true;
}

char
foreign_separator (struct records const *records, struct span sample)
{
  char const separator = records->format.separator;
  char const *suspects
      = memchr (sample.ptr, separator, sample.len) ? NULL : records->suspects;
  bool const keyed
      = records->format.fields && records->format.fields != KEY_WHOLE_LINE;
  if (records->reduces && keyed && separator == '\t'
      && are_bare_numbers (sample))
    suspects = records->suspects ? records->suspects : ",;| ";
  for (char const *s = suspects; s && *s; s++)
    {
      struct span rest = sample;
      struct span line = fields_next (&rest, '\n');
      while (line.ptr && memchr (line.ptr, *s, line.len))
        line = next_record (&rest, separator);
      if (!line.ptr && *s != separator)
        return *s;
    }
  return 0;
}

/* Does LINE have a field that opens a quote and does not close it?  */
static bool
cuts_quotes (struct span line, char separator)
{
  while (line.ptr)
    {
      struct span field = span_trim (fields_next (&line, separator));
      if (field.len && *field.ptr == '"' && fields_count (field, '"') % 2 == 0)
        return true;
    }
  return false;
}

static bool
is_like_csv (struct key_format format)
{
  return format.separator && strchr (",;|", format.separator);
}

static bool
cuts_csv (struct key_format format)
{
  return is_like_csv (format) && format.fields != KEY_WHOLE_LINE;
}

/* Are rows of several lines sought?  If so, set *D to their dialect.  */
static bool
seeks_long_rows (struct records const *records, struct dialect *d)
{
  struct names const *names = &records->heading->names;
  bool const csv = is_like_csv (records->format);
  *d = (struct dialect){ { &records->format.separator, 1 },
                         csv,
                         .loose_width = csv ? 0 : names->width };
  return 1 < names->count && !cuts_csv (records->format);
}

/* Does TEXT start with one, as kvsplit would read it?  */
static bool
starts_long_row (struct span text, struct dialect const *d)
{
  size_t const len = framing_first_row (text, d);
  return csv_first_line (text, d) < len && len <= LONG_ROW_MAX;
}

size_t
foreign_whole_rows (struct records const *records, struct span text)
{
  struct dialect d;
  if (!seeks_long_rows (records, &d) || !memchr (text.ptr, '"', text.len))
    return text.len;
  size_t const len = framing_whole_rows (text, &d);
  return text.len - len <= 2 * LONG_ROW_MAX ? len : text.len;
}

char const *
foreign_find_quotes (struct records const *records, struct span block,
                     char const *end)
{
  struct span text = span_between (block.ptr, end);
  struct key_format const format = records->format;
  bool const cuts = cuts_csv (format);
  struct dialect d;
  bool const table = seeks_long_rows (records, &d);
  for (char const *p;
       (cuts || table) && (p = memchr (text.ptr, '"', text.len));)
    {
      struct span line = block_line_at (&(struct block){ text }, p);
      if (cuts_quotes (line, format.separator)
          && (cuts
              || starts_long_row (span_between (line.ptr, span_end (block)),
                                  &d)))
        return line.ptr;
      text = span_between (span_end (line) + 1, span_end (text));
    }
  return span_end (text);
}

void
foreign_reject (struct records const *records, struct block const *b,
                struct span line)
{
  /* Skipping the first line of a row would leave the others as records.  */
  if (!cuts_csv (records->format))
    block_fail (b, line.ptr,
                (struct fault){ "a cell in quotes goes on in the next line",
                                line,
                                "kvsplit -N makes one record of such a row" });
  block_reject (b, line.ptr,
                (struct fault){ "-t would cut a field in quotes", line,
                                "is this CSV? leave out -t, and use"
                                " kvsplit -d first" });
}
