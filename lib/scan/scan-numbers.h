/* The kernel that reads short numbers, several side by side.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each number has a word of its own, with its first byte lowest.  */

#include "scan/scan-chunk.h"

typedef uint16_t lane16 __attribute__ ((vector_size (LANE_BYTES)));
typedef uint32_t lane32 __attribute__ ((vector_size (LANE_BYTES)));
typedef uint64_t lane64 __attribute__ ((vector_size (LANE_BYTES)));

enum
{
  LANE_WORDS = LANE_BYTES / 8,
  STRETCH = 128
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

/* Likewise for words of one byte, as a mapper's counts are.  */
KERNEL lane64
read_digits (lane64 words)
{
  words = (words ^ '0') & 0xff;
  return (words << DECIMAL_TAG_BITS | 1)
         & (lane64)((lane64)((lane)words > 9) == 0);
}

/* Three short loops overlap better than one long one.  COUNT <= STRETCH.  */
KERNEL bool
read_stretch (struct row const *rows, size_t count, size_t gap,
              struct decimal *out)
{
  uint64_t words[STRETCH + LANE_WORDS];
  uint64_t lens[STRETCH + LANE_WORDS];
  uint64_t longer = 0;
  for (size_t i = 0; i < count; i++)
    {
      words[i] = load_word (rows[i].line + gap + rows[i].key_len);
      lens[i] = rows[i].len - rows[i].key_len - gap;
      longer |= lens[i] - 1;
    }
  for (size_t i = count; i < count + LANE_WORDS; i++)
    {
      words[i] = '0';
      lens[i] = 1;
    }

  lane64 failed = { 0 };
  for (size_t i = 0; i < count; i += LANE_WORDS)
    {
      lane64 bits;
      lane64 len;
      memcpy (&bits, words + i, sizeof bits);
      memcpy (&len, lens + i, sizeof len);
      bits = longer ? read_numbers (bits, len) : read_digits (bits);
      failed |= (lane64)(bits == 0);
      memcpy (words + i, &bits, sizeof bits);
    }

  for (size_t i = 0; i < count; i++)
    out[i].bits = (int64_t)words[i];
  for (size_t j = 1; j < LANE_WORDS; j++)
    failed[0] |= failed[j];
  return !failed[0];
}

TARGET static bool
numbers (struct row const *rows, size_t count, size_t gap, struct decimal *out)
{
  bool all = true;
  for (size_t i = 0; i < count; i += STRETCH)
    all &= read_stretch (rows + i, count - i < STRETCH ? count - i : STRETCH,
                         gap, out + i);
  return all;
}
