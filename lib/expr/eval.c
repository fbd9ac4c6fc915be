/* Evaluate fields and constants, and turn one form of value into another.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/eval.h"

#include "num/digits.h"
#include "num/rounded.h"
#include "num/stats.h"
#include "scan/numbers.h"
#include "c-strcase.h"
#include "xalloc.h"

void *
column_new (struct machine *m)
{
  if (m->columns_used == m->column_count)
    {
      m->columns
          = xreallocarray (m->columns, m->column_count + 1, sizeof (void *));
      m->columns[m->column_count++]
          = xnmalloc (FRAME_ROWS, sizeof (struct decimal));
    }
  return m->columns[m->columns_used++];
}

void
mark_row (struct machine *m, size_t row, struct bad_row bad)
{
  struct frame *f = m->frame;
  if (f->is_bad[row])
    return;
  f->is_bad[row] = true;
  f->bad[row] = bad;
  f->bad_count++;
}

struct span
text_of_number (struct machine *m, struct decimal d)
{
  m->work.len = 0;
  decimal_print (&m->work, d, 0);
  return text_keep (m, buffer_since (&m->work, 0));
}

static void
write_numbers (struct machine *m, struct decimal const *numbers, size_t count,
               struct span *out)
{
  char *slots = arena_alloc (&m->frame->arena, (count + 1) * DECIMAL_SLOT);
  size_t const done = scan->write_column (numbers, count, slots, out);
  if (!decimals_write (numbers + done, count - done,
                       slots + done * DECIMAL_SLOT, out + done))
    for (size_t i = done; i < count; i++)
      if (!out[i].ptr)
        out[i] = text_of_number (m, numbers[i]);
}

bool
read_plain_numbers (struct machine *m, struct span const *texts, size_t count,
                    struct decimal *out)
{
  struct row *cells = column_new (m);
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++)
    cells[i] = (struct row){ texts[i].ptr, 0, texts[i].len };
  m->numbers->aside = true;
  bool all = numbers_read (m->numbers, cells, count, 0, out);
  m->numbers->aside = false;
  m->columns_used--;
  return all;
}

COLD static void
mark_no_number (struct machine *m, struct node const *node, size_t row,
                struct span text, size_t column)
{
  struct field_request const *request = &m->program->request;
  bool may_be_header = block_starts_file (m->batch->block, m->numbers->line)
                       && !field_request_has_names (request);
  struct fault fault
      = number_explain (m->numbers, text, column, may_be_header);
  if (node->equated && !may_be_header && !number_is_possible (text))
    fault.cure = "to compare it as text, put the other side in quotes";
  mark_bad (m, row, fault);
}

/* Read TEXT, which NODE gives for ROW, if its point is or may be that of a
   computed number.  Return whether that settles it.  */
static bool
read_computed (struct machine *m, struct node const *node, size_t row,
               struct span text, struct decimal *d)
{
  struct span line = field_line (m->batch, m->frame->origins[row]);
  bool const mixed = node->sources & FROM_INPUT;
  if ((uintptr_t)text.ptr - (uintptr_t)line.ptr < line.len
      || (mixed && m->numbers->decimal_mark != ',')
      || !number_parse (text, d, &m->frame->arena))
    return false;
  if (mixed && number_may_be_doubtful (*d))
    mark_bad (m, row,
              (struct fault){ "this point may be a computed number's, or mark"
                              " thousands in the input",
                              text,
                              "make numbers of the fields too, as in x * 1" });
  return true;
}

struct decimal
read_number (struct machine *m, struct node const *node, size_t row,
             struct span text)
{
  struct span line = field_line (m->batch, m->frame->origins[row]);
  bool alone = node->kind == &kind_field && text.len == line.len;
  size_t column = node->id | (alone ? NUMBER_ALONE : 0);
  struct decimal d;
  if (unlikely (node->sources & FROM_NUMBER)
      && read_computed (m, node, row, text, &d))
    return d;
  m->numbers->line = line.ptr;
  if (unlikely (!number_read (m->numbers, text, column, &d, &m->frame->arena)))
    mark_no_number (m, node, row, text, column);
  return d;
}

