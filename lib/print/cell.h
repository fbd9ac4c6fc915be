/* Write users' text so that it stays text.
   SPDX-License-Identifier: GPL-3.0-or-later

   All text is padded.  */

#ifndef KV_CELL_H
#define KV_CELL_H

#include "base/buffer.h"

/* Is TEXT a number as JSON spells them?  */
bool cell_is_json_number (struct span text);

/* Does TEXT look like a number, so that it belongs to the right?  */
bool cell_is_numeric (struct span text);

/* Append TEXT with escapes for the bytes that a terminal would obey or could
   not show.  Return the columns that this takes.  */
size_t cell_put_visible (struct buffer *, struct span text);

/* The start of TEXT, from cell_put_visible, that fits in *WIDTH columns.  Set
 *WIDTH to those that it takes.  */
struct span cell_cut (struct span text, size_t *width);

/* If GUARDED, text that a spreadsheet would run gets a leading apostrophe.  */
void cell_put_csv (struct buffer *, struct span text, bool guarded);

/* TEXT must be UTF-8.  */
void cell_put_json_string (struct buffer *, struct span text);

void cell_put_markdown (struct buffer *, struct span text);

#endif
