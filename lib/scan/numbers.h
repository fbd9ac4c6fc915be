/* Read many numbers at once.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_NUMBERS_H
#define KV_NUMBERS_H

#include "num/number.h"
#include "scan/scan.h"

/* Read what each of ROWS holds from GAP bytes after its key on, if that is a
   simple number of up to 19 digits.  Make the others missing, for number_read
   to look at, and return whether there were none.  */
bool numbers_read (struct number_reader *, struct row const *rows,
                   size_t count, size_t gap, struct decimal *);

#endif
