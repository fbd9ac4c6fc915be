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

/* -S and -T, for a cli_group whose target is a struct group_options.  */
extern struct cli_option const group_memory_options[];
void group_take_option (void *target, int key, char const *argument);

/* Parse the command line of a reducer, which has the options OWN, if not
   null, beside those of every reducer.  OPTIONS->format holds the defaults. */
void group_parse (int argc, char **argv, struct cli_tool const *,
                  struct cli_group const *own, struct group_options *options);

/* Read the records, print the results, and return the exit status.  */
int group_run (struct group_options *, struct reducer const *);

/* For a tool that makes its own rows.  Any thread may add a batch of them,
   from the block that it is consuming.  Finishing prints the results
   and frees the group.  */
struct group *group_new (struct group_options *, struct reducer const *);
void group_add (struct group *, struct block const *, struct rows *);
void group_finish (struct group *);

#endif
