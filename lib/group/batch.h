/* Records on their way into a table, as a reducer sees them.
   SPDX-License-Identifier: GPL-3.0-or-later

   The engine owns a batch and all that it points to.  */

#ifndef KV_BATCH_H
#define KV_BATCH_H

#include "base/values.h"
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

  struct key_format format;
  struct block const *block;
  struct arena *heap; /* For the states' blobs.  */
  struct value_store *store;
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
  return b->block->position + (b->rows[i].line - b->block->text.ptr);
}

/* What follows the key of row I.  */
INLINE struct span
batch_rest (struct batch const *b, size_t i)
{
  return row_rest (b->rows[i], b->format.fields);
}

/* Set NUMBERS for the rows that have just a short number after the key, and
   make it missing for the others.  Leave EXTRAS null.  Return a row before
   which there are no others.  */
size_t batch_read_numbers (struct batch const *);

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

/* Read FIELD of row I into *NUMBER, or else set FAULT and return false.  */
INLINE bool
batch_parse_number (struct batch *b, size_t i, struct span field,
                    struct decimal *number)
{
  if (likely (number_parse (field, number, b->scratch)))
    return true;
  b->fault
      = number_fault (field, block_starts_file (b->block, b->rows[i].line));
  return false;
}

#endif
