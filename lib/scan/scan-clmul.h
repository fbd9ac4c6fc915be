/* scan-chunk.h, for the variants whose TARGET can multiply without carries.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <immintrin.h>

#define OWN_PARITY
#include "scan/scan-chunk.h"

KERNEL uint64_t
running_parity (uint64_t mask)
{
  return _mm_cvtsi128_si64 (_mm_clmulepi64_si128 (
      _mm_cvtsi64_si128 ((int64_t)mask), _mm_set1_epi8 (-1), 0));
}
