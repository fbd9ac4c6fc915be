/* Read a line of a file as its header, which gives the file a schema.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/schema.h"

#include "fields/framing.h"
#include "fields/tsv.h"
#include "c-ctype.h"
#include "minmax.h"

/* Is SEPARATOR one, such as TAB or Hive's \x01, that spares a file quotes?  */
static bool
is_control (struct span separator)
{
  return separator.len == 1 && c_iscntrl (*separator.ptr);
}

struct schema
schema_bare (struct field_request const *r, struct span separator)
{
  bool usual = separator.len && !is_control (separator)
               && !memchr (separator.ptr, '"', separator.len);
  return (struct schema){
    .dialect
    = { separator,
        r->quoting == QUOTES_BY_INPUT ? usual : r->quoting == QUOTES_ON,
        r->backslash, r->escape, .comment = r->comment }
  };
}

struct span
header_line (struct span text)
{
  char const *start = csv_skip_boms (text);
  char const *end = start;
  while (end < span_end (text) && *end != '\n' && *end != '\r')
    end++;
  return span_between (start, end);
}

static enum csv_status
read_names (struct layouts *all, struct span text, struct schema *h,
            size_t *len)
{
  all->fields.len = 0;
  struct dialect const *d = &h->dialect;
  struct arena *arena = &all->namer.arena;
  enum csv_status status = CSV_OK;
  if (!d->loose_width)
    status = csv_split (text, d, &all->fields, len);
  else if (!tsv_split (text, d, &all->fields, arena, len))
    status = CSV_UNCLOSED;
  if (status != CSV_OK && !d->loose_width)
    return status;
  struct span *fields = (void *)all->fields.data;
  size_t count = all->fields.len / sizeof *fields;
  for (size_t i = 0; i < count && !d->loose_width; i++)
    fields[i] = csv_value (fields[i], d, arena);
  h->names = names_make (&all->namer, fields, count);
  return status;
}

/* Does a field of LINE start with a quote?  */
static bool
has_quoted_field (struct span line, char separator)
{
  return (line.len && *line.ptr == '"')
         || memmem (line.ptr, line.len, (char[]){ separator, '"' }, 2);
}

enum csv_status
schema_read (struct layouts *all, struct span text, struct schema *h,
             size_t *len)
{
  struct field_request const *r = all->request;
  struct dialect *d = &h->dialect;
  h->line = header_line (text);
  if (r->quoting != QUOTES_BY_INPUT || r->backslash || d->loose_width
      || !is_control (d->separator))
    return read_names (all, text, h, len);

  /* Whoever quotes the names quotes all text.  */
  d->quotes = has_quoted_field (h->line, *d->separator.ptr);
  enum csv_status status = read_names (all, text, h, len);
  if (status != CSV_OK)
    {
      d->quotes = false;
      read_names (all, text, h, len);
    }
  d->loose_width = h->names.count;
  return status == CSV_UNCLOSED ? status : CSV_OK;
}

void
schema_add_row_names (struct layouts *all, struct schema *h)
{
  struct names *names = &h->names;
  struct name *at
      = arena_alloc (&all->namer.arena, (names->width + 1) * sizeof *at);
  at[0] = name_make (&all->namer, (struct span){ h->line.ptr, 0 });
  memcpy (at + 1, names->at, names->width * sizeof *at);
  *names = (struct names){ at, names->count + 1, names->width + 1 };
  h->dialect.loose_width += h->dialect.loose_width != 0;
  h->row_names = true;
}

/* Is ROW a header rather than a row of data under the header OWN?  It must
   have all of those names, or else some and nothing like a number.  */
static bool
is_like_header (struct names const *row, struct names const *own)
{
  size_t const shared = names_shared (own, row);
  if (shared < 2)
    return false;
  if (shared == names_shared (own, own))
    return true;
  for (size_t i = 0, index; i < row->count; i++)
    if (!name_has_letter (row->at[i]) && !names_find (own, row->at[i], &index))
      return false;
  return row->count != own->count || own->count < 2 * shared;
}

/* The first row of TEXT, which is whole rows of D.  Nothing past it may be
   looked at, as that depends on where the block ends.  */
static struct span
first_row (struct span text, struct dialect const *d)
{
  return (struct span){ text.ptr, text.len ? framing_first_row (text, d) : 0 };
}

/* Read ROW, which no more text can prolong, as the names of *H.  */
static bool
read_row (struct layouts *all, struct span row, struct schema *h, size_t *len)
{
  return schema_read (all, row, h, len) == CSV_OK || h->dialect.loose_width;
}

/* Has the row BELOW something like a number, under a name that H shares with
   OWN?  */
