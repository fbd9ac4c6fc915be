/* Read the entries of a run in order.
   SPDX-License-Identifier: GPL-3.0-or-later

   An entry lasts until the cursor moves to the next, and must not be changed.
 */

#ifndef KV_CURSOR_H
#define KV_CURSOR_H

#include "base/tournament.h"
#include "group/run.h"

/* A cursor in a file reads this much at a time.  */
#define CURSOR_READ_SIZE (32 * KiB)

/* One in memory fetches so many entries at a time, as misses of the TLB
   overlap only if they come close together.  */
#define CURSOR_BURST 32

struct cursor
{
  struct text *key; /* Its state precedes it.  Null at the end.  */
  uint128 rank;     /* That of KEY, as a player.  */
  struct run const *run;
  struct layout const *layout;
  uint64_t position, end; /* Of what has not been fetched.  */

  /* Only in memory: the ranks of a burst, and how many have been used.  */
  uint128 ranks[CURSOR_BURST];
  size_t ranked;

  /* Only for a file.  */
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

void cursor_read_entry (struct cursor *);
void cursor_fetch_burst (struct cursor *);

/* In a file, the entry's next value or null.  It lasts until the next call. */
struct text const *cursor_next_value (struct cursor *);

/* If the entry's values are few and all fetched, move past them, append to
   ITEMS one for each, and return true.  They last as long as the entry.  */
bool cursor_gather_values (struct cursor *, struct buffer *items);

INLINE void *
cursor_entry (struct cursor const *c)
{
  return (char *)c->key - c->layout->size;
}

INLINE void *
cursor_state (struct cursor const *c)
{
  return (char *)cursor_entry (c) + c->layout->lead;
}

INLINE void
cursor_advance (struct cursor *c)
{
  if (!c->run->items)
    {
      cursor_read_entry (c);
      c->rank = player_of (c->key).rank;
      return;
    }
  if (unlikely (c->ranked == CURSOR_BURST))
    cursor_fetch_burst (c);
  c->rank = c->ranks[c->ranked++];
  c->key = c->position < c->end ? c->run->items[c->position++].text : NULL;
}

INLINE struct player
cursor_player (struct cursor const *c)
{
  return (struct player){ c->rank, c->key };
}

#endif
