/* Byte strings, and word-at-a-time access to them.
   SPDX-License-Identifier: GPL-3.0-or-later

   Data is always a pointer and a length: NUL is an ordinary byte.

   A string is "padded" if PADDING bytes past its end may be read.  Their
   values mean nothing; they let short strings be copied, compared and hashed
   without a loop.  Input blocks, buffers and arenas all give padded memory. */

#ifndef KV_BYTES_H
#define KV_BYTES_H

#include <byteswap.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "attribute.h"

#define INLINE static inline __attribute__ ((always_inline))
/* A loop in a function of its own has all the registers.  */
#define NOINLINE static __attribute__ ((noinline))
#define COLD __attribute__ ((cold, noinline))
#define likely(condition) __builtin_expect (!!(condition), 1)
#define unlikely(condition) __builtin_expect (!!(condition), 0)
#define countof(array) (sizeof (array) / sizeof *(array))

#define KiB ((size_t)1 << 10)
#define MiB ((size_t)1 << 20)

enum
{
  PADDING = 128
};

typedef __int128 int128 __attribute__ ((aligned (8)));
typedef unsigned __int128 uint128 __attribute__ ((aligned (8)));
typedef uint64_t two_words __attribute__ ((vector_size (16)));

/* Bytes that someone else owns.  */
struct span
{
  char const *ptr;
  size_t len;
};

#define BOM ((struct span){ "\xef\xbb\xbf", 3 })

/* Bytes stored behind their length, at any address.  */
struct __attribute__ ((packed)) text
{
  uint32_t len;
  char bytes[];
};

INLINE struct span
span_between (char const *start, char const *end)
{
  return (struct span){ start, end - start };
}

INLINE struct span
span_of_string (char const *string)
{
  return (struct span){ string, strlen (string) };
}

INLINE struct span
span_of_text (struct text const *text)
{
  return (struct span){ text->bytes, text->len };
}

INLINE char const *
span_end (struct span s)
{
  return s.ptr + s.len;
}

/* S without its first N bytes.  */
INLINE struct span
span_after (struct span s, size_t n)
{
  return (struct span){ s.ptr + n, s.len - n };
}

INLINE bool
span_starts_with (struct span s, struct span prefix)
{
  return prefix.len <= s.len && memcmp (s.ptr, prefix.ptr, prefix.len) == 0;
}

INLINE bool
span_ends_with (struct span s, struct span suffix)
{
  return suffix.len <= s.len
         && span_starts_with (span_after (s, s.len - suffix.len), suffix);
}

/* S without the BOMs at its end.  */
INLINE struct span
span_before_boms (struct span s)
{
  while (span_ends_with (s, BOM))
    s.len -= BOM.len;
  return s;
}

INLINE bool
span_equal (struct span a, struct span b)
{
  return a.len == b.len && memcmp (a.ptr, b.ptr, a.len) == 0;
}

/* Compare as unsigned bytes, a prefix first.  */
INLINE int
span_compare (struct span a, struct span b)
{
  int order = memcmp (a.ptr, b.ptr, a.len < b.len ? a.len : b.len);
  return order ? order : (a.len > b.len) - (a.len < b.len);
}

INLINE bool
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

/* S without the spaces and TABs around it.  */
INLINE struct span
span_trim (struct span s)
{
  while (s.len && is_blank (s.ptr[0]))
    s = span_after (s, 1);
  while (s.len && is_blank (s.ptr[s.len - 1]))
    s.len--;
  return s;
}

INLINE size_t
align8 (size_t size)
{
  return (size + 7) & ~(size_t)7;
}

/* A word holds eight bytes, the first in its lowest bits, on any CPU.  */
INLINE uint64_t
word_from_native (uint64_t word)
{
  return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? bswap_64 (word) : word;
}

INLINE uint64_t
load_word (char const *p)
{
  uint64_t word;
  memcpy (&word, p, sizeof word);
  return word_from_native (word);
}

INLINE void
store_word (char *p, uint64_t word)
{
  word = word_from_native (word);
  memcpy (p, &word, sizeof word);
}

