/* Add records to a key's statistics, and merge those of several states.
   SPDX-License-Identifier: GPL-3.0-or-later

   A batch is worked on a column at a time, so that no loop asks what is to be
   kept.  */

#include <config.h>

#include "group/stat-state.h"

#include "c-ctype.h"
#include "num/code.h"

/* Is each row just a key and a short number, and is that all that is used?  */
static bool
parse_simply (struct stat_list const *list, struct batch *b)
{
  struct measure const *m = list->measures;
  return list->measure_count == 1 && m->field == b->format.fields
         && m->keeps & KEEP_NUMBERS
         && !(m->keeps & (KEEP_TEXTS | KEEP_FIRST | KEEP_LAST))
         && !b->format.short_keys && !batch_has_columns (b, 0)
         && batch_read_numbers (b) == b->count;
}

static void
mark_present (struct row const *cells, size_t count, struct decimal *numbers)
{
  for (size_t i = 0; i < count; i++)
    {
      struct span text = cell_text (cells[i]);
      bool plainly
          = text.len
            && (c_isdigit (span_end (text)[-1])
                || (c_isalpha (*text.ptr) && c_toupper (*text.ptr) != 'N'));
      numbers[i]
          = (plainly || !number_is_missing (text) ? decimal_make (0, 0)
                                                  : (struct decimal){ 0 });
    }
}

INLINE bool
is_stored (struct stat_columns const *c, size_t i)
{
  return unlikely (c->stored)
         && (c->stored[i].state || c->stored[i].values.len);
}

size_t
stats_parse (struct stat_list const *list, struct batch *b,
             stored_finder *find)
{
  size_t const n = list->measure_count;
  struct stat_columns *c = b->parsed = arena_alloc (b->scratch, sizeof *c);
  *c = (struct stat_columns){ .numbers = arena_alloc (b->scratch,
                                                      n * sizeof (void *)) };
  if (parse_simply (list, b))
    {
      c->numbers[0] = b->numbers;
      return b->count;
    }

  size_t good = find ? find (b, &c->stored) : b->count;
  c->cells = arena_alloc (b->scratch, n * sizeof (void *));
  batch_pick_fields (b, list->fields, n, c->cells);
  for (size_t j = 0; j < n; j++)
    {
      for (size_t i = 0; c->stored && i < good; i++)
        if (is_stored (c, i))
          c->cells[j][i] = (struct row){ b->rows[i].line };
      c->numbers[j]
          = j ? arena_alloc (b->scratch, good * sizeof (struct decimal))
              : b->numbers;
      if (list->measures[j].keeps & KEEP_NUMBERS)
        good = batch_parse_column (b, c->cells[j], good, j, c->numbers[j]);
      else
        mark_present (c->cells[j], good, c->numbers[j]);
    }
  return good;
}

/* Add OTHER to S, of which KEEPS says how much there is.  */
static void
merge_summary (struct summary *s, struct summary const *other, int keeps,
               struct arena *arena)
{
  if (keeps & KEEP_RANGE)
    summary_merge (s, other, arena);
  else
    count_add (&s->count, other->count);
  if (keeps & KEEP_SUM && !(keeps & KEEP_RANGE))
    decimal_add (&s->sum, other->sum, arena);
}

/* Likewise add NUMBERS, from row I on, to the summaries at OFFSET, up to one
   that is missing or takes long.  Return which that is.  */
INLINE size_t
add_kept (struct batch const *b, size_t offset, struct decimal const *numbers,
          size_t i, int keeps)
{
  size_t const count = b->count;
#pragma GCC unroll 2
  for (void *const *states = b->states; i < count; i++)
    {
      struct summary *s = state_part (states[i], offset);
      if (unlikely (keeps & KEEP_RANGE ? !summary_add_quickly (s, numbers[i])
                    : keeps & KEEP_SUM
                        ? !decimal_add_quickly (&s->sum, numbers[i])
                        : decimal_is_missing (numbers[i])))
        break;
      s->count++;
    }
  return i;
}

/* Return how many of NUMBERS are missing.  */
NOINLINE size_t
add_summaries (struct measure const *m, struct batch const *b,
               struct decimal const *numbers)
{
  size_t i = batch_summarize (b, numbers, m->keeps & KEEP_RANGE);
  for (size_t j = 0; i && j < b->few->count; j++)
    merge_summary (state_part (b->few->at[j], m->summary),
                   &b->few->summaries[j], m->keeps, b->heap);
  for (size_t missing = 0;; i++)
    {
      /* Let the compiler make a loop for each size of summary.  */
      i = (m->keeps & KEEP_RANGE
               ? add_kept (b, m->summary, numbers, i, KEEP_RANGE)
           : m->keeps & KEEP_SUM
               ? add_kept (b, m->summary, numbers, i, KEEP_SUM)
               : add_kept (b, m->summary, numbers, i, 0));
      if (i == b->count)
        return missing;
      struct summary *s = state_part (b->states[i], m->summary);
      if (decimal_is_missing (numbers[i]))
        missing++;
      else if (m->keeps & KEEP_RANGE)
        summary_add_unlike (s, numbers[i], b->heap);
      else
        {
          s->count++;
          decimal_add_unlike (&s->sum, numbers[i], b->heap);
        }
    }
}

