/* A reducer that counts each key's records, for wordtok and kvuniq.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_TALLY_H
#define KV_TALLY_H

#include "group/reducer.h"

/* Its state is the count, a uint64_t.  It prints the key and the count.  */
extern struct reducer const tally_reducer;

#endif
