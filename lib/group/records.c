/* Read files of records, and take their headers off.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/records.h"

#include "c-ctype.h"
#include "c-strcase.h"
#include "fields/framing.h"
#include "fields/totals.h"
#include "io/separator.h"
#include "num/number.h"
#include "sys/task.h"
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

/* The separator that all of SAMPLE's lines hold in place of ours, or 0.  */
static char
foreign_separator (struct records const *records, struct span sample)
{
  char const separator = records->format.separator;
  char const *suspects
      = memchr (sample.ptr, separator, sample.len) ? NULL : records->suspects;
  if (task_active () && records->reduces && are_bare_numbers (sample))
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
  size_t const whole = frame_start (r, b);
  struct dialect const dialect = { { &r->records->format.separator, 1 } };
  if (r->records->heading->wanted && !b->standard_input)
    total_watch_rows (
        &r->totals, &dialect, b,
        span_between (b->text.ptr + b->skip, b->text.ptr + whole), b->last);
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

/* Is -t to cut fields as CSV has them?  */
static bool
is_like_csv (struct key_format format)
{
  return format.separator && strchr (",;|", format.separator);
}

/* Does TEXT start with a row of several lines, as kvsplit would read it?  */
static bool
starts_long_row (struct records const *records, struct span text)
{
  bool const csv = is_like_csv (records->format);
  struct dialect const d
      = { { &records->format.separator, 1 },
          csv,
          .loose_width = csv ? 0 : records->heading->names.width };
  return csv_first_line (text, &d) < framing_first_row (text, &d);
}

/* The first line of TEXT whose quotes show that it is no record, or the end of
   TEXT.  */
static char const *
find_cut_quotes (struct records const *records, struct span text)
{
  struct key_format const format = records->format;
  bool const cuts = is_like_csv (format) && format.fields != KEY_WHOLE_LINE;
  bool const table = 1 < records->heading->names.count;
  for (char const *p;
       (cuts || table) && (p = memchr (text.ptr, '"', text.len));)
    {
      struct span line = block_line_at (&(struct block){ text }, p);
      if (cuts_quotes (line, format.separator)
          && (cuts
              || starts_long_row (records,
                                  span_between (line.ptr, span_end (text)))))
        return line.ptr;
      text = span_between (span_end (line) + 1, span_end (text));
    }
  return span_end (text);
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
  struct key_format const format = r->records->format;
  struct block b = *block;
  char const *const end = span_end (b.text);
  char const *repeat = find_header (r, b.text);
  for (;;)
    {
      char const *stop
          = find_cut_quotes (r->records, span_between (b.text.ptr, repeat));
      pass_on (r->records, &b, stop);
      if (stop == end)
        break;
      struct span line = block_line_at (&b, stop);
      if (stop == repeat)
        check_later_header (r->records, &b, line);
      else if (!is_like_csv (format) || format.fields == KEY_WHOLE_LINE)
        block_fail (
            &b, stop,
            (struct fault){ "a cell in quotes goes on in the next line", line,
                            "kvsplit -N makes one record of such a row" });
      else
        block_reject (&b, stop,
                      (struct fault){ "-t would cut a field in quotes", line,
                                      "is this CSV? leave out -t, and use"
                                      " kvsplit -d first" });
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
