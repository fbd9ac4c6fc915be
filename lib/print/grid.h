/* An aligned table, perhaps with bars.
   SPDX-License-Identifier: GPL-3.0-or-later

   It holds all its rows in memory.  Zeroed, it is empty.  */

#ifndef KV_GRID_H
#define KV_GRID_H

#include "base/buffer.h"
#include "base/fault.h"

/* The limits on the text of its cells, and on their number.  */
#define GRID_SIZE_MAX (64 * MiB)
#define GRID_CELLS_MAX 10000000

struct grid
{
  struct buffer text; /* Of the cells, made visible.  */
  struct buffer cells, rows, columns;
  bool has_header;
};

/* Add the fields of LINE as a row whose bar has LENGTH, which may be NaN.
   Return false if that passes a limit.  */
bool grid_add (struct grid *, struct span line, char separator, double length);

/* Say that the table passes its limits at LINE.  */
struct fault grid_limit_fault (struct span line);

/* Print the table.  Unless WIDTH is 0, give it bars and fit it in so many
   columns.  */
void grid_print (struct grid *, size_t width);

#endif
