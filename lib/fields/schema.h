/* Read a line of a file as its header, which gives the file a schema.
   SPDX-License-Identifier: GPL-3.0-or-later

   Text is as in csv.h.  Schemas point into it, and into the namer of the
   layouts.  */

#ifndef KV_SCHEMA_H
#define KV_SCHEMA_H

#include "fields/csv.h"
#include "fields/layout.h"

/* The separators that a header can show, in the order in which they are
   tried.  */
#define USUAL_SEPARATORS "\t,;|\1"

/* A header is sought in so many of a file's lines.  */
#define HEADER_SEARCH_LINES 100

/* A schema with no names, for SEPARATOR; if that is empty, for blanks.  */
struct schema schema_bare (struct field_request const *,
                           struct span separator);

/* Read the first row of TEXT as the names of *H, which is bare, and set *LEN
   as csv_split does.  A row with bad quotes has no names.  If TSV's quotes
   are not settled yet, this row settles them.  */
enum csv_status schema_read (struct layouts *, struct span text,
                             struct schema *h, size_t *len);

/* Note that each row starts with a name of its own, as R writes them.  */
void schema_add_row_names (struct layouts *, struct schema *);

/* The first line of TEXT, without BOMs and its end.  */
struct span header_line (struct span text);

/* A header that another file has brought into the middle of this one.  */
struct later_header
{
  char const *start, *end;
  struct layout const *layout;
};

/* Find the first in TEXT, which is whole rows of LAYOUT.  */
bool schema_find_later (struct layouts *, struct layout const *layout,
                        struct span text, struct later_header *);

#endif
