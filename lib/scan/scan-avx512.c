/* Scanning with AVX-512.
   SPDX-License-Identifier: GPL-3.0-or-later

   The CPUs that have VBMI2 are also those that do not slow down for it,
   and they all have VAES.  */

#include <config.h>

#include "scan/scan.h"

#ifdef __x86_64__

#define VARIANT avx512
#define LANE_BYTES 64
#define TARGET                                                                \
  __attribute__ ((target ("aes,avx512bw,avx512dq,avx512vl,avx512vbmi2,bmi,"   \
                          "bmi2,pclmul,popcnt,vaes")))
#define SUPPORTED                                                             \
  (__builtin_cpu_supports ("avx512vbmi2") && __builtin_cpu_supports ("aes"))
#define OWN_ABSORB
#define OWN_TESTS
#define OWN_FLATTEN
#define OWN_SIEVE
#define SPARSE_BITS 14
#define WIDE(name) _mm512_##name
#define WIDE_TYPE __m512i
#include "scan/scan-clmul.h"

KERNEL uint64_t
mask_of (struct hits h)
{
  /* Keep GCC from moving later arithmetic to and from the mask registers.  */
  __asm__("" : "+r"(h.lane[0]));
  return h.lane[0];
}

KERNEL struct hits
is (struct chunk c, uint8_t byte)
{
  return (struct hits){ { _mm512_cmpeq_epu8_mask (
      (__m512i)c.lane[0], _mm512_set1_epi8 ((char)byte)) } };
}

KERNEL struct hits
is_between (struct chunk c, uint8_t low, uint8_t high)
{
  return (struct hits){ { _mm512_cmple_epu8_mask (
      (__m512i)(c.lane[0] - low), _mm512_set1_epi8 ((char)(high - low))) } };
}

/* The positions of the bits in MASK, a byte each.  */
KERNEL __m512i
positions (uint64_t mask)
{
  __m512i const all = _mm512_set_epi64 (
      0x3f3e3d3c3b3a3938, 0x3736353433323130, 0x2f2e2d2c2b2a2928,
      0x2726252423222120, 0x1f1e1d1c1b1a1918, 0x1716151413121110,
      0x0f0e0d0c0b0a0908, 0x0706050403020100);
  return _mm512_mask_compress_epi8 (all, mask, all);
}

/* The forms without a mask draw a false warning from GCC 12.  */
#define QUARTER(bytes, i) _mm512_maskz_extracti32x4_epi32 (0xf, bytes, i)

KERNEL void
store_sixteen (uint32_t *out, __m128i bytes, uint32_t base)
{
  _mm512_storeu_si512 (
      out, _mm512_add_epi32 (_mm512_maskz_cvtepu8_epi32 (0xffff, bytes),
                             _mm512_set1_epi32 ((int)base)));
}

/* Store SURE offsets, 16 or 32, before asking whether there are more.  */
KERNEL uint32_t *
store_offsets (uint32_t *out, uint64_t mask, uint32_t base, int sure)
{
  __m512i const bytes = positions (mask);
  int const count = __builtin_popcountll (mask);
  store_sixteen (out, QUARTER (bytes, 0), base);
  if (16 < sure || 16 < count)
    store_sixteen (out + 16, QUARTER (bytes, 1), base);
  if (unlikely (32 < count))
    {
      store_sixteen (out + 32, QUARTER (bytes, 2), base);
      store_sixteen (out + 48, QUARTER (bytes, 3), base);
    }
  return out + count;
}

KERNEL uint32_t *
flatten (uint32_t *out, uint64_t mask, uint32_t base)
{
  return store_offsets (out, mask, base, 32);
}

KERNEL uint32_t *
flatten_sparse (uint32_t *out, uint64_t mask, uint32_t base)
{
  return store_offsets (out, mask, base, 16);
}

/* The low BITS, dealt out in turn to those that are set in PLACES.  */
KERNEL uint64_t
deposit (uint64_t bits, uint64_t places)
{
  return _pdep_u64 (bits, places);
}

/* Store at OUT the bytes of C that are KEPT, with a TAB for those in TABS and
   an LF for those in ENDS, and junk up to 64 bytes on.  Return their end.  */
KERNEL char *
pack (char *out, struct chunk c, uint64_t kept, uint64_t tabs, uint64_t ends)
{
  __m512i bytes = (__m512i)c.lane[0];
  bytes = _mm512_mask_mov_epi8 (bytes, tabs, _mm512_set1_epi8 ('\t'));
  bytes = _mm512_mask_mov_epi8 (bytes, ends, _mm512_set1_epi8 ('\n'));
  _mm512_storeu_si512 (out, _mm512_mask_compress_epi8 (bytes, kept, bytes));
  return out + __builtin_popcountll (kept);
}

/* Two hashes side by side, of each 16 bytes in turn.  */
typedef __m256i hash_state;

KERNEL hash_state
absorb (hash_state x, char const *p, size_t len, struct hasher const *h)
{
  __m256i const seeds = _mm256_loadu_si256 ((void const *)h->seeds);
  x ^= seeds
       ^ (_mm256_loadu_si256 ((void const *)p)
          & _mm256_loadu_si256 ((void const *)prefix_mask (len)));
  return _mm256_aesenc_epi128 (_mm256_aesenc_epi128 (x, seeds), seeds);
}

KERNEL uint64_t
squeeze (hash_state x)
{
  return _mm_cvtsi128_si64 (_mm256_castsi256_si128 (x)
                            ^ _mm256_extracti128_si256 (x, 1));
}

#include "scan/scan-kernels.h"

#endif
