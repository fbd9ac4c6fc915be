/* Logarithms and powers, correctly rounded.
   SPDX-License-Identifier: GPL-3.0-or-later

   A long double, with a bound on its error, nearly always settles the digits.
   MPFR does the rest.  So the results do not depend on the C library.  */

#include <config.h>

#include "num/rounded.h"

#include <float.h>
#include <math.h>
#include <mpfr.h>
#include <pthread.h>
#include <stdlib.h>

#include "num/decimal-big.h"
#include "xalloc.h"

#define MISSING ((struct decimal){ 0 })

/* Where a long double is finer than the x87's, exponential is not.  */
#if LDBL_MANT_DIG < 64
#define EPSILON ((double)LDBL_EPSILON)
#else
#define EPSILON 0x1p-63
#endif

enum operation
{
  LOG,
  EXP,
  POW
};

/* Exact, up to the 27th.  */
static long double const powers_of_ten[]
    = { 1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,  1e8L,  1e9L,
        1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L,
        1e20L, 1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L, 1e28L, 1e29L,
        1e30L, 1e31L, 1e32L, 1e33L, 1e34L, 1e35L, 1e36L };

INLINE bool
is_ordinary (struct decimal d)
{
  return decimal_is_word (d) && decimal_places (d) <= 27;
}

INLINE long double
approximate (struct decimal d)
{
  return (int64_t)decimal_digits (d) / powers_of_ten[decimal_places (d)];
}

enum
{
  STEPS = 64
};

/* Row I is 2 to the power I / STEPS.  */
static long double steps[STEPS];

static void
make_steps (void)
{
  for (int i = 0; i < STEPS; i++)
    steps[i] = exp2l ((long double)i / STEPS);
}

/* As expl, within 3 epsilons and several times as fast; but 0 if X is far
   from 0.  */
INLINE long double
exponential (long double x)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, make_steps);
  if (!(fabs ((double)x) < 40))
    return 0;

  /* X is N steps of log 2 / STEPS, here in two parts, and a small rest.  */
  int n = (int)((double)x * (STEPS / M_LN2) + (64 * STEPS + 0.5)) - 64 * STEPS;
  long double rest = x - (long double)(n * (0x0.b17217f7p0 / STEPS))
                     - (long double)(n * (0x0.d1cf79abc9e3bp-32 / STEPS));
  double r = (double)rest;
  double square = r * r;
  double tail = square * (1 / 2. + r * (1 / 6.))
                + square * square
                      * (1 / 24. + r * (1 / 120.)
                         + square * (1 / 720. + r * (1 / 5040.)));
  unsigned int const biased = n + 64 * STEPS;
  uint64_t bits = (uint64_t)(biased / STEPS - 64 + 1023) << 52;
  double twos;
  memcpy (&twos, &bits, sizeof twos);
  long double step = steps[biased % STEPS] * (long double)twos;
  return step + step * (rest + (long double)tail);
}

/* Round Y, whose relative error is at most ERROR epsilons.  The result is
   missing if that leaves it in doubt.  */
INLINE struct decimal
settle (long double y, double error)
{
  double const size = fabs ((double)y);
  if (!(1e-20 < size && size < 1e14))
    return MISSING;
  uint64_t bits;
  memcpy (&bits, &size, sizeof bits);
  int binary_exponent = (int)(bits >> 52) - 1023;
  int places = ROUNDED_DIGITS - 1 - (binary_exponent * 1233 >> 12);
  long double scaled = fabsl (y) * powers_of_ten[places];
  if (1e15L <= scaled)
    scaled = fabsl (y) * powers_of_ten[--places];

  int64_t whole = (int64_t)(double)scaled;
  double rest = (double)(scaled - whole) - 0.5;
  double margin = (double)whole * (error + 2) * EPSILON;
  if (fabs (rest) <= margin || 0.04 < margin || whole < 100000000000000
      || 1000000000000000 < whole)
    return MISSING;
  return rounded_make (y < 0, whole + (0 < rest), places);
}

static void *
reallocate (void *p, MAYBE_UNUSED size_t old_size, size_t size)
{
  return xrealloc (p, size);
}

/* Left to itself, GMP would abort when memory runs out.  */
static void
set_allocators (void)
{
  mp_set_memory_functions (xmalloc, reallocate, NULL);
}

static void
load (mpfr_t x, struct decimal d)
{
  struct buffer text = { 0 };
  decimal_print (&text, d, 0);
  buffer_put_byte (&text, '\0');
  mpfr_set_str (x, text.data, 10, MPFR_RNDN);
  buffer_release (&text);
}

