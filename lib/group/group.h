/* The grouping engine, under every reducer.
   SPDX-License-Identifier: GPL-3.0-or-later

   Threads add records to hash tables, which share one budget and spill as
   sorted runs; if that gains little, later records wait in a backlog.  At the
   end the tables are sorted, or the runs merged, a range of keys at a time on
   each thread.  */

#ifndef KV_GROUP_H
#define KV_GROUP_H

#include "group/partition.h"
#include "group/records.h"

struct group_options
{
  struct input input;
  struct key_format format;
  struct heading heading;
  struct number_run numbers;
  char const *suspects; /* As in struct records.  */
  size_t *width;        /* Likewise.  */
  bool reduces;         /* Likewise.  */
  bool key_given, keep_order, adjacent;
  size_t budget;      /* 0 for the default.  */
  char const *folder; /* Likewise null.  */
};

/* What OPTIONS come to.  Their number of threads is lowered to those that the
   budget can afford.  */
struct limits group_limits (struct group_options *options);

/* Once the header, if any, has been read: return the reducer, and append the
   header of the results to HEADER, unless that is null.  */
typedef struct reducer group_preparer (void *context, struct buffer *header);

/* Read the records, print the results, and return the exit status.  */
int group_run (struct group_options *, group_preparer *, void *context);

/* For a tool that makes its own keys, with a reducer that needs nothing else.
   Any thread may add a batch of them, from the block that it is consuming,
   and must end that block.  A batch's keys are all in the block, or none is.
   Finishing prints the results and frees the group.  */
struct group *group_new (struct group_options *, struct reducer const *);
void group_add (struct group *, struct block const *, struct rows *);
void group_end_block (struct group *, struct block const *);
void group_finish (struct group *);

/* Add the records of a block, for any reducer.  */
void group_add_block (struct group *, struct block const *);

#endif
