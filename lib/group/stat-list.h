/* A list of statistics, and the state that a key needs for them.
   SPDX-License-Identifier: GPL-3.0-or-later

   Items are added, then bound to fields once the header is known.  From then
   on the list is read-only.  Items on one field share one measure.

   A state starts with a struct values if any value must be kept.  That holds
   several lists, one after another: each value starts with its list's number,
   unless there is only one.  A number is kept as its code, and a text with an
   LF behind it.  A word may follow that says how often the value came.  */

#ifndef KV_STAT_LIST_H
#define KV_STAT_LIST_H

#include "group/heading.h"
#include "num/stats.h"

enum statistic
{
  STAT_ROWS,
  STAT_COUNT,
  STAT_SUM,
  STAT_MIN,
  STAT_MAX,
  STAT_MEAN,
  STAT_VAR,
  STAT_SD,
  STAT_PSD,
  STAT_PERCENTILE,
  STAT_CORR,
  STAT_DISTINCT,
  STAT_MODE,
  STAT_FIRST,
  STAT_LAST
};

/* What is kept of a field, beside its count.  */
enum
{
  KEEP_NUMBERS = 1 << 0, /* Nothing, but it is read as numbers.  */
  KEEP_SUM = 1 << 1,
  KEEP_RANGE = 1 << 2,
  KEEP_SQUARES = 1 << 3,
  KEEP_SORTED = 1 << 4,
  KEEP_TEXTS = 1 << 5,
  KEEP_FIRST = 1 << 6,
  KEEP_LAST = 1 << 7
};

enum
{
  STAT_ITEMS_MAX = 1000,
  STAT_LISTS_MAX = 255
};

struct stat_item
{
  enum statistic statistic;
  struct span name;        /* As typed.  */
  struct span operands[2]; /* Likewise; null if not given.  */
  struct decimal percent;
  size_t fields[2];     /* From 0.  */
  size_t measure, pair; /* Indices.  */
};

/* The first or the last value, and where it came, counted from 1.  */
struct arrival
{
  uint64_t order;
  struct blob *text;
};

struct measure
{
  size_t field;
  int keeps;
  /* Offsets in the state.  Of the summary there is only as much as is kept. */
  size_t summary, squares, first, last, end;
  int sorted_list, text_list;
};

/* The offset of M's decimals, which lie side by side up to its FIRST.  Its
   arrivals do so from there to its END.  */
INLINE size_t
measure_decimals (struct measure const *m)
{
  return m->summary + offsetof (struct summary, sum);
}

struct pairing
{
  size_t x, y; /* Measures.  */
  size_t sums; /* The offset of a struct pair_sums.  */
};

struct stat_list
{
  struct stat_item *items;
  size_t count;
  int places;
  bool names_fields; /* Some item has an operand.  */

  /* Set by binding.  */
  struct measure *measures; /* By field.  */
  size_t *fields;           /* Theirs.  */
  size_t measure_count;
  struct pairing *pairings;
  size_t pairing_count;
  int list_count;
  bool counts_rows;
  size_t rows; /* The offset of that count.  */
  size_t state_size;
};

/* Add the item TEXT, which lasts, and have H wanted if it names a column.
   Return false if it is no statistic.  */
bool stat_list_add (struct stat_list *, struct span text, struct heading *h);

/* Find the items' fields, which by default are FIRST_VALUE.  An item with a
   range becomes one for each field.  Unless null, ORIGINS receives the index
   that each had before.  */
void stat_list_bind (struct stat_list *, struct heading const *,
                     size_t first_value, size_t origins[STAT_ITEMS_MAX]);

/* After that, have FIELD read as numbers.  */
void stat_list_want_numbers (struct stat_list *, size_t field);

/* After that, lay the state out, with SPARE_LISTS more for the caller.  */
void stat_list_lay_out (struct stat_list *, int spare_lists);

/* The index of the measure of FIELD, which must have one.  */
size_t stat_list_measure (struct stat_list const *, size_t field);

/* Does any item depend on the order of arrival?  */
bool stat_list_is_ordered (struct stat_list const *);

/* Append the name of ITEM's column, such as mean_price.  */
void stat_item_put_name (struct stat_item const *item, struct heading const *,
                         struct buffer *);

/* The part of STATE at OFFSET.  */
INLINE void *
state_part (void const *state, size_t offset)
{
  return (char *)state + offset;
}

#define STAT_NAMES                                                            \
  "rows, count, sum, min, max, mean, var, sd, psd, median, p0 to p100, "      \
  "corr, distinct, mode, first and last"

#endif
