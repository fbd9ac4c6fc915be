/* Join records to a table that does not fit in memory.
   SPDX-License-Identifier: GPL-3.0-or-later

   Both sides are grouped by key, the table's rows first.  The joined lines are
   then sorted back into the order of the records.  */

#ifndef KV_JOIN_SPILL_H
#define KV_JOIN_SPILL_H

#include "group/join-table.h"
#include "group/partition.h"

struct join_rules
{
  /* Append the line for RECORD and the VALUES of a row that matches it; or, if
     their PTR is null, for a record that has no match.  It may be empty.  */
  void (*print) (void const *context, struct span record, struct span values,
                 struct buffer *out);
  void const *context;
  size_t const *columns; /* If none are appended, one match will do.  */
};

struct join_spill *join_spill_new (struct limits, struct join_rules);

/* Add a row of the table, or a record, which has the whole line for values.
   ORDER grows with the place in the input.  */
void join_spill_add (struct join_spill *, int thread, struct pair,
                     bool is_record, uint64_t order);

/* Print the lines, and free the rest.  */
void join_spill_finish (struct join_spill *);

#endif
