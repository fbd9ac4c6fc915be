/* The kernel that reads short numbers, several side by side.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each number has a word of its own, with its first byte lowest; or two words,
   if some number near it needs them.  */

#include "scan/scan-chunk.h"

typedef uint16_t lane16 __attribute__ ((vector_size (LANE_BYTES)));
typedef uint32_t lane32 __attribute__ ((vector_size (LANE_BYTES)));
typedef uint64_t lane64 __attribute__ ((vector_size (LANE_BYTES)));
typedef int64_t signed64 __attribute__ ((vector_size (LANE_BYTES)));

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

/* What up to eight bytes of a number hold.  The last three are masks.  */
struct piece
{
  lane64 digits, places;
  lane64 faults; /* Not zero if they cannot start a number.  */
  lane64 negative, has_point, has_digit;
};

/* Read the first LENS bytes, at most 8, of WORDS.  */
KERNEL struct piece
read_piece (lane64 words, lane64 lens, char mark)
{
  /* Align each field to the right, with zeros before it.  */
  lane64 shift = (64 - 8 * lens) & 63;
  lane64 field = (lane64)(lens != 0) << shift;
  words = (words ^ every_byte ('0')) << shift & field;

  lane64 minus = bytes_equal (words, '-' ^ '0') & field & ~(field << 8);
  lane64 point = bytes_equal (words, mark ^ '0');
  lane64 has_point = (lane64)(point != 0);
  lane64 before = ((point & every_byte (1)) - 1) & has_point;
  words &= ~(minus | point);

  lane64 places = point & 0x0001020304050607;
  places |= places >> 32;
  places |= places >> 16;
  return (struct piece){
    .digits = join_digits ((words & ~before) | (words & before) << 8),
    .places = (places | places >> 8) & 7,
    .faults = (lane64)((lane)words > 9) | (point & before),
    .negative = (lane64)(minus != 0),
    .has_point = has_point,
    .has_digit = (lane64)((minus | point) != field),
  };
}

/* Join the last eight bytes of each number, TAIL, to the HEAD before them.  */
KERNEL struct piece
join_pieces (struct piece head, struct piece tail, lane64 has_head)
{
  lane64 scale = 100000000 - (90000000 & tail.has_point);
  tail.digits += (head.digits & UINT32_MAX) * (scale & UINT32_MAX);
  tail.places += (head.places + 8) & head.has_point;
  tail.faults |= head.faults | (tail.negative & has_head)
                 | (head.has_point & tail.has_point);
  tail.negative |= head.negative;
  return tail;
}

/* A stretch of fields, which become the two halves of decimals.  */
struct stretch
{
  uint64_t low[STRETCH + LANE_WORDS];
  uint64_t high[STRETCH + LANE_WORDS];
  uint64_t lens[STRETCH + LANE_WORDS];
};

KERNEL lane64
load_lane (uint64_t const *words)
{
  lane64 result;
  memcpy (&result, words, sizeof result);
  return result;
}

/* Convert the fields from number I on, which have at most WIDTH bytes if they
   are to be read: 1, as a mapper's counts do, 8 or 16.  Return the tags.  */
KERNEL lane64
convert_lane (struct stretch *s, size_t i, unsigned int width, char mark)
{
  lane64 words = load_lane (s->low + i);
  lane64 lens = load_lane (s->lens + i);
  lane64 too_long = (lens - 1) & -(uint64_t)width;
  struct piece p = { (words ^ '0') & 0xff, .has_digit = ~(lane64){ 0 } };
  p.faults = (lane64)((lane)p.digits > 9);
  if (width == 8)
    p = read_piece (words, lens, mark);
  if (width == 16)
    {
      lane64 has_head = (lane64)(lens >> 3 != 0);
      lane64 head_lens = (lens - 8) & has_head;
      p = join_pieces (
          read_piece (words, head_lens, mark),
          read_piece (load_lane (s->high + i), lens - head_lens, mark),
          (lane64)(head_lens != 0));
    }
  lane64 good = (lane64)((p.faults | too_long) == 0) & p.has_digit;
  lane64 digits = ((p.digits ^ p.negative) - p.negative) & good;
  lane64 tags = (p.places + 1) & good;
  lane64 low = digits << DECIMAL_TAG_BITS | tags;
  lane64 high = (lane64)((signed64)digits >> (64 - DECIMAL_TAG_BITS));
  memcpy (s->low + i, &low, sizeof low);
  if (width == 16)
    memcpy (s->high + i, &high, sizeof high);
  return tags;
}

KERNEL int
convert_stretch (struct stretch *s, size_t count, unsigned int width,
                 char mark, struct decimal *out)
{
  lane64 found = { 0 };
  for (size_t i = 0; i < count; i += LANE_WORDS)
    {
      lane64 tags = convert_lane (s, i, width, mark);
      found |= (lane64)(tags == 0) & NUMBERS_UNREAD;
      if (1 < width)
        found |= (lane64)(tags == 3 + 1) & NUMBERS_THOUSANDTHS;
    }
  for (size_t i = 0; i < count; i++)
    out[i].bits
        = (width == 16 ? (int128)((uint128)s->high[i] << 64 | s->low[i])
                       : (int64_t)s->low[i]);
  for (size_t j = 1; j < LANE_WORDS; j++)
    found[0] |= found[j];
  return (int)found[0];
}

/* Short loops overlap better than one long one.  COUNT <= STRETCH.  */
KERNEL int
read_stretch (struct row const *rows, size_t count, size_t gap, char mark,
              struct decimal *out)
{
  struct stretch s;
  uint64_t longer = 0;
  for (size_t i = 0; i < count; i++)
    {
      s.low[i] = load_word (rows[i].line + gap + rows[i].key_len);
      s.lens[i] = rows[i].len - rows[i].key_len - gap;
      longer |= s.lens[i] - 1;
    }
  for (size_t i = count; i < count + LANE_WORDS; i++)
    {
      s.low[i] = s.high[i] = '0';
      s.lens[i] = 1;
    }
  if (!longer)
    return convert_stretch (&s, count, 1, mark, out);
  if (longer < 8)
    return convert_stretch (&s, count, 8, mark, out);
  for (size_t i = 0; i < count; i++)
    s.high[i] = load_word (rows[i].line + gap + rows[i].key_len
                           + (s.lens[i] - 8 <= 8 ? s.lens[i] - 8 : 0));
  return convert_stretch (&s, count, 16, mark, out);
}

TARGET static int
numbers (struct row const *rows, size_t count, size_t gap, char mark,
         struct decimal *out)
{
  int found = 0;
  for (size_t i = 0; i < count; i += STRETCH)
    found |= read_stretch (rows + i, count - i < STRETCH ? count - i : STRETCH,
                           gap, mark, out + i);
  return found;
}
