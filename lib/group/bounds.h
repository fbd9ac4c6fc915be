/* Keys that divide all keys into ranges.
   SPDX-License-Identifier: GPL-3.0-or-later

   Range I has the keys from bound I - 1 up to but not including bound I.  */

#ifndef KV_BOUNDS_H
#define KV_BOUNDS_H

#include "base/arena.h"
#include "base/values.h"

/* A longer key is cut short, to serve as a bound.  */
#define BOUND_MAX 252

/* All that they point to is in MEMORY.  */
struct bounds
{
  size_t count;
  struct text **keys;
  struct fork *root;
  struct arena memory;
};

/* Make a bound of every STEPth of the SAMPLES, which are items in any order.
   Equal bounds are kept only if REPEATS.  */
struct bounds bounds_choose (struct buffer *samples, size_t step,
                             bool repeats);

/* The bounds of range I, which are null at either end.  */
struct text const *bounds_from (struct bounds const *, size_t i);
struct text const *bounds_to (struct bounds const *, size_t i);

/* How many bytes all the keys of range I have in common.  */
size_t bounds_shared (struct bounds const *, size_t i);

/* Set RANGES to those of COUNT ITEMS.  Where several bounds are equal, the
   items that equal them are spread over the ranges between those.  Both
   arrays must be padded.  */
void bounds_place (struct bounds const *, struct item const *items,
                   size_t count, uint16_t *ranges);

#endif