NOINLINE void
add_squares (struct measure const *m, struct batch const *b,
             struct decimal const *numbers)
{
  struct batch const in = *b;
  size_t const offset = m->squares;
  for (size_t i = 0; i < in.count; i++)
    if (likely (!decimal_is_missing (numbers[i])))
      product_add (state_part (in.states[i], offset), numbers[i], numbers[i],
                   in.heap, in.scratch);
}

NOINLINE void
add_sorted (struct stat_list const *list, int number, struct batch const *b,
            struct decimal const *numbers)
{
  struct batch const in = *b;
  size_t const tag = 1 < list->list_count;
  for (size_t i = 0; i < in.count; i++)
    {
      uint64_t word;
      if (likely (code_short_number (numbers[i], false, &word)))
        {
          char code[sizeof word];
          store_sortable (code, word);
          char *value = (repeat_queue_is_open (in.queue)
                             ? repeat_queue_extend (in.queue, in.states[i],
                                                    tag + CODE_SHORT)
                             : values_extend (in.states[i], tag + CODE_SHORT,
                                              in.store));
          *value = (char)number;
          memcpy (value + tag, code, CODE_SHORT);
        }
      else if (!decimal_is_missing (numbers[i]))
        {
          stat_value_start (list, number, in.work);
          code_put_any_number (in.work, numbers[i], false);
          values_add (in.states[i], buffer_since (in.work, 0), in.store);
        }
    }
}

static void
add_texts (struct stat_list const *list, int number, struct batch const *b,
           struct decimal const *numbers, struct row const *cells)
{
  for (size_t i = 0; i < b->count; i++)
    if (likely (!decimal_is_missing (numbers[i])))
      {
        struct span value = cell_text (cells[i]);
        if (list->list_count == 1 && *span_end (value) == '\n')
          value.len++;
        else
          {
            stat_value_start (list, number, b->work);
            buffer_put_field (b->work, value, '\n');
            value = buffer_since (b->work, 0);
          }
        batch_add_value (b, i, value);
      }
}

INLINE void
note_arrival (struct arrival *a, uint64_t order, struct span text, bool last,
              struct arena *arena)
{
  if (order && (!a->order || (a->order < order) == last))
    {
      a->order = order;
      blob_assign (&a->text, text, arena);
    }
}

static void
add_arrivals (size_t offset, bool last, struct batch const *b,
              struct decimal const *numbers, struct row const *cells)
{
  for (size_t i = 0; last && i < b->count; i++)
    blob_fetch (((struct arrival *)state_part (b->states[i], offset))->text);
  for (size_t i = 0; i < b->count; i++)
    if (!decimal_is_missing (numbers[i]))
      note_arrival (state_part (b->states[i], offset), batch_order (b, i) + 1,
                    cell_text (cells[i]), last, b->heap);
}

static void
add_measure (struct stat_list const *list, size_t j, struct batch *b)
{
  struct stat_columns const *c = b->parsed;
  struct measure const *m = &list->measures[j];
  struct decimal const *numbers = c->numbers[j] + b->first;
  struct row const *cells = c->cells ? c->cells[j] + b->first : NULL;
  b->missing += add_summaries (m, b, numbers);
  if (m->keeps & KEEP_SQUARES)
    add_squares (m, b, numbers);
  if (m->keeps & KEEP_SORTED)
    add_sorted (list, m->sorted_list, b, numbers);
  if (m->keeps & KEEP_TEXTS)
    add_texts (list, m->text_list, b, numbers, cells);
  if (m->keeps & KEEP_FIRST)
    add_arrivals (m->first, false, b, numbers, cells);
  if (m->keeps & KEEP_LAST)
    add_arrivals (m->last, true, b, numbers, cells);

  /* A stored row has no value here, but lacks none.  */
  for (size_t i = 0; c->stored && i < b->count; i++)
    b->missing -= is_stored (c, b->first + i);
}

