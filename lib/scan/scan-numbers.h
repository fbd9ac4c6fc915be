/* The kernel that reads short numbers, several side by side.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each number has a word of its own, with its first byte lowest; or two or
   three, if some number near it needs them.  */

#include "scan/scan-lanes.h"
#include "minmax.h"

/* What up to eight bytes of a number hold.  */
struct piece
{
  lane64 digits, places;
  lane64 faults;    /* Not zero if there are other bytes.  */
  lane64 has_point; /* A mask.  */
};

/* Read WORDS, in which a digit is a byte from 0 to 9, and the number lies to
   the right.  */
KERNEL struct piece
read_piece (lane64 words, char mark)
{
  lane64 points
      = (lane64)((lane)words == (uint8_t)(mark ^ '0')) & every_byte (0x80);
  lane64 has_point = (lane64)(points != 0);
  lane64 whole = points ^ (points - 1); /* With the first point, if any.  */
  lane64 moved = whole & has_point;
  words = (words & ~moved) | (words << 8 & moved);
  return (struct piece){ join_digits (words),
                         add_digits (~whole & every_byte (1)),
                         (lane64)((lane)words > 9), has_point };
}

/* Join the last eight bytes of each number, TAIL, to the HEAD before them.  A
   LONG_HEAD is a fault if that would make over 18 digits.  */
KERNEL struct piece
join_pieces (struct piece head, struct piece tail, bool long_head)
{
  lane64 scale = 100000000 - (90000000 & tail.has_point);
  tail.digits += (long_head ? head.digits : head.digits & UINT32_MAX)
                 * (scale & UINT32_MAX);
  if (long_head)
    tail.faults
        |= (10000000000 - 1 + (90000000000 & tail.has_point) - head.digits)
           >> 63;
  tail.places += (head.places + 8) & head.has_point;
  tail.faults |= head.faults | (head.has_point & tail.has_point);
  tail.has_point |= head.has_point;
  return tail;
}

/* The fields of a stretch of rows, in whole lanes.  */
struct stretch
{
  lane64 lens[STRETCH / LANE_WORDS];
  uint64_t heads[STRETCH];
  uint64_t tails[STRETCH]; /* The last eight bytes of those that have more.  */
  uint64_t middles[STRETCH]; /* The eight before those.  */
};

KERNEL lane64
load_digits (uint64_t const *words, size_t i)
{
  return load_lane (words + i * LANE_WORDS) ^ every_byte ('0');
}

/* Read the fields of lane I, which start with HEAD, and may have two words or
   if LONGER three.  */
KERNEL struct piece
read_words (struct stretch const *s, size_t i, lane64 head, bool longer,
            char mark)
{
  lane64 const two = (lane64)(8 < (signed64)s->lens[i]);
  lane64 const three = (lane64)(16 < (signed64)s->lens[i]);
  lane64 const last = (load_digits (s->tails, i) & two) | (head & ~two);
  if (!longer)
    return join_pieces (read_piece (head & two, mark), read_piece (last, mark),
                        false);
  lane64 const middle
      = (load_digits (s->middles, i) & three) | (head & two & ~three);
  struct piece const front = join_pieces (read_piece (head & three, mark),
                                          read_piece (middle, mark), false);
  return join_pieces (front, read_piece (last, mark), true);
}

/* Take any sign off HEAD, the first word of fields with LENS, and move it to
   the right.  Set *NEGATIVE to a mask of those that had one.  */
KERNEL lane64
take_signs (lane64 head, lane64 lens, lane64 *negative)
{
  *negative = (lane64)((head & 0xff) == ('-' ^ '0'));
  return (head ^ (*negative & ('-' ^ '0'))) << (-8 * lens & 63);
}

/* Store the numbers P, whose fields have LENS up to WIDTH if they are to be
   read.  Return their tags.  */
KERNEL lane64
store_numbers (struct piece p, lane64 negative, lane64 lens,
               unsigned int width, struct decimal *out)
{
  /* A sign and a point are not enough.  */
  lane64 const unfit
      = ((width - lens) | (lens - 1 + negative + p.has_point)) >> 63;
  lane64 const good = (lane64)((p.faults | unfit) == 0);
  lane64 const tags = (p.places + 1) & good;
  store_decimals (out, ((p.digits ^ negative) - negative) & good, tags);
  return tags;
}

