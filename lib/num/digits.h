/* Write numbers in decimal digits, eight at a time.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each put function returns the end of what it wrote, and may write on the
   padding beyond.  */

#ifndef KV_DIGITS_H
#define KV_DIGITS_H

#include "num/decimal.h"

enum
{
  GROUP = 100000000,
  SMALL_DIGITS_MAX = 5 * 8 /* Room for any 128-bit number.  */
};

char *put_digits (char *out, uint128 n);

/* The eight digits of N, which is below GROUP, a byte each from 0 to 9.
   Each step divides all the parts of the word at once.  */
INLINE uint64_t
split_group (uint32_t n)
{
  uint64_t fours = n / 10000 | (uint64_t)(n % 10000) << 32;
  uint64_t high = fours * 10486 >> 20 & 0x0000007f0000007f;
  uint64_t twos = high | (fours - 100 * high) << 16;
  high = twos * 103 >> 10 & 0x000f000f000f000f;
  return high | (twos - 10 * high) << 8;
}

/* Write DIGITS, from split_group, less leading zeros but at least WIDTH of
   them, from 1 to 8.  */
INLINE char *
put_split_group (char *out, uint64_t digits, int width)
{
  int zeros = __builtin_ctzll (digits | UINT64_C (1) << (64 - 8 * width)) / 8;
  store_word (out, (digits | every_byte ('0')) >> 8 * zeros);
  return out + 8 - zeros;
}

INLINE char *
put_group (char *out, uint32_t n, int width)
{
  return put_split_group (out, split_group (n), width);
}

INLINE void
print_count (struct buffer *b, uint64_t n)
{
  char *out = buffer_reserve (b, SMALL_DIGITS_MAX);
  buffer_commit (b, n < GROUP ? put_group (out, n, 1) : put_digits (out, n));
}

enum
{
  DECIMAL_SLOT = 32
};

/* Write each of COUNT NUMBERS somewhere in its DECIMAL_SLOT bytes of SLOTS,
   and set TEXTS to where.  A text is null if its number is missing, or has
   over 16 digits or 22 places.  Return whether none is.  */
bool decimals_write (struct decimal const *numbers, size_t count, char *slots,
                     struct span *texts);

#endif
