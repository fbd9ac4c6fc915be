/* Exact summary statistics.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "num/stats.h"

#include "base/message.h"
#include "minmax.h"

enum
{
  USUAL_PLACES = 6,
  LEAST_DIGITS = 4
};

void
count_add (uint64_t *count, uint64_t more)
{
  *count += more;
  if (INT64_MAX < *count)
    die (0, "a count is over the limit of %jd", (intmax_t)INT64_MAX);
}

void
summary_merge (struct summary *s, struct summary const *other,
               struct arena *arena)
{
  if (!other->count)
    return;
  if (!s->count || decimal_compare (other->min, s->min) < 0)
    decimal_assign (&s->min, other->min, arena);
  if (!s->count || decimal_compare (s->max, other->max) < 0)
    decimal_assign (&s->max, other->max, arena);
  decimal_add (&s->sum, other->sum, arena);
  count_add (&s->count, other->count);

  /* Let the next values compare quickly.  */
  if (!decimal_alike (s->min, s->sum) || !decimal_alike (s->max, s->sum))
    {
      s->min = decimal_widen (s->min, decimal_places (s->sum));
      s->max = decimal_widen (s->max, decimal_places (s->sum));
    }
}

void
summary_add_unlike (struct summary *s, struct decimal x, struct arena *arena)
{
  if (decimal_is_missing (x))
    return;
  x = decimal_widen (x, decimal_places (s->sum));
  if (summary_add_quickly (s, x))
    s->count++;
  else
    summary_merge (s, &(struct summary){ 1, x, x, x }, arena);
}

/* A * X + B * Y.  */
static struct decimal
combine (int64_t a, struct decimal x, int64_t b, struct decimal y,
         struct arena *arena)
{
  struct decimal sum = decimal_multiply (decimal_make (a, 0), x, arena);
  decimal_add (&sum, decimal_multiply (decimal_make (b, 0), y, arena), arena);
  return sum;
}

bool
summary_is_possible (struct summary const *s, struct decimal mean,
                     struct arena *arena)
{
  int64_t others = (int64_t)s->count - 1;
  return (
      decimal_compare (s->min, s->max) <= 0
      && decimal_compare (combine (others, s->min, 1, s->max, arena), s->sum)
             <= 0
      && decimal_compare (s->sum, combine (1, s->min, others, s->max, arena))
             <= 0
      && decimal_compare (ratio_round (ratio_mean (s->count, s->sum),
                                       decimal_places (mean), arena),
                          mean)
             == 0);
}

static struct decimal
negated (struct decimal d, struct arena *arena)
{
  return decimal_subtract (decimal_make (0, 0), d, arena);
}

static struct decimal
round_to (struct ratio r, int places, struct arena *arena)
{
  if (!r.root)
    return decimal_divide (r.top, r.bottom, places, arena);
  if (0 <= decimal_sign (r.top))
    return decimal_root_of_ratio (r.top, r.bottom, places, arena);
  r.top = negated (r.top, arena);
  return negated (round_to (r, places, arena), arena);
}

static bool
shows_enough (struct decimal d)
{
  return decimal_sign (d)
         && LEAST_DIGITS <= decimal_exponent (d) + 1 + decimal_places (d);
}

struct decimal
ratio_round (struct ratio r, int places, struct arena *arena)
{
  if (decimal_is_missing (r.bottom) || !decimal_sign (r.bottom))
    return (struct decimal){ 0 };
  struct decimal d
      = round_to (r, places == PLACES_DEFAULT ? USUAL_PLACES : places, arena);
  if (places != PLACES_DEFAULT || shows_enough (d) || !decimal_sign (r.top))
    return d;

  /* Start from a guess at the first digit's place that is not too far on.  */
  int zeros = decimal_exponent (r.bottom) - decimal_exponent (r.top);
  for (places = MAX (USUAL_PLACES + 1, zeros / (r.root ? 2 : 1));
       !shows_enough (d); places++)
    d = round_to (r, places, arena);
  return d;
}

struct ratio
ratio_mean (uint64_t count, struct decimal sum)
{
  return (struct ratio){ sum, decimal_make (count, 0) };
}

/* COUNT squared times the covariance, from the sums of X, Y and their
   PRODUCTS.  */
static struct decimal
spread (uint64_t count, struct decimal x, struct decimal y,
        struct decimal products, struct arena *arena)
{
  return combine ((int64_t)count, products, -1, decimal_multiply (x, y, arena),
                  arena);
}

struct ratio
ratio_variance (uint64_t count, struct decimal sum, struct decimal squares,
                bool sample, struct arena *arena)
{
  return (struct ratio){ spread (count, sum, sum, squares, arena),
                         decimal_multiply (decimal_make (count, 0),
                                           decimal_make (count - sample, 0),
                                           arena) };
}

struct ratio
ratio_correlation (struct pair_sums const *sums, struct arena *arena)
{
  struct decimal const *of = sums->of;
  uint64_t const n = sums->count;
  struct decimal xy = spread (n, of[SUM_X], of[SUM_Y], of[SUM_XY], arena);
  struct decimal xx = spread (n, of[SUM_X], of[SUM_X], of[SUM_XX], arena);
  struct decimal yy = spread (n, of[SUM_Y], of[SUM_Y], of[SUM_YY], arena);
  struct decimal size = decimal_sign (xy) < 0 ? negated (xy, arena) : xy;
  return (struct ratio){ decimal_multiply (xy, size, arena),
                         decimal_multiply (xx, yy, arena), .root = true };
}

struct percentile
percentile_among (struct decimal percent, uint64_t count)
{
  int64_t whole = (int64_t)decimal_powers[decimal_places (percent) + 2];
  int128 position = decimal_digits (percent) * (count - 1);
  return (struct percentile){ position / whole, (int64_t)(position % whole),
                              whole };
}

struct ratio
ratio_between (struct percentile p, struct decimal low, struct decimal high,
               struct arena *arena)
{
  return (struct ratio){ combine (p.whole - p.part, low, p.part, high, arena),
                         decimal_make (p.whole, 0) };
}
