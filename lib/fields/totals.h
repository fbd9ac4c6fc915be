/* Notice a spreadsheet's closing row of totals.
   SPDX-License-Identifier: GPL-3.0-or-later

   Such a row doubles every sum, yet a firm may be called Total.  So it stays
   data, and gets a note.  */

#ifndef KV_TOTALS_H
#define KV_TOTALS_H

#include "fields/schema.h"
#include "io/input.h"

/* With a request in LAYOUTS, and otherwise zeroed, it is ready.  */
struct total_watch
{
  struct layouts layouts;
  struct buffer row; /* The latest, if that is like a total; or else empty.  */
  char const *file;
  uintmax_t line;
  bool closing; /* It has ended its file, so nothing more is sought.  */
};

/* Call this in turn with the whole ROWS, of the block B, that have the
   dialect.  LAST is whether the file ends there, or another header follows. */
void total_watch_rows (struct total_watch *, struct dialect const *,
                       struct block const *b, struct span rows, bool last);

/* Give the note for the first file that needs it, and release the watch.
   FILTER is what to use to leave a row out.  */
void total_watch_finish (struct total_watch *, char const *filter, bool quiet);

#endif
