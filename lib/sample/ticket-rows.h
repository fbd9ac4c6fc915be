/* The rows of linesample --partial, which users store.
   SPDX-License-Identifier: GPL-3.0-or-later

   A row is "sample:N", a ticket and the line, with TABs between.  The key is
   constant so that one reducer gets them all.  A ticket is 16 hexadecimal
   digits or the word "header".  If the line holds line breaks, it is escaped
   and the ticket is followed by a backslash.  */

#ifndef KV_TICKET_ROWS_H
#define KV_TICKET_ROWS_H

#include "base/buffer.h"

struct ticket_row
{
  uint64_t size; /* Of the sample.  */
  uint64_t ticket;
  bool is_header;
  struct span line; /* Padded, and with its LF.  */
};

void ticket_row_put (struct buffer *out, struct ticket_row);

/* Read TEXT, which an LF follows, unless it is no such row.  The line may be
   in SCRATCH.  */
bool ticket_row_parse (struct span text, struct ticket_row *,
                       struct buffer *scratch);

#endif
