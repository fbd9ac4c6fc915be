/* Run a program on batches of rows, and pass its results on.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/items.h"

#include <stdlib.h>

#include "text/regex.h"
#include "xalloc.h"

struct run
{
  struct program *program;
  struct machine *machines;
  size_t *columns; /* Of the items, if all are just columns; else null.  */
  uint16_t every_row[FRAME_ROWS];
};

static void run_rows (struct run const *, struct machine *, struct selection);

static struct frame *
frame_at (struct machine *m, size_t level)
{
  if (!m->frames[level])
    {
      m->frames[level] = xzalloc (sizeof (struct frame)
                                  + level * sizeof m->frame->parts[0]);
      m->frames[level]->level = level;
    }
  return m->frames[level];
}

/* Run the rows that have gathered in the frame below the current one.  */
static void
descend (struct run const *run, struct machine *m)
{
  struct frame *const above = m->frame;
  m->frame = m->frames[above->level + 1];
  run_rows (run, m, (struct selection){ run->every_row, m->frame->count });
  m->frame->count = 0;
  m->frame = above;
}

/* Run a row for each part of TEXTS, for ROWS from number FIRST on.  */
static void
expand_rows (struct run const *run, struct machine *m,
             struct span const *texts, struct span const *separators,
             struct selection rows, size_t first)
{
  struct frame const *above = m->frame;
  struct frame *below = frame_at (m, above->level + 1);
  for (size_t i = first; i < rows.count; i++)
    for (struct span rest = parts_start (texts[i]); rest.ptr;)
      {
        size_t const row = below->count++;
        below->origins[row] = above->origins[rows.at[i]];
        for (size_t k = 0; k < above->level; k++)
          below->parts[k][row] = above->parts[k][rows.at[i]];
        below->parts[above->level][row] = take_part (&rest, separators[i]);
        if (below->count == FRAME_ROWS)
          descend (run, m);
      }
  descend (run, m);
}

/* Evaluate all that the current level needs, into new columns.  Return those
   of ROWS that pass the tests, which are kept in ROOM.  */
static struct selection
evaluate (struct run const *run, struct machine *m, struct selection rows,
          uint16_t *room)
{
  struct program const *p = run->program;
  size_t const level = m->frame->level;
  for (size_t i = 0; !level && i < p->test_count; i++)
    {
      bool *passes = column_new (m);
      eval_test (m, p->tests[i], rows, passes);
      rows = select_rows (rows, passes, true, room);
      m->columns_used--;
    }
  if (level < p->each_count)
    {
      texts_of (m, p->eaches[level]->arguments[0], rows);
      texts_of (m, p->eaches[level]->arguments[1], rows);
    }
  else if (!run->columns)
    {
      m->round++;
      m->printed = rows;
      for (size_t k = 0; k < p->item_count; k++)
        eval_item (m, p->items[k].node, rows);
      m->printed = (struct selection){ 0 };
    }
  return rows;
}

/* Go on with ROWS from number FIRST on, whose values start at COLUMN.  */
static void
pass_on (struct run const *run, struct machine *m, size_t column,
         struct selection rows, size_t first)
{
  struct program const *p = run->program;
  if (first == rows.count)
    return;
  if (m->frame->level < p->each_count)
    expand_rows (run, m, m->columns[column], m->columns[column + 1], rows,
                 first);
  else if (run->columns)
    field_print (m->batch, run->columns, p->item_count, rows.at + first,
                 rows.count - first);
  else
    print_items (m, m->columns + column, rows, first);
}

/* Pass on PASSED, and reject those of ROWS that are bad, all in order.  */
static void
deliver (struct run const *run, struct machine *m, size_t column,
         struct selection rows, struct selection passed)
{
  struct frame const *f = m->frame;
  size_t done = 0;
  for (size_t i = 0; f->bad_count && i < rows.count; i++)
    if (f->is_bad[rows.at[i]])
      {
        size_t end = done;
        while (end < passed.count && passed.at[end] < rows.at[i])
          end++;
        pass_on (run, m, column, (struct selection){ passed.at, end }, done);
        done = end + (end < passed.count && passed.at[end] == rows.at[i]);
        reject_row (m, rows.at[i], f->bad[rows.at[i]]);
      }
  pass_on (run, m, column, passed, done);
}

