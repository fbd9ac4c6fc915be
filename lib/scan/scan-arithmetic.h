/* The kernels that work on columns of decimals, and write them.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "num/digits.h"
#include "scan/scan-lanes.h"
#include "minmax.h"

KERNEL lane64
narrow_digits (struct decimal const *p)
{
  return (lane64)((signed64)load_decimals (p).low >> DECIMAL_TAG_BITS);
}

KERNEL lane64
tags_of (struct decimal const *p)
{
  return load_decimals (p).low & ((1 << DECIMAL_TAG_BITS) - 1);
}

/* What is known of a column of decimals.  */
struct survey
{
  uint64_t most; /* That no magnitude passes; 0 if they are not all narrow.  */
  uint64_t tags; /* A bit for each that occurs.  */
};

KERNEL struct survey
survey_column (struct decimal const *column, size_t count)
{
  lane64 wide = { 0 };
  lane64 bits = { 0 };
  lane64 tags = { 0 };
  for (size_t i = 0; i < count; i += LANE_WORDS)
    {
      struct halves const h = load_decimals (column + i);
      lane64 const sign = negatives (h.low);
      wide |= (h.high ^ sign) | (h.low & ((1 << DECIMAL_TAG_BITS) - 64));
      bits |= h.low ^ sign;
      tags |= 1 << (h.low & 63);
    }
  struct survey s
      = { (any_bits (bits) >> DECIMAL_TAG_BITS) + 1, any_bits (tags) };
  if (!count || any_bits (wide) || s.tags & 1 || s.tags >> 20)
    s.most = 0;
  return s;
}

KERNEL int
most_places (struct survey s)
{
  return 62 - __builtin_clzll (s.tags);
}

/* If COUNT decimals are all narrow and have the same places, return a number
   that no magnitude of theirs passes; else 0.  */
KERNEL uint64_t
survey_alike (struct decimal const *column, size_t count)
{
  struct survey const s = survey_column (column, count);
  return s.tags & (s.tags - 1) ? 0 : s.most;
}

KERNEL size_t
multiply (struct decimal *a, struct decimal const *b, size_t count)
{
  uint128 const most
      = (uint128)survey_column (a, count).most * survey_column (b, count).most;
  if (!most || INT64_MAX < most)
    return 0;
  for (size_t i = 0; i < count; i += LANE_WORDS)
    store_decimals (a + i, narrow_digits (a + i) * narrow_digits (b + i),
                    tags_of (a + i) + tags_of (b + i) - 1);
  return count;
}

TARGET static size_t
arithmetic (char symbol, struct decimal *a, struct decimal const *b,
            size_t count)
{
  count -= count % LANE_WORDS;
  if (symbol == '*')
    return multiply (a, b, count);
  uint64_t const a_most = survey_alike (a, count);
  uint64_t const b_most = a_most ? survey_alike (b, count) : 0;
  if (!b_most)
    return 0;

  uint64_t const tag = MAX (decimal_tag (*a), decimal_tag (*b));
  lane64 const tags = (lane64){ 0 } + tag;
  uint64_t const a_scale = decimal_powers[tag - decimal_tag (*a)];
  uint64_t const b_scale = decimal_powers[tag - decimal_tag (*b)];
  if (INT64_MAX < (uint128)a_most * a_scale + (uint128)b_most * b_scale)
    return 0;
  uint64_t const b_factor = symbol == '-' ? -b_scale : b_scale;
  for (size_t i = 0; i < count; i += LANE_WORDS)
    store_decimals (a + i,
                    narrow_digits (a + i) * a_scale
                        + narrow_digits (b + i) * b_factor,
                    tags);
  return count;
}

/* Each of A where MASK is set, and elsewhere of B.  */
KERNEL signed64
choose (signed64 mask, signed64 a, signed64 b)
{
  return (a & mask) | (b & ~mask);
}

/* Of so many LANES of DIGITS, summarize those whose entry in STATES is
   STATE.  */
KERNEL struct summary
summary_for (void *state, signed64 const *digits, void *const *states,
             size_t lanes, int places, bool range)
{
  signed64 counts = { 0 };
  signed64 sums = { 0 };
  signed64 lows = counts + INT64_MAX;
  signed64 highs = counts + INT64_MIN;
  for (size_t i = 0; i < lanes; i++)
    {
      signed64 const own
          = load_lane (states + i * LANE_WORDS) == (uintptr_t)state;
      counts -= own;
      sums += digits[i] & own;
      if (!range)
        continue;
      lows = choose (own & (digits[i] < lows), digits[i], lows);
      highs = choose (own & (highs < digits[i]), digits[i], highs);
    }
  int64_t count = 0;
  int64_t sum = 0;
  int64_t low = lows[0];
  int64_t high = highs[0];
  for (size_t j = 0; j < LANE_WORDS; j++)
    {
      count += counts[j];
      sum += sums[j];
      low = MIN (low, lows[j]);
      high = MAX (high, highs[j]);
    }
  if (!count)
    return (struct summary){ 0 };
  return (struct summary){ count, decimal_make_word (sum, places),
                           decimal_make_word (low, places),
                           decimal_make_word (high, places) };
}

/* A pass over the lanes for each state beats a turn for each number, in which
   a state that comes again must wait for its last sum to be stored.  */
