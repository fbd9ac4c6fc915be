/* Scanning on any CPU.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "scan/scan.h"

#define VARIANT portable
#include "scan/scan-chunk.h"

/* Give each of eight bytes its own bit, and add them up in the top one.  */
KERNEL uint64_t
mask_of (struct hits c)
{
  uint64_t mask = 0;
  for (int i = 0; i < 64; i += 8)
    {
      uint64_t bits = load_word ((char *)&c + i) & 0x8040201008040201;
      mask |= bits * every_byte (1) >> 56 << i;
    }
  return mask;
}

#include "scan/scan-kernels.h"
