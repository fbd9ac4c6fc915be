/* A table from keys to states of a fixed size.
   SPDX-License-Identifier: GPL-3.0-or-later

   An entry is a state followed by its key, a struct text.  Entries lie side
   by side in order of arrival, and do not move until the table is closed.
   While keys arrive in ascending order, that is all there is; once they do
   not, the table builds an open-addressed index.

   Keys are looked up a batch at a time, so that cache misses overlap.  One
   thread at a time may change a table; any number may call table_find.  */

#ifndef KV_TABLE_H
#define KV_TABLE_H

#include "base/arena.h"
#include "group/key.h"
#include "scan/key-index.h"

/* A walk through the keys in order of arrival.  It starts zeroed.  */
struct walk
{
  struct slab *current;
  size_t slab; /* Its index.  */
  struct text *key, *end;
};

struct table
{
  size_t state_size; /* A multiple of 8.  */
  size_t count;
  struct arena entries;
  size_t slab_count, slab_room; /* Of those that the index lists.  */
  struct text *last;            /* The newest key.  */
  bool unsorted;
  struct key_index index;
  size_t forgotten;   /* So many of the first keys are not in it...  */
  struct walk others; /* ...and the rest start here.  */
  int least_bits;     /* For the next index, if its size can be foreseen.  */
  size_t cheap; /* An index up to this size may be larger than it needs.  */
  bool front;   /* One thread uses it so often that it stays in the cache. */
  struct hasher const *hasher;
};

/* A batch of keys to look up, and room for their states.  */
struct keys
{
  struct row const *rows;
  uint64_t const *hashes; /* May be null.  */
  void **states;
  size_t count; /* At most ROW_BATCH.  */
};

void table_init (struct table *, size_t state_size, struct hasher const *);

/* Drop all entries.  Of their memory, clear keeps a little.  */
void table_clear (struct table *);
void table_release (struct table *);

/* Find the state of each key.  A new one is zeroed.  */
void table_intern (struct table *, struct keys);

/* Likewise, without hashes, for as long as the keys ascend in a table that is
   not UNSORTED.  Return how many did.  */
size_t table_intern_ascending (struct table *, struct row const *rows,
                               size_t count, void **states);

/* Add KEY, which is padded and new, without looking for it.  Lookups are no
   longer possible in a table that had no index.  */
void table_append (struct table *, struct span key);

/* None of the keys so far will be looked up again, so the index may leave
   them out, and stay small.  */
void table_forget (struct table *);

/* Start the next index at the size of this one, if that is within LIMIT.  */
void table_expect_as_many (struct table *, size_t limit);

/* As table_intern, but an absent key gives null.  The table has an index.  */
void table_find (struct table const *, struct keys);

/* Likewise, with hashes, but try only each key's likeliest slot, which favours
   the older keys.  List in WRONG those not found, and return how many.  */
size_t table_guess (struct table const *, struct keys, uint16_t *wrong);

/* The memory that the table needs to take one more batch of keys, their own
   bytes aside.  */
size_t table_size (struct table const *);

/* Is it too large for its index to take one more batch?  That takes 16 GiB. */
bool table_is_full (struct table const *);

/* Drop the index.  No key may be added or looked up until it is cleared.  */
void table_close (struct table *);

INLINE void *
table_state (struct table const *t, struct text *key)
{
  return (char *)key - t->state_size;
}

#endif
