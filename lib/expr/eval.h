/* Evaluate nodes, a column at a time; for this folder only.
   SPDX-License-Identifier: GPL-3.0-or-later

   A row that proves bad is marked, and goes on with empty values; run.c
   rejects it in its turn.  All text is padded.  */

#ifndef KV_EVAL_H
#define KV_EVAL_H

#include "expr/node.h"
#include "text/date.h"
#include "text/utf8.h"

enum
{
  FRAME_ROWS = FIELD_BATCH_ROWS
};

#define EMPTY ((struct span){ prefix_mask (0), 0 })
#define MISSING ((struct decimal){ 0 })

struct bad_row
{
  struct fault fault; /* If it has no problem, the row lacks COLUMN.  */
  size_t column;
  bool fatal; /* Even under --skip-bad.  */
};

/* The rows being worked on.  At level 0 they are the batch's; at each further
   level, one more call of each has made a row of every part.  */
struct frame
{
  size_t level, count;
  struct arena arena; /* What is computed for them.  */
  bool full;          /* That would have passed PROGRAM_TEXT_MAX.  */
  size_t end;         /* The run will stop at this row, if it gets so far.  */
  size_t bad_count;
  bool is_bad[FRAME_ROWS];
  struct bad_row bad[FRAME_ROWS];
  uint16_t origins[FRAME_ROWS];    /* Their rows in the batch.  */
  struct span parts[][FRAME_ROWS]; /* For each level above.  */
};

enum form
{
  AS_TEXT,
  AS_NUMBER,
  FORMS
};

/* The values of an expression that the program has more than once.  */
struct memo
{
  uint64_t round;
  struct decimal values[FRAME_ROWS]; /* Or as many spans.  */
};

/* One thread's state.  */
struct OWN_CACHE_LINES machine
{
  struct program const *program;
  struct field_batch const *batch;
  struct frame *frame; /* The current one.  */
  struct frame *frames[PROGRAM_EACH_MAX + 1];
  struct number_reader *numbers;
  struct matcher **matchers; /* By node.  */
  struct buffer work;        /* For any kind, between evaluations.  */
  size_t missing;            /* The values that tests have met.  */
  size_t rejected; /* One more than the batch's row last rejected.  */

  /* Items are evaluated in rounds, each for the same rows.  */
  uint64_t round;
  struct selection printed;
  struct memo **memos; /* By node and form.  */

  void **columns; /* A stack.  */
  size_t columns_used, column_count;
};

void eval_text (struct machine *, struct node const *, struct selection,
                struct span *out);
void eval_number (struct machine *, struct node const *, struct selection,
                  struct decimal *out);
void eval_test (struct machine *, struct node const *, struct selection,
                bool *out);

/* Room for FRAME_ROWS values of any type, until the node being evaluated
   returns or COLUMNS_USED is put back.  */
void *column_new (struct machine *);

INLINE struct span *
texts_of (struct machine *m, struct node const *node, struct selection rows)
{
  struct span *texts = column_new (m);
  eval_text (m, node, rows, texts);
  return texts;
}

INLINE struct decimal *
numbers_of (struct machine *m, struct node const *node, struct selection rows)
{
  struct decimal *numbers = column_new (m);
  eval_number (m, node, rows, numbers);
  return numbers;
}

/* A value of this type is missing, or else is cut to fit in an int32_t.  */
#define NO_INTEGER INT64_MIN

int64_t *integers_of (struct machine *, struct node const *, struct selection);

/* Read the plain numbers among TEXTS, leaving the others missing.  Return
   whether there were no others.  */
bool read_plain_numbers (struct machine *, struct span const *texts,
                         size_t count, struct decimal *out);

/* Read TEXT, which NODE gives for ROW, or else mark the row.  */
struct decimal read_number (struct machine *, struct node const *, size_t row,
                            struct span text);

/* Likewise for all of TEXTS.  */
void read_numbers (struct machine *, struct node const *, struct selection,
                   struct span const *texts, struct decimal *out);

/* Those of ROWS for which PASSES is WANTED, stored in ROOM.  */
INLINE struct selection
select_rows (struct selection rows, bool const *passes, bool wanted,
             uint16_t *room)
{
  size_t count = 0;
  for (size_t i = 0; i < rows.count; i++)
    {
      room[count] = rows.at[i];
      count += passes[i] == wanted;
    }
  return (struct selection){ room, count };
}

/* The first mark on a row is the one that counts.  */
COLD void mark_row (struct machine *, size_t row, struct bad_row);

INLINE void
mark_bad (struct machine *m, size_t row, struct fault fault)
{
  mark_row (m, row, (struct bad_row){ fault });
}

/* May LEN more bytes be computed?  If not, the frame is FULL.  */
INLINE bool
text_fits (struct machine *m, size_t len)
{
  if (unlikely (256 < len)
      && PROGRAM_TEXT_MAX < arena_used (&m->frame->arena) + len)
    m->frame->full = true;
  return !m->frame->full;
}

/* A copy of TEXT that lasts as long as the frame's rows, if it fits.  */
INLINE struct span
text_keep (struct machine *m, struct span text)
{
  if (!text_fits (m, text.len))
    return EMPTY;
  char *copy = arena_alloc (&m->frame->arena, text.len);
  copy_padded (copy, text);
  return (struct span){ copy, text.len };
}

/* Mark ROW because TEXT, read with a format or without, has STATUS.  */
COLD void mark_no_date (struct machine *, size_t row, struct span text,
                        enum date_status status, bool has_format);

struct span text_of_number (struct machine *, struct decimal);

/* Take a part off the front of *REST, whose PTR becomes null after the last.
   An empty SEPARATOR divides characters.  */
INLINE struct span
take_part (struct span *rest, struct span separator)
{
  char const *end = (likely (separator.len) ? span_search (*rest, separator)
                                            : utf8_after (*rest, 1).ptr);
  struct span part = span_between (rest->ptr, end);
  *rest = (part.len < rest->len ? span_after (*rest, part.len + separator.len)
                                : (struct span){ NULL, 0 });
  return part;
}

/* Empty text has no parts at all.  */
INLINE struct span
parts_start (struct span text)
{
  return text.len ? text : (struct span){ NULL, 0 };
}

#endif
