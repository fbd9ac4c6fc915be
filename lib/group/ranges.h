/* Sort the entries of several tables, a range of keys at a time.
   SPDX-License-Identifier: GPL-3.0-or-later

   This is a sample sort.  Within each slab, the entries are moved to lie in
   the order of their ranges.  A range is then a piece of each slab, and small
   enough to be sorted and printed within the cache.  */

#ifndef KV_RANGES_H
#define KV_RANGES_H

#include "base/values.h"
#include "group/table.h"

/* A closed table, and the memory that its entries and their parts take.  */
struct weighed_table
{
  struct table *table;
  size_t bytes;
};

/* Divide the COUNT TABLES, which must last.  Equal keys get the same range,
   unless REPEATS.  */
struct ranges *ranges_new (struct weighed_table const *tables, size_t count,
                           bool repeats, int threads);
void ranges_free (struct ranges *);

size_t ranges_count (struct ranges const *);

/* The keys of RANGE in order, which last until ITEMS changes.  Any number of
   threads may call this.  */
struct value_range ranges_sort (struct ranges const *, size_t range,
                                struct buffer *items);

#endif
