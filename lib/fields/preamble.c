/* Work out from a file's first lines how to read the rest.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/preamble.h"

#include "base/message.h"
#include "fields/search.h"
#include "c-ctype.h"
#include "c-strcase.h"
#include "io/separator.h"

/* Excel's way to name the separator: a first line such as sep=; which may be
   in quotes, or filled up with the separator.  Return its length.  */
static size_t
take_separator_line (struct search *s, struct span text)
{
  struct span line = header_line (text);
  if (2 < line.len && *line.ptr == '"' && span_end (line)[-1] == '"')
    line = (struct span){ line.ptr + 1, line.len - 2 };
  size_t const prefix = strlen ("sep=");
  if (s->request->blanks || line.len <= prefix
      || c_strncasecmp (line.ptr, "sep=", prefix) != 0)
    return 0;
  char const *separator = line.ptr + prefix;
  if (c_isalnum (*separator) || !c_isascii (*separator) || *separator == '"')
    return 0;
  for (char const *p = separator; p < span_end (line); p++)
    if (*p != *separator)
      return 0;
  if (s->guessing)
    s->separator = (struct span){ separator, 1 };
  s->guessing = false;
  return input_first_lines (text, 1);
}

static struct candidate
read_with (struct search *s, struct span text, char const *separator)
{
  return search_read (s, text,
                      schema_bare (s->request, (struct span){ separator, 1 }));
}

static bool
all_have_letters (struct names const *names)
{
  bool all = true;
  for (size_t i = 0; i < names->count; i++)
    all &= name_has_letter (names->at[i]);
  return all;
}

/* C has one column.  Is it rather a title, above a header and a row with
   numbers?  */
static bool
is_title (struct search *s, struct candidate const *c)
{
  struct candidate header = search_row_after (s, c);
  struct names const *names = &header.schema.names;
  if (names->count < 2 || !all_have_letters (names))
    return false;
  struct names row = search_row_after (s, &header).schema.names;
  return row.width == names->width && !all_have_letters (&row);
}

/* Read the first row of TEXT with the separator that gives it the most
   fields, and the next row as many.  A TAB needs no such proof, and a comma
   that a blank follows loses a tie.  */
static struct candidate
guess_separator (struct search *s, struct span text)
{
  struct candidate best = read_with (s, text, USUAL_SEPARATORS);
  size_t best_score = 1 < best.schema.names.width ? SIZE_MAX : 0;
  for (char const *p = &USUAL_SEPARATORS[1]; *p && best_score < SIZE_MAX; p++)
    {
      struct candidate c = read_with (s, text, p);
      size_t width = c.schema.names.width;
      if (!c.sound || (width == 1 && !is_title (s, &c)))
        continue;
      bool proved = search_row_after (s, &c).schema.names.width == width;
      size_t score = width + (proved ? UINT32_MAX : 0);
      s->from_rows |= best_score != 0;
      bool const prose
          = *best.schema.dialect.separator.ptr == ','
            && memmem (c.schema.line.ptr, c.schema.line.len, ", ", 2);
      if (best_score < score + prose)
        {
          best = c;
          best_score = score;
        }
    }
  s->from_rows |= !best_score;
  struct span line = best.schema.line;
  if (best_score || *line.ptr != '"'
      || !memmem (line.ptr, line.len, "\" \"", 3)
      || s->request->quoting == QUOTES_OFF)
    return best;
  struct schema spaced = schema_bare (s->request, (struct span){ 0 });
  spaced.dialect.quotes = true;
  return search_read (s, text, spaced);
}

/* The first line of TEXT that is not blank.  */
static struct candidate
find_first (struct search *s, struct span text)
{
  for (int i = 0; i < HEADER_SEARCH_LINES && search_has_line (s, &text); i++)
    {
      if (s->guessing && is_like_json (header_line (text)))
        search_fail (
            s, text,
            (struct fault){ "this line is JSON, not a header",
                            .cure
                            = "name the fields, or use --json without -H" });
      struct candidate c
          = (s->guessing ? guess_separator (s, text)
                         : search_read (
                             s, text, schema_bare (s->request, s->separator)));
      if (!c.sound && !s->needs_more)
        search_fail (s, text,
                     (struct fault){ "misplaced quote in the header",
                                     .cure = "check -d; if quotes are ordinary"
                                             " bytes here, use --raw" });
      if (c.schema.names.count == 1 && 1 < c.schema.names.width
          && !s->request->columns.ptr && is_title (s, &c) && !s->needs_more)
        search_fail (
            s, text,
            (struct fault){
                "this line looks like a title, not a header",
                .cure
                = "pick the columns by name, or cut it off with tail -n +2; "
                  "if it is the header, name its columns with --columns" });
      if (s->needs_more || c.schema.names.count)
        return c;
      text = c.rest;
    }
  return (struct candidate){ .rest = text };
}

/* Does some row, from ROW on, have more cells than the header's COUNT and no
   spare separator at its end?  */
