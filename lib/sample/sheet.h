/* The rows of a table whose quoted cells may hold line breaks.
   SPDX-License-Identifier: GPL-3.0-or-later

   A row takes part in the lottery by its first line.  */

#ifndef KV_SHEET_H
#define KV_SHEET_H

#include "sample/lottery.h"
#include "scan/scan.h"

/* How the rows are written that follow the header at the start of TEXT.  */
struct dialect sheet_dialect (struct span text);

/* Take the first row, with its LF, off *TEXT, which is clean.  If DIALECT is
   null, that is a line.  */
struct span sheet_take_row (struct span *text, struct dialect const *dialect);

/* As lottery_draw, but pass whole rows.  DIALECT may be null.  */
void sheet_draw (struct dialect const *dialect, uint64_t seed, uint64_t limit,
                 struct block const *, pick_taker *take, void *context);

/* Have the headers A and B the same names, whatever their quotes, blanks,
   letter case and spare separators?  */
bool sheet_same_header (struct span a, struct span b, struct dialect const *);

/* The length of the first FIELDS of ROW, a whole one of CSV, less any empty
   ones at their end.  */
size_t sheet_key_length (struct span row, size_t fields,
                         struct dialect const *);

#endif
