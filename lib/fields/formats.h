/* The formats, a file for each; for the modules of the reader only.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each reading function adds the rows of TEXT, which is whole, clean lines. */

#ifndef KV_FORMATS_H
#define KV_FORMATS_H

#include "fields/rows.h"

void separated_read (struct field_rows *, struct span text);

#define LOG_COLUMNS                                                           \
  "host,ident,user,time,method,path,protocol,status,bytes,referer,agent"
void log_read (struct field_rows *, struct span text);

struct names pattern_names (struct namer *, struct regex const *);
void pattern_read (struct field_rows *, struct span text);

void json_read (struct field_rows *, struct span text);
void json_reader_free (struct json_reader *);

/* The keys of the object on LINE, or the indexes of the array; none if it is
   neither.  */
struct names json_names (struct namer *, struct span line);

/* Read TEXT by the layout of ROWS, and flush them.  */
INLINE void
formats_read (struct field_rows *rows, struct span text)
{
  static void (*const readers[]) (struct field_rows *, struct span)
      = { [FORMAT_SEPARATED] = separated_read,
          [FORMAT_JSON] = json_read,
          [FORMAT_LOG] = log_read,
          [FORMAT_REGEX] = pattern_read };
  rows->listed_plain = false;
  readers[rows->layout->schema.format](rows, text);
  rows_flush (rows);
}

#endif
