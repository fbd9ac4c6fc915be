/* Scanning with AVX2.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "scan/scan.h"

#ifdef __x86_64__

#define VARIANT avx2
#define LANE_BYTES 32
#define TARGET __attribute__ ((target ("aes,avx2,bmi,bmi2,pclmul,popcnt")))
#define SUPPORTED                                                             \
  (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("bmi2")         \
   && __builtin_cpu_supports ("pclmul") && __builtin_cpu_supports ("aes"))
#define WIDE(name) _mm256_##name
#define WIDE_TYPE __m256i
#include "scan/scan-clmul.h"

KERNEL uint64_t
mask_of (struct hits c)
{
  uint32_t low = _mm256_movemask_epi8 ((__m256i)c.lane[0]);
  uint32_t high = _mm256_movemask_epi8 ((__m256i)c.lane[1]);
  return (uint64_t)high << 32 | low;
}

#include "scan/scan-kernels.h"

#endif
