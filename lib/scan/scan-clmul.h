/* scan-chunk.h, for the variants whose TARGET has the AES instructions and
   can multiply without carries.  They define WIDE, which names an intrinsic
   for a whole lane, and WIDE_TYPE. SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <immintrin.h>

#define OWN_AGREEING
#define OWN_DIGITS
#define OWN_PARITY
#define OWN_SCRAMBLE
#include "scan/scan-chunk.h"

KERNEL uint64_t
running_parity (uint64_t mask)
{
  return _mm_cvtsi128_si64 (_mm_clmulepi64_si128 (
      _mm_cvtsi64_si128 ((int64_t)mask), _mm_set1_epi8 (-1), 0));
}

KERNEL two_words
scramble (two_words x, struct hasher const *h)
{
  __m128i const once
      = _mm_aesenc_si128 ((__m128i)(x ^ h->seeds[0]), (__m128i)h->seeds[1]);
  return (two_words)_mm_aesenc_si128 (once, (__m128i)h->seeds[1]);
}

KERNEL lane64
join_digits (lane64 words)
{
  WIDE_TYPE twos = WIDE (maddubs_epi16) ((WIDE_TYPE)words,
                                         WIDE (set1_epi16) (1 << 8 | 10));
  WIDE_TYPE fours
      = WIDE (madd_epi16) (twos, WIDE (set1_epi32) (1 << 16 | 100));
  return (lane64)WIDE (madd_epi16) (fours, (WIDE_TYPE)((lane64){ 0 } + 10000))
         + ((lane64)fours >> 32);
}

KERNEL lane64
add_digits (lane64 words)
{
  return (lane64)WIDE (sad_epu8) ((WIDE_TYPE)words, (WIDE_TYPE){ 0 });
}

/* Do the first LEN bytes at A and B agree?  LEN <= WIDTH, 16 or 32.  */
KERNEL bool
agree (char const *a, char const *b, size_t len, size_t width)
{
  char const *const mask = prefix_mask (len);
  if (width == 16)
    return _mm_testz_si128 (_mm_loadu_si128 ((void const *)a)
                                ^ _mm_loadu_si128 ((void const *)b),
                            _mm_loadu_si128 ((void const *)mask));
  return _mm256_testz_si256 (_mm256_loadu_si256 ((void const *)a)
                                 ^ _mm256_loadu_si256 ((void const *)b),
                             _mm256_loadu_si256 ((void const *)mask));
}
