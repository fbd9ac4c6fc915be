/* Read files of records, and take their headers off.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/records.h"

#include "io/separator.h"
#include "minmax.h"

struct reading
{
  struct records const *records;
  bool begun;
  struct buffer clean;
  struct span repeat; /* The header between LFs, if repeats are dropped.  */
};

/* Take the next line that is not blank off *TEXT; or return a null one.  */
static struct span
next_record (struct span *text, char separator)
{
  while (text->len)
    {
      struct span line = fields_next (text, '\n');
      if (!line_is_blank (line, separator))
        return line;
    }
  return (struct span){ 0 };
}

/* The separator that all of SAMPLE's lines hold in place of ours, or 0.  */
static char
foreign_separator (struct records const *records, struct span sample)
{
  char const separator = records->format.separator;
  if (!records->suspects
      || !next_record (&(struct span){ sample.ptr, sample.len }, separator).ptr
      || memchr (sample.ptr, separator, sample.len))
    return 0;
  for (char const *s = records->suspects; *s; s++)
    {
      struct span rest = sample;
      struct span line = next_record (&rest, separator);
      while (line.ptr && memchr (line.ptr, *s, line.len))
        line = next_record (&rest, separator);
      if (!line.ptr)
        return *s;
    }
  return 0;
}

static size_t
widest (struct span sample, char separator)
{
  size_t width = 0;
  for (struct span line; (line = next_record (&sample, separator)).ptr;)
    {
      size_t count = fields_count (line, separator);
      width = MAX (width, count);
    }
  return width;
}

/* START has the first lines of the first file that is not blank, and FIRST is
   its first record.  Return false if more of them must be read.  */
static bool
begin (struct reading *r, struct block const *start, struct span first,
       bool complete)
{
  struct records const *records = r->records;
  struct heading *h = records->heading;
  char const separator = records->format.separator;
  char const foreign[] = { foreign_separator (records, start->text), '\0' };
  if (!complete && (*foreign || (records->width && !h->wanted)))
    return false;
  if (*foreign)
    block_fail (start, first.ptr,
                (struct fault){ "the lines have only one field", first,
                                separator_advice (span_of_string (foreign),
                                                  span_of_string (""),
                                                  ADVISE_KVSPLIT) });

  if (h->wanted)
    {
      char const *lf
          = span_keep ((struct span){ first.ptr - 1, first.len + 2 }).ptr;
      h->line = (struct span){ lf + 1, first.len };
      h->names = heading_parse (h->line, separator);
      heading_check_key (h);
      if (!h->named && heading_looks_like_data (h))
        block_fail (start, first.ptr,
                    (struct fault){
                        "the header looks like a record", first,
                        "kvsplit and kvmap print a header only with -N;"
                        " if it is one, use a name in it, as in -k NAME" });
      /* In one column, a line like the header may well be data.  */
      if (1 < h->names.count)
        r->repeat = (struct span){ lf, first.len + 2 };
    }
  if (records->width)
    *records->width
        = h->wanted ? h->names.width : widest (start->text, separator);
  if (records->begin)
    records->begin (records->context, &start->worker->out);
  return true;
}

static void
check_later_header (struct records const *records, struct block const *start,
                    struct span line)
{
  struct heading const *h = records->heading;
  if (span_equal (line, h->line))
    return;
  struct names names = heading_parse (line, records->format.separator);
  if (!names_equal (&names, &h->names))
    block_fail (
        start, line.ptr,
        (struct fault){ "not the header of the first file", line,
                        "each file must start with the same header;"
                        " kvsplit -N puts columns in the same order" });
}

