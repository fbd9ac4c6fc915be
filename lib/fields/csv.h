/* The rules that divide a row into fields, applied a byte at a time.
   SPDX-License-Identifier: GPL-3.0-or-later

   Under CSV rules a quote opens a field only if nothing but blanks precede it
   there; anywhere else outside quotes it is an ordinary byte.  scan->fields
   does the same for the regular rows, faster.

   Text is padded, starts a row and ends with a line end.  It need not have
   been cleaned.  Where a backslash escapes, a lone CR is an ordinary byte.  */

#ifndef KV_CSV_H
#define KV_CSV_H

#include "base/arena.h"
#include "scan/scan.h"

enum csv_status
{
  CSV_OK,
  CSV_UNCLOSED,
  CSV_AFTER_QUOTE /* Text follows a closing quote.  */
};

/* Append a span for each field of the first row of TEXT to FIELDS, unless it
   is null.  Set *LEN to the row's length with its line end; or for a bad row,
   to the length of the text that shows it to be bad.  */
enum csv_status csv_split (struct span text, struct dialect const *,
                           struct buffer *fields, size_t *len);

/* What FIELD stands for, without blanks, quotes and escapes; perhaps in
   ARENA.  */
struct span csv_value (struct span field, struct dialect const *,
                       struct arena *);

/* The length of the first line of TEXT, with its end.  An escaped line end
   does not count.  */
size_t csv_first_line (struct span text, struct dialect const *);

/* Is the byte at P, in TEXT, escaped by a backslash?  */
bool csv_is_escaped (struct span text, char const *p);

INLINE bool
csv_at_row_end (char const *p, struct dialect const *d)
{
  return *p == '\n' || (*p == '\r' && (!d->backslash || p[1] == '\n'));
}

INLINE bool
csv_at_separator (char const *p, char const *end, struct dialect const *d)
{
  if (!d->separator.len)
    return is_blank (*p);
  return *p == *d->separator.ptr
         && (d->separator.len == 1
             || span_starts_with (span_between (p, end), d->separator));
}

INLINE bool
csv_at_field_end (char const *p, char const *end, struct dialect const *d)
{
  return csv_at_row_end (p, d) || csv_at_separator (p, end, d);
}

/* Pass the blanks at P that CSV rules drop.  */
INLINE char const *
csv_skip_padding (char const *p, char const *end, struct dialect const *d)
{
  while (d->quotes && is_blank (*p) && !csv_at_separator (p, end, d))
    p++;
  return p;
}

/* Pass the line end at P, in text that goes on to END.  */
INLINE char const *
csv_skip_row_end (char const *p, char const *end)
{
  return p + 1 + (*p == '\r' && p + 1 < end && p[1] == '\n');
}

INLINE char const *
csv_skip_boms (struct span text)
{
  while (span_starts_with (text, BOM))
    text = span_after (text, BOM.len);
  return text.ptr;
}

INLINE bool
csv_is_comment (struct span text, struct dialect const *d)
{
  return d->comment.len
         && span_starts_with (
             span_between (csv_skip_boms (text), span_end (text)), d->comment);
}

INLINE void
csv_add_field (struct buffer *fields, struct span field)
{
  if (!fields)
    return;
  memcpy (buffer_reserve (fields, sizeof field), &field, sizeof field);
  fields->len += sizeof field;
}

#endif
