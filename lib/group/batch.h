/* Records on their way into a table, as a reducer sees them.
   SPDX-License-Identifier: GPL-3.0-or-later

   The engine owns a batch and all that it points to.  */

#ifndef KV_BATCH_H
#define KV_BATCH_H

#include "group/repeats.h"
#include "io/input.h"
#include "io/row.h"
#include "num/number.h"

/* The first four arrays run in parallel.  */
struct batch
{
  struct row *rows;
  struct decimal *numbers; /* From PARSE to ADD, as it sees fit.  */
  struct span *extras;     /* Likewise.  */
  void **states;           /* For ADD.  */
  size_t count;
  struct few_states *few;  /* For batch_summarize.  */
  uint32_t const *offsets; /* For batch_order, if the rows have been moved.  */
  void *parsed;            /* From PARSE to ADD, for all the rows...  */
  size_t first;            /* ...of which ADD has had this many already.  */

  void const *context; /* The reducer's.  */
  struct key_format format;
  struct block const *block;
  struct number_reader *reader;
  struct arena *heap; /* For the states' blobs.  */
  struct value_store *store;
  struct repeat_queue *queue;
  struct arena *scratch; /* Lasts from PARSE to ADD.  */
  struct buffer *work;   /* Lasts for one call.  */
  size_t missing;        /* The missing values met.  */
  struct fault fault;
  struct buffer cell_memory;
};

/* A number that grows with each row's place in the input, below 2^56.  */
INLINE uint64_t
batch_order (struct batch const *b, size_t i)
{
  return b->block->position
         + (b->offsets ? b->offsets[i]
                       : (size_t)(b->rows[i].line - b->block->text.ptr));
}

#define ORDER_SIZE 7

/* Append that number to OUT, in so many bytes that sort as it does.  */
INLINE void
batch_put_order (struct batch const *b, size_t i, struct buffer *out)
{
  store_sortable (buffer_reserve (out, ORDER_SIZE), batch_order (b, i) << 8);
  out->len += ORDER_SIZE;
}

/* What follows the key of row I.  */
INLINE struct span
batch_rest (struct batch const *b, size_t i)
{
  struct key_format const f = b->format;
  struct span rest = row_rest (b->rows[i], f.fields);
  if (unlikely (f.short_keys) && 1 < f.fields)
    rest = span_after (
        rest, f.fields - fields_count (row_key (b->rows[i]), f.separator));
  return rest;
}

/* Has row I several fields after its key?  */
INLINE bool
batch_has_columns (struct batch const *b, size_t i)
{
  struct span rest = batch_rest (b, i);
  return span_find (rest, b->format.separator) < span_end (rest);
}

/* Set NUMBERS for the rows that have just a short number after the key, and
   make it missing for the others.  Leave EXTRAS null.  Return a row before
   which there are no others.  */
size_t batch_read_numbers (struct batch const *);

/* For ADD: if there are few states in all, and NUMBERS has one for each row,
   set FEW's summaries of the first rows, with their ranges if RANGE.  Return
   how many rows those are: often none.  */
INLINE size_t
batch_summarize (struct batch const *b, struct decimal const *numbers,
                 bool range)
{
  return (b->few->count
              ? scan->summarize (numbers, b->states, b->count, range, b->few)
              : 0);
}

/* For ADD: add padded VALUE to the list of row I.  Its repeats may be dropped
   if the reducer has DISTINCT_VALUES; or else be counted, as in repeats.h.  */
INLINE void
batch_add_value (struct batch const *b, size_t i, struct span value)
{
  if (repeat_queue_is_open (b->queue))
    copy_padded (repeat_queue_extend (b->queue, b->states[i], value.len),
                 value);
  else
    values_add (b->states[i], value, b->store);
}

/* The fields that follow the keys.  They last from PARSE to ADD.  */
struct cells
{
  struct row *at;          /* For cell_text and scan->numbers.  */
  struct decimal *numbers; /* Room for as many.  */
  uint32_t *ends;          /* How many there are up to each row's end.  */
};

/* Find up to MOST fields of each row from FIRST on.  ENDS starts with that
   row's.  */
struct cells batch_find_cells (struct batch *, size_t first, size_t most);

INLINE struct span
cell_text (struct row cell)
{
  return row_rest (cell, false);
}

/* Set COLUMNS[J][I] to the cell that is field FIELDS[J], from 0, of row I: an
   empty one if it has none.  FIELDS ascend.  The arrays come from SCRATCH.  */
void batch_pick_fields (struct batch *, size_t const *fields, size_t count,
                        struct row **columns);

/* Read FIELD, which is in COLUMN of row I, into *NUMBER; or else set FAULT and
   return false.  */
bool batch_parse_number (struct batch *, size_t i, struct span field,
                         size_t column, struct decimal *number);

/* Read the first COUNT CELLS, one from each row, into NUMBERS.  Return how
   many at the front are good, as PARSE does.  */
size_t batch_parse_column (struct batch *, struct row const *cells,
                           size_t count, size_t column,
                           struct decimal *numbers);

/* Has row I more fields than the header's WIDTH, empty last ones aside?  A
   name might then pick the wrong one, so FAULT is set.  */
bool batch_is_too_wide (struct batch *, size_t i, size_t width);

/* How many rows at the front are not.  A WIDTH of 0 is no limit.  */
size_t batch_count_narrow (struct batch *, size_t width);

/* How many rows to parse next, when COUNT are left and GOOD came before a bad
   one.  The rows after a bad one are parsed anew, so few are taken.  */
INLINE size_t
batch_retry_count (size_t good, size_t count)
{
  return 2 * good + 16 < count ? 2 * good + 16 : count;
}

#endif
