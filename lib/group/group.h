/* The grouping engine, under every reducer.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each thread adds records to a table of its own, and spills it as a sorted
   run when its share of the budget is used up.  At the end the tables and
   runs are merged, a range of keys to each thread.  */

#ifndef KV_GROUP_H
#define KV_GROUP_H

#include "group/reducer.h"

struct group_options
{
  struct input input;
  struct key_format format;
  bool keep_order, adjacent;
  size_t budget;      /* 0 for the default.  */
  char const *folder; /* Likewise null.  */
};

/* Read the records, print the results, and return the exit status.  */
int group_run (struct group_options *, struct reducer const *);

/* For a tool that makes its own rows.  Any thread may add a batch of them,
   from the block that it is consuming.  Finishing prints the results
   and frees the group.  */
struct group *group_new (struct group_options *, struct reducer const *);
void group_add (struct group *, struct block const *, struct rows *);
void group_finish (struct group *);

#endif
