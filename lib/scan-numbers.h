/* The kernel that reads short numbers, several side by side.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each number has a word of its own, with its first byte lowest.  */

#include "scan-chunk.h"

typedef uint16_t lane16 __attribute__ ((vector_size (LANE_BYTES)));
typedef uint32_t lane32 __attribute__ ((vector_size (LANE_BYTES)));
typedef uint64_t lane64 __attribute__ ((vector_size (LANE_BYTES)));

enum
{
  LANE_WORDS = LANE_BYTES / 8
};

KERNEL lane64
bytes_equal (lane64 words, uint8_t byte)
{
  return (lane64)((lane)words == byte);
}

/* The numbers whose digits, from 0 to 9, are the bytes of WORDS.  */
KERNEL lane64
join_digits (lane64 words)
{
  lane16 twos = (lane16)words * (10 << 8 | 1) >> 8;
  lane64 fours = (lane64)((lane32)twos * (100 << 16 | 1) >> 16);
  return (lane64)((lane32)fours * 10000 + (lane32)(fours >> 32)) & UINT32_MAX;
}

/* The low halves of the decimals in WORDS, which have LENS bytes; or 0.  */
KERNEL lane64
read_numbers (lane64 words, lane64 lens)
{
  /* Align each field to the right, with zeros before it.  */
  lane64 shift = (64 - 8 * lens) & 63;
  lane64 field = ~(lane64){ 0 } << shift;
  words = (words ^ every_byte ('0')) << shift;

  lane64 minus = bytes_equal (words, '-' ^ '0') & field & ~(field << 8);
  lane64 point = bytes_equal (words, '.' ^ '0');
  lane64 has_point = (lane64)(point != 0);
  lane64 before = ((point & every_byte (1)) - 1) & has_point;
  words &= ~(minus | point);
  lane64 faults = (lane64)((lane)words > 9) | (point & before)
                  | (lens - 1) >> 3 | (lane64)((minus | point) == field);
  lane64 digits = join_digits ((words & ~before) | (words & before) << 8);

  lane64 places = point & 0x0001020304050607;
  places |= places >> 32;
  places |= places >> 16;
  places = (places | places >> 8) & 7;
  lane64 negative = (lane64)(minus != 0);
  return (((digits ^ negative) - negative) << DECIMAL_TAG_BITS | (places + 1))
         & (lane64)(faults == 0);
}

/* Read a lane's worth of ROWS, or the last COUNT; return which failed.  */
KERNEL lane64
read_lane (struct row const *rows, size_t count, size_t gap,
           struct decimal *out)
{
  lane64 words = { 0 };
  lane64 lens = { 0 };
#pragma GCC unroll 4
  for (size_t j = 0; j < LANE_WORDS; j++)
    {
      struct row row = rows[j < count ? j : 0];
      words[j] = load_word (row.line + gap + row.key_len);
      lens[j] = row.len - row.key_len;
    }
  lane64 bits = read_numbers (words, lens - gap);
#pragma GCC unroll 4
  for (size_t j = 0; j < LANE_WORDS; j++)
    if (j < count)
      out[j].bits = (int64_t)bits[j];
  return (lane64)(bits == 0);
}

TARGET static bool
numbers (struct row const *rows, size_t count, size_t gap, struct decimal *out)
{
  lane64 failed = { 0 };
  size_t i = 0;
  for (; i + LANE_WORDS <= count; i += LANE_WORDS)
    failed |= read_lane (rows + i, LANE_WORDS, gap, out + i);
  if (i < count)
    failed |= read_lane (rows + i, count - i, gap, out + i);
  for (size_t j = 1; j < LANE_WORDS; j++)
    failed[0] |= failed[j];
  return !failed[0];
}
