/* The values of one key in order, merged from all its entries.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_VALUE_STREAM_H
#define KV_VALUE_STREAM_H

#include "base/tournament.h"
#include "group/cursor.h"

/* Values that are in order already, in a file or in memory.  */
struct value_source
{
  struct cursor *cursor;
  struct value_range range;
};

/* Zeroed but for REDUCER, it is ready for its first key.  */
struct value_stream
{
  struct reducer const *reducer;
  struct arena *scratch;
  struct value_source *sources;
  size_t count;
  struct buffer pooled; /* The items of all other values.  */
  size_t pooled_size;   /* At least that of their text.  */
  bool started, ended;
  struct tournament tournament; /* If COUNT is over 1.  */
  struct buffer previous;       /* A copy of the last value, if distinct.  */
  uint64_t taken;
};

void value_stream_release (struct value_stream *);

/* Start on a key, whose ENTRIES are then to be added.  */
INLINE void
value_stream_open (struct value_stream *v, size_t entries,
                   struct arena *scratch)
{
  v->scratch = scratch;
  v->sources = arena_alloc (scratch, (entries + 1) * sizeof *v->sources);
  v->count = v->pooled.len = v->pooled_size = v->taken = 0;
  v->started = v->ended = false;
}

void value_stream_add_list (struct value_stream *, struct values const *);
void value_stream_add_cursor (struct value_stream *, struct cursor *);

/* The next value, or null.  If the values are few, all the others are put in
 *REST, and the stream has ENDED.  */
struct text const *value_stream_next (struct value_stream *,
                                      struct value_range *rest);

#endif
