/* Exact summary statistics.
   SPDX-License-Identifier: GPL-3.0-or-later

   A zeroed summary has no values.  Its big decimals live in the arena given
   to the function that made them.  Each result is rounded once, to PLACES
   with halves away from zero, and needs at least one value.  */

#ifndef KV_STATS_H
#define KV_STATS_H

#include "num/decimal.h"

/* SUM has as many places as the longest value.  */
struct summary
{
  uint64_t count;
  struct decimal sum, min, max;
};

void summary_merge (struct summary *, struct summary const *, struct arena *);
void summary_add_unlike (struct summary *, struct decimal, struct arena *);

/* X may be missing.  */
INLINE void
summary_add (struct summary *s, struct decimal x, struct arena *arena)
{
  int tag = decimal_tag (x);
  if (unlikely (((tag ^ decimal_tag (s->min)) | (tag ^ decimal_tag (s->max)))
                || !decimal_add_alike (&s->sum, x)))
    {
      summary_add_unlike (s, x, arena);
      return;
    }
  s->count++;
  if (unlikely (x.bits < s->min.bits))
    s->min = x;
  if (unlikely (s->max.bits < x.bits))
    s->max = x;
}

void summary_move (struct summary *, struct mover *);

/* Could some values have the summary S, and the rounded MEAN?  */
bool summary_is_possible (struct summary const *s, struct decimal mean,
                          struct arena *);

struct decimal summary_mean (struct summary const *, int places,
                             struct arena *);

/* The sample standard deviation, given the sum of the values' SQUARES.  It is
   missing if there is only one value.  */
struct decimal summary_deviation (struct summary const *,
                                  struct decimal squares, int places,
                                  struct arena *);

/* Where a percentile lies among sorted values: PART / WHOLE of the way from
   the one at INDEX to the next.  */
struct rank
{
  uint64_t index;
  int64_t part, whole;
};

/* PERCENT has at most this many places.  */
#define PERCENT_PLACES_MAX 9

struct rank percentile_rank (struct decimal percent, uint64_t count);
struct decimal percentile_between (struct rank, struct decimal low,
                                   struct decimal high, int places,
                                   struct arena *);

#endif