static bool
has_wider_row (struct search *s, struct candidate row, size_t count)
{
  for (int i = 0; i < HEADER_SEARCH_LINES && row.schema.names.count; i++)
    {
      struct span const separator = row.schema.dialect.separator;
      if (count < row.schema.names.width
          && !(separator.len && span_ends_with (row.schema.line, separator)))
        return true;
      row = search_row_after (s, &row);
    }
  return false;
}

/* R names each row, but not that column.  A field too many may as well be a
   slip, above all between commas; so it takes more to show R's hand.  */
static bool
has_row_names (struct search *s, struct candidate const *header)
{
  struct schema const *h = &header->schema;
  struct candidate row = search_row_after (s, header);
  struct names const *cells = &row.schema.names;
  if (cells->width != h->names.count + 1 || h->names.width != h->names.count)
    return false;
  struct names const next = search_row_after (s, &row).schema.names;
  if (next.width
      && (next.width != cells->width
          || span_equal (next.at[0].text, cells->at[0].text)))
    return false;

  bool const quoted = *h->line.ptr == '"' && *row.schema.line.ptr == '"';
  bool const counted = span_equal (cells->at[0].text, span_of_string ("1"));
  struct span const separator = h->dialect.separator;
  if (cells->count < cells->width || (separator.len && *separator.ptr != '\t'))
    return quoted && counted && has_wider_row (s, row, h->names.count);
  return quoted
         || (separator.len
             && (counted
                 || (next.width
                     && (!name_has_letter (cells->at[0])
                         || !name_has_letter (cells->at[cells->count - 1])))));
}

/* Do the rows under HEADER seem to end as it does, with no spare separator? */
static bool
has_flush_rows (struct search *s, struct candidate const *header)
{
  size_t const width = header->schema.names.width;
  struct candidate const row = search_row_after (s, header);
  return row.schema.names.width == width
         || search_row_after (s, &row).schema.names.width == width;
}

static struct candidate
find_header (struct search *s, struct span text)
{
  struct field_request const *r = s->request;
  struct candidate header = (field_request_has_names (r) && !r->columns.ptr
                                 ? search_by_names (s, text)
                                 : find_first (s, text));
  if (s->needs_more)
    return header;
  if (!header.sound && header.rest.len)
    search_fail (s, text,
                 (struct fault){ "too many blank lines before the header" });
  if (header.sound && !r->columns.ptr && has_row_names (s, &header))
    {
      schema_add_row_names (s->layouts, &header.schema);
      s->from_rows = true;
    }
  else if (header.sound
           && span_equal (header.schema.dialect.separator,
                          span_of_string (",")))
    header.schema.flush = has_flush_rows (s, &header);
  return header;
}

/* Without its header, a split cannot know what the first split guessed.  */
static void
refuse_unknown_separator (struct search *s, struct span text)
{
  struct span line = header_line (text);
  for (char const *p = USUAL_SEPARATORS; *p; p++)
    if (memchr (line.ptr, *p, line.len))
      {
        if (*p == '\t')
          return;
        search_fail (s, text,
                     (struct fault){ "this split of the file has no header to"
                                     " show its separator",
                                     .cure = "give it with -d" });
      }
}

/* One name can only be a header on the first line.  */
static size_t
lone_header_length (struct search *s, struct span text,
                    struct schema const *given)
{
  if (!search_has_line (s, &text))
    return 0;
  struct candidate c
      = search_read (s, text, (struct schema){ .dialect = given->dialect });
  return (c.schema.names.count == 1
                  && names_shared (&c.schema.names, &given->names)
              ? c.rest.ptr - s->block->text.ptr
              : 0);
}

bool
preamble_read (struct layouts *all, struct block const *b, struct span text,
               struct preamble *p)
{
  struct field_request const *r = all->request;
  struct search s
      = { all, r, b, r->separator, !r->separator.len && !r->blanks };
  bool const cut_off = r->later_split && b->standard_input;
  struct span separator_line
      = { text.ptr, cut_off ? 0 : take_separator_line (&s, text) };
  text = span_after (text, separator_line.len);
  *p = (struct preamble){ schema_bare (r, s.guessing ? span_of_string ("\t")
                                                     : s.separator),
                          separator_line.len, separator_line };

  if (cut_off && field_request_has_names (r) && !r->columns.ptr)
    die_usage ("this split of the file has no header to take column names"
               " from; list them all with --columns, and give -d");
  if (r->header && cut_off && s.guessing)
    refuse_unknown_separator (&s, text);
  if (r->header && !cut_off)
    {
      struct candidate header = find_header (&s, text);
      if (s.needs_more)
        return false;
      p->schema = header.sound ? header.schema : p->schema;
      p->header = header.text;
      p->len = header.rest.ptr - b->text.ptr;
    }
  if (r->columns.ptr)
    {
      p->schema.names = names_of_list (&all->namer, r->columns);
      p->schema.line.len = 0;
      if (p->schema.dialect.loose_width)
        p->schema.dialect.loose_width = p->schema.names.count;
      size_t len = (!r->header && !cut_off && p->schema.names.count == 1
                        ? lone_header_length (&s, text, &p->schema)
                        : 0);
      p->len = len ? len : p->len;
      s.from_rows |= p->schema.names.count == 1;
    }
  p->from_rows = s.from_rows;
  return !s.needs_more;
}
