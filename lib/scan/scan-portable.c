/* Scanning on any CPU.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "scan/scan.h"

#define VARIANT portable
#include "scan/scan-chunk.h"

KERNEL uint64_t
mask_of (struct hits c)
{
  uint64_t mask = 0;
  for (int i = 0; i < 64; i += 8)
    mask |= (uint64_t)word_marks (load_word ((char *)&c + i)) << i;
  return mask;
}

#include "scan/scan-kernels.h"
