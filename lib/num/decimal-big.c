/* The decimals that need GMP.
   SPDX-License-Identifier: GPL-3.0-or-later

   The work is done by GMP's low-level functions, on the stack: threads that
   called malloc for each number would wait for each other.  */

#include <config.h>

#include "num/decimal-big.h"

#include <gmp.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/message.h"
#include "minmax.h"

enum
{
  LIMB_DIGITS = 19, /* A limb holds any number of so many digits.  */
  MOST_LIMBS = BIG_DIGITS_MAX / 20,
  POWERS = 64
};

static_assert (GMP_NUMB_BITS == 64, "a limb is a word");

/* The data of a big decimal's blob.  */
struct big
{
  int32_t size;  /* Negative if the number is.  */
  int32_t zeros; /* That follow the digits in LIMBS, as in 1e300.  */
  mp_limb_t limbs[];
};

/* An integer whose limbs lie in a blob, or in its own ROOM.  Its top limb is
   not zero.  */
struct integer
{
  mp_limb_t const *limbs;
  mp_size_t size;
  bool negative;
  mp_limb_t room[MOST_LIMBS];
};

/* Row I is 10 to the power LIMB_DIGITS * (I + 1), in I + 1 limbs.  */
static mp_limb_t powers[POWERS][POWERS];

static void
make_powers (void)
{
  mp_limb_t const step = decimal_powers[LIMB_DIGITS];
  powers[0][0] = step;
  for (int i = 1; i < POWERS; i++)
    powers[i][i] = mpn_mul_1 (powers[i], powers[i - 1], i, step);
}

static void
need_room (mp_size_t limbs)
{
  if (MOST_LIMBS < limbs)
    die (0, "a result is over the limit of %d digits",
         MOST_LIMBS * LIMB_DIGITS);
}

/* Make Z the number in the first SIZE limbs of its room.  */
INLINE void
settle (struct integer *z, mp_size_t size)
{
  while (size && !z->room[size - 1])
    size--;
  z->limbs = z->room;
  z->size = size;
}

/* Set Z to its magnitude times the SIZE limbs of FACTOR.  */
static void
multiply (struct integer *z, mp_limb_t const *factor, mp_size_t size)
{
  need_room (z->size + size);
  mp_limb_t copy[MOST_LIMBS];
  if (!z->size || !size)
    z->size = size = 0;
  else if (size == 1)
    z->room[z->size] = mpn_mul_1 (z->room, z->limbs, z->size, *factor);
  else if (z->size == 1)
    z->room[size] = mpn_mul_1 (z->room, factor, size, *z->limbs);
  else
    {
      mpn_copyi (copy, z->limbs, z->size);
      if (size < z->size)
        mpn_mul (z->room, copy, z->size, factor, size);
      else
        mpn_mul (z->room, factor, size, copy, z->size);
    }
  settle (z, z->size + size);
}

/* Set Z to the digits of D times 10 to the power SHIFT.  */
INLINE void
load (struct integer *z, struct decimal d, int shift)
{
  if (decimal_is_big (d))
    {
      struct big const *big = (void *)decimal_blob (d)->data;
      z->limbs = big->limbs;
      z->size = abs (big->size);
      z->negative = big->size < 0;
      shift += big->zeros;
    }
  else
    {
      z->negative = decimal_digits (d) < 0;
      uint128 magnitude
          = z->negative ? -decimal_digits (d) : decimal_digits (d);
      z->room[0] = magnitude;
      z->room[1] = magnitude >> 64;
      settle (z, 2);
    }
  if (shift % LIMB_DIGITS)
    multiply (z, &decimal_powers[shift % LIMB_DIGITS], 1);
  for (int left = shift / LIMB_DIGITS; 0 < left; left -= POWERS)
    {
      static pthread_once_t once = PTHREAD_ONCE_INIT;
      pthread_once (&once, make_powers);
      multiply (z, powers[MIN (left, POWERS) - 1], MIN (left, POWERS));
    }
}

static struct decimal
big_make (struct blob *blob, int places)
{
  return (struct decimal){ decimal_holding (blob).bits | (places + 1) };
}

static void
store_big (struct decimal *d, struct integer const *z, int zeros, int places,
           struct arena *arena)
{
  struct blob *blob = decimal_is_big (*d) ? decimal_blob (*d) : NULL;
  size_t bytes = z->size * sizeof (mp_limb_t);
  struct big *big = blob_resize (&blob, sizeof *big + bytes, arena);
  big->size = (int32_t)(z->negative ? -z->size : z->size);
  big->zeros = zeros;
  memmove (big->limbs, z->limbs, bytes);
  *d = big_make (blob, places);
}

