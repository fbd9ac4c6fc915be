/* The rules that divide a row into fields, applied a byte at a time.
   SPDX-License-Identifier: GPL-3.0-or-later

   Under CSV rules a quote opens a field only if nothing but blanks precede it
   there; anywhere else outside quotes it is an ordinary byte.  scan->fields
   does the same for the regular rows, faster.  All text is padded.  */

#ifndef KV_CSV_H
#define KV_CSV_H

#include "base/arena.h"
#include "scan/scan.h"

/* How much of TEXT, which starts a row and is not cleaned, is whole rows.  */
size_t csv_whole_rows (struct span text, struct dialect const *);

/* As scan->clean on whole rows, but keep what is inside quotes as it is.  */
char *csv_clean (char *dest, struct span text, struct dialect const *);

enum csv_status
{
  CSV_OK,
  CSV_UNCLOSED,
  CSV_AFTER_QUOTE /* Text follows a closing quote.  */
};

/* Divide the first row of TEXT, which is clean and ends with an LF.  Set
   BOUNDS to the offsets, as uint32_t, of the start and the end of each field,
   and *LEN to the row's length with its LF.  */
enum csv_status csv_split (struct span text, struct dialect const *,
                           struct buffer *bounds, size_t *len);

/* What FIELD stands for, without blanks and quotes; perhaps in ARENA.  */
struct span csv_value (struct span field, struct dialect const *,
                       struct arena *);

#endif
