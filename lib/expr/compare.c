/* Comparisons.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/order.h"

#include "c-ctype.h"

enum method
{
  AS_BYTES,
  AS_NUMBERS,
  AS_DATES, /* The second is a constant.  */
  AS_FOUND  /* As numbers or dates where both are.  */
};

static enum method
method_for (struct node const *a, struct node const *b)
{
  if (b->date)
    return AS_DATES;
  if (a->type == TYPE_QUOTED || b->type == TYPE_QUOTED)
    return AS_BYTES;
  if (a->type == TYPE_NUMBER || b->type == TYPE_NUMBER)
    return AS_NUMBERS;
  if (a->kind == &kind_date || b->kind == &kind_date)
    return AS_FOUND;
  return a->type == TYPE_TEXT || b->type == TYPE_TEXT ? AS_BYTES : AS_FOUND;
}

INLINE bool
same_bytes (struct span a, struct span b)
{
  if (unlikely (16 < b.len))
    return span_equal (a, b);
  char const *mask = prefix_mask (b.len);
  return !((a.len ^ b.len)
           | ((load_word (a.ptr) ^ load_word (b.ptr)) & load_word (mask))
           | ((load_word (a.ptr + 8) ^ load_word (b.ptr + 8))
              & load_word (mask + 8)));
}

/* Set OUT where A and B have one of the OUTCOMES.  B has one value for each of
   A if STEP is 1, and one for all if it is 0.  */
INLINE void
compare_bytes (struct span const *restrict a, struct span const *restrict b,
               size_t step, size_t count, int outcomes, bool *restrict out)
{
  if (is_equality (outcomes))
    for (size_t i = 0; i < count; i++)
      out[i] |= same_bytes (a[i], b[i * step]) == (outcomes == EQUAL);
  else
    for (size_t i = 0; i < count; i++)
      out[i] |= (order_bytes (a[i], b[i * step]) & outcomes) != 0;
}

static int
order_long_numbers (struct machine *m, struct decimal a, struct decimal b)
{
  if (decimal_is_missing (a) || decimal_is_missing (b))
    {
      m->missing++;
      return 0;
    }
  int order = decimal_compare (a, b);
  return outcome (order < 0, 0 < order);
}

/* No outcome at all, if either is missing.  */
INLINE int
order_numbers (struct machine *m, struct decimal a, struct decimal b)
{
  int64_t x;
  int64_t y;
  return (likely (decimal_align (a, b, &x, &y))
              ? outcome (x < y, y < x)
              : order_long_numbers (m, a, b));
}

static void
compare_numbers (struct machine *m, struct decimal const *a,
                 struct decimal const *b, size_t count, int outcomes,
                 bool *out)
{
  for (size_t i = 0; i < count; i++)
    out[i] |= (order_numbers (m, a[i], b[i]) & outcomes) != 0;
}

/* Is it plain that S is no number, as it is of most words and dates?  */
INLINE bool
is_surely_text (struct span s)
{
  return (5 < s.len && s.ptr[4] == '-' && c_isdigit (s.ptr[3])
          && c_isdigit (s.ptr[5]))
         || (s.len && c_isalpha (s.ptr[0]) && c_isalpha (span_end (s)[-1])
             && (4 < s.len || c_toupper (s.ptr[0]) != 'N'));
}

/* Is it plain that their bytes give the outcome for A and B?  */
INLINE bool
are_surely_bytes (struct span a, struct span b, int outcomes)
{
  if (is_equality (outcomes))
    return is_surely_text (a) || is_surely_text (b);
  if (is_like_iso (a) && is_like_iso (b))
    return a.len == b.len
           && (a.len == 10
               || (a.len <= 20 && a.ptr[10] == b.ptr[10]
                   && (a.len == 16
                       || (a.ptr[16] == ':' && b.ptr[16] == ':'))));

  /* A date that starts and ends with a letter is longer.  */
  return is_surely_text (a) && a.len < 16 && c_isalpha (*a.ptr);
}

static bool
is_percentage (struct span s)
{
  return span_ends_with (s, span_of_string ("%"))
         && number_is_possible ((struct span){ s.ptr, s.len - 1 });
}

