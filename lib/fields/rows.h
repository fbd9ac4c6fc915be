/* One thread's batch of rows; for the modules of the reader only.
   SPDX-License-Identifier: GPL-3.0-or-later

   A format adds rows in order, and the batch goes to the consumer when it is
   full or flushed.  A row either refers to the bounds that a kernel found, or
   has its values listed.  */

#ifndef KV_ROWS_H
#define KV_ROWS_H

#include "fields/csv.h"
#include "fields/layout.h"
#include "fields/reader.h"

enum row_kind
{
  ROW_PLAIN, /* Its fields need only lose their quotes and padding.  */
  ROW_CODED, /* They need decoding, and care in printing.  */
  ROW_LISTED
};

struct field_row
{
  /* Where its bounds start, or else its line and then its values.  */
  uint32_t first;
  uint32_t count; /* Of its fields.  */
  enum row_kind kind;
};

/* Field I, from 0, ends at AT[I * STRIDE + 1].  It starts some way after
   AT[I * STRIDE]: one line end, one separator, or nothing if STRIDE is 2.  */
struct bounds
{
  char const *base;
  uint32_t const *at;
  uint32_t stride, line_gap, gap;
  bool quoted, padded;
};

struct OWN_CACHE_LINES field_rows
{
  struct field_batch batch;
  struct field_request const *request;
  struct field_consumer const *consumer;
  struct layout const *layout;

  struct bounds bounds;
  struct buffer listed; /* Spans.  */
  struct arena values;  /* Those that are not in the block as they stand.  */

  /* If EVEN has a COUNT, all rows are like it, each right after the last.  */
  struct field_row even;
  struct field_row at[FIELD_BATCH_ROWS];

  struct buffer folded, items;
  char problem[120];
  bool listed_plain; /* All listed values can be printed as they stand.  */

  /* The formats' own.  */
  struct field_index index;
  struct matcher *matcher;
  struct json_reader *json;
};

/* Hand the rows so far to the consumer.  */
void rows_flush (struct field_rows *);

/* Reject LINE, which comes after them.  */
void rows_reject (struct field_rows *, struct span line, struct fault);

/* Why a row of COUNT fields is bad, when EXPECTATION says WANTED.  */
struct fault rows_width_fault (struct field_rows *, struct span line,
                               size_t count, char const *expectation,
                               size_t wanted);

/* Set *VALUE to what S makes of field NUMBER of ROW; 0 is its line.  Return
   false if the row is too short for that.  */
bool rows_select (struct field_rows *, struct field_row row,
                  struct selector const *s, size_t number, struct span *value);

/* The value of field I, from 0, which ROW has.  */
struct span rows_value (struct field_rows *, struct field_row row, size_t i);

struct span rows_line (struct field_rows const *, struct field_row row);

INLINE struct field_row
row_after (struct field_row even, size_t i)
{
  return (struct field_row){ even.first + i * even.count, even.count,
                             ROW_PLAIN };
}

INLINE struct field_row
rows_at (struct field_rows const *r, size_t i)
{
  return r->even.count ? row_after (r->even, i) : r->at[i];
}

INLINE void
rows_add (struct field_rows *r, struct field_row row)
{
  r->at[r->batch.count++] = row;
  if (unlikely (r->batch.count == FIELD_BATCH_ROWS
                || 256 * KiB < r->listed.len))
    rows_flush (r);
}

INLINE struct span *
rows_listed (struct field_rows const *r)
{
  return (void *)r->listed.data;
}

/* Make room for the row LINE and COUNT values, and return their address.  */
INLINE struct span *
rows_open (struct field_rows *r, struct span line, size_t count)
{
  struct span *spans
      = (void *)buffer_reserve (&r->listed, (count + 1) * sizeof *spans);
  spans[0] = line;
  return spans + 1;
}

/* Add that row.  */
INLINE void
rows_close (struct field_rows *r, size_t count)
{
  size_t const first = r->listed.len / sizeof (struct span);
  r->listed.len += (count + 1) * sizeof (struct span);
  rows_add (r, (struct field_row){ first, count, ROW_LISTED });
}

/* Field I as it stands, in the row whose bounds start at FIRST.  */
INLINE struct span
bounds_field (struct bounds const *b, size_t first, size_t i)
{
  uint32_t const *at = b->at + first + i * b->stride;
  uint32_t const start = at[0] + (i ? b->gap : b->line_gap);
  return (struct span){ b->base + start, at[1] - start };
}

INLINE struct span
without_quotes (struct span field)
{
  size_t const quoted = *field.ptr == '"';
  return (struct span){ field.ptr + quoted, field.len - 2 * quoted };
}

/* Its value, if the row is plain.  */
INLINE struct span
bounds_value (struct bounds const *b, size_t first, size_t i)
{
  struct span field = bounds_field (b, first, i);
  if (b->padded)
    field = span_trim (field);
  return b->quoted ? without_quotes (field) : field;
}

/* One field of the rows of an even batch that is not padded.  */
struct even_field
{
  uint32_t const *at; /* The bound before it in the first row.  */
  uint32_t gap;
};

INLINE struct even_field
even_field (struct field_rows const *r, size_t i)
{
  return (struct even_field){ r->bounds.at + r->even.first + i,
                              i ? r->bounds.gap : r->bounds.line_gap };
}

/* Its value in the row that is SKIPPED bounds further on.  */
INLINE struct span
even_value (char const *base, struct even_field field, size_t skipped,
            bool may_be_quoted)
{
  uint32_t const start = field.at[skipped] + field.gap;
  struct span const text = { base + start, field.at[skipped + 1] - start };
  return may_be_quoted ? without_quotes (text) : text;
}

/* Is LINE blank, or a comment?  */
INLINE bool
rows_is_no_row (struct field_rows const *r, struct span line)
{
  return unlikely (r->layout->suspect[(unsigned char)*line.ptr])
         && (!span_trim (line).len
             || csv_is_comment (line, &r->layout->schema.dialect));
}

#endif
