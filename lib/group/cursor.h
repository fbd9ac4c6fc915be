/* Read the entries of a run in order.
   SPDX-License-Identifier: GPL-3.0-or-later

   An entry lasts until the cursor moves to the next, and must not be changed.
 */

#ifndef KV_CURSOR_H
#define KV_CURSOR_H

#include "group/run.h"

/* A cursor reads this much at a time.  */
#define CURSOR_READ_SIZE (32 * KiB)

struct cursor
{
  struct text *key; /* Its state precedes it.  Null at the end.  */
  struct run const *run;
  struct layout const *layout;
  uint64_t position, end; /* Of what has not been fetched.  */

  struct buffer fetched;
  size_t used;
  struct buffer entry; /* A copy, which outlasts the reading of values.  */
  bool in_values;
};

/* Start at the first key not below FROM.  Stop at, or a little after, the
   first not below TO.  A null FROM or TO is no bound.  */
void cursor_init (struct cursor *, struct run const *, struct layout const *,
                  struct text const *from, struct text const *to);
void cursor_release (struct cursor *);

void cursor_advance (struct cursor *);

/* The entry's next value or null.  It lasts until the next call. */
struct text const *cursor_next_value (struct cursor *);

/* If the entry's values are few and all fetched, move past them, append to
   ITEMS one for each, and return true.  They last as long as the entry.  */
bool cursor_gather_values (struct cursor *, struct buffer *items);

#endif
