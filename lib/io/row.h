/* Divide a block into records, each with its key.
   SPDX-License-Identifier: GPL-3.0-or-later

   Rows point into the block, so they are padded and last as long as it.  */

#ifndef KV_ROW_H
#define KV_ROW_H

#include "base/fault.h"
#include "scan/scan.h"
#include "scan/sixteen.h"

/* What -k and -t say.  */
struct key_format
{
  size_t fields; /* 0 for no key; KEY_WHOLE_LINE for all.  */
  char separator;
  bool keep_blank; /* Blank lines are records too.  */
  bool short_keys; /* Keys may lack fields, so drop their empty last ones.  */
  size_t width;    /* If not 0, results are padded to their header's.  */
};

#define KEY_WHOLE_LINE SIZE_MAX

enum
{
  ROW_BATCH = SCAN_BATCH + 64
};

struct rows
{
  size_t count;
  bool bare; /* Some have nothing after their key.  */
  struct row at[ROW_BATCH];
};

/* Move a batch of records, perhaps none, from the front of *TEXT to ROWS.  */
void rows_take (struct span *text, struct key_format const *, struct rows *);

INLINE struct span
row_key (struct row row)
{
  return (struct span){ row.line, row.key_len };
}

/* What follows the key and its separator.  ROW's LEN must not be 0.  */
INLINE struct span
row_rest (struct row row, bool has_key)
{
  return span_after ((struct span){ row.line, row.len },
                     row.key_len + has_key);
}

/* S without its trailing empty fields.  */
INLINE struct span
fields_trim (struct span s, char separator)
{
  while (s.len && s.ptr[s.len - 1] == separator)
    s.len--;
  return s;
}

/* ROW's line as it stands.  */
INLINE struct span
row_line (struct row row)
{
  size_t len = row.len ? row.len : row.key_len;
  while (row.line[len] != '\n')
    len++;
  return (struct span){ row.line, len };
}

/* ROW's line without its trailing empty fields.  */
INLINE struct span
row_record (struct row row, char separator)
{
  return (row.len ? fields_trim ((struct span){ row.line, row.len }, separator)
                  : row_key (row));
}

/* Take the first field off *FIELDS, whose PTR becomes null after the last.  */
INLINE struct span
fields_next (struct span *fields, char separator)
{
  char const *end = span_find (*fields, separator);
  struct span field = span_between (fields->ptr, end);
  *fields = (field.len < fields->len ? span_after (*fields, field.len + 1)
                                     : (struct span){ NULL, 0 });
  return field;
}

INLINE size_t
fields_count (struct span fields, char separator)
{
  size_t count = 1;
  for (size_t i = 0; i < fields.len; i += 32)
    {
      uint64_t found = sixteen_find (fields.ptr + i, separator)
                       | sixteen_find (fields.ptr + i + 16, separator) << 16;
      size_t const left = fields.len - i < 32 ? fields.len - i : 32;
      for (found &= (UINT64_C (1) << left) - 1; found; found &= found - 1)
        count++;
    }
  return count;
}

/* Append to OUT, which ends with FIELDS, the empty fields that these lack to
   make up a key; so that what follows lands in its column.  */
INLINE void
key_pad (struct buffer *out, struct span fields, struct key_format format)
{
  if (format.fields <= 1 || format.fields == KEY_WHOLE_LINE)
    return;
  for (size_t i = 0; i < format.fields; i++)
    if (fields.ptr)
      fields_next (&fields, format.separator);
    else
      buffer_put_byte (out, format.separator);
}

/* Append COUNT empty fields to OUT.  */
INLINE void
fields_pad (struct buffer *out, size_t count, char separator)
{
  if (count)
    buffer_commit (
        out, (char *)memset (buffer_reserve (out, count), separator, count)
                 + count);
}

/* LINE less its empty fields past the first WIDTH.  Set *COUNT to the number
   of those that are left.  */
INLINE struct span
fields_fit (struct span line, size_t width, char separator, size_t *count)
{
  *count = fields_count (line, separator);
  for (; unlikely (width < *count) && line.len
         && span_end (line)[-1] == separator;
       --*count)
    line.len--;
  return line;
}

/* Does LINE hold nothing but blanks and SEPARATOR?  */
INLINE bool
line_is_blank (struct span line, char separator)
{
  for (size_t i = 0; i < line.len; i++)
    if (!is_blank (line.ptr[i]) && line.ptr[i] != separator)
      return false;
  return true;
}

/* Take the next line that is not blank off *TEXT; or return a null one.  */
INLINE struct span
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

/* Say what is wrong with LINE, which has nothing after its key.  */
struct fault key_fault (struct span line, struct key_format const *);

#endif
