/* How two values stand to each other; for this folder only.
   SPDX-License-Identifier: GPL-3.0-or-later

   An outcome is LESS, EQUAL or GREATER; or 0, which fails every test.  */

#ifndef KV_ORDER_H
#define KV_ORDER_H

#include "expr/eval.h"

INLINE int
outcome (bool less, bool greater)
{
  return EQUAL - less + 2 * greater;
}

INLINE int
order_bytes (struct span a, struct span b)
{
  if (unlikely (16 <= a.len && 16 <= b.len))
    {
      int order = span_compare (a, b);
      return outcome (order < 0, 0 < order);
    }
  uint128 x = span_rank (a);
  uint128 y = span_rank (b);
  return outcome (x < y, y < x);
}

INLINE bool
is_equality (int outcomes)
{
  return outcomes == EQUAL || outcomes == (LESS | GREATER);
}

/* Dates: date-order.c.  */

/* If NODE is a constant that is a date, or a month such as 2026-01, give it a
   DATE.  */
void node_find_date (struct program *, struct node *node);

/* Set OUT where TEXTS have one of the OUTCOMES beside such a constant.  */
void compare_to_date (struct machine *, struct selection,
                      struct span const *texts, struct node const *constant,
                      int outcomes, bool *out);

/* The outcome for two texts of ROW, which are dates if they can be.  */
int order_texts (struct machine *, size_t row, struct span a, struct span b);

/* Does S start as 2026-01-05 does?  */
INLINE bool
is_like_iso (struct span s)
{
  return 10 <= s.len && s.ptr[4] == '-' && s.ptr[7] == '-';
}

#endif
