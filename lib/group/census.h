/* Find out whether all lines have as many fields, and so make a table.
   SPDX-License-Identifier: GPL-3.0-or-later

   Any thread may add lines.  Empty ones are passed over.  */

#ifndef KV_CENSUS_H
#define KV_CENSUS_H

#include "io/row.h"

/* Zeroed, it has no lines.  */
struct census
{
  _Atomic size_t width;
  _Atomic bool ragged;
  _Atomic bool filled; /* Some line's last field holds something.  */
  _Atomic bool hollow; /* Some line's is empty.  */
};

void census_add_line (struct census *, struct span line, char separator);

/* Add COUNT ROWS, which are all key.  */
void census_add_rows (struct census *, struct row const *rows, size_t count,
                      char separator);

/* The table's width, or 0 if no line ends in an empty field.  A last column
   that is not FILLED may be only the TAB that Hadoop adds, so it makes no
   table unless more lines are to FOLLOW.  */
size_t census_width (struct census const *, bool follow);

#endif