NOINLINE void
add_pairs (struct pairing const *p, struct batch const *b)
{
  struct batch const in = *b;
  struct stat_columns const *c = b->parsed;
  struct decimal const *xs = c->numbers[p->x] + in.first;
  struct decimal const *ys = c->numbers[p->y] + in.first;
  size_t const offset = p->sums;
  for (size_t i = 0; i < in.count; i++)
    {
      struct decimal const x = xs[i];
      struct decimal const y = ys[i];
      if (unlikely (decimal_is_missing (x) || decimal_is_missing (y)))
        continue;
      struct pair_sums *sums = state_part (in.states[i], offset);
      sums->count++;
      decimal_add (&sums->of[SUM_X], x, in.heap);
      decimal_add (&sums->of[SUM_Y], y, in.heap);
      product_add (&sums->of[SUM_XX], x, x, in.heap, in.scratch);
      product_add (&sums->of[SUM_YY], y, y, in.heap, in.scratch);
      product_add (&sums->of[SUM_XY], x, y, in.heap, in.scratch);
    }
}

static void
add_stored (struct stat_list const *list, struct stored const *stored,
            void *state, struct batch const *b)
{
  if (stored->state)
    stats_merge (list, state, stored->state, b->heap);
  for (struct span rest = stored->values; rest.len;)
    {
      struct span value = span_of_text ((struct text const *)rest.ptr);
      values_add (state, value, b->store);
      rest = span_between (span_end (value), span_end (rest));
    }
}

void
stats_add (struct stat_list const *list, struct batch *b)
{
  struct stat_columns const *c = b->parsed;
  if (list->list_count && !b->queue->repeats)
    values_prefetch (b->states, b->count);
  for (size_t i = 0; list->counts_rows && i < b->count; i++)
    *(uint64_t *)state_part (b->states[i], list->rows)
        += !is_stored (c, b->first + i);
  for (size_t j = 0; j < list->measure_count; j++)
    add_measure (list, j, b);
  for (size_t j = 0; j < list->pairing_count; j++)
    add_pairs (&list->pairings[j], b);
  for (size_t i = 0; c->stored && i < b->count; i++)
    add_stored (list, &c->stored[b->first + i], b->states[i], b);
}

static void
merge_measure (struct measure const *m, void *into, void const *from,
               struct arena *arena)
{
  merge_summary (state_part (into, m->summary), state_part (from, m->summary),
                 m->keeps, arena);
  if (m->keeps & KEEP_SQUARES)
    decimal_add (state_part (into, m->squares),
                 *(struct decimal *)state_part (from, m->squares), arena);
  for (int last = 0; last <= 1; last++)
    if (m->keeps & (last ? KEEP_LAST : KEEP_FIRST))
      {
        size_t offset = last ? m->last : m->first;
        struct arrival const *a = state_part (from, offset);
        note_arrival (state_part (into, offset), a->order, blob_span (a->text),
                      last, arena);
      }
}

void
stats_merge (struct stat_list const *list, void *into, void const *from,
             struct arena *arena)
{
  if (list->counts_rows)
    count_add (state_part (into, list->rows),
               *(uint64_t *)state_part (from, list->rows));
  for (size_t j = 0; j < list->measure_count; j++)
    merge_measure (&list->measures[j], into, from, arena);
  for (size_t j = 0; j < list->pairing_count; j++)
    {
      struct pair_sums *sums = state_part (into, list->pairings[j].sums);
      struct pair_sums const *other
          = state_part (from, list->pairings[j].sums);
      count_add (&sums->count, other->count);
      for (int i = 0; i < PAIR_SUMS; i++)
        decimal_add (&sums->of[i], other->of[i], arena);
    }
}

void
stats_move (struct stat_list const *list, void *state, struct mover *mover)
{
  for (size_t j = 0; j < list->measure_count; j++)
    {
      struct measure const *m = &list->measures[j];
      for (size_t at = measure_decimals (m); at < m->first;
           at += sizeof (struct decimal))
        decimal_move (state_part (state, at), mover);
      for (size_t at = m->first; at < m->end; at += sizeof (struct arrival))
        blob_move (&((struct arrival *)state_part (state, at))->text, mover);
    }
  for (size_t j = 0; j < list->pairing_count; j++)
    {
      struct pair_sums *sums = state_part (state, list->pairings[j].sums);
      for (int i = 0; i < PAIR_SUMS; i++)
        decimal_move (&sums->of[i], mover);
    }
}

void
stats_fetch (struct stat_list const *list, void const *state)
{
  for (struct measure const *m = list->measures;
       m < list->measures + list->measure_count; m++)
    for (size_t at = m->first; at < m->end; at += sizeof (struct arrival))
      blob_fetch (((struct arrival *)state_part (state, at))->text);
}
