/* One thread's way from rows to the states of their keys.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/feeder.h"

#include <stdlib.h>

#include "group/table-parts.h"
#include "minmax.h"
#include "xalloc.h"

struct feeder *
feeder_new (struct layout const *layout, struct key_format format,
            struct number_reader *numbers)
{
  struct feeder *f = aligned_alloc (_Alignof(struct feeder), sizeof *f);
  if (!f)
    xalloc_die ();
  f->layout = layout;
  f->scratch = (struct arena){ 0 };
  f->work = (struct buffer){ 0 };
  f->queue = (struct repeat_queue){ 0 };
  f->batch = (struct batch){ .states = f->states,
                             .few = &f->few,
                             .queue = &f->queue,
                             .context = layout->reducer->context,
                             .format = format,
                             .reader = numbers,
                             .scratch = &f->scratch,
                             .work = &f->work };
  return f;
}

void
feeder_free (struct feeder *f)
{
  arena_release (&f->scratch);
  buffer_release (&f->work);
  arena_release (&f->queue.copies);
  buffer_release (&f->batch.cell_memory);
  free (f);
}

void
feeder_take_rows (struct feeder const *f, struct span *text, struct rows *rows)
{
  struct reducer const *reducer = f->layout->reducer;
  rows_take (text, &f->batch.format, rows);
  if (reducer->rekey)
    reducer->rekey (reducer->context, rows);
}

size_t
feeder_parse (struct feeder *f, struct row *rows, size_t count, bool bare)
{
  struct reducer const *reducer = f->layout->reducer;
  struct batch *b = &f->batch;
  b->rows = rows;
  b->numbers = f->numbers;
  b->extras = f->extras;
  b->first = 0;
  b->count = bare && !reducer->bare_keys ? 0 : count;
  while (b->count < count && rows[b->count].len)
    b->count++;

  arena_reset (&f->scratch);
  size_t const keyed = b->count;
  size_t good = reducer->parse && keyed ? reducer->parse (b) : keyed;
  if (good == keyed && keyed < count)
    b->fault = key_fault (row_line (rows[keyed]), &b->format);
  return good;
}

/* Keep in each entry its key's first place in the input, counted from 1, and
   step over it to the reducer's state.  */
static void
note_arrivals (struct batch *b)
{
  for (size_t i = 0; i < b->count; i++)
    {
      uint64_t *first = b->states[i];
      uint64_t order = batch_order (b, i) + 1;
      if (!*first || order < *first)
        *first = order;
      b->states[i] = first + 1;
    }
}

static void
list_few_states (struct table const *t, size_t lead, struct few_states *few)
{
  struct walk walk = { 0 };
  few->count = t->count <= FEW_STATES ? t->count : 0;
  for (size_t i = 0; i < few->count; i++)
    few->at[i] = (char *)table_state (t, walk_next (t, &walk)) + lead;
}

size_t
feeder_add (struct feeder *f, struct partition *p, size_t count)
{
  struct reducer const *reducer = f->layout->reducer;
  struct batch *b = &f->batch;
  b->count = count;
  b->heap = &p->heap;
  b->store = &p->store;
  list_few_states (&p->table, f->layout->lead, b->few);
  if (f->layout->lead)
    note_arrivals (b);
  size_t done = reducer->add ? reducer->add (b) : count;
  b->rows += done;
  b->numbers += done;
  b->extras += done;
  b->offsets = b->offsets ? b->offsets + done : NULL;
  b->first += done;
  return done;
}

/* Find the states of COUNT rows, whose HASHES may be null.  */
static void
intern (struct feeder *f, struct table *t, uint64_t const *hashes,
        size_t count)
{
  struct row const *rows = f->batch.rows;
  size_t done = 0;
  if (!f->batch.format.fields && t->count)
    /* With no key, there is only one state.  */
    for (void *state = table_state (t, t->last); done < count; done++)
      f->states[done] = state;
  else if (!t->unsorted)
    done = table_intern_ascending (t, rows, count, f->states);
  if (done < count)
    table_intern (t, (struct keys){ rows + done, hashes ? hashes + done : NULL,
                                    f->states + done, count - done });
}

void
feeder_fill (struct feeder *f, struct partitions *set, struct partition *p,
             uint64_t const *hashes, size_t count, bool found)
{
  for (size_t done = 0; done < count; found = false)
    {
      if (!found)
        intern (f, &p->table, hashes ? hashes + done : NULL, count - done);
      f->queue.repeats
          = p->table.front && !p->repeats.failed ? &p->repeats : NULL;
      done += feeder_add (f, p, count - done);
      repeat_queue_flush (&f->queue);
      if (done < count)
        {
          /* This is the chance to spill within a huge row.  */
          partition_leave (set, p, f->batch.block->worker->id);
          partition_enter (p);
        }
    }
}

size_t
feeder_screen (struct feeder *f, struct row *rows, size_t count, bool bare)
{
  size_t const missing = f->batch.missing;
  size_t kept = 0;
  for (size_t done = 0, most = count; most;)
    {
      size_t const good = feeder_parse (f, rows + done, most, bare);
      f->batch.rows += good;
      if (good < most)
        feeder_reject (f);
      if (kept < done)
        memmove (rows + kept, rows + done, good * sizeof *rows);
      kept += good;
      done += MIN (good + 1, most);
      most = batch_retry_count (good, count - done);
    }
  f->batch.missing = missing;
  return kept;
}

void
feeder_reject (struct feeder *f)
{
  struct batch const *b = &f->batch;
  struct block const *block = b->block;
  char const *line = b->rows->line;
  if (!block->input->skip_bad)
    {
      /* Rows that have not had their turn may come before this one.  */
      struct rows rows;
      for (struct span text = block->text; text.len;)
        {
          feeder_take_rows (f, &text, &rows);
          size_t good = feeder_parse (f, rows.at, rows.count, rows.bare);
          if (good < rows.count)
            block_fail (block, rows.at[good].line, b->fault);
        }
    }
  block_reject (block, line, b->fault);
}

void
feeder_end_block (struct feeder *f)
{
  struct block const *b = f->batch.block;
  number_locate (f->batch.reader, b->text, b->file, b->line, b->position);
  b->input->missing += f->batch.missing;
  f->batch.missing = 0;
}
