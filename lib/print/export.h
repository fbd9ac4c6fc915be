/* Write records as CSV, JSON Lines or Markdown, a line at a time.
   SPDX-License-Identifier: GPL-3.0-or-later

   Once it has its header, an export is read-only.  */

#ifndef KV_EXPORT_H
#define KV_EXPORT_H

#include "base/buffer.h"

enum export_format
{
  EXPORT_CSV,
  EXPORT_JSON,
  EXPORT_MARKDOWN
};

struct export
{
  enum export_format format;
  char separator;
  bool raw;          /* Formulas in CSV are not guarded.  */
  size_t width;      /* Short lines are padded to so many fields.  */
  struct span *keys; /* For JSON objects: each name, with what surrounds it. */
};

/* Append what comes ahead of the records.  HEADER may be null.  */
void export_begin (struct export *, struct span header, struct buffer *out);

/* Append padded LINE.  For JSON it must be UTF-8.  */
void export_line (struct export const *, struct span line, struct buffer *out);

#endif