/* Set *D from Z.  Once big, *D stays big and keeps its blob, so that a sum
   hovering at the edge does not fill the arena.  */
INLINE void
store (struct decimal *d, struct integer const *z, int places,
       struct arena *arena)
{
  need_room (places / LIMB_DIGITS);
  if (!decimal_is_big (*d)
      && (z->size < 2
          || (z->size == 2 && !(z->limbs[1] >> (63 - DECIMAL_TAG_BITS)))))
    {
      int128 digits = z->size ? z->limbs[0] : 0;
      digits |= z->size == 2 ? (int128)z->limbs[1] << 64 : 0;
      *d = decimal_make (z->negative ? -digits : digits, places);
      return;
    }
  store_big (d, z, 0, places, arena);
}

static struct decimal
result (struct integer const *z, int places, struct arena *arena)
{
  struct decimal d = { 0 };
  store (&d, z, places, arena);
  return d;
}

/* Set X and Y to A and B at the same places, and return those.  */
INLINE int
load_alike (struct integer *x, struct decimal a, struct integer *y,
            struct decimal b)
{
  int places = MAX (decimal_places (a), decimal_places (b));
  load (x, a, places - decimal_places (a));
  load (y, b, places - decimal_places (b));
  return places;
}

INLINE int
compare_magnitudes (struct integer const *x, struct integer const *y)
{
  return (x->size != y->size ? (x->size < y->size ? -1 : 1)
                             : mpn_cmp (x->limbs, y->limbs, x->size));
}

void
big_add (struct decimal *sum, struct decimal d, struct arena *arena)
{
  struct integer x;
  struct integer y;
  int places = load_alike (&x, *sum, &y, d);
  struct integer *large = compare_magnitudes (&x, &y) < 0 ? &y : &x;
  struct integer const *small = large == &x ? &y : &x;
  need_room (large->size + 1);

  /* Work in the blob of the sum, if its top limb can neither overflow nor
     become zero.  */
  bool in_place
      = large == &x && x.limbs != x.room && 1 < x.size
        && x.limbs[x.size - 1] - 2 < UINT64_MAX / 2
        && (y.size < x.size || y.limbs[y.size - 1] < x.limbs[x.size - 1] / 2);
  mp_limb_t *out = in_place ? (mp_limb_t *)x.limbs : large->room;
  large->room[large->size]
      = (x.negative == y.negative ? mpn_add (out, large->limbs, large->size,
                                             small->limbs, small->size)
                                  : mpn_sub (out, large->limbs, large->size,
                                             small->limbs, small->size));
  if (in_place)
    return;
  settle (large, large->size + 1);
  store (sum, large, places, arena);
}

INLINE int
sign_of (struct integer const *z)
{
  return !z->size ? 0 : z->negative ? -1 : 1;
}

/* The logarithm to base 2 of Z with PLACES, too high by at most 1.  */
INLINE double
scale_of (struct integer const *z, int places)
{
  return (double)(64 * z->size - __builtin_clzll (z->limbs[z->size - 1]))
         - places * 3.321928094887362;
}

int
big_compare (struct decimal a, struct decimal b)
{
  struct integer x;
  struct integer y;
  load (&x, a, 0);
  load (&y, b, 0);
  int sign = sign_of (&x);
  if (sign != sign_of (&y) || !sign)
    return (sign > sign_of (&y)) - (sign < sign_of (&y));
  double gap
      = scale_of (&x, decimal_places (a)) - scale_of (&y, decimal_places (b));
  if (gap < -2 || 2 < gap)
    return gap < 0 ? -sign : sign;
  load_alike (&x, a, &y, b);
  int order = compare_magnitudes (&x, &y);
  return sign * ((order > 0) - (order < 0));
}

struct decimal
big_multiply (struct decimal a, struct decimal b, struct arena *arena)
{
  struct integer x;
  struct integer y;
  load (&x, a, 0);
  load (&y, b, 0);
  multiply (&x, y.limbs, y.size);
  x.negative ^= y.negative;
  return result (&x, decimal_places (a) + decimal_places (b), arena);
}

