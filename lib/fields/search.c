/* The search for a file's header.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/search.h"

#include <unistr.h>

#include "io/separator.h"
#include "num/number.h"

#define STRING_OF(number) #number
#define STRING(macro) STRING_OF (macro)

bool
search_has_line (struct search *s, struct span *text)
{
  struct dialect const d = { .comment = s->request->comment };
  while (text->len && csv_is_comment (*text, &d))
    *text = span_after (*text, csv_first_line (*text, &d));
  s->needs_more |= !text->len && !s->block->last;
  return text->len;
}

void
search_fail (struct search const *s, struct span text, struct fault fault)
{
  fault.text = header_line (text);
  block_fail (s->block, text.ptr, fault);
}

struct candidate
search_read (struct search *s, struct span text, struct schema schema)
{
  struct candidate c = { schema };
  size_t len;
  enum csv_status status = schema_read (s->layouts, text, &c.schema, &len);

  /* A quote in a title must not make the search wait for the whole file.  */
  if (status != CSV_OK || csv_first_line (text, &schema.dialect) < len)
    {
      size_t most = input_first_lines (text, HEADER_SEARCH_LINES);
      s->needs_more
          |= status == CSV_UNCLOSED && most == text.len && !s->block->last;
      c.schema = schema;
      status = schema_read (s->layouts, (struct span){ text.ptr, most },
                            &c.schema, &len);
    }
  c.sound = status == CSV_OK || c.schema.names.width;
  c.text = (struct span){ text.ptr,
                          c.sound ? len
                                  : csv_first_line (text, &schema.dialect) };
  c.rest = span_after (text, c.text.len);
  c.schema.guessed = s->guessing;
  return c;
}

/* C's schema, to read other rows by.  */
static struct schema
bare (struct candidate const *c)
{
  return (struct schema){ .dialect = c->schema.dialect };
}

struct candidate
search_row_after (struct search *s, struct candidate const *c)
{
  struct span text = c->rest;
  for (int i = 0; i < HEADER_SEARCH_LINES && search_has_line (s, &text); i++)
    {
      struct candidate row = search_read (s, text, bare (c));
      if (row.schema.names.count || !row.sound)
        return row;
      text = row.rest;
    }
  return (struct candidate){ bare (c), .rest = text };
}

static bool
is_number (struct search *s, struct name name)
{
  struct decimal number;
  return number_parse (name.text, &number, &s->layouts->namer.arena)
         && !decimal_is_missing (number);
}

/* Might ROW be data of the table under HEADER?  If SET_APART by a blank line,
   it needs a number in the right place to show it.  */
static bool
is_like_data (struct search *s, struct candidate const *row,
              struct candidate const *header, bool set_apart)
{
  struct names const *above = &row->schema.names;
  struct names const *names = &header->schema.names;
  size_t filled = 0;
  for (size_t i = 0; i < above->count; i++)
    filled += above->at[i].text.len != 0;
  if (above->width < names->count || names->width < above->count
      || 2 * filled <= names->count || *row->schema.line.ptr == '#'
      || span_ends_with (above->at[0].text, span_of_string (":")))
    return false;

  struct names below = search_row_after (s, header).schema.names;
  bool numbers = false;
  for (size_t i = 0; i < below.count && i < above->count; i++)
    if (is_number (s, below.at[i]))
      {
        if (is_number (s, above->at[i]))
          numbers = true;
        else if (name_has_letter (above->at[i])
                 && !number_is_missing (above->at[i].text))
          return false;
      }
  return numbers || !set_apart;
}

/* Exit if what precedes HEADER in TEXT may be more than titles.  */
static void
refuse_data_above (struct search *s, struct span text,
                   struct candidate const *header)
{
  struct dialect const *d = &header->schema.dialect;
  while (search_has_line (s, &text) && text.ptr < header->text.ptr)
    {
      struct span line = { text.ptr, csv_first_line (text, d) };
      struct candidate row = search_read (s, line, bare (header));
      text = span_after (text, line.len);
      bool set_apart = !span_trim (header_line (text)).len;
      if (is_like_data (s, &row, header, set_apart) && !s->needs_more)
        search_fail (
            s, line,
            (struct fault){
                "this line is above the one that holds the column names,"
                " but looks like data",
                .cure = "if it is data, name the columns with -d and"
                        " --columns; if it is a title, pass it with"
                        " --comment, or cut it off with tail" });
    }
}

/* The best candidates so far, should no line be the header outright.  */
struct runners_up
{
  struct candidate nearest; /* Lacks the FEWEST names, among them LACKING.  */
  size_t fewest;
  struct span lacking;
  struct candidate
      lone; /* Has the names in its only column, as a title may. */
  struct candidate spaced; /* The first line, if blanks divide it.  */
  bool json;               /* Some line starts like an object.  */
};

/* How many of the names asked for C lacks; *ABSENT is the first.  */
static size_t
count_absent (struct search *s, struct candidate const *c, struct span *absent)
{
  size_t count = 0;
  for (size_t i = 0, index; i < s->request->wanted_count; i++)
    {
      struct span name = s->request->wanted[i].name;
      if (name.len
          && !names_find (&c->schema.names,
                          name_make (&s->layouts->namer, name), &index)
          && !count++)
        *absent = name;
    }
  return count;
}