/* Set Y to the result, with DIGITS more than enough for A and B.  */
static void
compute (mpfr_t y, enum operation operation, struct decimal a,
         struct decimal b, int digits)
{
  digits += decimal_places (a) + abs (decimal_exponent (a))
            + decimal_places (b) + abs (decimal_exponent (b));
  mpfr_t x;
  mpfr_set_prec (y, 4L * digits + 64);
  mpfr_init2 (x, mpfr_get_prec (y));
  load (x, a);
  load (y, b);
  if (operation == POW)
    mpfr_pow (y, x, y, MPFR_RNDN);
  else
    (operation == LOG ? mpfr_log : mpfr_exp) (y, x, MPFR_RNDN);
  mpfr_clear (x);
}

/* The first COUNT digits of Y, which is finite.  Rounding to so many first
   restores the exact halves that binary arithmetic blurs, as in 1.5^13.  */
static struct decimal
leading_digits (mpfr_t y, int count, struct arena *arena)
{
  mpfr_exp_t exponent;
  char *digits = mpfr_get_str (NULL, &exponent, 10, count, y, MPFR_RNDN);
  struct decimal d = big_from_string (digits, 0, arena);
  mpfr_free_str (digits);
  return decimal_shift (d, (int)exponent - count, arena);
}

COLD static struct decimal
by_mpfr (enum operation operation, struct decimal a, struct decimal b,
         struct arena *arena)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, set_allocators);
  int const most_bits = (DECIMAL_DIGITS_MAX + 10) * 10 / 3;
  int digits = 40 + 2 * (decimal_places (a) + decimal_places (b));
  mpfr_t y;
  mpfr_init (y);
  compute (y, operation, a, b, digits);
  struct decimal d;
  if (mpfr_nan_p (y))
    d = MISSING;
  else if (mpfr_inf_p (y)
           || (!mpfr_zero_p (y) && most_bits < mpfr_get_exp (y)))
    d = decimal_shift (decimal_make (1, 0), DECIMAL_DIGITS_MAX, arena);
  else if (mpfr_zero_p (y) || mpfr_get_exp (y) < -most_bits)
    d = decimal_make (0, 0);
  else
    {
      if (32 < mpfr_get_exp (y))
        {
          digits += (int)mpfr_get_exp (y) / 3;
          compute (y, operation, a, b, digits);
        }
      d = leading_digits (y, digits, arena);
      int places = rounded_places (decimal_exponent (d));
      d = rounded_trim (rounded_to (d, places, arena));
    }
  mpfr_clear (y);
  mpfr_free_cache2 (MPFR_FREE_LOCAL_CACHE);
  return d;
}

struct decimal
rounded_log (struct decimal d, struct arena *arena)
{
  if (decimal_sign (d) <= 0)
    return MISSING;
  struct decimal result = MISSING;
  if (is_ordinary (d))
    {
      /* Near 1, the distance from it is what must be kept.  */
      int places = decimal_places (d);
      int64_t one = (int64_t)decimal_powers[places < 19 ? places : 0];
      int64_t beyond = (int64_t)decimal_digits (d) - one;
      if (places < 19 && !beyond)
        return decimal_make (0, 0);
      result = (places < 19 && llabs (beyond) < one / 4
                    ? settle (log1pl ((long double)beyond / one), 4)
                    : settle (logl (approximate (d)), places < 19 ? 6 : 1e3));
    }
  return decimal_is_missing (result)
             ? by_mpfr (LOG, d, decimal_make (1, 0), arena)
             : result;
}

struct decimal
rounded_exp (struct decimal d, struct arena *arena)
{
  struct decimal result = MISSING;
  if (is_ordinary (d))
    {
      long double x = approximate (d);
      result = settle (exponential (x), 3 + fabs ((double)x) / 2);
    }
  return decimal_is_missing (result)
             ? by_mpfr (EXP, d, decimal_make (1, 0), arena)
             : result;
}

static struct decimal
quick_power (struct decimal base, struct decimal exponent)
{
  long double x = approximate (base);
  uint64_t n = decimal_magnitude (exponent);
  if (!decimal_places (exponent) && n <= 256)
    {
      long double y = 1;
      for (uint64_t left = n; left; left /= 2)
        {
          y = left % 2 ? y * x : y;
          x *= x;
        }
      return settle (exponent.bits < 0 ? 1 / y : y, (double)n + 1);
    }
  if (x <= 0)
    return MISSING;
  long double y = approximate (exponent);
  long double t = y * logl (x);
  return settle (exponential (t), 3 + fabs ((double)y) + 3 * fabs ((double)t));
}

struct decimal
rounded_pow (struct decimal base, struct decimal exponent, struct arena *arena)
{
  if (!decimal_sign (exponent))
    return decimal_make (1, 0);
  if (!decimal_sign (base))
    return decimal_sign (exponent) < 0 ? MISSING : decimal_make (0, 0);
  struct decimal result = MISSING;
  if (is_ordinary (base) && is_ordinary (exponent))
    result = quick_power (base, exponent);
  return decimal_is_missing (result) ? by_mpfr (POW, base, exponent, arena)
                                     : result;
}