struct decimal
big_shift (struct decimal d, int shift, struct arena *arena)
{
  struct integer z;
  int const zeros = shift - decimal_places (d);
  if (2 * LIMB_DIGITS < zeros && !decimal_is_big (d) && decimal_digits (d))
    {
      struct decimal lazy = { 0 };
      load (&z, d, 0);
      store_big (&lazy, &z, zeros, 0, arena);
      return lazy;
    }
  load (&z, d, MAX (zeros, 0));
  return result (&z, MAX (decimal_places (d) - shift, 0), arena);
}

/* Set Q to X / Y, rounded toward zero, and X to what is left over.  */
static void
divide (struct integer *q, struct integer *x, struct integer const *y)
{
  q->negative = x->negative != y->negative;
  mp_size_t size = MAX (x->size - y->size + 1, 0);
  if (size)
    {
      mpn_tdiv_qr (q->room, x->room, 0, x->limbs, x->size, y->limbs, y->size);
      settle (x, y->size);
    }
  settle (q, size);
}

struct decimal
big_remainder (struct decimal a, struct decimal b, struct arena *arena)
{
  struct integer x;
  struct integer y;
  struct integer q;
  int places = load_alike (&x, a, &y, b);
  divide (&q, &x, &y);
  return result (&x, places, arena);
}

/* Set Q to FACTOR * A / B * 10^SHIFT, rounded toward zero.  */
static void
load_ratio (struct integer *q, mp_limb_t factor, struct decimal a,
            struct decimal b, int shift)
{
  struct integer x;
  struct integer y;
  shift += decimal_places (b) - decimal_places (a);
  load (&x, a, MAX (shift, 0));
  load (&y, b, MAX (-shift, 0));
  multiply (&x, &factor, 1);
  divide (q, &x, &y);
}

/* Round a number, given twice that number with its fraction cut off.  */
static struct decimal
round_from_double (struct integer *z, int places, struct arena *arena)
{
  if (z->size && mpn_rshift (z->room, z->limbs, z->size, 1))
    mpn_add_1 (z->room, z->room, z->size, 1);
  settle (z, z->size);
  return result (z, places, arena);
}

struct decimal
big_divide (struct decimal a, struct decimal b, int places,
            struct arena *arena)
{
  struct integer z;
  load_ratio (&z, 2, a, b, places);
  return round_from_double (&z, places, arena);
}

struct decimal
decimal_root_of_ratio (struct decimal a, struct decimal b, int places,
                       struct arena *arena)
{
  struct integer z;
  struct integer root;
  load_ratio (&z, 4, a, b, 2 * places);
  if (z.size)
    mpn_sqrtrem (root.room, NULL, z.limbs, z.size);
  root.negative = false;
  settle (&root, (z.size + 1) / 2);
  return round_from_double (&root, places, arena);
}

void
decimal_assign_big (struct decimal *to, struct decimal d, struct arena *arena)
{
  struct blob *blob = decimal_is_big (*to) ? decimal_blob (*to) : NULL;
  blob_assign (&blob, blob_span (decimal_blob (d)), arena);
  *to = big_make (blob, decimal_places (d));
}

void
decimal_move (struct decimal *d, struct mover *mover)
{
  if (decimal_is_big (*d))
    {
      struct blob *blob = decimal_blob (*d);
      blob_move (&blob, mover);
      *d = big_make (blob, decimal_places (*d));
    }
}

struct decimal
big_from_string (char const *string, int places, struct arena *arena)
{
  struct integer z;
  z.negative = *string == '-';
  string += z.negative;
  size_t len = strlen (string);
  need_room ((mp_size_t)len / LIMB_DIGITS + 2);
  unsigned char digits[BIG_DIGITS_MAX];
  for (size_t i = 0; i < len; i++)
    digits[i] = string[i] - '0';
  settle (&z, mpn_set_str (z.room, digits, len, 10));
  return result (&z, places, arena);
}

struct span
big_digits (struct decimal d, char room[BIG_DIGITS_MAX])
{
  struct integer z;
  load (&z, d, 0);
  if (!z.size)
    return span_of_string ("0");
  memmove (z.room, z.limbs, z.size * sizeof *z.limbs);
  size_t len = mpn_get_str ((unsigned char *)room, 10, z.room, z.size);
  for (size_t i = 0; i < len; i++)
    room[i] += '0';
  struct span digits = { room, len };
  while (digits.ptr[0] == '0')
    digits = span_after (digits, 1);
  return digits;
}
