/* Decimal arithmetic in machine integers, where they suffice.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "num/decimal-big.h"

uint64_t const decimal_powers[20] = { 1,
                                      10,
                                      100,
                                      1000,
                                      10000,
                                      100000,
                                      1000000,
                                      10000000,
                                      100000000,
                                      1000000000,
                                      10000000000,
                                      100000000000,
                                      1000000000000,
                                      10000000000000,
                                      100000000000000,
                                      1000000000000000,
                                      10000000000000000,
                                      100000000000000000,
                                      1000000000000000000,
                                      10000000000000000000U };

/* Set *DIGITS to those of D written with PLACES places, no fewer than it has.
   Return false if they do not fit.  */
INLINE bool
rescale (int128 *digits, struct decimal d, int places)
{
  size_t shift = places - decimal_places (d);
  if (likely (decimal_is_word (d) && shift <= 14))
    {
      *digits = (int128)(int64_t)decimal_digits (d)
                * (int64_t)decimal_powers[shift];
      return true;
    }
  return !decimal_is_big (d) && shift < countof (decimal_powers) - 1
         && !ckd_mul (digits, decimal_digits (d),
                      (int64_t)decimal_powers[shift])
         && decimal_fits (*digits);
}

INLINE int
most_places (struct decimal a, struct decimal b)
{
  return decimal_places (a) < decimal_places (b) ? decimal_places (b)
                                                 : decimal_places (a);
}

void
decimal_add_unlike (struct decimal *sum, struct decimal x, struct arena *arena)
{
  int places = most_places (*sum, x);
  int128 a;
  int128 b;
  if (likely (decimal_places (*sum) == places && 0 < decimal_tag (*sum)
              && rescale (&b, x, places))
      && decimal_add_alike (sum, decimal_make (b, places)))
    return;
  if (decimal_is_missing (*sum))
    decimal_assign (sum, x, arena);
  else if (rescale (&a, *sum, places) && rescale (&b, x, places)
           && decimal_fits (a + b))
    *sum = decimal_make (a + b, places);
  else
    big_add (sum, x, arena);
}

int
decimal_compare_unlike (struct decimal a, struct decimal b)
{
  int places = most_places (a, b);
  int128 x;
  int128 y;
  if (rescale (&x, a, places) && rescale (&y, b, places))
    return (x > y) - (x < y);
  return big_compare (a, b);
}

struct decimal
decimal_widen (struct decimal d, int places)
{
  int128 digits;
  return rescale (&digits, d, places) ? decimal_make (digits, places) : d;
}

struct decimal
decimal_multiply (struct decimal a, struct decimal b, struct arena *arena)
{
  int128 product;
  if (decimal_is_big (a) || decimal_is_big (b)
      || ckd_mul (&product, decimal_digits (a), decimal_digits (b))
      || !decimal_fits (product)
      || DECIMAL_DIGITS_MAX < decimal_places (a) + decimal_places (b))
    return big_multiply (a, b, arena);
  return decimal_make (product, decimal_places (a) + decimal_places (b));
}

struct decimal
decimal_divide (struct decimal a, struct decimal b, int places,
                struct arena *arena)
{
  int extra = decimal_places (a) - decimal_places (b) - places;
  int128 x;
  int128 y;
  if (!rescale (&x, a, decimal_places (a) + (extra < 0 ? -extra : 0))
      || !rescale (&y, b, decimal_places (b) + (extra < 0 ? 0 : extra)))
    return big_divide (a, b, places, arena);
  return decimal_make ((2 * x + ((x < 0) != (y < 0) ? -y : y)) / (2 * y),
                       places);
}

struct decimal
decimal_remainder (struct decimal a, struct decimal b, struct arena *arena)
{
  int places = most_places (a, b);
  int128 x;
  int128 y;
  if (rescale (&x, a, places) && rescale (&y, b, places))
    return decimal_make (x % y, places);
  return big_remainder (a, b, arena);
}

struct decimal
decimal_subtract (struct decimal a, struct decimal b, struct arena *arena)
{
  struct decimal result = decimal_multiply (b, decimal_make (-1, 0), arena);
  decimal_add (&result, a, arena);
  return result;
}

struct decimal
decimal_shift (struct decimal d, int shift, struct arena *arena)
{
  int places = decimal_places (d) - shift;
  if (decimal_is_big (d) || places < 0 || DECIMAL_DIGITS_MAX < places)
    return big_shift (d, shift, arena);
  return decimal_make (decimal_digits (d), places);
}

int
decimal_sign (struct decimal d)
{
  if (decimal_is_big (d))
    return big_compare (d, decimal_make (0, 0));
  return (0 < decimal_digits (d)) - (decimal_digits (d) < 0);
}

int
decimal_exponent (struct decimal d)
{
  int128 digits = decimal_digits (d);
  uint128 magnitude = digits < 0 ? -digits : digits;
  if (!decimal_is_big (d) && !(magnitude >> 64))
    return decimal_count_digits (magnitude) - 1 - decimal_places (d);
  char room[BIG_DIGITS_MAX];
  return (int)big_digits (d, room).len - 1 - decimal_places (d);
}
