/* Add records to a key's statistics, and merge those of several states.
   SPDX-License-Identifier: GPL-3.0-or-later

   These do the work of a reducer whose state a stat_list has laid out.  */

#ifndef KV_STAT_STATE_H
#define KV_STAT_STATE_H

#include "group/reducer.h"
#include "group/stat-list.h"

/* Statistics that were worked out earlier, and stored in a row.  */
struct stored
{
  void *state; /* May be null.  */
  struct span
      values; /* Texts, side by side, as the state's list holds them. */
};

/* The fields of a batch, for each measure.  Indices count from the batch's
   FIRST row.  */
struct stat_columns
{
  struct row **cells;       /* Null, if only the numbers are needed.  */
  struct decimal **numbers; /* For text, 0 or missing.  */
  struct stored *stored;    /* Null if all rows are records.  */
};

/* Look for rows that are no records, and set their STORED.  Return how many
   at the front are good, as PARSE does.  */
typedef size_t stored_finder (struct batch *, struct stored **stored);

/* Set the batch's PARSED to its struct stat_columns.  FIND may be null.  */
size_t stats_parse (struct stat_list const *, struct batch *,
                    stored_finder *find);

void stats_add (struct stat_list const *, struct batch *);
void stats_merge (struct stat_list const *, void *into, void const *from,
                  struct arena *);
void stats_move (struct stat_list const *, void *state, struct mover *);
void stats_fetch (struct stat_list const *, void const *state);

/* Start in VALUE a value for the list with NUMBER.  */
INLINE void
stat_value_start (struct stat_list const *list, int number,
                  struct buffer *value)
{
  value->len = 0;
  if (1 < list->list_count)
    buffer_put_byte (value, (char)number);
}

#endif
