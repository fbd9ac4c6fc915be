/* Judge whether a table finds enough of its keys to be worth its size.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_TRIAL_H
#define KV_TRIAL_H

#include "group/table.h"

/* Zeroed, it is ready.  */
struct trial
{
  size_t rows, keys; /* Rows since the table had so many keys.  */
};

/* So many ROWS are about to be added to T.  Has it grown too large for the
   keys that it finds, if it may take up to LIMIT?  */
bool trial_fails (struct trial *, struct table const *t, size_t rows,
                  size_t limit);

#endif
