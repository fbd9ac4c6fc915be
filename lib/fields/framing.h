/* Find where rows end, when a line end need not end one.
   SPDX-License-Identifier: GPL-3.0-or-later

   Text is padded, starts a row, and has not been cleaned.  */

#ifndef KV_FRAMING_H
#define KV_FRAMING_H

#include "fields/csv.h"

/* A row with bad quotes loses its first line, and the next line starts a
   row.  Take the first row of TEXT by that rule, as csv_split does, but set
   *LEN for a bad row to the length of that line.

   If such a next row ends its line within quotes, as the bad row did there,
   it is bound to fail at the same place.  *DOOM, at first null, keeps that
   place, so that no text is read twice.  */
enum csv_status framing_take_row (struct span text, struct dialect const *,
                                  struct buffer *fields, size_t *len,
                                  char const **doom);

/* The length of the first row of TEXT, which is whole rows.  */
size_t framing_first_row (struct span text, struct dialect const *);

/* How much of TEXT is rows that no further text can change.  */
size_t framing_whole_rows (struct span text, struct dialect const *);

/* As scan->clean on whole rows, but keep the CRs that are data, if that can
   make a difference.  */
char *framing_clean (char *dest, struct span text, struct dialect const *);

#endif