/* Hold a file's text back until its first lines have been looked at.  */
static size_t
frame (void *context, struct block *b)
{
  struct reading *r = context;
  struct records const *records = r->records;
  size_t const whole = input_whole_lines (b->text);
  if (!b->first || !whole || (r->begun && !records->heading->wanted))
    return whole;

  /* Blank lines are no sample, however many they are.  */
  struct block start = *b;
  struct span first = { 0 };
  size_t len = 0;
  size_t lines = r->begun ? 1 : RECORDS_SAMPLE;
  for (; !first.ptr && len < whole; lines *= 2)
    {
      len = input_first_lines (b->text, lines);
      start.text = input_clean ((struct span){ b->text.ptr, len }, &r->clean);
      first = next_record (&(struct span){ start.text.ptr, start.text.len },
                           records->format.separator);
    }
  if (!first.ptr)
    {
      if (b->last && (records->heading->wanted || !records->format.keep_blank))
        b->skip = whole;
      else if (b->last)
        r->begun = begin (r, &start, first, true);
      return 0;
    }

  if (r->begun)
    check_later_header (records, &start, first);
  else if (!begin (r, &start, first, b->last || len < whole))
    return 0;
  r->begun = true;
  if (records->heading->wanted)
    {
      struct span above = span_between (start.text.ptr, first.ptr);
      b->skip = input_first_lines (b->text,
                                   scan->count_lines (above).line_ends + 1);
    }
  return whole;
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

/* The first line of TEXT that is CSV and cannot be cut at SEPARATOR, or the
   end of TEXT.  */
static char const *
find_cut_quotes (struct span text, char separator)
{
  for (char const *p; (p = memchr (text.ptr, '"', text.len));)
    {
      struct span line = block_line_at (&(struct block){ text }, p);
      if (cuts_quotes (line, separator))
        return line.ptr;
      text = span_between (span_end (line) + 1, span_end (text));
    }
  return span_end (text);
}

/* The first line of TEXT that repeats the header, or the end of TEXT.  */
static char const *
find_repeat (struct span text, struct span repeat)
{
  if (!repeat.len)
    return span_end (text);
  if (span_starts_with (text, span_after (repeat, 1)))
    return text.ptr;
  char const *lf = memmem (text.ptr, text.len, repeat.ptr, repeat.len);
  return lf ? lf + 1 : span_end (text);
}

/* Pass on the lines of B that come before END, and take them off B.  */
static void
pass_on (struct records const *records, struct block *b, char const *end)
{
  struct block piece = *b;
  piece.text = span_between (b->text.ptr, end);
  if (piece.text.len < b->text.len)
    piece.lines = scan->count_lines (piece.text).line_ends;
  if (piece.text.len)
    records->consume (records->context, &piece);
  b->text = span_after (b->text, piece.text.len);
  b->position += piece.text.len;
  b->line += piece.lines;
  b->lines -= piece.lines;
}

static void
consume (void *context, struct block const *block)
{
  struct reading const *r = context;
  struct key_format const format = r->records->format;
  bool const like_csv = format.fields != KEY_WHOLE_LINE && format.separator
                        && strchr (",;|", format.separator);
  struct block b = *block;
  char const *const end = span_end (b.text);
  char const *repeat = find_repeat (b.text, r->repeat);
  for (;;)
    {
      char const *stop
          = like_csv ? find_cut_quotes (span_between (b.text.ptr, repeat),
                                        format.separator)
                     : repeat;
      pass_on (r->records, &b, stop);
      if (stop == end)
        break;
      struct span line = block_line_at (&b, stop);
      if (stop != repeat)
        block_reject (&b, stop,
                      (struct fault){ "-t would cut a field in quotes", line,
                                      "is this CSV? leave out -t, and use"
                                      " kvsplit -d first" });
      b.text = span_after (b.text, line.len + 1);
      b.position += line.len + 1;
      b.line++;
      b.lines--;
      if (stop == repeat)
        repeat = find_repeat (b.text, r->repeat);
    }
}

bool
records_read (struct records const *records)
{
  struct reading r = { records };
  input_read (records->input,
              &(struct consumer){ consume, frame, .context = &r });
  buffer_release (&r.clean);
  return r.begun;
}

struct fault
records_width_fault (struct heading const *h, struct span line)
{
  if (h->wanted)
    return (
        struct fault){ "more fields than the header has", line,
                       "kvgroup -j joins a list of values into one field" };
  return (struct fault){ "more fields than any of the first 1000 lines", line,
                         "columns must line up; start the input with a header"
                         " of the full width, and use -H" };
}
