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

/* If COUNT decimals are all narrow and have the same places, return a number
   that no magnitude of theirs passes; else 0.  */
KERNEL uint64_t
survey (struct decimal const *column, size_t count)
{
  uint64_t const tag = decimal_tag (*column);
  lane64 unlike = { 0 };
  lane64 bits = { 0 };
  if (!decimal_is_narrow (*column))
    return 0;
  for (size_t i = 0; i < count; i += LANE_WORDS)
    {
      struct halves const h = load_decimals (column + i);
      lane64 const sign = negatives (h.low);
      unlike |= (h.high ^ sign) | ((h.low ^ tag) << (64 - DECIMAL_TAG_BITS));
      bits |= h.low ^ sign;
    }
  return any_bits (unlike) ? 0 : (any_bits (bits) >> DECIMAL_TAG_BITS) + 1;
}

TARGET static size_t
arithmetic (char symbol, struct decimal *a, struct decimal const *b,
            size_t count)
{
  count -= count % LANE_WORDS;
  uint64_t const a_most = count ? survey (a, count) : 0;
  uint64_t const b_most = a_most ? survey (b, count) : 0;
  if (!b_most)
    return 0;

  uint64_t const tag
      = (symbol == '*' ? decimal_tag (*a) + decimal_tag (*b) - 1
                       : MAX (decimal_tag (*a), decimal_tag (*b)));
  lane64 const tags = (lane64){ 0 } + tag;
  if (symbol == '*')
    {
      if (INT64_MAX < (uint128)a_most * b_most)
        return 0;
      for (size_t i = 0; i < count; i += LANE_WORDS)
        store_decimals (a + i, narrow_digits (a + i) * narrow_digits (b + i),
                        tags);
      return count;
    }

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

/* Summarize those of so many LANES of DIGITS whose entry in STATES is STATE.
 */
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
      || !survey (numbers, lanes * LANE_WORDS))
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

/* What the 16 bytes of each text in a column have in common.  */
struct mould
{
  uint64_t whole[2];    /* Marks the bytes before the point.  */
  uint64_t fraction[2]; /* And those after it.  */
  uint64_t units[2];    /* The last digit before it.  */
  uint64_t zeros[2];    /* The text of 0.  */
};

KERNEL struct mould
mould_for (int places)
{
  char whole[16] = { 0 };
  char fraction[16] = { 0 };
  char units[16] = { 0 };
  char zeros[16];
  memset (zeros, '0', 16);
  memset (fraction + 16 - (places ? places : 16), 0xff, places ? places : 16);
  memset (whole, 0xff, places ? 15 - places : 0);
  units[places ? 14 - places : 15] = 1;
  if (places)
    zeros[15 - places] = '.';
  return (struct mould){ { load_word (whole), load_word (whole + 8) },
                         { load_word (fraction), load_word (fraction + 8) },
                         { load_word (units), load_word (units + 8) },
                         { load_word (zeros), load_word (zeros + 8) } };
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
  uint64_t const most = count && LOW_WORD_FIRST ? survey (numbers, count) : 0;
  if (!most || decimal_powers[14] <= most || 13 < decimal_places (*numbers))
    return 0;
  struct mould const mould = mould_for (decimal_places (*numbers));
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
        write_lane (parts[i], negatives (narrow_digits (numbers + at)), &mould,
                    slots + 16 * at, texts + at);
    }
  return count;
}
