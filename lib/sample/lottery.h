/* Give every line a random ticket, and find the lowest without drawing all.
   SPDX-License-Identifier: GPL-3.0-or-later

   A ticket is a uniform 64-bit number that depends only on the seed and the
   line's index.  So the lines with the lowest tickets are a fair sample, and
   the same one however the input is cut into blocks and threads.  */

#ifndef KV_LOTTERY_H
#define KV_LOTTERY_H

#include "io/input.h"

uint64_t lottery_ticket (uint64_t seed, uint64_t index);

struct pick
{
  struct span line; /* With its LF.  */
  uint64_t index;
};

/* It may change PICKS.  */
typedef void pick_taker (void *context, struct block const *,
                         struct pick *picks, size_t count);

/* Pass to TAKE, in order and a batch at a time, the lines of BLOCK whose
   tickets are at most LIMIT.  */
void lottery_draw (uint64_t seed, uint64_t limit, struct block const *,
                   pick_taker *take, void *context);

#endif
