/* Exact summary statistics.
   SPDX-License-Identifier: GPL-3.0-or-later

   Big decimals live in the arena given to the function that made them.  Each
   statistic is first worked out as an exact ratio, and then rounded once.  */

#ifndef KV_STATS_H
#define KV_STATS_H

#include "num/decimal.h"

/* Zeroed, it has no values.  SUM has as many places as the longest value.  */
struct summary
{
  uint64_t count;
  struct decimal sum, min, max;
};

/* Is D a whole number that a count can be?  */
INLINE bool
decimal_is_count (struct decimal d)
{
  return decimal_alike (d, decimal_make (0, 0)) && 0 <= decimal_digits (d)
         && decimal_digits (d) <= INT64_MAX;
}

/* Add MORE to *COUNT, or exit if that is too many.  */
void count_add (uint64_t *count, uint64_t more);

void summary_merge (struct summary *, struct summary const *, struct arena *);
void summary_add_unlike (struct summary *, struct decimal, struct arena *);

/* Add X, which may be missing, to all of S but its count, if that is quickly
   done.  Return whether it was.  */
INLINE bool
summary_add_quickly (struct summary *s, struct decimal x)
{
  int tag = decimal_tag (x);
  if (unlikely (tag != decimal_tag (s->sum) || tag != decimal_tag (s->min)
                || tag != decimal_tag (s->max) || tag <= 0
                || !decimal_add_alike (&s->sum, x)))
    return false;
  if (unlikely (x.bits < s->min.bits))
    s->min = x;
  if (unlikely (s->max.bits < x.bits))
    s->max = x;
  return true;
}

/* Could some values have the summary S, and the rounded MEAN?  */
bool summary_is_possible (struct summary const *s, struct decimal mean,
                          struct arena *);

/* Add X times Y to *SUM, which may be missing and lives in HEAP.  */
INLINE void
product_add (struct decimal *sum, struct decimal x, struct decimal y,
             struct arena *heap, struct arena *scratch)
{
  struct decimal product
      = (likely (decimal_is_narrow (x) && decimal_is_narrow (y))
             ? decimal_make ((int128)decimal_narrow_digits (x)
                                 * decimal_narrow_digits (y),
                             decimal_tag (x) + decimal_tag (y) - 2)
             : decimal_multiply (x, y, scratch));
  decimal_add (sum, product, heap);
}

/* What a correlation needs of COUNT pairs of values.  */
enum
{
  SUM_X,
  SUM_Y,
  SUM_XX,
  SUM_YY,
  SUM_XY,
  PAIR_SUMS
};

struct pair_sums
{
  uint64_t count;
  struct decimal of[PAIR_SUMS];
};

/* TOP / BOTTOM, or if ROOT its square root, with TOP's sign.  It is missing if
   BOTTOM is missing or zero.  */
struct ratio
{
  struct decimal top, bottom;
  bool root;
};

/* For PLACES: six, or more if that would show under four significant digits.
 */
#define PLACES_DEFAULT (-1)

/* Round to PLACES, with halves away from zero.  */
struct decimal ratio_round (struct ratio, int places, struct arena *);

/* These take at least one value.  */

struct ratio ratio_mean (uint64_t count, struct decimal sum);

/* That of a SAMPLE divides by one less than COUNT.  */
struct ratio ratio_variance (uint64_t count, struct decimal sum,
                             struct decimal squares, bool sample,
                             struct arena *);

/* Pearson's.  */
struct ratio ratio_correlation (struct pair_sums const *, struct arena *);

/* Where a percentile lies among sorted values: PART / WHOLE of the way from
   the one at INDEX to the next.  */
struct percentile
{
  uint64_t index;
  int64_t part, whole;
};

/* PERCENT has at most this many places.  */
#define PERCENT_PLACES_MAX 9

struct percentile percentile_among (struct decimal percent, uint64_t count);
struct ratio ratio_between (struct percentile, struct decimal low,
                            struct decimal high, struct arena *);

#endif
