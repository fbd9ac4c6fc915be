/* The rows of a table whose quoted cells may hold line breaks.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "sample/sheet.h"

#include "fields/framing.h"
#include "io/row.h"
#include "c-ctype.h"

struct dialect
sheet_dialect (struct span text)
{
  static char const separators[PADDING + 4] = "\t,;|";
  struct span line = { text.ptr, input_first_lines (text, 1) };
  char const *found = separators;
  while (*found && !memchr (line.ptr, *found, line.len))
    found++;
  if (*found && *found != '\t')
    return (struct dialect){ { found, 1 }, .quotes = true };
  size_t width = 1;
  for (size_t i = 0; i < line.len; i++)
    width += line.ptr[i] == '\t';
  return (struct dialect){ { separators, 1 }, .loose_width = width };
}

struct span
sheet_take_row (struct span *text, struct dialect const *dialect)
{
  struct span row = span_between (text->ptr, span_find (*text, '\n') + 1);
  if (dialect && memchr (row.ptr, '"', row.len))
    row.len = framing_first_row (*text, dialect);
  *text = span_after (*text, row.len);
  return row;
}

/* Take the next byte that counts off the front of *HEADER, or return 0.  */
static int
take_letter (struct span *header)
{
  while (header->len && (*header->ptr == '"' || *header->ptr == ' '))
    *header = span_after (*header, 1);
  if (!header->len)
    return 0;
  *header = span_after (*header, 1);
  return c_tolower (header->ptr[-1]);
}

bool
sheet_same_header (struct span a, struct span b, struct dialect const *d)
{
  a = fields_trim ((struct span){ a.ptr, a.len - 1 }, *d->separator.ptr);
  b = fields_trim ((struct span){ b.ptr, b.len - 1 }, *d->separator.ptr);
  while (a.len || b.len)
    if (take_letter (&a) != take_letter (&b))
      return false;
  return true;
}

size_t
sheet_key_length (struct span row, size_t fields, struct dialect const *d)
{
  size_t len = 0;
  for (bool quoted = false; len + 1 < row.len; len++)
    if (row.ptr[len] == '"')
      quoted = !quoted;
    else if (!fields
             || (!quoted && row.ptr[len] == *d->separator.ptr && !--fields))
      break;
  return fields_trim ((struct span){ row.ptr, len }, *d->separator.ptr).len;
}

struct row_draw
{
  struct dialect const *dialect;
  struct span rest; /* From the first row not yet passed.  */
  pick_taker *take;
  void *context;
};

static void
take_rows (void *context, struct block const *b, struct pick *picks,
           size_t count)
{
  struct row_draw *d = context;
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    {
      while (d->rest.ptr < picks[i].line.ptr)
        sheet_take_row (&d->rest, d->dialect);
      if (d->rest.ptr == picks[i].line.ptr)
        picks[kept++] = (struct pick){ sheet_take_row (&d->rest, d->dialect),
                                       picks[i].index };
    }
  d->take (d->context, b, picks, kept);
}

void
sheet_draw (struct dialect const *dialect, uint64_t seed, uint64_t limit,
            struct block const *b, pick_taker *take, void *context)
{
  if (dialect && memchr (b->text.ptr, '"', b->text.len))
    lottery_draw (seed, limit, b, take_rows,
                  &(struct row_draw){ dialect, b->text, take, context });
  else
    lottery_draw (seed, limit, b, take, context);
}