static void
run_rows (struct run const *run, struct machine *m, struct selection rows)
{
  struct frame *f = m->frame;
  if (f->bad_count)
    memset (f->is_bad, false, sizeof f->is_bad);
  f->bad_count = 0;
  f->full = false;
  f->end = FRAME_ROWS;
  arena_reset (&f->arena);

  size_t const used = m->columns_used;
  struct selection passed = evaluate (run, m, rows, column_new (m));
  if (!f->full)
    deliver (run, m, used + 1, rows, passed);
  m->columns_used = used;
  if (!f->full)
    return;

  /* Only a row by itself can be over the limit.  */
  if (rows.count == 1)
    reject_row (
        m, rows.at[0],
        (struct bad_row){
            { "the text computed for a row is over the limit of 64 MiB",
              field_line (m->batch, f->origins[rows.at[0]]) } });
  else
    for (size_t i = 0; i < rows.count; i++)
      run_rows (run, m, (struct selection){ rows.at + i, 1 });
}

static void
start_machine (struct run const *run, struct machine *m)
{
  m->program = run->program;
  m->numbers = number_reader_new (&run->program->numbers);
  m->matchers = xcalloc (run->program->node_count, sizeof (void *));
  m->memos = xcalloc (FORMS * run->program->node_count, sizeof (void *));
  m->frame = frame_at (m, 0);
  memcpy (m->frame->origins, run->every_row, sizeof run->every_row);
}

static void
release_machine (struct machine *m)
{
  for (size_t i = 0; m->program && i < m->program->node_count; i++)
    {
      matcher_free (m->matchers[i]);
      free (m->memos[FORMS * i + AS_TEXT]);
      free (m->memos[FORMS * i + AS_NUMBER]);
    }
  free (m->memos);
  free (m->matchers);
  for (size_t i = 0; i < m->column_count; i++)
    free (m->columns[i]);
  free (m->columns);
  for (size_t i = 0; i < countof (m->frames) && m->frames[i]; i++)
    {
      arena_release (&m->frames[i]->arena);
      free (m->frames[i]);
    }
  buffer_release (&m->work);
}

static void
take (void *context, struct field_batch const *batch)
{
  struct run const *run = context;
  struct block const *b = batch->block;
  struct machine *m = &run->machines[b->worker->id];
  if (!m->program)
    start_machine (run, m);
  m->batch = batch;
  m->frame->count = batch->count;
  m->rejected = m->missing = 0;
  run_rows (run, m, (struct selection){ run->every_row, batch->count });
  number_locate (m->numbers, b->text, b->file, b->line, b->position);
  if (m->missing && run->program->counts_missing)
    b->input->missing += m->missing;
}

static void
name (void *context, struct layout const *layout, struct buffer *out)
{
  struct program const *p = ((struct run const *)context)->program;
  for (size_t i = 0; i < p->item_count; i++)
    if (p->items[i].name.len)
      field_put_text (out, p->items[i].name, p->request.escape);
    else
      field_put_names (layout, p->items[i].node->index, out);
}

/* The columns of P's items, or null if some item is more than a column.  */
static size_t *
plain_columns (struct program const *p)
{
  for (size_t i = 0; i < p->item_count; i++)
    if (p->items[i].node->kind != &kind_field)
      return NULL;
  size_t *columns = xnmalloc (p->item_count, sizeof *columns);
  for (size_t i = 0; i < p->item_count; i++)
    columns[i] = p->items[i].node->index;
  return columns;
}

void
program_run (struct program *p, struct input *input)
{
  struct run run = { p, parallel_calloc (input->threads, sizeof *run.machines),
                     plain_columns (p) };
  for (size_t i = 0; i < FRAME_ROWS; i++)
    run.every_row[i] = i;
  p->request.decimal_comma = p->numbers.decimal_mark == ',';
  struct field_consumer consumer = { take, name, &run, run.columns };
  if (run.columns && !p->test_count && !p->each_count)
    consumer.printed_count = p->item_count;
  fields_read (input, &p->request, &consumer);
  number_run_finish (&p->numbers);
  for (int i = 0; i < input->threads; i++)
    release_machine (&run.machines[i]);
  free (run.machines);
  free (run.columns);
}
