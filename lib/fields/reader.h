/* Read the rows of any format, and give their fields a batch at a time.
   SPDX-License-Identifier: GPL-3.0-or-later

   A tool fills in a request, says with field_want which columns it needs, and
   calls fields_read.  Headers, titles, comments, blank rows and rows that the
   format forbids never reach it.  Names are looked up anew in each file.

   Rows are numbered from 0 in their batch.  A list of ROWS is ascending, and
   null stands for 0 to COUNT - 1.  Values are padded, and last as long as the
   batch.  They are found only when asked for, so it pays to test first.  */

#ifndef KV_FIELDS_READER_H
#define KV_FIELDS_READER_H

#include "fields/request.h"
#include "io/input.h"

enum
{
  FIELD_BATCH_ROWS = 1024,

  /* The exit status if a preamble is asked for, and none would do.  */
  FIELDS_UNSPLITTABLE = 3
};

struct field_batch
{
  size_t count; /* From 1 to FIELD_BATCH_ROWS.  */
  struct block const *block;
  struct field_rows *rows; /* The reader's own.  */
};

/* How one file is divided, and what its columns are called.  */
struct layout;

struct field_consumer
{
  /* Called on any thread.  Output goes to the block's worker.  Bad rows must
     be rejected in order, each after the output of those before it.  */
  void (*take) (void *context, struct field_batch const *);

  /* Under -N, called once before any row, to append a name and a TAB for each
     field that TAKE prints.  The reader makes the last TAB an LF.  */
  void (*name) (void *context, struct layout const *, struct buffer *out);

  void *context;

  /* If TAKE is just field_print of these columns for all rows, the reader may
     print some rows itself.  */
  size_t const *printed;
  size_t printed_count;
};

void fields_read (struct input *, struct field_request const *,
                  struct field_consumer const *);

/* Set VALUES[I] to COLUMN, which is not a range, of the row ROWS[I].  If a row
   is too short for it, the value has a null PTR and no length; that makes the
   row bad only if it is needed.  Return whether all are there.  */
bool field_gather (struct field_batch const *, size_t column,
                   uint16_t const *rows, size_t count, struct span *values);

/* Is it sure that COLUMN can be printed as it stands, in every row?  */
bool field_is_plain (struct field_batch const *, size_t column);

/* Why row INDEX lacks COLUMN, or field_put failed.  It lasts until the next
 * call. */
struct fault field_fault (struct field_batch const *, size_t column,
                          size_t index);

/* The text of ROW, within the block and less its LF; for block_reject.  */
struct span field_line (struct field_batch const *, size_t row);

/* Append each field of COLUMN in row INDEX, as the request would have it
   printed, and a TAB.  If the row is bad for it, return false; OUT may have
   grown.  */
bool field_put (struct field_batch const *, size_t column, size_t index,
                struct buffer *out);

/* Print a record of the WIDTH COLUMNS for each of ROWS, which is not null,
   or reject the row.  This is far quicker than field_put.  */
void field_print (struct field_batch const *, size_t const *columns,
                  size_t width, uint16_t const *rows, size_t count);

/* VALUE, or under DECIMAL_COMMA a copy that no later tool can misread.  */
struct span field_settle (struct field_batch const *, struct span value);

/* Append padded TEXT, with nothing in it that would end a field, and a TAB. */
void field_put_text (struct buffer *out, struct span text, bool escape);

/* Append the name of each field of COLUMN, and a TAB.  The request must have
   HEADER set if some might have no name otherwise.  */
void field_put_names (struct layout const *, size_t column,
                      struct buffer *out);

#endif