static bool
heads_numbers (struct layouts *all, struct schema const *h,
               struct names const *own, struct span below)
{
  struct schema row = { .dialect = h->dialect };
  size_t len;
  if (!below.len || !read_row (all, below, &row, &len))
    return false;
  for (size_t i = 0, index; i < row.names.count && i < h->names.count; i++)
    if (row.names.at[i].text.len && !name_has_letter (row.names.at[i])
        && names_find (own, h->names.at[i], &index))
      return true;
  return false;
}

/* H is like the header OWN, and the row BELOW follows it.  Might it be data
   all the same?  */
static bool
may_be_data (struct layouts *all, struct schema const *h,
             struct names const *own, struct span below)
{
  if (names_shared (own, &h->names) < names_shared (own, own))
    return own->count <= h->names.width && h->names.count <= own->width
           && !heads_numbers (all, h, own, below);
  for (size_t i = 0; i < own->count; i++)
    if (name_has_letter (own->at[i]))
      return false;
  return true;
}

/* The layout NOW, with the fault that a row is in doubt.  */
static struct layout const *
layout_in_doubt (struct layouts *all, struct layout const *now)
{
  struct layout *unfit = arena_alloc (&all->arena, sizeof *unfit);
  *unfit = *now;
  unfit->clues[0].len = 0;
  unfit->fault = (struct fault){
    "this row may be data, or the header again",
    .cure = "if it is data, cut the header off with tail -n +2, and pick"
            " fields by number; if not, give the files one by one"
  };
  return unfit;
}

/* The layout that the first row of TEXT starts, or null if it is data.  */
static struct layout const *
layout_at (struct layouts *all, struct layout const *now, struct span text,
           size_t *len)
{
  struct schema const *own = &now->schema;
  struct span const row = first_row (text, &own->dialect);
  size_t const others = own->guessed ? strlen (USUAL_SEPARATORS) : 0;
  for (size_t i = 0; i <= others; i++)
    {
      arena_reset (&all->namer.arena);
      struct schema h = schema_bare (
          all->request, i ? (struct span){ &USUAL_SEPARATORS[i - 1], 1 }
                          : own->dialect.separator);
      h.guessed = own->guessed;
      h.flush = own->flush && !i;
      if (!i && !own->dialect.loose_width)
        h.dialect = own->dialect;
      if (!read_row (all, row, &h, len))
        continue;
      if (own->row_names)
        schema_add_row_names (all, &h);
      if (!is_like_header (&h.names, &own->names))
        continue;
      struct span below = first_row (span_after (text, *len), &own->dialect);
      return (may_be_data (all, &h, &own->names, below)
                  ? layout_in_doubt (all, now)
                  : layout_for (all, &h));
    }
  return NULL;
}

/* Might WORD, in TEXT, be all of a field?  */
static bool
stands_alone (struct span text, struct span word, struct dialect const *d)
{
  char const *start = word.ptr;
  char const *end = span_end (word);
  if (d->separator.len && !memchr (d->separator.ptr, ' ', d->separator.len))
    {
      while (text.ptr < start && start[-1] == ' ')
        start--;
      while (*end == ' ')
        end++;
    }
  return !c_isalnum (*end) && (start == text.ptr || !c_isalnum (start[-1]));
}

/* The first CLUE in TEXT that does, or the end of TEXT.  */
static char const *
find_clue (struct span text, struct span clue, struct dialect const *d)
{
  for (struct span rest = text; clue.len; rest = span_after (rest, 1))
    {
      rest = span_after (rest, scan->find_name (rest, clue));
      if (!rest.len
          || stands_alone (text, (struct span){ rest.ptr, clue.len }, d))
        return rest.ptr;
    }
  return text.ptr;
}

bool
schema_find_later (struct layouts *all, struct layout const *now,
                   struct span text, struct later_header *found)
{
  struct dialect const *d = &now->schema.dialect;
  char const *const end = span_end (text);
  while (now->clues[0].len && text.len)
    {
      /* Go by turns to the row that has each clue, until one has both.  */
      char const *start = text.ptr;
      char const *last_clue = start;
      for (size_t i = 0; i < countof (now->clues); i++)
        {
          start = text.ptr;
          char const *clue = find_clue (text, now->clues[i], d);
          if (clue == end)
            return false;
          last_clue = MAX (last_clue, clue);
          text = span_after (
              text, framing_whole_rows (span_between (text.ptr, clue), d));
        }
      if (text.ptr != start)
        continue;

      /* The way to the clues ends early at a row with an open quote.  */
      size_t const row_len = framing_first_row (text, d);
      bool const may_be
          = last_clue < start + row_len && !csv_is_comment (text, d);
      size_t len;
      found->layout = may_be ? layout_at (all, now, text, &len) : NULL;
      if (found->layout)
        {
          found->start = start;
          found->end = start + len;
          return true;
        }
      text = span_after (text, row_len);
    }
  return false;
}
