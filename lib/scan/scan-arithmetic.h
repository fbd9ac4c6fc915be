/* The kernel that adds, subtracts and multiplies columns of decimals.
   SPDX-License-Identifier: GPL-3.0-or-later  */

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
      lane64 const sign = (lane64)((signed64)h.low >> 63);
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