/* Compare two fields that are not both plain numbers.  */
static int
order_found (struct machine *m, struct node const *node, size_t row,
             struct span a, struct span b)
{
  bool const ordering = !is_equality (node->outcomes);
  bool a_number = number_is_possible (a) || (ordering && is_percentage (a));
  bool b_number = number_is_possible (b) || (ordering && is_percentage (b));
  if (a_number && b_number && !span_equal (a, b))
    {
      struct decimal x = read_number (m, node, row, a);
      return order_numbers (m, x, read_number (m, node, row, b));
    }
  if (a_number != b_number && ordering && number_is_missing (a_number ? b : a))
    return 0;
  if (ordering && !a.len && !b.len
      && (node->arguments[0]->kind == &kind_date
          || node->arguments[1]->kind == &kind_date))
    return 0;
  return ordering ? order_texts (m, row, a, b) : order_bytes (a, b);
}

static void
compare_found (struct machine *m, struct node const *node,
               struct selection rows, struct span const *a,
               struct span const *b, bool *out)
{
  int const outcomes = node->outcomes;
  size_t i = 0;
  for (; i < rows.count && are_surely_bytes (a[i], b[i], outcomes); i++)
    out[i] |= (order_bytes (a[i], b[i]) & outcomes) != 0;
  if (i == rows.count)
    return;

  struct decimal *x = column_new (m);
  struct decimal *y = column_new (m);
  read_plain_numbers (m, a + i, rows.count - i, x + i);
  read_plain_numbers (m, b + i, rows.count - i, y + i);
  bool const seeking = number_seeks_point (m->numbers);
  for (; i < rows.count; i++)
    {
      int order;
      if (!decimal_is_missing (x[i]) && !decimal_is_missing (y[i])
          && !(seeking
               && (number_may_be_doubtful (x[i])
                   || number_may_be_doubtful (y[i]))))
        order = order_numbers (m, x[i], y[i]);
      else if (are_surely_bytes (a[i], b[i], outcomes))
        order = order_bytes (a[i], b[i]);
      else
        order = order_found (m, node, rows.at[i], a[i], b[i]);
      out[i] |= (order & outcomes) != 0;
    }
}

static void
compare_test (struct machine *m, struct node const *node,
              struct selection rows, bool *out)
{
  struct node const *left = node->arguments[0];
  bool needs[AS_FOUND + 1] = { false };
  for (size_t k = 1; k < node->count; k++)
    needs[method_for (left, node->arguments[k])] = true;
  struct span const *texts
      = needs[AS_BYTES] || needs[AS_DATES] || needs[AS_FOUND]
            ? texts_of (m, left, rows)
            : NULL;
  struct decimal *numbers = column_new (m);
  if (!texts)
    eval_number (m, left, rows, numbers);
  else if (needs[AS_NUMBERS])
    read_numbers (m, left, rows, texts, numbers);

  bool *all = node->outcomes == (LESS | GREATER) ? column_new (m) : NULL;
  size_t const used = m->columns_used;
  for (size_t k = 1; k < node->count; k++, m->columns_used = used)
    {
      if (all && 1 < k)
        memcpy (all, out, rows.count);
      if (all || k == 1)
        memset (out, false, rows.count);
      struct node const *right = node->arguments[k];
      enum method method = method_for (left, right);
      if (method == AS_NUMBERS || !texts)
        compare_numbers (m, numbers, numbers_of (m, right, rows), rows.count,
                         node->outcomes, out);
      else if (method == AS_DATES)
        compare_to_date (m, rows, texts, right, node->outcomes, out);
      else if (method == AS_BYTES && right->kind == &kind_constant)
        compare_bytes (texts, &right->text, 0, rows.count, node->outcomes,
                       out);
      else if (method == AS_BYTES)
        compare_bytes (texts, texts_of (m, right, rows), 1, rows.count,
                       node->outcomes, out);
      else
        compare_found (m, node, rows, texts, texts_of (m, right, rows), out);
      for (size_t i = 0; all && 1 < k && i < rows.count; i++)
        out[i] &= all[i];
    }
}

