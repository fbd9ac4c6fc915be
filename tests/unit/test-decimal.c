/* Test decimal arithmetic against GMP's fractions.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model.h"

#include "num/digits.h"
#include "num/number.h"
#include "minmax.h"

static struct arena arena;

/* Two random operands, each in both forms, and room for a result.  */
static struct decimal a, b;
static mpq_t x, y, exact;

static void
scale (mpq_t q, int exponent)
{
  for (; exponent; exponent--)
    mpz_mul_ui (mpq_numref (q), mpq_numref (q), 10);
  mpq_canonicalize (q);
}

/* Draw digits that are often near a power of two or of ten, where one
   representation or path gives way to another.  */
static void
draw_digits (mpz_t z)
{
  static int const bits[] = { 0, 32, 63, 64, 110, 111, 112, 128 };
  int kind = below (4);
  mpz_set_ui (z, below (UINT64_MAX) >> below (64));
  if (kind == 0)
    mpz_ui_pow_ui (z, 2, bits[below (countof (bits))]);
  else if (kind == 1)
    mpz_ui_pow_ui (z, 10, below (40));
  else if (kind == 2)
    mpz_pow_ui (z, z, 1 + below (4));
  mpz_add_ui (z, z, below (3));
  mpz_sub_ui (z, z, 1);
  if (below (2))
    mpz_neg (z, z);
}

static struct decimal
draw (mpq_t q)
{
  int places = below (2) ? below (3) : below (45);
  draw_digits (mpq_numref (q));
  struct decimal d;
  assert_true (
      number_parse (model_plain (mpq_numref (q), places), &d, &arena));
  mpz_ui_pow_ui (mpq_denref (q), 10, places);
  mpq_canonicalize (q);
  return d;
}

static void
draw_operands (void)
{
  static bool ready;
  if (!ready)
    mpq_inits (x, y, exact, NULL);
  ready = true;
  arena_reset (&arena);
  a = draw (x);
  b = draw (y);
}

/* EXACT in plain form, rounded to PLACES with halves away from zero.  */
static struct span
rounded (int places)
{
  mpq_t q;
  mpq_t half;
  mpq_inits (q, half, NULL);
  mpq_set_si (half, mpq_sgn (exact), 2);
  mpq_canonicalize (half);
  mpq_set (q, exact);
  scale (q, places);
  mpq_add (q, q, half);
  mpz_tdiv_q (mpq_numref (q), mpq_numref (q), mpq_denref (q));
  struct span plain = model_plain (mpq_numref (q), places);
  mpq_clears (q, half, NULL);
  return plain;
}

static int
sign (int n)
{
  return (0 < n) - (n < 0);
}

TEST (sums_of_extreme_exponents)
{
  REPEAT (100)
    {
      draw_operands ();
      struct decimal sum = { 0 };
      mpq_set_ui (exact, 0, 1);
      for (int i = 0; i < 40; i++, a = draw (x))
        {
          int shift = (int)below (600) - 300;
          mpq_set_ui (y, 1, 1);
          scale (y, abs (shift));
          (shift < 0 ? mpq_div : mpq_mul) (x, x, y);
          mpq_add (exact, exact, x);
          decimal_add (&sum, decimal_shift (a, shift, &arena), &arena);
        }
      assert_span_equal (printed (sum, 400), rounded (400));
    }
}

TEST (sums_keep_the_most_places)
{
  REPEAT (1000)
    {
      draw_operands ();
      struct decimal sum = { 0 };
      int places = 0;
      mpq_set_ui (exact, 0, 1);
      for (int i = 0; i < 5; i++, a = draw (x))
        {
          decimal_add (&sum, a, &arena);
          decimal_add (&sum, (struct decimal){ 0 }, &arena);
          mpq_add (exact, exact, x);
          places = MAX (places, decimal_places (a));
          assert_span_equal (printed (sum, 0), rounded (places));
        }
    }
}

TEST (products)
{
  REPEAT (3000)
    {
      draw_operands ();
      mpq_mul (exact, x, y);
      assert_span_equal (printed (decimal_multiply (a, b, &arena), 0),
                         rounded (decimal_places (a) + decimal_places (b)));
    }
}

TEST (quotients_round_halves_away_from_zero)
{
  REPEAT (6000)
    {
      draw_operands ();
      if (mpq_sgn (y) <= 0)
        continue;
      int places = below (22);
      mpq_div (exact, x, y);
      assert_span_equal (printed (decimal_divide (a, b, places, &arena), 0),
                         rounded (places));
    }
}

/* The root of A * A * B / B is that of a square, and rounds as A does.  */
TEST (roots_round_likewise)
{
  REPEAT (2000)
    {
      draw_operands ();
      if (mpq_sgn (y) <= 0)
        continue;
      int places = below (4);
      struct decimal product
          = decimal_multiply (decimal_multiply (a, a, &arena), b, &arena);
      mpq_abs (exact, x);
      assert_span_equal (
          printed (decimal_root_of_ratio (product, b, places, &arena), 0),
          rounded (places));
    }
  assert_span_equal (
      printed (decimal_root_of_ratio (decimal_make (2, 0), decimal_make (1, 0),
                                      30, &arena),
               0),
      S ("1.414213562373095048801688724210"));
}

TEST (comparisons_follow_the_value)
{
  REPEAT (6000)
    {
      draw_operands ();
      int order = sign (mpq_cmp (x, y));
      assert_int_equal (sign (decimal_compare (a, b)), order);
    }
}

TEST (more_places_leave_the_value_alone)
{
  REPEAT (3000)
    {
      draw_operands ();
      int places = decimal_places (a) + below (25);
      struct decimal wide = decimal_widen (a, places);
      mpq_set (exact, x);
      assert_span_equal (printed (a, places), rounded (places));
      assert_span_equal (printed (wide, places), rounded (places));
      assert_int_equal (decimal_compare (a, wide), 0);
    }
}

TEST (copies_outlast_their_source)
{
  REPEAT (500)
    {
      draw_operands ();
      struct span wanted = printed (a, 0);
      struct decimal copy = { 0 };
      decimal_assign (&copy, b, &arena);
      decimal_assign (&copy, a, &arena);
      decimal_add (&a, b, &arena);
      assert_span_equal (printed (copy, 0), wanted);

      struct buffer saved = { 0 };
      decimal_move (&copy, &(struct mover){ &saved });
      arena_release (&arena);
      decimal_move (&copy, &(struct mover){ NULL, saved.data });
      assert_span_equal (printed (copy, 0), wanted);
      buffer_release (&saved);
    }
}

TEST (digits_agree_with_printf)
{
  REPEAT (5000)
    {
      uint64_t n = (turn < 40 ? decimal_powers[turn / 2] - turn % 2
                              : below (UINT64_MAX) >> below (64));
      char wanted[32];
      gmp_sprintf (wanted, "%ju", (uintmax_t)n);
      struct buffer got = { 0 };
      print_count (&got, n);
      assert_span_equal (take_buffer (&got), span_of_string (wanted));
    }
}

TEST_MAIN (cmocka_unit_test (sums_of_extreme_exponents),
           cmocka_unit_test (sums_keep_the_most_places),
           cmocka_unit_test (products),
           cmocka_unit_test (quotients_round_halves_away_from_zero),
           cmocka_unit_test (roots_round_likewise),
           cmocka_unit_test (comparisons_follow_the_value),
           cmocka_unit_test (more_places_leave_the_value_alone),
           cmocka_unit_test (copies_outlast_their_source),
           cmocka_unit_test (digits_agree_with_printf))
