/* Keep the least of any number of byte strings, in memory for those.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each thread keeps a shortlist.  One that outgrows its share of the budget
   goes to a sorter, so the number wanted may be of any size.  */

#ifndef KV_TOP_H
#define KV_TOP_H

#include "group/partition.h"

/* PRINT gets the COUNT least strings, as from a sorter.  */
struct top *top_new (struct limits, uint64_t count,
                     void (*print) (struct result *), void const *context);

/* Might a string that starts with padded PREFIX be kept?  */
bool top_may_keep (struct top const *, int thread, struct span prefix);

void top_add (struct top *, int thread, struct span string);

/* Print the strings, and free the rest.  */
void top_finish (struct top *);

#endif
