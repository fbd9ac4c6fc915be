/* Exact decimal numbers.
   SPDX-License-Identifier: GPL-3.0-or-later

   A decimal is an integer, its digits, and a count of places after the point.
   Zeroed, it is "missing", which only the functions that say so accept.

   Digits that fit in 112 bits are held in the decimal itself.  Longer ones
   are "big": they live in a blob from the arena given to the function that
   made them, and GMP works on them.  A plain copy of a big decimal shares
   that blob; decimal_assign makes a copy of its own.  */

#ifndef KV_DECIMAL_H
#define KV_DECIMAL_H

#include <stdckdint.h>

#include "base/blob.h"

/* The limit on the digits of an input number, on each side of its point.  */
#define DECIMAL_DIGITS_MAX 1000

/* The low 16 bits are the tag: 0 if missing, else one more than the places,
   plus DECIMAL_BIG if the top 64 bits are a blob's address.  */
struct decimal
{
  int128 bits;
};

enum
{
  DECIMAL_TAG_BITS = 16,
  DECIMAL_BIG = 0x8000
};

/* 10 to the power of the index.  */
extern uint64_t const decimal_powers[20];

/* How many digits N has; none if it is 0.  */
INLINE int
decimal_count_digits (uint64_t n)
{
  int about = (64 - __builtin_clzll (n | 1)) * 1233 >> 12;
  return about + (decimal_powers[about] <= n);
}

/* Positive only for a number that is neither missing nor big.  */
INLINE int
decimal_tag (struct decimal d)
{
  return (int16_t)d.bits;
}

INLINE bool
decimal_is_missing (struct decimal d)
{
  return decimal_tag (d) == 0;
}

INLINE bool
decimal_is_big (struct decimal d)
{
  return decimal_tag (d) < 0;
}

/* -1 if D is missing.  */
INLINE int
decimal_places (struct decimal d)
{
  return (decimal_tag (d) & (DECIMAL_BIG - 1)) - 1;
}

/* The digits of a decimal that is not big.  */
INLINE int128
decimal_digits (struct decimal d)
{
  return d.bits >> DECIMAL_TAG_BITS;
}

/* Is D neither missing nor big, with digits that fit in 63 bits?  */
INLINE bool
decimal_is_word (struct decimal d)
{
  uint64_t high = (uint128)d.bits >> 64;
  return (0 < decimal_tag (d))
         & (high + (1 << (DECIMAL_TAG_BITS - 2))
            < 1 << (DECIMAL_TAG_BITS - 1));
}

/* The digits of such a decimal, without their sign.  */
INLINE uint64_t
decimal_magnitude (struct decimal d)
{
  uint64_t digits = decimal_digits (d);
  return d.bits < 0 ? -digits : digits;
}

/* DIGITS must fit in 112 bits.  */
INLINE struct decimal
decimal_make (int128 digits, int places)
{
  return (struct decimal){ (uint128)digits << DECIMAL_TAG_BITS
                           | (unsigned int)(places + 1) };
}

/* The same, in fewer instructions.  */
INLINE struct decimal
decimal_make_word (int64_t digits, int places)
{
  uint64_t high = digits >> (64 - DECIMAL_TAG_BITS);
  uint64_t low
      = (uint64_t)digits << DECIMAL_TAG_BITS | (unsigned int)(places + 1);
  return (struct decimal){ (uint128)high << 64 | low };
}

/* Do A and B have the same places, and is neither missing or big?  Then
   their bits compare as they do.  */
INLINE bool
decimal_alike (struct decimal a, struct decimal b)
{
  return decimal_tag (a) == decimal_tag (b) && 0 < decimal_tag (a);
}

INLINE bool
decimal_fits (int128 digits)
{
  return decimal_digits (decimal_make (digits, 0)) == digits;
}

/* Does D lie in its low word alone, with at most 18 places?  Most do.  */
INLINE bool
decimal_is_narrow (struct decimal d)
{
  return (int64_t)(d.bits >> 64) == (int64_t)d.bits >> 63
         && (uint16_t)(decimal_tag (d) - 1) < 19;
}

INLINE int64_t
decimal_narrow_digits (struct decimal d)
{
  return (int64_t)d.bits >> DECIMAL_TAG_BITS;
}

/* Set *X and *Y to the digits of A and B at the same places, if that is
   quickly done.  Either may be missing.  */
