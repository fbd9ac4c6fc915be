/* Scanning with NEON, which every AArch64 CPU has.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "scan/scan.h"

#ifdef __AARCH64EL__

#include <arm_neon.h>

#define VARIANT neon
#include "scan/scan-chunk.h"

/* Give each byte its own bit, then add neighbours until eight are left.  */
KERNEL uint64_t
mask_of (struct hits c)
{
  lane const bit
      = { 1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128 };
  uint8x16_t low = vpaddq_u8 (c.lane[0] & bit, c.lane[1] & bit);
  uint8x16_t high = vpaddq_u8 (c.lane[2] & bit, c.lane[3] & bit);
  uint8x16_t all = vpaddq_u8 (low, high);
  return vgetq_lane_u64 (vreinterpretq_u64_u8 (vpaddq_u8 (all, all)), 0);
}

#include "scan/scan-kernels.h"

#endif
