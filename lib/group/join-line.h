/* Print a record with the values that a join has found for it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_JOIN_LINE_H
#define KV_JOIN_LINE_H

#include "io/row.h"

/* What decides how a record is printed.  Hot loops take a copy.  */
struct form
{
  bool left, unmatched;
  char separator;
  size_t columns, width; /* Those that are appended, and the records' own.  */
};

/* A record, and the empty fields that it lacks.  */
struct record
{
  struct span line;
  size_t lacking;
};

/* Return false if LINE is too wide.  */
INLINE bool
fit_record (struct form form, struct span line, struct record *record)
{
  size_t count = form.width;
  if (form.columns)
    line = fields_fit (line, form.width, form.separator, &count);
  *record = (struct record){ line, form.width - count };
  return count <= form.width;
}

/* Print RECORD with the VALUES of a match, or with none if they are null.  */
INLINE void
print_line (struct form form, struct record record, struct span values,
            struct pen *pen)
{
  if (values.ptr ? form.unmatched : !form.left && !form.unmatched)
    return;
  pen_reserve (pen, record.line.len + record.lacking + values.len
                        + form.columns + 1);
  char *p = copy_padded (pen->next, record.line);
  size_t lacking = record.lacking + form.columns;
  if (values.ptr && form.columns)
    {
      *p++ = form.separator;
      for (size_t i = 0; unlikely (i < record.lacking); i++)
        *p++ = form.separator;
      p = copy_padded (p, values);
      lacking = (1 < form.columns
                     ? form.columns - fields_count (values, form.separator)
                     : 0);
    }
  for (; unlikely (lacking); lacking--)
    *p++ = form.separator;
  *p++ = '\n';
  pen->next = p;
}

#endif
