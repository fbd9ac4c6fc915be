/* Rounding, quotients and square roots.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "num/rounded.h"

#include <math.h>

#include "minmax.h"

#define ONE decimal_make (1, 0)

/* N times 10 to the power SHIFT, which is at most 38.  */
INLINE uint128
scale (uint64_t n, int shift)
{
  if (shift < 20)
    return (uint128)n * decimal_powers[shift];
  return (uint128)n * decimal_powers[19] * decimal_powers[shift - 19];
}

struct decimal
rounded_to (struct decimal d, int places, struct arena *arena)
{
  unsigned int cut = decimal_places (d) - places;
  if (decimal_is_word (d) && 0 <= places && cut < 19)
    {
      uint64_t unit = decimal_powers[cut];
      int64_t n = (int64_t)((decimal_magnitude (d) + unit / 2) / unit);
      return decimal_make (d.bits < 0 ? -n : n, places);
    }
  if (0 <= places)
    return decimal_divide (d, ONE, places, arena);
  d = decimal_divide (decimal_shift (d, places, arena), ONE, 0, arena);
  return decimal_shift (d, -places, arena);
}

/* The nearest whole number in DIRECTION, which is 1 or -1.  */
INLINE struct decimal
toward (struct decimal d, int direction, struct arena *arena)
{
  if (decimal_is_word (d) && decimal_places (d) < 19)
    {
      int64_t unit = (int64_t)decimal_powers[decimal_places (d)];
      int64_t n = (int64_t)decimal_digits (d);
      bool beyond = 0 < n % unit * direction;
      return decimal_make (n / unit + (beyond ? direction : 0), 0);
    }
  struct decimal whole = decimal_divide (d, ONE, 0, arena);
  if (decimal_compare (d, whole) == direction)
    decimal_add (&whole, decimal_make (direction, 0), arena);
  return whole;
}

struct decimal
rounded_down (struct decimal d, struct arena *arena)
{
  return toward (d, -1, arena);
}

struct decimal
rounded_up (struct decimal d, struct arena *arena)
{
  return toward (d, 1, arena);
}

struct decimal
rounded_trim (struct decimal d)
{
  return decimal_places (d) ? rounded_make (d.bits < 0, decimal_magnitude (d),
                                            decimal_places (d))
                            : d;
}

static struct decimal
absolute (struct decimal d, struct arena *arena)
{
  return decimal_multiply (d, decimal_make (decimal_sign (d), 0), arena);
}

static struct decimal
long_quotient (struct decimal a, struct decimal b, struct arena *arena)
{
  if (!decimal_sign (b))
    return (struct decimal){ 0 };
  if (!decimal_sign (a))
    return decimal_make (0, 0);
  int exponent = decimal_exponent (a) - decimal_exponent (b);
  struct decimal bar = decimal_shift (absolute (b, arena), exponent, arena);
  exponent -= decimal_compare (absolute (a, arena), bar) < 0;
  return rounded_trim (
      decimal_divide (a, b, rounded_places (exponent), arena));
}

struct decimal
rounded_quotient (struct decimal a, struct decimal b, struct arena *arena)
{
  uint64_t x = decimal_magnitude (a);
  uint64_t y = decimal_magnitude (b);
  if (!decimal_is_word (a) || !decimal_is_word (b) || !x || !y)
    return long_quotient (a, b, arena);
  int x_digits = decimal_count_digits (x);
  int y_digits = decimal_count_digits (y);
  bool smaller
      = x * decimal_powers[19 - x_digits] < y * decimal_powers[19 - y_digits];
  int shift = ROUNDED_DIGITS - 1 - x_digits + y_digits + smaller;
  int places = shift + decimal_places (a) - decimal_places (b);
  if (shift < 0 || places < 0 || DECIMAL_DIGITS_MAX < places)
    return long_quotient (a, b, arena);
  return rounded_make ((a.bits < 0) != (b.bits < 0),
                       (scale (x, shift) + y / 2) / y, places);
}

struct decimal
rounded_sqrt (struct decimal d, struct arena *arena)
{
  int sign = decimal_sign (d);
  if (sign <= 0)
    return sign ? (struct decimal){ 0 } : decimal_make (0, 0);
  int exponent = decimal_exponent (d);
  exponent = (exponent - (exponent < 0)) / 2;
  int places = rounded_places (exponent);
  if (!decimal_is_word (d) || places != ROUNDED_DIGITS - 1 - exponent)
    return rounded_trim (decimal_root_of_ratio (d, ONE, places, arena));

  /* The root has 15 digits, so a double's is off by less than one.  */
  uint128 square
      = scale (decimal_magnitude (d), 2 * places - decimal_places (d));
  double about = (double)(int64_t)(square >> 40) * 0x1p40;
  uint64_t root = (int64_t)sqrt (about);
  root += (uint128)root * (root + 1) < square;
  root += (uint128)root * (root + 1) < square;
  return rounded_make (false, root, places);
}