/* WIDTH is 1, as a mapper's counts need, 8, 16 or 24.  */
KERNEL int
convert_stretch (struct stretch const *s, size_t lanes, unsigned int width,
                 char mark, struct decimal *out)
{
  lane64 heads[STRETCH / LANE_WORDS];
  lane64 negative[STRETCH / LANE_WORDS];
  struct piece pieces[STRETCH / LANE_WORDS];
  for (size_t i = 0; 1 < width && i < lanes; i++)
    heads[i]
        = take_signs (load_digits (s->heads, i), s->lens[i], &negative[i]);
  for (size_t i = 0; 1 < width && i < lanes; i++)
    pieces[i] = (width == 8 ? read_piece (heads[i], mark)
                            : read_words (s, i, heads[i], width == 24, mark));

  lane64 seen = { 0 }; /* A bit for each tag.  */
  for (size_t i = 0; i < lanes; i++)
    {
      lane64 const digit = load_digits (s->heads, i) & 0xff;
      struct piece const p
          = width == 1 ? (struct piece){ digit, .faults = (9 - digit) >> 63 }
                       : pieces[i];
      seen |= 1 << store_numbers (p, width == 1 ? (lane64){ 0 } : negative[i],
                                  s->lens[i], width, out + i * LANE_WORDS);
    }
  uint64_t const tags = any_bits (seen);
  return (tags & 1 ? NUMBERS_UNREAD : 0)
         | (tags & 1 << (3 + 1) ? NUMBERS_THOUSANDTHS : 0);
}

/* Add to S the ends of its fields, whose LONGEST less one passes 7, and
   convert them.  Inlined, this would take registers from the commoner widths.
 */
TARGET NOINLINE int
read_long (struct stretch *s, struct row const *rows, size_t lanes,
           uint64_t longest, char mark, struct decimal *out)
{
#pragma GCC unroll 4
  for (size_t j = 0; j < lanes * LANE_WORDS; j++)
    s->tails[j] = load_word (rows[j].line + MAX (rows[j].len, 8) - 8);
  if (longest < 16)
    return convert_stretch (s, lanes, 16, mark, out);
#pragma GCC unroll 4
  for (size_t j = 0; j < lanes * LANE_WORDS; j++)
    s->middles[j] = load_word (rows[j].line + MAX (rows[j].len, 16) - 16);
  return convert_stretch (s, lanes, 24, mark, out);
}

KERNEL int
read_stretch (struct row const *rows, size_t lanes, size_t gap, char mark,
              struct decimal *out)
{
  struct stretch s;
  lane64 longer = { 0 };
  for (size_t i = 0; i < lanes; i++)
    {
      struct row_lane const row = load_rows (rows + i * LANE_WORDS);
      s.lens[i] = row.lens - row.key_lens - gap;
      longer |= (s.lens[i] - 1) & negatives (-s.lens[i]);
    }
#pragma GCC unroll 4
  for (size_t j = 0; j < lanes * LANE_WORDS; j++)
    s.heads[j] = load_word (rows[j].line + gap + rows[j].key_len);
  uint64_t const longest = any_bits (longer);
  if (!longest)
    return convert_stretch (&s, lanes, 1, mark, out);
  if (longest < 8)
    return convert_stretch (&s, lanes, 8, mark, out);
  return read_long (&s, rows, lanes, longest, mark, out);
}

TARGET static int
numbers (struct row const *rows, size_t count, size_t gap, char mark,
         struct decimal *out)
{
  int found = 0;
  for (size_t lanes; LANE_WORDS <= count; count -= lanes * LANE_WORDS)
    {
      lanes = MIN (count, STRETCH) / LANE_WORDS;
      found |= read_stretch (rows, lanes, gap, mark, out);
      rows += lanes * LANE_WORDS;
      out += lanes * LANE_WORDS;
    }
  if (count)
    {
      /* Fill the last lane up with copies of its last row.  */
      struct row filled[LANE_WORDS];
      struct decimal read[LANE_WORDS];
      for (size_t j = 0; j < LANE_WORDS; j++)
        filled[j] = rows[MIN (j, count - 1)];
      found |= numbers (filled, LANE_WORDS, gap, mark, read);
      memcpy (out, read, count * sizeof *out);
    }
  return found;
}
