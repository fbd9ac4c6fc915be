/* Read files of records, and take their headers off.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/records.h"

#include "c-strcase.h"
#include "fields/totals.h"
#include "group/foreign.h"
#include "io/separator.h"
#include "num/number.h"
#include "minmax.h"

/* So many lines at the start of the input stand for the rest, or as many as
   this size holds.  */
#define SAMPLE_LINES 1000
#define SAMPLE_SIZE (4 * MiB)

struct reading
{
  struct records const *records;
  bool begun;
  bool at_start; /* The first lines of the file have yet to be looked at.  */
  struct span rare_name; /* Finds later headers; empty if none are sought.  */
  struct total_watch totals;
};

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
      h->line = span_keep (first);
      h->names = heading_parse (h->line, separator);
      heading_check_key (h);
      if (!h->named && heading_looks_like_data (h))
        block_fail (
            start, first.ptr,
            (struct fault){ "the header looks like a record", first,
                            "kvsplit and kvmap print a header only with -N;"
                            " if it is one, use a name in it, as in -k NAME, "
                            "or rename its numbers with kvmap -N" });
      /* In one column, a line like the header may well be data.  */
      for (size_t i = 0; 1 < h->names.count && i < h->names.count; i++)
        if (r->rare_name.len < h->names.at[i].text.len)
          r->rare_name = h->names.at[i].text;
    }
  if (records->width)
    *records->width
        = h->wanted ? h->names.width : widest (start->text, separator);
  if (records->begin)
    records->begin (records->context, &start->worker->out);
  return true;
}

static bool
same_name (struct span field, struct span name)
{
  field = number_trim (field);
  return field.len == name.len
         && c_strncasecmp (field.ptr, name.ptr, name.len) == 0;
}

static void
check_later_header (struct records const *records, struct block const *start,
                    struct span line)
{
  struct heading const *h = records->heading;
  char const separator = records->format.separator;
  struct span rest = fields_trim (line, separator);
  size_t same = 0;
  while (rest.ptr && same < h->names.count
         && same_name (fields_next (&rest, separator), h->names.at[same].text))
    same++;
  if (rest.ptr || same < h->names.count)
    block_fail (start, line.ptr,
                (struct fault){ "not the same as the first header", line,
                                "each file must start with the same header;"
                                " kvsplit -N puts columns in the same order",
                                "if only the first has one, as with a job's "
                                "part files, join them with cat" });
}

/* The length of the blank lines that start TEXT, which is whole lines and is
   not yet cleaned.  */
static size_t
leading_blanks (struct span text, char separator)
{
  size_t len = 0;
  for (size_t i = 0; i < text.len; i++)
    if (text.ptr[i] == '\n' || text.ptr[i] == '\r')
      len = i + 1;
    else if (i == len && span_starts_with (span_after (text, i), BOM))
      {
        i += BOM.len - 1;
        len = i + 1;
      }
    else if (!is_blank (text.ptr[i]) && text.ptr[i] != separator)
      break;
  return len;
}

/* Look at the first lines of a file, which start TEXT, a part of B.  Return
   false if more of them must be read.  */
static bool
take_start (struct reading *r, struct block *b, struct span text)
{
  size_t const first_len = input_first_lines (text, 1);
  struct span sample = { text.ptr, MIN (text.len, SAMPLE_SIZE) };
  sample.len = r->begun ? 0 : input_first_lines (sample, SAMPLE_LINES);
  sample.len = MAX (sample.len, first_len);

  struct buffer clean = { 0 };
  struct block start = *b;
  start.line
      += scan->count_lines (span_between (b->text.ptr, text.ptr)).line_ends;
  start.text = input_clean (sample, &clean);
  struct span first = block_line_at (&start, start.text.ptr);
  bool enough = true;
  if (r->begun)
    check_later_header (r->records, &start, first);
  else
    enough = r->begun
        = begin (r, &start, first, b->last || sample.len < text.len);
  buffer_release (&clean);
  if (enough && r->records->heading->wanted)
    b->skip = text.ptr + first_len - b->text.ptr;
  return enough;
}