INLINE bool
decimal_align (struct decimal a, struct decimal b, int64_t *x, int64_t *y)
{
  if (unlikely (!decimal_is_narrow (a) || !decimal_is_narrow (b)))
    return false;
  int most
      = decimal_tag (a) < decimal_tag (b) ? decimal_tag (b) : decimal_tag (a);
  return !ckd_mul (x, decimal_narrow_digits (a),
                   (int64_t)decimal_powers[most - decimal_tag (a)])
         && !ckd_mul (y, decimal_narrow_digits (b),
                      (int64_t)decimal_powers[most - decimal_tag (b)]);
}

/* Arithmetic: decimal.c, and decimal-big.c where 112 bits are too few.  */

void decimal_add_unlike (struct decimal *, struct decimal, struct arena *);
int decimal_compare_unlike (struct decimal, struct decimal);
void decimal_assign_big (struct decimal *, struct decimal, struct arena *);

/* Add X, which is alike to *SUM unless that is missing.  Return false, and do
   nothing, if the sum would be big.  */
INLINE bool
decimal_add_alike (struct decimal *sum, struct decimal x)
{
  uint64_t low = (uint64_t)sum->bits & -(1 << DECIMAL_TAG_BITS);
  int128 bits = (int128)((uint128)(uint64_t)(sum->bits >> 64) << 64 | low);
  if (unlikely (ckd_add (&bits, bits, x.bits)))
    return false;
  sum->bits = bits;
  return true;
}

/* Add X to *SUM if that is quickly done, and return whether it was.  A key's
   first value cannot be foreseen, so it takes no branch of its own.  */
INLINE bool
decimal_add_quickly (struct decimal *sum, struct decimal x)
{
  int const tag = decimal_tag (*sum);
  return likely (tag * (tag - decimal_tag (x)) == 0 && 0 < decimal_tag (x))
         && decimal_add_alike (sum, x);
}

/* Add X to *SUM.  Either may be missing.  */
INLINE void
decimal_add (struct decimal *sum, struct decimal x, struct arena *arena)
{
  if (unlikely (!decimal_add_quickly (sum, x)) && !decimal_is_missing (x))
    decimal_add_unlike (sum, x, arena);
}

/* Compare by value, so that 1.0 equals 1.  */
INLINE int
decimal_compare (struct decimal a, struct decimal b)
{
  if (likely (decimal_alike (a, b)))
    return a.bits < b.bits ? -1 : a.bits != b.bits;
  return decimal_compare_unlike (a, b);
}

/* Either may be missing.  */
INLINE void
decimal_assign (struct decimal *to, struct decimal x, struct arena *arena)
{
  if (likely (!decimal_is_big (x)))
    *to = x;
  else
    decimal_assign_big (to, x, arena);
}

/* D with at least PLACES places, or just D if that would make it big.  */
struct decimal decimal_widen (struct decimal d, int places);

/* -1, 0 or 1.  */
int decimal_sign (struct decimal);

/* The power of ten of the first digit of D, if it has one: 2 for 123.  */
int decimal_exponent (struct decimal d);

/* These return a new number, and exit if it would pass 19,000 digits: several
   times what a product of four input numbers can have.  */

struct decimal decimal_subtract (struct decimal, struct decimal,
                                 struct arena *);
struct decimal decimal_multiply (struct decimal, struct decimal,
                                 struct arena *);

/* D times 10 to the power SHIFT.  */
struct decimal decimal_shift (struct decimal d, int shift, struct arena *);

/* What A / B leaves over, with the sign of A.  B is not zero.  */
struct decimal decimal_remainder (struct decimal a, struct decimal b,
                                  struct arena *);

/* A / B, and the square root of that, rounded to PLACES with halves away from
   zero.  B is not zero.  */
struct decimal decimal_divide (struct decimal a, struct decimal b, int places,
                               struct arena *);
struct decimal decimal_root_of_ratio (struct decimal a, struct decimal b,
                                      int places, struct arena *);

/* A state with room for just one decimal can hold a blob in it instead.  Such
   a decimal is no number, but is alike to none, and can be moved.  */
INLINE struct decimal
decimal_holding (struct blob *blob)
{
  return (struct decimal){ (uint128)(uintptr_t)blob << 64 | DECIMAL_BIG };
}

/* The blob that D holds, or that has its digits if it is big.  */
INLINE struct blob *
decimal_blob (struct decimal d)
{
  return (struct blob *)(uintptr_t)((uint128)d.bits >> 64);
}

INLINE bool
decimal_is_holding (struct decimal d)
{
  return (uint16_t)d.bits == DECIMAL_BIG;
}

/* As blob_move.  *D may be missing.  */
void decimal_move (struct decimal *d, struct mover *);

/* Printing: decimal-print.c.  */

/* Append D in plain form, with at least PLACES places; nothing if missing.  */
void decimal_print (struct buffer *, struct decimal d, int places);

#endif
