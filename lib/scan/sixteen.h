/* Tests on 16 bytes at once, which need no choice of CPU.
   SPDX-License-Identifier: GPL-3.0-or-later

   These are for short texts, where a call to a kernel would cost too much. All
   text must be padded.  */

#ifndef KV_SIXTEEN_H
#define KV_SIXTEEN_H

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/bytes.h"

typedef uint8_t sixteen __attribute__ ((vector_size (16)));

INLINE sixteen
sixteen_at (void const *p)
{
  sixteen bytes;
  memcpy (&bytes, p, sizeof bytes);
  return bytes;
}

/* A bit for each byte of HITS, which are all 0 or 0xff.  */
INLINE uint32_t
sixteen_marks (sixteen hits)
{
#ifdef __SSE2__
  return _mm_movemask_epi8 ((__m128i)hits);
#else
  return word_marks (load_word ((char *)&hits))
         | word_marks (load_word ((char *)&hits + 8)) << 8;
#endif
}

/* Bit N is set if byte N of A equals that of B.  */
INLINE uint32_t
sixteen_equal (sixteen a, sixteen b)
{
  return sixteen_marks ((sixteen)(a == b));
}

/* Bit N is set if the byte at P + N is BYTE.  */
INLINE uint32_t
sixteen_find (void const *p, uint8_t byte)
{
  return sixteen_equal (sixteen_at (p), (sixteen){ 0 } + byte);
}

/* Does S have a byte that is A or B, or is below LEAST?  */
INLINE bool
span_has (struct span s, uint8_t a, uint8_t b, uint8_t least)
{
  sixteen found = { 0 };
  for (size_t i = 0; i == 0 || i < s.len; i += 16)
    {
      sixteen const bytes = sixteen_at (s.ptr + i);
      sixteen const within
          = sixteen_at (prefix_mask (s.len - i < 16 ? s.len - i : 16));
      found
          |= within & (sixteen)((bytes == a) | (bytes == b) | (bytes < least));
    }
  return sixteen_marks (found);
}

/* The first C in S, or its end.  Beats span_find from about 12 bytes on.  */
INLINE char const *
span_seek (struct span s, char c)
{
  for (size_t i = 0; i < s.len; i += 64)
    {
      uint64_t found = 0;
#pragma GCC unroll 4
      for (size_t j = 0; j < 64; j += 16)
        found |= (uint64_t)sixteen_find (s.ptr + i + j, c) << j;
      if (found)
        {
          i += __builtin_ctzll (found);
          return s.ptr + (i < s.len ? i : s.len);
        }
    }
  return span_end (s);
}

/* How many bytes at A and B agree, up to WIDTH: 16 or 32.  */
INLINE size_t
bytes_agreeing (char const *a, char const *b, size_t width)
{
  uint64_t same = sixteen_equal (sixteen_at (a), sixteen_at (b));
  if (width == 32)
    same |= sixteen_equal (sixteen_at (a + 16), sixteen_at (b + 16)) << 16;
  return __builtin_ctzll (same + 1);
}

/* How many bytes start both A and B.  */
INLINE size_t
span_shared (struct span a, struct span b)
{
  size_t const shorter = a.len < b.len ? a.len : b.len;
  size_t len = 0;
  for (size_t same = 32; same == 32 && len < shorter; len += same)
    same = bytes_agreeing (a.ptr + len, b.ptr + len, 32);
  return len < shorter ? len : shorter;
}

/* Are A and B the same?  There is no branch unless A is longer than WIDTH. */
INLINE bool
span_same (struct span a, struct span b, size_t width)
{
  size_t i = 0;
  if (unlikely (width < a.len) && a.len == b.len)
    while (width < a.len - i
           && bytes_agreeing (a.ptr + i, b.ptr + i, width) == width)
      i += width;
  return (a.len == b.len)
         & (a.len - i <= bytes_agreeing (a.ptr + i, b.ptr + i, width));
}

/* Does A come before B?  */
INLINE bool
span_before (struct span a, struct span b)
{
  size_t const same = span_shared (a, b);
  return same < b.len
         && (same == a.len
             || (unsigned char)a.ptr[same] < (unsigned char)b.ptr[same]);
}

#endif
