/* What a reducer supplies to the grouping engine.
   SPDX-License-Identifier: GPL-3.0-or-later

   A reducer keeps a state of fixed size for each key; a zeroed state has seen
   no records.  Parts whose size varies are blobs.  A state that grows without
   bound starts with a struct values instead: the engine spills and merges
   those itself, and hands them back in byte order.

   A key's records are added in no fixed order.  It may have several states,
   from several threads or spills, and those are merged in no fixed order
   either.  The result must not depend on it.  A record may be copied and added
   after the input has ended, so only batch_order tells its place.  All these
   functions run on many threads at once.  */

#ifndef KV_REDUCER_H
#define KV_REDUCER_H

#include "group/batch.h"
#include "num/digits.h"

/* A key whose state is complete.  */
struct result
{
  void const *context;
  int thread;
  struct span key;
  void *state;
  struct key_format format;
  struct buffer *out;
  struct arena *scratch; /* Lasts for this key.  */

  /* For result_next_value: the values at hand, and how much OUT may hold.  */
  struct value_range ready;
  size_t out_limit;
};

struct reducer
{
  size_t state_size;

  /* For the functions below, which find it in their batch or result.  */
  void const *context;

  /* Whether a line with nothing after its key is a record, not a fault.  */
  bool bare_keys;

  /* Whether blank lines, which are no records, deserve a note.  */
  bool counts_rows;

  /* Whether the state starts with a list of values; if so, whether repeats
     are to be dropped, and how many are wanted, if not all.  */
  bool has_values, distinct_values;
  uint64_t value_limit;

  /* Whether PRINT can mostly do with result_loose_values, so that long lists
     are not worth sorting ahead of need.  */
  bool selects_values;

  /* Whether it never calls batch_order, which saves room on the disk.  */
  bool ignores_order;

  /* Whether equal keys stay apart, each with a result of its own.  */
  bool keeps_repeats;

  /* Change what the keys of the ROWS are.  May be null.  */
  void (*rekey) (void const *context, struct rows *rows);

  /* Check the rows, and read what ADD will need.  Return how many at the
     front are good; if not all, set FAULT for the next.  A row may come
     here more than once.  May be null.  */
  size_t (*parse) (struct batch *);

  /* Add each row to its state.  Return how many are done: to let the engine
     spill within a huge row, stop early and note in EXTRAS what is left.  May
     be null.  */
  size_t (*add) (struct batch *);

  /* Add FROM to INTO, which starts zeroed, taking memory from ARENA.  May be
     null if PRINT needs no state, or only the values.  */
  void (*merge) (void const *context, void *into, void const *from,
                 struct arena *arena);

  /* Name the state's blobs to blob_move.  May be null.  */
  void (*move) (void const *context, void *state, struct mover *);

  /* Call blob_fetch for the blobs that PRINT will read.  May be null.  */
  void (*fetch) (void const *context, void const *state);

  /* Append the result's lines to OUT.  */
  void (*print) (struct result *);
};

/* Start a line: the key and its separator, if there is a key.  */
INLINE void
result_start_line (struct result *r)
{
  char *out = copy_padded (buffer_reserve (r->out, r->key.len + 1), r->key);
  *out = r->format.separator;
  buffer_commit (r->out, out + (r->format.fields != 0));
  if (unlikely (r->format.short_keys))
    key_pad (r->out, r->key, r->format);
}

/* Give the fields that OUT has from START on the empty ones that they lack
   under the header, and then the byte END.  */
INLINE void
result_end_fields (struct result *r, size_t start, char end)
{
  if (unlikely (r->format.width))
    {
      size_t const count
          = fields_count (buffer_since (r->out, start), r->format.separator);
      if (count < r->format.width)
        fields_pad (r->out, r->format.width - count, r->format.separator);
    }
  buffer_put_byte (r->out, end);
}

/* Print the line of a key that has no value.  A blank line would be lost on
   its way through a combiner, so it is never printed.  */
INLINE void
result_print_empty (struct result *r)
{
  if (!line_is_blank (r->key, r->format.separator))
    {
      size_t const start = r->out->len;
      result_start_line (r);
      result_end_fields (r, start, '\n');
    }
}

struct text const *result_fetch_value (struct result *);

/* The next of the key's values, or null.  It lasts until the next call, which
   may also write out and empty OUT.  */
INLINE struct text const *
result_next_value (struct result *r)
{
  return (r->ready.next < r->ready.end && likely (r->out->len <= r->out_limit)
              ? r->ready.next++->text
              : result_fetch_value (r));
}

/* Before that: an item for each of the key's values, in no order, if they are
   all at hand; or else null.  The caller may move them about.  */
struct buffer *result_loose_values (struct result *);

#endif
