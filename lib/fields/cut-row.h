/* One row whose fields have been found; for the cut modules only.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_CUT_ROW_H
#define KV_CUT_ROW_H

#include "fields/csv.h"
#include "fields/plan.h"

struct OWN_CACHE_LINES cutter
{
  struct request const *request;
  struct plan const *plan;
  struct block const *block;
  uintmax_t missing;
  struct tester tester;
  struct arena values;
  struct buffer bounds, folded;
  struct field_index index;
};

/* A row.  Field I, from 0, starts GAP after AT[I * STRIDE], and ends at the
   next offset.  */
struct view
{
  struct span line;
  char const *base;
  uint32_t const *at;
  size_t count;
  uint32_t stride, gap;
  bool quotes; /* A field may be in quotes...  */
  bool dirty;  /* ...and may need more than their removal.  */
};

/* The value of field I, from 0.  */
INLINE struct span
value_at (struct cutter *c, struct view const *v, size_t i)
{
  uint32_t const *at = v->at + i * v->stride;
  struct span field
      = span_between (v->base + (uint32_t)(at[0] + v->gap), v->base + at[1]);
  if (v->dirty)
    return csv_value (field, &c->plan->dialect, &c->values);
  size_t quoted = v->quotes && *field.ptr == '"';
  return (struct span){ field.ptr + quoted, field.len - 2 * quoted };
}

/* Does S select only whole fields, of a row that has COUNT?  Set *LAST to the
   last of them.  */
INLINE bool
is_plain (struct selector const *s, size_t count, size_t *last)
{
  *last = s->last == SELECT_TO_END ? count : s->last;
  return s->first - 1 < *last && *last <= count && !s->from;
}

/* Might the row that starts at P be blank, or repeat the header?  */
INLINE bool
is_suspect (struct plan const *plan, char const *p)
{
  return unlikely (plan->suspect[(unsigned char)p[0]])
         && (p[0] != '"' || plan->suspect[(unsigned char)p[1]]);
}

/* Check the row, test it, and print what is wanted of it.  */
void cut_row (struct cutter *, struct view const *);

#endif
