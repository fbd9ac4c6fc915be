/* The keys of kvsort, in sort's syntax.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/sort-key.h"

#include "base/message.h"
#include "c-ctype.h"
#include "minmax.h"

int
sort_flags_of (char letter)
{
  switch (letter)
    {
    case 'b':
      return SORT_START_BLANKS | SORT_END_BLANKS;
    case 'f':
      return SORT_FOLD;
    case 'g':
    case 'n':
      return SORT_NUMERIC;
    case 'r':
      return SORT_REVERSE;
    default:
      return 0;
    }
}

/* Take the letters off the front of *P, which is in the key TEXT.  */
static int
take_flags (char const **p, char const *text)
{
  int flags = 0;
  for (; c_isalpha (**p); ++*p)
    if (sort_flags_of (**p))
      flags |= sort_flags_of (**p);
    else
      die_usage ("invalid key %s: the letters are b, f, g, n and r",
                 shown_string (text));
  return flags;
}

static size_t
take_number (char const **p, size_t least, char const *text)
{
  char const *start = *p;
  size_t n = 0;
  for (; c_isdigit (**p); ++*p)
    n = MIN (10 * n + (**p - '0'), INT32_MAX);
  if (*p == start)
    die_usage ("invalid key %s: a number is missing", shown_string (text));
  if (n < least)
    die_usage ("invalid key %s: counting starts at 1", shown_string (text));
  return n;
}

/* Take F[.C] off *P.  The first byte is numbered LEAST_BYTE.  */
static struct sort_position
take_position (char const **p, size_t least_byte, char const *text)
{
  struct sort_position position = { take_number (p, 1, text) - 1 };
  if (**p == '.')
    {
      ++*p;
      position.bytes = take_number (p, least_byte, text) - least_byte;
    }
  return position;
}

struct sort_key
sort_key_parse (char const *text)
{
  struct sort_key key = { .end.field = SORT_TO_END };
  char const *p = text;
  if (c_isdigit (*p) && !strchr (p, ':'))
    {
      key.start = take_position (&p, 1, text);
      key.flags = take_flags (&p, text) & ~SORT_END_BLANKS;
      if (*p == ',')
        {
          p++;
          key.end = take_position (&p, 0, text);
          key.flags |= take_flags (&p, text) & ~SORT_START_BLANKS;
        }
    }
  else
    {
      struct span rest = span_of_string (text);
      key.column = list_next (&rest, ":,");
      p = !rest.ptr ? "" : rest.ptr - (rest.ptr[-1] == ',');
      key.flags = take_flags (&p, text);
    }
  if (*p || (key.column.ptr && !key.column.len))
    die_usage ("invalid key %s: write it as 2,2nr or as NAME:nr, with a -k "
               "for each key",
               shown_string (text));
  return key;
}

void
sort_key_bind (struct sort_key *key, struct heading const *h)
{
  if (key->column.ptr)
    key->start.field = key->end.field = heading_field (h, key->column);
  heading_check_field (h, key->start.field);
}

/* The rest of TEXT after COUNT fields.  */
INLINE struct span
skip_fields (struct span text, size_t count, char separator)
{
  for (; count && text.len; count--)
    text = span_after (
        text,
        MIN (text.len, (size_t)(span_find (text, separator) + 1 - text.ptr)));
  return text;
}

/* The address BYTES into TEXT, after any BLANKS.  */
INLINE char const *
step_into (struct span text, bool blanks, size_t bytes)
{
  while (unlikely (blanks) && text.len && is_blank (*text.ptr))
    text = span_after (text, 1);
  return text.ptr + MIN (bytes, text.len);
}

void
sort_key_find (struct sort_key const *wanted, char separator,
               struct row const *rows, size_t count, struct row *cells)
{
  struct sort_key const key = *wanted;
  bool const numeric = key.flags & SORT_NUMERIC;
  bool const one_field
      = numeric && !key.end.bytes && key.start.field <= key.end.field;
  bool const whole_field
      = one_field
        || (key.start.field == key.end.field && !key.end.bytes
            && !(key.flags & SORT_START_BLANKS));
  if (whole_field && key.start.field && !key.start.bytes)
    {
      scan->columns (rows, count,
                     (struct cell_rules){ 1, 1, .separator = separator },
                     &(size_t){ key.start.field - 1 }, &cells);
      return;
    }
  for (size_t i = 0; i < count; i++)
    {
      struct span const line = row_line (rows[i]);
      struct span rest = line;
      if (key.start.field)
        rest = skip_fields (
            span_after (line, MIN (rows[i].key_len + 1, line.len)),
            key.start.field - 1, separator);
      char const *start = step_into (
          rest, key.flags & SORT_START_BLANKS && !numeric, key.start.bytes);
      char const *end = span_end (line);
      if (numeric)
        end = span_find (rest, separator);
      if (!one_field && key.end.field != SORT_TO_END)
        {
          rest = (key.end.field < key.start.field
                      ? skip_fields (line, key.end.field, separator)
                      : skip_fields (rest, key.end.field - key.start.field,
                                     separator));
          char const *stop
              = (key.end.bytes ? step_into (rest, key.flags & SORT_END_BLANKS,
                                            key.end.bytes)
                               : span_find (rest, separator));
          end = MIN (end, stop);
        }
      cells[i] = (struct row){ line.ptr, start - line.ptr,
                               MAX (start, end) - line.ptr };
    }
}
