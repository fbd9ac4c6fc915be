/* Count the values that come again for a key, in place of listing them all.
   SPDX-License-Identifier: GPL-3.0-or-later

   A partition has a second table, whose keys are a list's address and a value.
   Its entries join their lists when the partition is closed.  If values seldom
   come again, they soon go straight to their lists.  */

#ifndef KV_REPEATS_H
#define KV_REPEATS_H

#include "base/values.h"
#include "group/trial.h"
#include "io/row.h"

struct repeats
{
  struct table table;
  struct trial trial;
  size_t limit; /* On its size.  */
  bool failed;
};

void repeats_init (struct repeats *, struct hasher const *, size_t limit);

/* The memory in use, and what emptying it would add.  */
size_t repeats_footprint (struct repeats const *);

/* Add each value to its list once, and start afresh.  If WEIGHED, a word
   follows those that came more often, to say how often.  */
void repeats_empty (struct repeats *, bool weighed, struct value_store *);

/* One thread's values on their way there.  Zeroed, it is ready.  */
struct repeat_queue
{
  struct repeats *repeats; /* Null if values are to be listed at once.  */
  size_t count;
  struct arena copies;
  struct row rows[ROW_BATCH];
};

void repeat_queue_flush (struct repeat_queue *);

/* Is the next value to be queued?  */
INLINE bool
repeat_queue_is_open (struct repeat_queue *q)
{
  if (unlikely (q->count == ROW_BATCH))
    repeat_queue_flush (q);
  return q->repeats;
}

/* If so, queue one of LEN bytes for LIST, and return their address.  */
INLINE char *
repeat_queue_extend (struct repeat_queue *q, struct values *list, size_t len)
{
  char *key = arena_alloc (&q->copies, sizeof (void *) + len);
  q->rows[q->count++] = (struct row){ key, sizeof (void *) + len };
  return mempcpy (key, (void const *)&list, sizeof (void *));
}

#endif
