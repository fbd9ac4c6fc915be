/* Rows that are put off until the input has ended.
   SPDX-License-Identifier: GPL-3.0-or-later

   When keys seldom come twice before their table is spilled, sorting and
   merging them is work wasted.  So threads then write the rows as they are, in
   buckets by hash.  In the end a bucket meets all its rows in one table, which
   spills each key once.  */

#ifndef KV_BACKLOG_H
#define KV_BACKLOG_H

#include "group/feeder.h"

/* The set must last.  */
struct backlog *backlog_new (struct partitions *);

/* About how many bytes ROW would take.  */
size_t backlog_cost (struct backlog const *, struct row);

/* Should THREAD put its rows off for now?  A spill that has gained little
   starts that.  It stops after a while, in case the keys have changed.  */
bool backlog_is_open (struct backlog *, int thread);

/* If so, put off COUNT good ROWS of BLOCK, which may be ONLY_KEYS.
   Move those that are too long for it to the front, and return how many.  */
size_t backlog_add (struct backlog *, struct block const *, struct row *rows,
                    size_t count, bool only_keys);

/* Add the rows to the partitions, which no thread may be adding to, and free
   the backlog.  Missing values are counted in INPUT.  */
void backlog_finish (struct backlog *, struct input *, struct key_format,
                     char decimal_mark);

#endif
