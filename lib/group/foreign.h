/* Notice input that is not records, but CSV or the like.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_FOREIGN_H
#define KV_FOREIGN_H

#include "group/records.h"

/* The separator that all of SAMPLE's lines hold in place of ours, or 0.  */
char foreign_separator (struct records const *, struct span sample);

/* How much of TEXT, which is whole lines, can be judged by its quotes without
   what follows.  */
size_t foreign_whole_rows (struct records const *, struct span text);

/* The first line of BLOCK before END whose quotes show that it is no record;
   or END.  */
char const *foreign_find_quotes (struct records const *, struct span block,
                                 char const *end);

/* Reject such a LINE of the block.  */
void foreign_reject (struct records const *, struct block const *,
                     struct span line);

#endif
