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

typedef uint64_t two_words __attribute__ ((vector_size (16)));

/* Likewise for two groups at once.  */
INLINE two_words
split_groups (uint32_t a, uint32_t b)
{
  typedef uint16_t lanes __attribute__ ((vector_size (16)));
  typedef uint32_t pairs __attribute__ ((vector_size (16)));
  lanes fours = (lanes)(two_words){ a / 10000 | (uint64_t)(a % 10000) << 32,
                                    b / 10000 | (uint64_t)(b % 10000) << 32 };
  lanes high = fours / 100;
  lanes twos = high | (lanes)((pairs)(fours - 100 * high) << 16);
  high = twos / 10;
  return (two_words)(high | (twos - 10 * high) << 8);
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

/* Write D somewhere in the DECIMAL_SLOT bytes at SLOT, which is padded. Return
   a null span if it is missing, or has over 16 digits or 22 places.  */
INLINE struct span
decimal_write (char *slot, struct decimal d)
{
  uint64_t const n = decimal_magnitude (d);
  int const places = decimal_places (d);
  if (unlikely (!decimal_is_word (d) || (uint64_t)GROUP * GROUP <= n
                || 22 < places))
    return (struct span){ 0 };
  uint64_t const zeros = every_byte ('0');
  two_words const digits = split_groups (n / GROUP, n % GROUP) | zeros;
  uint64_t const high = digits[0];
  uint64_t const low = digits[1];
  store_word (slot + 1, zeros);
  store_word (slot + 9, high);
  store_word (slot + 17, low);

  /* Write the fraction again, one byte further on.  */
  char *point = slot + 25 - places;
  if (8 < places)
    {
      store_word (places < 16 ? point + 1 : slot + 10,
                  places < 16 ? high >> 8 * (16 - places) : high);
      slot[9] = (char)(16 < places ? '0' : slot[9]);
      store_word (slot + 18, low);
    }
  else
    store_word (point + 1, low >> (-8 * places & 63));
  *point = '.';
  int whole = decimal_count_digits (n) - places;
  char *start = point - (1 < whole ? whole : 1);
  start[-1] = '-';
  return span_between (start - (d.bits < 0), slot + 25 + (places != 0));
}

#endif
