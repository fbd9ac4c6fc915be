/* Lanes of 64-bit words, and the decimals that those make.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_SCAN_LANES_H
#define KV_SCAN_LANES_H

#include "scan/scan-chunk.h"

enum
{
  LANE_WORDS = LANE_BYTES / 8,

  /* Short loops overlap better than one long one, so kernels take each step
     for so many numbers before the next.  */
  STRETCH = 128
};

/* Ways to pick words from two lanes.  */
#ifdef __clang__
#define PICK(a, b, ...) __builtin_shufflevector (a, b, __VA_ARGS__)
#else
#define PICK(a, b, ...) __builtin_shuffle (a, b, (lane64){ __VA_ARGS__ })
#endif
#if LANE_BYTES == 64
#define EVEN_WORDS 0, 2, 4, 6, 8, 10, 12, 14
#define ODD_WORDS 1, 3, 5, 7, 9, 11, 13, 15
#define EARLIER_WORDS 7, 8, 9, 10, 11, 12, 13, 14
#define FIRST_PAIRS 0, 8, 1, 9, 2, 10, 3, 11
#define LAST_PAIRS 4, 12, 5, 13, 6, 14, 7, 15
#elif LANE_BYTES == 32
#define EVEN_WORDS 0, 2, 4, 6
#define ODD_WORDS 1, 3, 5, 7
#define EARLIER_WORDS 3, 4, 5, 6
#define FIRST_PAIRS 0, 4, 1, 5
#define LAST_PAIRS 2, 6, 3, 7
#else
#define EVEN_WORDS 0, 2
#define ODD_WORDS 1, 3
#define EARLIER_WORDS 1, 2
#define FIRST_PAIRS 0, 2
#define LAST_PAIRS 1, 3
#endif

KERNEL lane64
load_lane (void const *p)
{
  lane64 words;
  memcpy (&words, p, sizeof words);
  return words;
}

KERNEL uint64_t
any_bits (lane64 words)
{
  uint64_t bits = 0;
  for (size_t j = 0; j < LANE_WORDS; j++)
    bits |= words[j];
  return bits;
}

/* A mask of the WORDS whose top bit is set.  */
KERNEL lane64
negatives (lane64 words)
{
  return (lane64)((signed64)words >> 63);
}

#ifndef OWN_DIGITS
KERNEL lane64
join_digits (lane64 words)
{
  lane16 twos = (lane16)words * (10 << 8 | 1) >> 8;
  lane64 fours = (lane64)((lane32)twos * (100 << 16 | 1) >> 16);
  return (lane64)((lane32)fours * 10000 + (lane32)(fours >> 32)) & UINT32_MAX;
}

KERNEL lane64
add_digits (lane64 words)
{
  words += words >> 32;
  words += words >> 16;
  return (words + (words >> 8)) & 0xff;
}
#endif

/* How many bits each of WORDS has set.  */
KERNEL lane64
count_bits (lane64 words)
{
  words -= words >> 1 & every_byte (0x55);
  words = (words & every_byte (0x33)) + (words >> 2 & every_byte (0x33));
  return add_digits ((words + (words >> 4)) & every_byte (0x0f));
}

#define LOW_WORD_FIRST (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

/* The two words of each of a lane of decimals.  */
struct halves
{
  lane64 low, high;
};

KERNEL struct halves
load_decimals (struct decimal const *p)
{
  lane64 const a = load_lane (p);
  lane64 const b = load_lane (p + LANE_WORDS / 2);
  lane64 const even = PICK (a, b, EVEN_WORDS);
  lane64 const odd = PICK (a, b, ODD_WORDS);
  return LOW_WORD_FIRST ? (struct halves){ even, odd }
                        : (struct halves){ odd, even };
}

/* Store at OUT each word of FIRST, with that of SECOND after it.  */
KERNEL void
store_pairs (void *out, lane64 first, lane64 second)
{
  lane64 const a = PICK (first, second, FIRST_PAIRS);
  lane64 const b = PICK (first, second, LAST_PAIRS);
  memcpy (out, &a, sizeof a);
  memcpy ((char *)out + sizeof a, &b, sizeof b);
}

/* The members of a lane of rows.  */
struct row_lane
{
  lane64 lines, key_lens, lens;
};

KERNEL struct row_lane
load_rows (struct row const *p)
{
  _Static_assert(sizeof *p == 2 * sizeof (uint64_t), "a row is two words");
  lane64 const a = load_lane (p);
  lane64 const b = load_lane (p + LANE_WORDS / 2);
  lane64 const both = PICK (a, b, ODD_WORDS);
  return (struct row_lane){ PICK (a, b, EVEN_WORDS),
                            LOW_WORD_FIRST ? both & UINT32_MAX : both >> 32,
                            LOW_WORD_FIRST ? both >> 32 : both & UINT32_MAX };
}

KERNEL void
store_rows (struct row *out, struct row_lane r)
{
  store_pairs (out, r.lines,
               LOW_WORD_FIRST ? r.key_lens | r.lens << 32
                              : r.lens | r.key_lens << 32);
}

KERNEL void
store_decimals (struct decimal *out, lane64 digits, lane64 tags)
{
  lane64 const low = digits << DECIMAL_TAG_BITS | tags;
  lane64 const high = (lane64)((signed64)digits >> (64 - DECIMAL_TAG_BITS));
  store_pairs (out, LOW_WORD_FIRST ? low : high, LOW_WORD_FIRST ? high : low);
}

#endif
