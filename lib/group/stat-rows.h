/* The rows in which users store statistics, to be read again.
   SPDX-License-Identifier: GPL-3.0-or-later

   kvstat(1) describes both formats.  Their numbers are always plain.  */

#ifndef KV_STAT_ROWS_H
#define KV_STAT_ROWS_H

#include "group/stat-state.h"

/* The start of the tag of every version of partial rows.  */
#define PARTIAL_MARK "#kvstat"
#define PARTIAL_VERSION PARTIAL_MARK "1/"

enum
{
  SUMMARY_FIELDS = 5
};

/* The tag of LIST's partial rows.  It lasts as long as the program.  */
struct span partial_tag (struct stat_list const *list);

void partial_print (struct stat_list const *, struct span tag,
                    struct result *);

/* Read row I of B, which has a PARTIAL_MARK, into *STORED.  If it is bad, set
   B's fault and return false.  */
bool partial_parse (struct stat_list const *, struct span tag, struct batch *b,
                    size_t i, struct stored *stored);

/* Are FIELDS the count, sum, min, max and mean of some values?  Set *S.  */
bool summary_parse (struct span fields, char separator, struct summary *s,
                    struct arena *);

#endif