/* Let NODE find the dates among its constants, which must come last.  */
static struct mistake
prepare_dates (struct program *p, struct node *node)
{
  struct node **at = node->arguments;
  if (node->count == 2 && at[0]->kind == &kind_constant
      && at[0]->type == TYPE_QUOTED && at[1]->kind != &kind_constant)
    {
      struct node *constant = at[0];
      at[0] = at[1];
      at[1] = constant;
      node->outcomes = (node->outcomes & EQUAL)
                       | (node->outcomes & LESS ? GREATER : 0)
                       | (node->outcomes & GREATER ? LESS : 0);
    }
  for (size_t k = 1; k < node->count; k++)
    {
      /* Text such as 10.1.2020 may as well be a version to look for.  */
      if (!is_equality (node->outcomes)
          || (4 < at[k]->text.len && at[k]->text.ptr[4] == '-'))
        node_find_date (p, at[k]);
      if (at[k]->date && at[0]->type == TYPE_NUMBER)
        return (struct mistake){
          "this date is compared with a number; put it in days() or seconds()",
          k
        };
    }
  return (struct mistake){ 0 };
}

/* In $2 == Lyon, a row of data might pass for the header that names Lyon.  */
static void
prepare_names (struct program *p, struct node const *node)
{
  for (size_t k = 1; k < node->count; k++)
    if (node->arguments[0]->kind == &kind_field
        && node->arguments[k]->kind == &kind_field)
      {
        struct selector *a = &p->request.wanted[node->arguments[0]->index];
        struct selector *b = &p->request.wanted[node->arguments[k]->index];
        a->rival = b->first;
        b->rival = a->first;
      }
}

static struct mistake
prepare_compare (struct program *p, struct node *node)
{
  struct node **left = &node->arguments[0];
  struct mistake const mistake = prepare_dates (p, node);
  if (mistake.problem)
    return mistake;
  prepare_names (p, node);
  struct node const *right = node->arguments[1];
  if (right->kind != &kind_constant || right->type != TYPE_NUMBER)
    return (struct mistake){ 0 };
  (*left)->equated = is_equality (node->outcomes);
  if (c_isalpha (right->text.ptr[0]))
    {
      *left = node_of (p, &kind_truth, *left, NULL);
      node->depth++;
    }
  return (struct mistake){ 0 };
}

struct kind const kind_compare
    = { TYPE_NUMBER, .test = compare_test, .prepare = prepare_compare };

/* Is TEXT the number WANTED, if its decimal mark is MARK?  */
static bool
reads_as (struct machine *m, struct span text, char mark,
          struct decimal wanted)
{
  struct number_reader reader = { .decimal_mark = mark, .aside = true };
  struct decimal d;
  return number_read (&reader, text, 0, &d, &m->frame->arena)
         && order_numbers (m, d, wanted) == EQUAL;
}

/* Is TEXT, which is no plain number, the number WANTED?  */
static bool
is_same_number (struct machine *m, struct node const *field, size_t row,
                struct span text, struct decimal wanted)
{
  if (is_surely_text (text) || !number_is_possible (text)
      || !(reads_as (m, text, '.', wanted) || reads_as (m, text, ',', wanted)))
    return false;
  return order_numbers (m, read_number (m, field, row, text), wanted) == EQUAL;
}

/* Does a field hold a constant number?  Codes such as 01234, and any other
   text, just differ from it.  */
static void
same_test (struct machine *m, struct node const *node, struct selection rows,
           bool *out)
{
  struct node const *field = node->arguments[0];
  struct node const *wanted = node->arguments[1];
  struct span const *texts = texts_of (m, field, rows);
  struct decimal *numbers = column_new (m);
  read_plain_numbers (m, texts, rows.count, numbers);
  for (size_t i = 0; i < rows.count; i++)
    {
      bool same
          = (decimal_is_missing (numbers[i])
                 ? same_bytes (texts[i], wanted->text)
                       || is_same_number (m, field, rows.at[i], texts[i],
                                          wanted->number)
                 : order_numbers (m, numbers[i], wanted->number) == EQUAL);
      out[i] = (same && !number_is_like_code (texts[i]))
               == (node->outcomes == EQUAL);
    }
}

struct kind const kind_same = { TYPE_NUMBER, .test = same_test };