TARGET static size_t
summarize (struct decimal const *numbers, void *const *states, size_t count,
           bool range, struct few_states *few)
{
  size_t const lanes = MIN (count, SCAN_BATCH) / LANE_WORDS;
  if (LANE_WORDS < few->count || lanes < 8
      || !survey_alike (numbers, lanes * LANE_WORDS))
    return 0;
  signed64 digits[SCAN_BATCH / LANE_WORDS];
  for (size_t i = 0; i < lanes; i++)
    digits[i] = (signed64)narrow_digits (numbers + i * LANE_WORDS);
  int const places = decimal_places (*numbers);
  for (size_t j = 0; j < few->count; j++)
    few->summaries[j] = (range ? summary_for (few->at[j], digits, states,
                                              lanes, places, true)
                               : summary_for (few->at[j], digits, states,
                                              lanes, places, false));
  return lanes * LANE_WORDS;
}

/* The eight digits of each of N, as split_group gives them.  */
KERNEL lane64
split_groups (lane64 n)
{
  lane64 const upper = (n & UINT32_MAX) * 3518437209 >> 45;
  lane32 const fours = (lane32)(upper | (n - upper * 10000) << 32);
  lane32 const hundreds = fours * 10486 >> 20;
  lane16 const twos = (lane16)(hundreds | (fours - 100 * hundreds) << 16);
  lane16 const tens = twos * 103 >> 10;
  return (lane64)(tens | (twos - 10 * tens) << 8);
}

/* How many bytes of each of WORDS are zero, before the first that is not.  */
KERNEL lane64
leading_zeros (lane64 words)
{
  return add_digits (((words - 1) & ~words) >> 7 & every_byte (1));
}

/* The forms of a lane of texts, each in two words.  */
struct mould
{
  lane64 whole[2];    /* Marks the bytes before the point.  */
  lane64 fraction[2]; /* And those after it.  */
  lane64 units[2];    /* The last digit before it.  */
  lane64 zeros[2];    /* The text of 0.  */
};

/* Marks the first COUNTS bytes of each word: perhaps all, or none.  */
KERNEL lane64
first_bytes (lane64 counts)
{
  return (((1 << (8 * counts & 63)) - 1) | negatives (7 - counts))
         & ~negatives (counts);
}

KERNEL struct mould
mould_for (lane64 places)
{
  struct mould m;
  lane64 const pointed = negatives (-places);
  lane64 const units = 15 - places + pointed;
#pragma GCC unroll 2
  for (size_t i = 0; i < 2; i++)
    {
      lane64 const whole = first_bytes (units + 1 - 8 * i);
      m.whole[i] = whole & pointed;
      m.fraction[i] = ~(first_bytes (units + 2 - 8 * i) & pointed);
      m.units[i] = (whole ^ first_bytes (units - 8 * i)) & every_byte (1);
      m.zeros[i] = every_byte ('0')
                   ^ (~(m.whole[i] | m.fraction[i]) & every_byte ('0' ^ '.'));
    }
  return m;
}

/* The first and the last eight digits of the magnitudes of NUMBERS.  */
KERNEL struct halves
halve (lane64 numbers)
{
  lane64 const n = (numbers ^ negatives (numbers)) - negatives (numbers);

  /* This quotient may be one short.  */
  lane64 upper = (n >> 15 & UINT32_MAX) * 2882303761 >> 43;
  upper -= negatives (GROUP - 1 - (n - upper * GROUP));
  return (struct halves){ n - upper * GROUP, upper };
}

/* Write a lane of DIGITS, as split_groups gives them, to 16 bytes of SLOTS
   each.  NEGATIVE is a mask.  */
KERNEL void
write_lane (struct halves digits, lane64 negative, struct mould const *m,
            char *slots, struct span *texts)
{
  lane64 head = digits.high;
  lane64 tail = digits.low;
  head = ((head >> 8 | tail << 56) & m->whole[0]) | (head & m->fraction[0]);
  tail = (tail >> 8 & m->whole[1]) | (tail & m->fraction[1]);

  lane64 start = leading_zeros (head | m->units[0]);
  start += (leading_zeros (tail | m->units[1]) & negatives (7 - start))
           + negative;
  lane64 const minus = (negative & ('0' ^ '-')) << (8 * start & 63);
  lane64 const late = negatives (7 - start);
  store_pairs (slots, (head | m->zeros[0]) ^ (minus & ~late),
               (tail | m->zeros[1]) ^ (minus & late));

  lane64 at;
  for (size_t j = 0; j < LANE_WORDS; j++)
    at[j] = 16 * j;
  store_pairs (texts, at + (uintptr_t)slots + start, 16 - start);
}

TARGET static size_t
write_column (struct decimal const *numbers, size_t count, char *slots,
              struct span *texts)
{
  count -= count % LANE_WORDS;
  struct survey const s = survey_column (numbers, count);
  if (!LOW_WORD_FIRST || !s.most || decimal_powers[14] <= s.most
      || 13 < most_places (s))
    return 0;
  bool const alike = !(s.tags & (s.tags - 1));
  struct mould mould = mould_for (tags_of (numbers) - 1);
  for (size_t done = 0; done < count; done += STRETCH)
    {
      struct halves parts[STRETCH / LANE_WORDS];
      size_t const lanes = MIN (count - done, STRETCH) / LANE_WORDS;
      for (size_t i = 0; i < lanes; i++)
        parts[i] = halve (narrow_digits (numbers + done + i * LANE_WORDS));
      for (size_t i = 0; i < lanes; i++)
        parts[i] = (struct halves){ split_groups (parts[i].low),
                                    split_groups (parts[i].high) };
      for (size_t i = 0, at = done; i < lanes; i++, at += LANE_WORDS)
        {
          if (!alike)
            mould = mould_for (tags_of (numbers + at) - 1);
          write_lane (parts[i], negatives (narrow_digits (numbers + at)),
                      &mould, slots + 16 * at, texts + at);
        }
    }
  return count;
}
