/* Scanning with SSE2, which every x86-64 CPU has.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "scan/scan.h"

#ifdef __x86_64__

#include <emmintrin.h>

#define VARIANT sse2
#include "scan/scan-chunk.h"

KERNEL uint64_t
mask_of (struct hits c)
{
  uint64_t mask = 0;
  EACH_LANE (i)
  mask |= (uint64_t)_mm_movemask_epi8 ((__m128i)c.lane[i]) << 16 * i;
  return mask;
}

#include "scan/scan-kernels.h"

#endif
