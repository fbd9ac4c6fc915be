/* Tests joined by and, or and not; and the choice between two values.
   SPDX-License-Identifier: GPL-3.0-or-later

   An argument is evaluated only for the rows that need it, so that a test can
   guard it.  */

#include <config.h>

#include "expr/eval.h"

/* Evaluate the arguments in turn, for the rows that have been UNDECIDED by all
   before.  */
INLINE void
join_tests (struct machine *m, struct node const *node, struct selection rows,
            bool undecided, bool *out)
{
  uint16_t *room = column_new (m);
  bool *later = column_new (m);
  eval_test (m, node->arguments[0], rows, out);
  for (size_t k = 1; k < node->count; k++)
    {
      struct selection open = select_rows (rows, out, undecided, room);
      eval_test (m, node->arguments[k], open, later);
      later[open.count] = false;
      for (size_t i = 0, j = 0; i < rows.count; i++)
        {
          bool was_open = out[i] == undecided;
          out[i] = undecided ? out[i] & later[j] : out[i] | later[j];
          j += was_open;
        }
    }
}

static void
and_test (struct machine *m, struct node const *node, struct selection rows,
          bool *out)
{
  join_tests (m, node, rows, true, out);
}

static void
or_test (struct machine *m, struct node const *node, struct selection rows,
         bool *out)
{
  join_tests (m, node, rows, false, out);
}

static void
not_test (struct machine *m, struct node const *node, struct selection rows,
          bool *out)
{
  eval_test (m, node->arguments[0], rows, out);
  for (size_t i = 0; i < rows.count; i++)
    out[i] = !out[i];
}

struct kind const kind_and = { TYPE_NUMBER, .test = and_test };
struct kind const kind_or = { TYPE_NUMBER, .test = or_test };
struct kind const kind_not = { TYPE_NUMBER, .test = not_test };

enum
{
  VALUE_SIZE = sizeof (struct decimal)
};

static_assert (sizeof (struct span) == VALUE_SIZE, "a column holds either");

/* Evaluate NODE for those of ROWS for which PASSES is WANTED, as numbers or as
   text, and put the values in their places in OUT.  */
static void
fill_in (struct machine *m, struct node const *node, struct selection rows,
         bool const *passes, bool wanted, bool as_numbers, void *out)
{
  uint16_t *places = column_new (m);
  uint16_t *chosen = places + FRAME_ROWS;
  size_t count = 0;
  for (size_t i = 0; i < rows.count; i++)
    {
      places[count] = i;
      chosen[count] = rows.at[i];
      count += passes[i] == wanted;
    }
  struct selection some = { chosen, count };
  char const *values = (as_numbers ? (void *)numbers_of (m, node, some)
                                   : (void *)texts_of (m, node, some));
  for (size_t i = 0; i < count; i++)
    memcpy ((char *)out + (size_t)places[i] * VALUE_SIZE,
            values + i * VALUE_SIZE, VALUE_SIZE);
}

static void
choose (struct machine *m, struct node const *node, struct selection rows,
        bool as_numbers, void *out)
{
  bool *passes = column_new (m);
  eval_test (m, node->arguments[0], rows, passes);
  fill_in (m, node->arguments[1], rows, passes, true, as_numbers, out);
  fill_in (m, node->arguments[2], rows, passes, false, as_numbers, out);
}

static void
if_text (struct machine *m, struct node const *node, struct selection rows,
         struct span *out)
{
  choose (m, node, rows, false, out);
}

static void
if_number (struct machine *m, struct node const *node, struct selection rows,
           struct decimal *out)
{
  choose (m, node, rows, true, out);
}

static void
default_text (struct machine *m, struct node const *node,
              struct selection rows, struct span *out)
{
  bool *missing = column_new (m);
  eval_text (m, node->arguments[0], rows, out);
  for (size_t i = 0; i < rows.count; i++)
    missing[i] = number_is_missing (out[i]);
  fill_in (m, node->arguments[1], rows, missing, true, false, out);
}

static void
default_number (struct machine *m, struct node const *node,
                struct selection rows, struct decimal *out)
{
  bool *missing = column_new (m);
  eval_number (m, node->arguments[0], rows, out);
  for (size_t i = 0; i < rows.count; i++)
    missing[i] = decimal_is_missing (out[i]);
  fill_in (m, node->arguments[1], rows, missing, true, true, out);
}

/* A choice has the type that its last two arguments agree on.  */
static struct mistake
prepare_choice (MAYBE_UNUSED struct program *p, struct node *node)
{
  enum type a = node->arguments[node->count - 2]->type;
  enum type b = node->arguments[node->count - 1]->type;
  if (a == TYPE_NUMBER && b == TYPE_NUMBER)
    node->type = TYPE_NUMBER;
  else if (TYPE_TEXT <= a && TYPE_TEXT <= b)
    node->type = TYPE_TEXT;
  return (struct mistake){ 0 };
}

static struct mistake
prepare_default (struct program *p, struct node *node)
{
  node->arguments[0]->optional = true;
  return prepare_choice (p, node);
}

struct kind const kind_if
    = { TYPE_FIELD, if_text, if_number, .prepare = prepare_choice };
struct kind const kind_default
    = { TYPE_FIELD, default_text, default_number, .prepare = prepare_default };
