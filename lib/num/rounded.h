/* The operations whose results are rounded.
   SPDX-License-Identifier: GPL-3.0-or-later

   Halves go away from zero, and every result is the exact one so rounded, on
   any CPU.  No argument may be missing.  The result is missing where there is
   none, as for a division by zero.  */

#ifndef KV_ROUNDED_H
#define KV_ROUNDED_H

#include "num/decimal.h"

/* D with just PLACES places; below zero they count tens, hundreds and so on.
 */
struct decimal rounded_to (struct decimal d, int places, struct arena *);
struct decimal rounded_down (struct decimal, struct arena *);
struct decimal rounded_up (struct decimal, struct arena *);

/* The rest give this many significant digits, or all of the whole part if that
   has more; with at most DECIMAL_DIGITS_MAX places, and no trailing zeros.  */
enum
{
  ROUNDED_DIGITS = 15
};

struct decimal rounded_quotient (struct decimal, struct decimal,
                                 struct arena *);
struct decimal rounded_sqrt (struct decimal, struct arena *);

/* These are in rounded-real.c.  In place of a result with far more than
   DECIMAL_DIGITS_MAX digits, they give one with a few more.  */
struct decimal rounded_log (struct decimal, struct arena *);
struct decimal rounded_exp (struct decimal, struct arena *);
struct decimal rounded_pow (struct decimal, struct decimal, struct arena *);

/* How many places a result has whose first digit is 10 to this EXPONENT.  */
INLINE int
rounded_places (int exponent)
{
  int places = ROUNDED_DIGITS - 1 - exponent;
  return places < 0                    ? 0
         : places < DECIMAL_DIGITS_MAX ? places
                                       : DECIMAL_DIGITS_MAX;
}

/* The decimal of a sign, DIGITS and PLACES, without trailing zeros.  */
INLINE struct decimal
rounded_make (bool negative, uint64_t digits, int places)
{
  if (digits % 10 == 0)
    {
      static uint32_t const tens[] = { 10, 100, 10000, 100000000 };
#pragma GCC unroll 4
      for (int i = 3; 0 <= i; i--)
        {
          bool drop = (1 << i <= places) & (digits % tens[i] == 0);
          digits = drop ? digits / tens[i] : digits;
          places -= drop << i;
        }
      places = digits ? places : 0;
    }
  return decimal_make (negative ? -(int64_t)digits : (int64_t)digits, places);
}

/* D, which has been rounded to rounded_places, without trailing zeros.  */
struct decimal rounded_trim (struct decimal d);

#endif
