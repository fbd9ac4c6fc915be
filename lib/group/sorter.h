/* Sort any number of byte strings within a memory budget.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each thread fills a partition of its own, so none waits for another.  Equal
   strings are all kept.  */

#ifndef KV_SORTER_H
#define KV_SORTER_H

#include "group/partition.h"

/* PRINT gets the strings in order, each as the key of a result that has
   CONTEXT.  It runs on many threads at once.  */
struct sorter *sorter_new (struct limits, void (*print) (struct result *),
                           void const *context);

/* Add a copy of padded STRING.  */
void sorter_add (struct sorter *, int thread, struct span string);

/* Print the strings, and free the sorter.  */
void sorter_finish (struct sorter *);

/* A string may start with a place, to come out in the order of the input: the
   ORDER of a line, as batch_order gives it, and the number of a PART.  */
enum
{
  PLACE_SIZE = 7 + 5
};

INLINE void
store_place (char *string, uint64_t order, uint64_t part)
{
  store_sortable (string + PLACE_SIZE - 8, part);
  store_sortable (string, order << 8 | part >> 32);
}

/* A PRINT for those strings, that prints what follows the place.  */
void print_after_place (struct result *);

#endif
