/* Turn records of a row, a column and a value into a cross table.
   SPDX-License-Identifier: GPL-3.0-or-later

   It is held in memory, within the limits of a grid.  Rows keep the order of
   their first records.  Columns are sorted, by value if all are numbers.  */

#ifndef KV_PIVOT_H
#define KV_PIVOT_H

#include "base/fault.h"
#include "base/buffer.h"

struct pivot *pivot_new (char separator);

/* Add LINE, whose last two fields are the column and the value.  Return a
   fault whose PROBLEM is null if all is well; set *FATAL if it is a limit.  */
struct fault pivot_add (struct pivot *, struct span line, bool *fatal);

/* Call TAKE with each line of the table, its header first.  That starts with
   the fields of HEADER, which may be null, that name the rows.  */
void pivot_emit (struct pivot *, struct span header,
                 void (*take) (void *context, struct span line),
                 void *context);

#endif