void
read_numbers (struct machine *m, struct node const *node,
              struct selection rows, struct span const *texts,
              struct decimal *out)
{
  bool all = read_plain_numbers (m, texts, rows.count, out);
  bool seeking = number_seeks_point (m->numbers) && m->numbers->thousandths;
  for (size_t i = 0; (seeking || !all) && i < rows.count; i++)
    if (unlikely (decimal_is_missing (out[i])
                  || (seeking && number_may_be_doubtful (out[i]))))
      out[i] = read_number (m, node, rows.at[i], texts[i]);
}

/* Where NODE's values for ROWS are kept in the form FORM, if it has twins.  */
static struct memo *
memo_for (struct machine *m, struct node const *node, struct selection rows,
          enum form form)
{
  if (!node->twins || rows.at != m->printed.at
      || rows.count != m->printed.count)
    return NULL;
  struct memo **memo = &m->memos[FORMS * node->twins->id + form];
  if (!*memo)
    *memo = xzalloc (sizeof **memo);
  return *memo;
}

static bool
recall (struct machine const *m, struct memo const *memo, void *out)
{
  bool known = memo && memo->round == m->round;
  if (known)
    memcpy (out, memo->values, m->printed.count * sizeof *memo->values);
  return known;
}

static void
remember (struct machine const *m, struct memo *memo, void const *values)
{
  if (!memo)
    return;
  memo->round = m->round;
  memcpy (memo->values, values, m->printed.count * sizeof *memo->values);
}

void
eval_text (struct machine *m, struct node const *node, struct selection rows,
           struct span *out)
{
  size_t const used = m->columns_used;
  struct memo *memo = memo_for (m, node, rows, AS_TEXT);
  if (!rows.count || recall (m, memo, out))
    return;
  if (node->kind->text)
    node->kind->text (m, node, rows, out);
  else
    write_numbers (m, numbers_of (m, node, rows), rows.count, out);
  remember (m, memo, out);
  m->columns_used = used;
}

void
eval_number (struct machine *m, struct node const *node, struct selection rows,
             struct decimal *out)
{
  size_t const used = m->columns_used;
  struct memo *memo = memo_for (m, node, rows, AS_NUMBER);
  if (!rows.count || recall (m, memo, out))
    return;
  if (node->kind->number)
    node->kind->number (m, node, rows, out);
  else if (node->kind->text)
    read_numbers (m, node, rows, texts_of (m, node, rows), out);
  else
    {
      bool *passes = column_new (m);
      node->kind->test (m, node, rows, passes);
      for (size_t i = 0; i < rows.count; i++)
        out[i] = decimal_make (passes[i], 0);
    }
  remember (m, memo, out);
  m->columns_used = used;
}

/* Evaluate NODE as numbers, where the words true and false are 1 and 0.  */
static void
eval_truth (struct machine *m, struct node const *node, struct selection rows,
            struct decimal *out)
{
  if (node->type == TYPE_NUMBER)
    {
      eval_number (m, node, rows, out);
      return;
    }
  struct span const *texts = texts_of (m, node, rows);
  read_plain_numbers (m, texts, rows.count, out);
  for (size_t i = 0; i < rows.count; i++)
    if (decimal_is_missing (out[i]))
      {
        struct span const s = texts[i];
        bool yes = s.len == 4 && c_strncasecmp (s.ptr, "true", 4) == 0;
        bool no = s.len == 5 && c_strncasecmp (s.ptr, "false", 5) == 0;
        out[i] = (yes || no ? decimal_make (yes, 0)
                            : read_number (m, node, rows.at[i], s));
      }
}

static void
truth_number (struct machine *m, struct node const *node,
              struct selection rows, struct decimal *out)
{
  eval_truth (m, node->arguments[0], rows, out);
}

struct kind const kind_truth = { TYPE_NUMBER, .number = truth_number };

void
eval_test (struct machine *m, struct node const *node, struct selection rows,
           bool *out)
{
  size_t const used = m->columns_used;
  if (!rows.count)
    return;
  if (node->kind->test)
    node->kind->test (m, node, rows, out);
  else
    {
      struct decimal *numbers = column_new (m);
      eval_truth (m, node, rows, numbers);
      for (size_t i = 0; i < rows.count; i++)
        out[i] = !decimal_is_missing (numbers[i]) && decimal_sign (numbers[i]);
    }
  m->columns_used = used;
}