/* Numbers stored high byte first, so that they sort as bytes.  */
INLINE uint64_t
load_sortable (char const *p)
{
  return bswap_64 (load_word (p));
}

INLINE void
store_sortable (char *p, uint64_t number)
{
  store_word (p, bswap_64 (number));
}

INLINE uint64_t
every_byte (unsigned char c)
{
  return c * UINT64_C (0x0101010101010101);
}

/* A word whose lowest set bit, if any, lies in the first C of WORD.  */
INLINE uint64_t
word_find (uint64_t word, char c)
{
  word ^= every_byte (c);
  return (word - every_byte (1)) & ~word & every_byte (0x80);
}

/* A bit for each byte of WORD, which are all 0 or 0xff.  Each byte is left a
   bit of its own, and those are added up in the top one.  */
INLINE uint32_t
word_marks (uint64_t word)
{
  return (word & 0x8040201008040201) * every_byte (1) >> 56;
}

/* The address of 32 bytes: LEN of all ones, then zeros.  LEN <= 32.  */
INLINE char const *
prefix_mask (size_t len)
{
  static uint64_t const ones[8] __attribute__ ((aligned (64)))
  = { UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX };
  return (char const *)ones + 32 - len;
}

/* The first C in padded S, or its end.  Beats memchr on short fields.  */
INLINE char const *
span_find (struct span s, char c)
{
  for (size_t i = 0; i < s.len; i += 8)
    {
      uint64_t found = word_find (load_word (s.ptr + i), c);
      if (found)
        {
          i += __builtin_ctzll (found) / 8;
          return s.ptr + (i < s.len ? i : s.len);
        }
    }
  return span_end (s);
}

/* A word whose lowest set bit, if any, lies in the first byte of VALUES that
   is above 9.  */
INLINE uint64_t
non_digits (uint64_t values)
{
  return (values | (values + every_byte (0x76))) & every_byte (0x80);
}

/* Pass the digits at P, in padded text that does not end with one.  */
INLINE char const *
skip_digits (char const *p)
{
  for (;; p += 8)
    {
      uint64_t const others = non_digits (load_word (p) ^ every_byte ('0'));
      if (likely (others))
        return p + __builtin_ctzll (others) / 8;
    }
}

/* The first copy of NEEDLE, which is not empty, in padded S, or its end.  */
INLINE char const *
span_search (struct span s, struct span needle)
{
  for (;; s = span_after (s, 1))
    {
      s = span_between (span_find (s, needle.ptr[0]), span_end (s));
      if (!s.len || needle.len == 1 || span_starts_with (s, needle))
        return s.ptr;
    }
}

/* Copy padded S to DEST, whose own padding may be overwritten.  Return the
   end of the copy.  */
INLINE char *
copy_padded (char *dest, struct span s)
{
  if (likely (s.len <= 32))
    {
      /* Read first, as DEST may lie in the padding of S.  */
      typedef char half __attribute__ ((vector_size (16)));
      half first;
      half second;
      memcpy (&first, s.ptr, 16);
      memcpy (&second, s.ptr + 16, 16);
      memcpy (dest, &first, 16);
      memcpy (dest + 16, &second, 16);
    }
  else
    memcpy (dest, s.ptr, s.len);
  return dest + s.len;
}

/* A number that sorts as padded S does: its first 15 bytes, then its length
   up to 16.  Equal ranks mean equal strings unless rank_is_partial.  */
INLINE uint128
span_rank (struct span s)
{
  size_t len = s.len < 16 ? s.len : 16;
  char const *mask = prefix_mask (len);
  uint64_t high = bswap_64 (load_word (s.ptr) & load_word (mask));
  uint64_t low = bswap_64 (load_word (s.ptr + 8) & load_word (mask + 8));
  return (uint128)high << 64 | (low & ~UINT64_C (0xff)) | len;
}

INLINE bool
rank_is_partial (uint128 rank)
{
  return (unsigned char)rank == 16;
}

#endif
