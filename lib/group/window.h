/* The values of kvwindow that depend on a record's neighbours.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_WINDOW_H
#define KV_WINDOW_H

#include "group/batch.h"
#include "group/heading.h"
#include "num/stats.h"

enum window_function
{
  WINDOW_ROW,
  WINDOW_RANK,
  WINDOW_LAG,
  WINDOW_LEAD,
  WINDOW_FILL,
  WINDOW_CUMSUM,
  WINDOW_MOVING
};

#define WINDOW_SIZE_MAX 1000000

struct window_item
{
  enum window_function function;
  struct span name, operand; /* As typed.  The operand may be null.  */
  size_t field;              /* From 0, once it has been looked up.  */
  size_t size;               /* Of a moving window.  */
};

/* Return false if TEXT, which lasts, is no such item.  */
bool window_item_parse (struct span text, struct window_item *);

INLINE bool
window_reads_numbers (struct window_item const *item)
{
  return WINDOW_CUMSUM <= item->function;
}

/* A ranked field may be text, but not a number with two meanings.  Look at
   that of ITEM in the first COUNT rows, and return how many are good.  COLUMN
   is as for number_read.  */
size_t window_check_ranked (struct window_item const *item, struct batch *,
                            size_t count, size_t column);

/* One item's progress through one key's records.  Zeroed, it is at the start.
 */
struct window
{
  uint64_t rank;
  struct blob *text; /* An earlier record's field.  */
  struct decimal sum;
  uint64_t count;      /* Of the values in the sum.  */
  struct blob *recent; /* The last SIZE values, in a ring.  */
};

/* A record, as one item sees it.  */
struct window_row
{
  uint64_t index; /* From 1 within the key.  */
  struct span field;
  struct decimal number; /* In its place, if it is read as one.  */
  struct span next;      /* That of the next record, for WINDOW_LEAD.  */
};

/* How to print, and the memory that lasts for the key and for the record.  */
struct window_output
{
  struct buffer *out;
  int places;
  char decimal_mark; /* Of the input, as --decimal gives it, or 0.  */
  struct arena *key_memory, *row_memory;
};

/* Append ITEM's value for ROW.  */
void window_step (struct window_item const *item, struct window *,
                  struct window_row const *row, struct window_output const *);

/* Keep a number beside its record, as it was read, and take it back off the
   front of *BYTES.  */
void window_put_number (struct buffer *, struct decimal);
struct decimal window_take_number (struct span *bytes, struct arena *);

#endif