static bool
is_header (struct search *s, struct candidate const *c,
           struct runners_up *best)
{
  struct names const *names = &c->schema.names;
  if (c->sound && !names->count)
    return false;
  struct span absent;
  size_t count = count_absent (s, c, &absent);
  if (count
      && (count < best->fewest
          || (count == best->fewest && best->nearest.schema.names.count < 2
              && 1 < names->count
              && (c->text.ptr == best->nearest.text.ptr || s->guessing))))
    {
      best->nearest = *c;
      best->fewest = count;
      best->lacking = absent;
    }
  if (!count && names->width == 1 && !best->lone.sound)
    best->lone = *c;
  return !count && 1 < names->width;
}

/* Read the first line of TEXT as R's write.table has it, with blanks between
   the names; but only if nothing else could divide it.  */
static struct candidate
read_spaced (struct search *s, struct span text)
{
  struct span line = header_line (text);
  for (char const *p = USUAL_SEPARATORS; *p; p++)
    if (memchr (line.ptr, *p, line.len))
      return (struct candidate){ 0 };
  struct schema h = schema_bare (s->request, (struct span){ 0 });
  h.dialect.quotes = s->request->quoting != QUOTES_OFF;
  struct candidate c = search_read (s, text, h);
  struct span absent;
  c.sound &= !count_absent (s, &c, &absent);
  return c;
}

static _Noreturn void
fail_to_find (struct search *s, struct runners_up const *best)
{
  struct schema const *h = &best->nearest.schema;
  struct span line = header_line (best->nearest.text);
  struct fault fault = layouts_no_column (
      s->layouts, &h->names, best->lacking,
      "a header within the first " STRING (HEADER_SEARCH_LINES) " lines");
  if (*line.ptr == '[')
    fault.cure = "if this is a JSON array, put each element on a line first:"
                 " jq -c '.[]'";
  else if (best->json)
    fault.cure = "if this is JSON Lines, use --json, and pass the other lines "
                 "with --comment or --skip-bad";
  else if (memmem (line.ptr, line.len, "] \"", 3))
    fault.cure = "if this is a web server's log, use --log";
  else if (u8_check ((uint8_t const *)line.ptr, line.len))
    fault.cure = "the line is not UTF-8; name its encoding with --encoding";
  else if (h->names.count < 2 && !s->guessing)
    fault.cure = separator_advice (line, h->dialect.separator, ADVISE_OPTION);

  /* A line that holds some of the names is the header, and well divided.  */
  struct span absent;
  if (best->fewest == count_absent (s, &(struct candidate){ 0 }, &absent))
    fault.also = "check the name, and -d or --quotes; if there is no header,"
                 " give the names with --columns";
  else if (!fault.cure)
    fault.cure = "check the name; in an expression, text goes in quotes, and "
                 "a name with a blank or a dash in braces";
  search_fail (s, best->nearest.text, fault);
}

/* Do the rows of TEXT that start before END make one column of CSV, with some
   cell in quotes?  */
static bool
is_quoted_column (struct search *s, struct span text, char const *end,
                  struct schema csv)
{
  bool quoted = false;
  while (search_has_line (s, &text) && text.ptr < end)
    {
      struct candidate const row = search_read (s, text, csv);
      if (!row.sound || 1 < row.schema.names.count)
        return false;
      quoted |= *text.ptr == '"';
      text = row.rest;
    }
  return quoted;
}

/* No line of TEXT is the header outright, and it has been searched up to
   END.  */
static struct candidate
settle (struct search *s, char const *end, struct runners_up const *best)
{
  struct candidate c = best->lone.sound ? best->lone : best->spaced;
  if (!c.sound && best->nearest.text.len)
    fail_to_find (s, best);
  s->from_rows = c.sound;

  /* One column shows no separator, but quotes show that it is CSV.  */
  struct schema const csv = schema_bare (s->request, span_of_string (","));
  if (best->lone.sound && s->guessing
      && is_quoted_column (s, c.rest, end, csv))
    c.schema.dialect = csv.dialect;
  return c;
}

static struct candidate
find_line (struct search *s, struct span text)
{
  struct runners_up best = { .fewest = SIZE_MAX };
  size_t const tries = s->guessing ? strlen (USUAL_SEPARATORS) : 1;
  for (int line = 0; line < HEADER_SEARCH_LINES && search_has_line (s, &text);
       line++)
    {
      bool const first = !best.nearest.text.len && !best.lone.sound;
      struct candidate c;
      for (size_t i = 0; i < tries; i++)
        {
          struct span separator
              = s->guessing ? (struct span){ &USUAL_SEPARATORS[i], 1 }
                            : s->separator;
          c = search_read (s, text, schema_bare (s->request, separator));
          if (s->needs_more || is_header (s, &c, &best))
            return c;
        }
      best.json |= is_like_json (text);
      if (first && s->guessing)
        best.spaced = read_spaced (s, text);
      text = span_after (text, csv_first_line (text, &c.schema.dialect));
    }
  if (s->needs_more)
    return best.lone;
  struct candidate c = settle (s, text.ptr, &best);
  c.rest = c.sound ? c.rest : text;
  return c;
}

struct candidate
search_by_names (struct search *s, struct span text)
{
  struct candidate header = find_line (s, text);
  if (header.sound && !s->needs_more)
    refuse_data_above (s, text, &header);
  return header;
}
