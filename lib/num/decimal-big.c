/* The decimals that need GMP.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "num/decimal-big.h"

#include <gmp.h>
#include <pthread.h>
#include <stdlib.h>

#include "minmax.h"
#include "xalloc.h"

/* The data of a big decimal's blob.  */
struct big
{
  mp_size_t size; /* Negative if the number is.  */
  mp_limb_t limbs[];
};

static struct decimal
big_make (struct blob *blob, int places)
{
  return (struct decimal){ decimal_holding (blob).bits | (places + 1) };
}

static void *
reallocate (void *p, MAYBE_UNUSED size_t old_size, size_t size)
{
  return xrealloc (p, size);
}

static void
set_allocators (void)
{
  mp_set_memory_functions (xmalloc, reallocate, NULL);
}

/* Initialize Z.  Left to itself, GMP would abort when memory runs out.  */
static void
start (mpz_t z)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, set_allocators);
  mpz_init (z);
}

/* Initialize Z to the digits of D times 10 to the power SHIFT.  */
static void
load (mpz_t z, struct decimal d, unsigned int shift)
{
  start (z);
  if (decimal_is_big (d))
    {
      struct big const *big = (void *)decimal_blob (d)->data;
      mpz_t view;
      mpz_set (z, mpz_roinit_n (view, big->limbs, big->size));
    }
  else
    {
      mpz_set_si (z, (int64_t)(decimal_digits (d) >> 64));
      mpz_mul_2exp (z, z, 64);
      mpz_add_ui (z, z, (uint64_t)decimal_digits (d));
    }
  while (shift)
    {
      unsigned int step = MIN (shift, countof (decimal_powers) - 1);
      mpz_mul_ui (z, z, decimal_powers[step]);
      shift -= step;
    }
}

/* Set *D from Z, and clear Z.  Once big, *D stays big and keeps its blob, so
   that a sum hovering at the edge does not fill the arena.  */
static void
store (struct decimal *d, mpz_t z, int places, struct arena *arena)
{
  if (!decimal_is_big (*d) && mpz_sizeinbase (z, 2) < 128 - DECIMAL_TAG_BITS)
    {
      int128 digits = (uint128)mpz_getlimbn (z, 1) << 64 | mpz_getlimbn (z, 0);
      *d = decimal_make (mpz_sgn (z) * digits, places);
    }
  else
    {
      struct blob *blob = decimal_is_big (*d) ? decimal_blob (*d) : NULL;
      size_t bytes = mpz_size (z) * sizeof (mp_limb_t);
      struct big *big = blob_resize (&blob, sizeof *big + bytes, arena);
      big->size = mpz_sgn (z) * (mp_size_t)mpz_size (z);
      memcpy (big->limbs, mpz_limbs_read (z), bytes);
      *d = big_make (blob, places);
    }
  mpz_clear (z);
}

static struct decimal
result (mpz_t z, int places, struct arena *arena)
{
  struct decimal d = { 0 };
  store (&d, z, places, arena);
  return d;
}

/* Initialize X and Y to A and B at the same places, and return those.  */
static int
load_alike (mpz_t x, struct decimal a, mpz_t y, struct decimal b)
{
  int places = MAX (decimal_places (a), decimal_places (b));
  load (x, a, places - decimal_places (a));
  load (y, b, places - decimal_places (b));
  return places;
}

void
big_add (struct decimal *sum, struct decimal d, struct arena *arena)
{
  mpz_t x;
  mpz_t y;
  int places = load_alike (x, *sum, y, d);
  mpz_add (x, x, y);
  mpz_clear (y);
  store (sum, x, places, arena);
}

int
big_compare (struct decimal a, struct decimal b)
{
  mpz_t x;
  mpz_t y;
  load_alike (x, a, y, b);
  int order = mpz_cmp (x, y);
  mpz_clears (x, y, NULL);
  return (order > 0) - (order < 0);
}

struct decimal
big_multiply (struct decimal a, struct decimal b, struct arena *arena)
{
  mpz_t x;
  mpz_t y;
  load (x, a, 0);
  load (y, b, 0);
  mpz_mul (x, x, y);
  mpz_clear (y);
  return result (x, decimal_places (a) + decimal_places (b), arena);
}

/* Initialize Q to FACTOR * A / B * 10^SHIFT, rounded toward zero.  */
static void
load_ratio (mpz_t q, unsigned int factor, struct decimal a, struct decimal b,
            int shift)
{
  mpz_t divisor;
  load (q, a, shift + decimal_places (b));
  load (divisor, b, decimal_places (a));
  mpz_mul_ui (q, q, factor);
  mpz_tdiv_q (q, q, divisor);
  mpz_clear (divisor);
}

/* Round a number, given twice that number with its fraction cut off.  */
static struct decimal
round_from_double (mpz_t z, int places, struct arena *arena)
{
  if (mpz_sgn (z) < 0)
    mpz_fdiv_q_2exp (z, z, 1);
  else
    mpz_cdiv_q_2exp (z, z, 1);
  return result (z, places, arena);
}

struct decimal
big_divide (struct decimal a, struct decimal b, int places,
            struct arena *arena)
{
  mpz_t z;
  load_ratio (z, 2, a, b, places);
  return round_from_double (z, places, arena);
}

struct decimal
decimal_root_of_ratio (struct decimal a, struct decimal b, int places,
                       struct arena *arena)
{
  mpz_t z;
  load_ratio (z, 4, a, b, 2 * places);
  mpz_sqrt (z, z);
  return round_from_double (z, places, arena);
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
big_from_string (char const *digits, int places, struct arena *arena)
{
  mpz_t z;
  start (z);
  mpz_set_str (z, digits, 10);
  return result (z, places, arena);
}

char *
big_to_string (struct decimal d)
{
  mpz_t z;
  load (z, d, 0);
  char *string = mpz_get_str (xmalloc (mpz_sizeinbase (z, 10) + 2), 10, z);
  mpz_clear (z);
  return string;
}
