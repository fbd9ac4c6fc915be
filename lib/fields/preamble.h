/* Work out from a file's first lines how to read the rest.
   SPDX-License-Identifier: GPL-3.0-or-later

   The preamble is what precedes the first row: comments, Excel's "sep=" line,
   titles and the header.  */

#ifndef KV_PREAMBLE_H
#define KV_PREAMBLE_H

#include "fields/layout.h"
#include "io/input.h"

struct preamble
{
  struct schema schema; /* It lasts until the layouts' namer is reset.  */
  size_t len;
  struct span separator_line, header; /* With their ends; may be empty.  */
  bool from_rows; /* The schema depends on the rows that follow.  */
};

/* Read the preamble of separated fields from TEXT, the whole lines of B,
   which starts a file.  Return false if more of it must be read.  Exit if it
   has not the columns asked for.  */
bool preamble_read (struct layouts *, struct block const *b, struct span text,
                    struct preamble *);

#endif
