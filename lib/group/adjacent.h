/* Group only the records that follow each other, on one thread.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_ADJACENT_H
#define KV_ADJACENT_H

#include "group/feeder.h"

/* SET has one partition, which holds just the current key.  */
struct adjacent *adjacent_new (struct partitions *set, struct feeder *);

/* Add the rows of the feeder's block, and print the groups that end in it.  */
void adjacent_add_block (struct adjacent *);

/* Print the last group, and free the rest.  */
void adjacent_finish (struct adjacent *);

#endif