/* Hold a file's text back until its first lines have been looked at.  */
static size_t
frame_start (struct reading *r, struct block *b)
{
  struct records const *records = r->records;
  bool const header = records->heading->wanted;
  struct span const text = { b->text.ptr, input_whole_lines (b->text) };
  r->at_start |= b->first && (header || !r->begun);
  if (!r->at_start || !text.len)
    return text.len;

  /* Blank lines say nothing of what follows, however many they are.  */
  bool const keeps_blanks = records->format.keep_blank && !header;
  size_t blanks
      = keeps_blanks ? 0 : leading_blanks (text, records->format.separator);
  if (blanks == text.len)
    return b->skip = blanks;
  r->at_start = !take_start (r, b, span_after (text, blanks));
  return r->at_start ? 0 : text.len;
}

/* What comes through a pipe has been watched for totals at its source.  */
static size_t
frame (void *context, struct block *b)
{
  struct reading *r = context;
  size_t whole = frame_start (r, b);
  if (whole && !b->last)
    whole = b->skip
            + foreign_whole_rows (
                r->records,
                span_between (b->text.ptr + b->skip, b->text.ptr + whole));
  struct dialect const dialect = { { &r->records->format.separator, 1 } };
  if (r->records->heading->wanted && !b->standard_input)
    total_watch_rows (
        &r->totals, &dialect, b,
        span_between (b->text.ptr + b->skip, b->text.ptr + whole), b->last);
  return whole;
}

/* Does LINE hold the header's names, in any order, and nothing else?  */
static bool
is_header (struct records const *records, struct span line)
{
  struct names const *names = &records->heading->names;
  char const separator = records->format.separator;
  line = fields_trim (line, separator);
  if (fields_count (line, separator) != names->count)
    return false;
  for (size_t i = 0; i < names->count; i++)
    {
      struct span rest = line;
      while (!span_equal (span_trim (fields_next (&rest, separator)),
                          names->at[i].text))
        if (!rest.ptr)
          return false;
    }
  return true;
}

/* The first line of TEXT that is another header, or the end of TEXT.  */
static char const *
find_header (struct reading const *r, struct span text)
{
  struct span const name = r->rare_name;
  for (size_t at; name.len && (at = scan->find_name (text, name)) < text.len;)
    {
      struct span line
          = block_line_at (&(struct block){ text }, text.ptr + at);
      if (is_header (r->records, line))
        return line.ptr;
      text = span_between (span_end (line) + 1, span_end (text));
    }
  return span_end (text);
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
  struct block b = *block;
  char const *const end = span_end (b.text);
  char const *repeat = find_header (r, b.text);
  for (;;)
    {
      char const *stop = foreign_find_quotes (r->records, b.text, repeat);
      pass_on (r->records, &b, stop);
      if (stop == end)
        break;
      struct span line = block_line_at (&b, stop);
      if (stop == repeat)
        check_later_header (r->records, &b, line);
      else
        foreign_reject (r->records, &b, line);
      b.text = span_after (b.text, line.len + 1);
      b.position += line.len + 1;
      b.line++;
      b.lines--;
      if (stop == repeat)
        repeat = find_header (r, b.text);
    }
}

bool
records_read (struct records const *records)
{
  struct field_request const raw = { .quoting = QUOTES_OFF, .header = true };
  struct reading r = { records, .totals.layouts.request = &raw };
  input_read (records->input,
              &(struct consumer){ consume, frame, .context = &r });
  total_watch_finish (&r.totals, "kvsplit -N -m", records->input->quiet);
  return r.begun;
}

struct fault
records_width_fault (struct heading const *h, struct span line)
{
  if (h->wanted)
    return (
        struct fault){ "more fields than the header has", line,
                       "kvgroup -j joins a list of values into one field" };
  return (struct fault){ "more fields than any of the first lines", line,
                         "columns must line up; start the input with a header"
                         " of the full width, and use -H" };
}
