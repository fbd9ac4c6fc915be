/* How a file is divided, and where the wanted columns are in it.
   SPDX-License-Identifier: GPL-3.0-or-later

   A number in a request is a position in the first header of the run.  Where
   a later header has its columns in another order, they go by their names. */

#ifndef KV_LAYOUT_H
#define KV_LAYOUT_H

#include "base/fault.h"
#include "fields/names.h"
#include "fields/request.h"
#include "scan/scan.h"

/* What the start of a file, or a header within it, has shown.  */
struct schema
{
  enum format format;
  struct dialect dialect;
  struct names names; /* Perhaps none.  */
  struct span line;   /* That held them, less its end; or empty.  */
  bool guessed;       /* The separator was not given.  */
  bool row_names;     /* Rows have a first field that the line did not name. */
  bool flush; /* Commas divide the rows, and the first have none to spare.  */
};

/* Read-only once made, so threads share it.  */
struct layout
{
  struct schema schema;
  struct fault fault;       /* If it has a PROBLEM, the rest is unfit.  */
  struct selector *columns; /* As wanted, with fields for names.  */

  /* Null, or the field that each position in a range stands for.  */
  uint32_t const *order;
  size_t order_count;

  /* What any header further on must hold.  Either may be empty.  */
  struct span clues[2];

  /* Whether a row that starts with this byte, after any quote, may be blank
     or a comment.  */
  bool suspect[256];

  struct json_paths *paths;
  struct layout const *older;
};

/* Those of a run, which last as long as ARENA.  One thread at a time may add
   to them.  All but REQUEST starts zeroed.  */
struct layouts
{
  struct field_request const *request;
  struct layout const *newest;
  struct layout const *first; /* That has names.  */
  struct arena arena;
  struct namer namer; /* For names that are not kept.  */
  struct buffer fields;
};

void layouts_release (struct layouts *);

/* The layout for HEADING, which need not last.  */
struct layout const *layout_for (struct layouts *, struct schema const *);

/* The field that stands for POSITION in a range; both count from 1.  */
INLINE size_t
layout_field (struct layout const *l, size_t position)
{
  if (!l->order)
    return position;
  return (position <= l->order_count
              ? l->order[position - 1]
              : position - l->order_count + l->schema.names.count);
}

/* The last position that the range S takes from a row of COUNT fields.  */
INLINE size_t
layout_range_end (struct layout const *l, struct selector const *s,
                  size_t count)
{
  if (s->last != SELECT_TO_END)
    return s->last;
  if (l->paths)
    count = l->schema.names.count;
  else if (l->order)
    count += l->order_count - l->schema.names.count;
  return count < s->first ? s->first : count;
}

/* May one of the COUNT columns of L take FIELD, from 1?  */
bool layout_wants (struct layout const *l, size_t count, size_t field);

/* Say that NAMES lack NAME, and which one may be meant.  The words are put in
   the layouts' arena.  */
struct fault layouts_no_column (struct layouts *, struct names const *,
                                struct span name, char const *where);

#endif
