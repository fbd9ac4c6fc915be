/* TSV with a header, whose quotes may or may not mean something.
   SPDX-License-Identifier: GPL-3.0-or-later

   Excel quotes the cells that need it, R quotes all text, and in true TSV a
   quote is an ordinary byte.  So a row's quotes count only if all its quoted
   cells are well formed, it then has the dialect's LOOSE_WIDTH, and it does
   not join two lines that have that width by themselves.  Unless the dialect
   has QUOTES, a cell must also hold something for which Excel would quote it.

   Text is as in csv.h, and no row is bad for its quotes.  */

#ifndef KV_TSV_H
#define KV_TSV_H

#include "fields/csv.h"

/* As csv_split, but with the values, which may be in ARENA.  Return false if
   more text could change the result.  */
bool tsv_split (struct span text, struct dialect const *,
                struct buffer *values, struct arena *, size_t *len);

/* TEXT is the rest of a line, from a byte that scan->fields calls coded.  Is
   that a quote which starts a well formed cell with no separator in it?  If
   all in a row of the right width are, its fields are where they seem to be.
 */
bool tsv_is_simple (struct span text, struct dialect const *);

/* The value of FIELD in such a row.  */
struct span tsv_value (struct span field, struct dialect const *,
                       struct arena *);

/* The last place in TEXT that starts a row, whatever precedes it.  */
char const *tsv_sure_start (struct span text, struct dialect const *);

#endif
