/* Exact summary statistics.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "num/stats.h"

#include "base/message.h"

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
  s->count += other->count;
  if (INT64_MAX < s->count)
    die (0, "a count is over the limit of %jd", (intmax_t)INT64_MAX);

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
  summary_merge (s, &(struct summary){ 1, x, x, x }, arena);
}

void
summary_move (struct summary *s, struct mover *mover)
{
  decimal_move (&s->sum, mover);
  decimal_move (&s->min, mover);
  decimal_move (&s->max, mover);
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
      && decimal_compare (summary_mean (s, decimal_places (mean), arena), mean)
             == 0);
}

struct decimal
summary_mean (struct summary const *s, int places, struct arena *arena)
{
  return decimal_divide (s->sum, decimal_make (s->count, 0), places, arena);
}

struct decimal
summary_deviation (struct summary const *s, struct decimal squares, int places,
                   struct arena *arena)
{
  if (s->count == 1)
    return (struct decimal){ 0 };
  struct decimal spread
      = combine ((int64_t)s->count, squares, -1,
                 decimal_multiply (s->sum, s->sum, arena), arena);
  struct decimal pairs = decimal_multiply (
      decimal_make (s->count, 0), decimal_make (s->count - 1, 0), arena);
  return decimal_root_of_ratio (spread, pairs, places, arena);
}

struct rank
percentile_rank (struct decimal percent, uint64_t count)
{
  int64_t whole = (int64_t)decimal_powers[decimal_places (percent) + 2];
  int128 position = decimal_digits (percent) * (count - 1);
  return (struct rank){ position / whole, (int64_t)(position % whole), whole };
}

struct decimal
percentile_between (struct rank rank, struct decimal low, struct decimal high,
                    int places, struct arena *arena)
{
  return decimal_divide (
      combine (rank.whole - rank.part, low, rank.part, high, arena),
      decimal_make (rank.whole, 0), places, arena);
}
