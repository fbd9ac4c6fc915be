/* Notice input that is not records, but CSV or the like.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_FOREIGN_H
#define KV_FOREIGN_H

#include "group/records.h"

/* The separator that all of SAMPLE's lines hold in place of ours, or 0.  */
char foreign_separator (struct records const *, struct span sample);

/* The first line of TEXT whose quotes show that it is no record, or the end of
   TEXT.  A row whose lines lie in two blocks may escape notice.  */
char const *foreign_find_quotes (struct records const *, struct span text);

/* Reject such a LINE of the block.  */
void foreign_reject (struct records const *, struct block const *,
                     struct span line);

#endif