COLD static int64_t
to_integer (struct machine *m, size_t row, struct decimal d)
{
  if (decimal_is_missing (d))
    return NO_INTEGER;
  struct decimal whole = rounded_down (d, &m->frame->arena);
  if (decimal_compare (whole, d))
    {
      mark_bad (m, row,
                (struct fault){ "not a whole number", text_of_number (m, d),
                                "make it one with round, floor or ceil" });
      return NO_INTEGER;
    }
  if (!decimal_is_word (whole) || INT32_MAX < decimal_magnitude (whole))
    return (int64_t)decimal_sign (whole) * INT32_MAX;
  return (int64_t)decimal_digits (whole);
}

int64_t *
integers_of (struct machine *m, struct node const *node, struct selection rows)
{
  int64_t *integers = column_new (m);
  if (node->kind == &kind_constant && decimal_is_count (node->number)
      && decimal_digits (node->number) <= INT32_MAX)
    {
      int64_t const constant = (int64_t)decimal_digits (node->number);
      for (size_t i = 0; i < rows.count; i++)
        integers[i] = constant;
      return integers;
    }
  struct decimal const *numbers = numbers_of (m, node, rows);
  for (size_t i = 0; i < rows.count; i++)
    {
      integers[i] = (int32_t)decimal_digits (numbers[i]);
      if (unlikely (decimal_make (integers[i], 0).bits != numbers[i].bits))
        integers[i] = to_integer (m, rows.at[i], numbers[i]);
    }
  m->columns_used--;
  return integers;
}

static void
field_text (struct machine *m, struct node const *node, struct selection rows,
            struct span *out)
{
  struct frame const *f = m->frame;
  bool all;
  if (!f->level)
    all = field_gather (m->batch, node->index,
                        rows.count == f->count ? NULL : rows.at, rows.count,
                        out);
  else
    {
      /* Gather each row once, however many parts it has.  */
      uint16_t *origins = column_new (m);
      struct span *values = column_new (m);
      size_t count = 0;
      for (size_t i = 0; i < rows.count; i++)
        if (!count || origins[count - 1] != f->origins[rows.at[i]])
          origins[count++] = f->origins[rows.at[i]];
      all = field_gather (m->batch, node->index, origins, count, values);
      for (size_t i = 0, j = 0; i < rows.count; i++)
        {
          j += origins[j] != f->origins[rows.at[i]];
          out[i] = values[j];
        }
    }
  for (size_t i = 0; !all && i < rows.count; i++)
    if (!out[i].ptr)
      {
        if (!node->optional)
          mark_row (m, rows.at[i], (struct bad_row){ .column = node->index });
        out[i] = EMPTY;
      }
}

struct kind const kind_field = { TYPE_FIELD, field_text };

static void
constant_text (MAYBE_UNUSED struct machine *m, struct node const *node,
               struct selection rows, struct span *out)
{
  struct span const text = node->text;
  for (size_t i = 0; i < rows.count; i++)
    out[i] = text;
}

static void
constant_number (struct machine *m, struct node const *node,
                 struct selection rows, struct decimal *out)
{
  struct decimal const number = node->number;
  if (decimal_is_missing (number))
    read_numbers (m, node, rows, texts_of (m, node, rows), out);
  else
    for (size_t i = 0; i < rows.count; i++)
      out[i] = number;
}

struct kind const kind_constant
    = { TYPE_QUOTED, constant_text, constant_number };

static void
each_text (struct machine *m, struct node const *node, struct selection rows,
           struct span *out)
{
  struct span const *parts = m->frame->parts[node->index];
  for (size_t i = 0; i < rows.count; i++)
    out[i] = parts[rows.at[i]];
}

static struct mistake
prepare_each (struct program *p, struct node *node)
{
  if (p->each_count == PROGRAM_EACH_MAX)
    return (struct mistake){ "each is over its limit of 8 calls" };
  node->index = p->each_count++;
  p->eaches[node->index] = node;
  return (struct mistake){ 0 };
}

struct kind const kind_each
    = { TYPE_FIELD, each_text, .prepare = prepare_each };
