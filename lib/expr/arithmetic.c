/* The operators and functions on numbers.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/eval.h"

#include "num/rounded.h"
#include "scan/scan.h"
#include "minmax.h"

typedef struct decimal unary (struct decimal, struct arena *);
typedef struct decimal binary (struct decimal, struct decimal, struct arena *);

static struct decimal
check_long (struct machine *m, size_t row, struct decimal d)
{
  if (decimal_places (d) <= DECIMAL_DIGITS_MAX
      && (!decimal_is_big (d) || decimal_exponent (d) < DECIMAL_DIGITS_MAX))
    return d;
  mark_bad (m, row,
            (struct fault){ "a result is over the limit of 1000 digits on one"
                            " side of the point",
                            field_line (m->batch, m->frame->origins[row]) });
  return MISSING;
}

/* D, the result for ROW, if it is within the limit.  */
INLINE struct decimal
checked (struct machine *m, size_t row, struct decimal d)
{
  return (likely ((unsigned int)decimal_tag (d) <= DECIMAL_DIGITS_MAX)
              ? d
              : check_long (m, row, d));
}

INLINE void
apply_unary (struct machine *m, struct node const *node, struct selection rows,
             struct decimal *out, unary *operation)
{
  eval_number (m, node->arguments[0], rows, out);
  struct arena *arena = &m->frame->arena;
  for (size_t i = 0; i < rows.count; i++)
    if (likely (!decimal_is_missing (out[i])))
      out[i] = checked (m, rows.at[i], operation (out[i], arena));
}

/* Set *RESULT and return true, if A and B are narrow and that is quickly done.
 */
typedef bool shortcut (struct decimal a, struct decimal b,
                       struct decimal *result);

NOINLINE void
apply_fully (struct machine *m, size_t row, struct decimal *a,
             struct decimal const *b, binary *operation)
{
  *a = (decimal_is_missing (*a) || decimal_is_missing (*b)
            ? MISSING
            : checked (m, row, operation (*a, *b, &m->frame->arena)));
}

/* Apply OPERATION to the first two arguments, then to that and the third, and
   so on.  QUICK may be null, and so may the SYMBOL for scan->arithmetic.  */
INLINE void
apply_binary (struct machine *m, struct node const *node,
              struct selection rows, struct decimal *out, binary *operation,
              shortcut *quick, char symbol)
{
  struct decimal *b = column_new (m);
  eval_number (m, node->arguments[0], rows, out);
  for (size_t k = 1; k < node->count; k++)
    {
      eval_number (m, node->arguments[k], rows, b);
      size_t i = symbol ? scan->arithmetic (symbol, out, b, rows.count) : 0;
      for (; i < rows.count; i++)
        if (!quick || unlikely (!quick (out[i], b[i], &out[i])))
          apply_fully (m, rows.at[i], &out[i], &b[i], operation);
    }
}

/* Set *RESULT to DIGITS, at the places of A or B, whichever has more.  */
INLINE bool
aligned (int64_t digits, struct decimal a, struct decimal b,
         struct decimal *result)
{
  *result
      = decimal_make_word (digits, MAX (decimal_tag (a), decimal_tag (b)) - 1);
  return true;
}

INLINE bool
quick_add (struct decimal a, struct decimal b, struct decimal *result)
{
  int64_t x;
  int64_t y;
  return decimal_align (a, b, &x, &y) && !ckd_add (&x, x, y)
         && aligned (x, a, b, result);
}

INLINE bool
quick_subtract (struct decimal a, struct decimal b, struct decimal *result)
{
  int64_t x;
  int64_t y;
  return decimal_align (a, b, &x, &y) && !ckd_sub (&x, x, y)
         && aligned (x, a, b, result);
}

INLINE bool
quick_remainder (struct decimal a, struct decimal b, struct decimal *result)
{
  int64_t x;
  int64_t y;
  return decimal_align (a, b, &x, &y) && 0 < y
         && aligned (x % y, a, b, result);
}

INLINE bool
quick_multiply (struct decimal a, struct decimal b, struct decimal *result)
{
  int64_t product;
  if (!decimal_is_narrow (a) || !decimal_is_narrow (b)
      || ckd_mul (&product, decimal_narrow_digits (a),
                  decimal_narrow_digits (b)))
    return false;
  *result = decimal_make_word (product, decimal_tag (a) + decimal_tag (b) - 2);
  return true;
}

/* Set *RESULT to B if that stands to A as WANTED says, and else to A.  */
INLINE bool
quick_choice (struct decimal a, struct decimal b, int wanted,
              struct decimal *result)
{
  int64_t x;
  int64_t y;
  if (!decimal_align (a, b, &x, &y))
    return false;
  bool const second = wanted == LESS ? y < x : x < y;
  result->bits = second ? (int64_t)b.bits : (int64_t)a.bits;
  return true;
}

INLINE bool
quick_lesser (struct decimal a, struct decimal b, struct decimal *result)
{
  return quick_choice (a, b, LESS, result);
}

INLINE bool
quick_greater (struct decimal a, struct decimal b, struct decimal *result)
{
  return quick_choice (a, b, GREATER, result);
}

static struct decimal
add (struct decimal a, struct decimal b, struct arena *arena)
{
  struct decimal sum = MISSING;
  decimal_add (&sum, a, arena);
  decimal_add (&sum, b, arena);
  return sum;
}

static struct decimal
take_remainder (struct decimal a, struct decimal b, struct arena *arena)
{
  return decimal_sign (b) ? decimal_remainder (a, b, arena) : MISSING;
}

INLINE struct decimal
absolute (struct decimal d, struct arena *arena)
{
  return (
      likely (decimal_is_word (d))
          ? decimal_make (decimal_magnitude (d), decimal_places (d))
          : decimal_multiply (d, decimal_make (decimal_sign (d), 0), arena));
}

static struct decimal
lesser (struct decimal a, struct decimal b, MAYBE_UNUSED struct arena *arena)
{
  return decimal_compare (b, a) < 0 ? b : a;
}

static struct decimal
greater (struct decimal a, struct decimal b, MAYBE_UNUSED struct arena *arena)
{
  return decimal_compare (a, b) < 0 ? b : a;
}

/* Define kind_NAME, with a loop of its own that has its operations inlined. */
#define DEFINE_KIND(name, apply, ...)                                         \
  static void name##_number (struct machine *m, struct node const *node,      \
                             struct selection rows, struct decimal *out)      \
  {                                                                           \
    apply (m, node, rows, out, __VA_ARGS__);                                  \
  }                                                                           \
  struct kind const kind_##name = { TYPE_NUMBER, .number = name##_number }

DEFINE_KIND (add, apply_binary, add, quick_add, '+');
DEFINE_KIND (subtract, apply_binary, decimal_subtract, quick_subtract, '-');
DEFINE_KIND (multiply, apply_binary, decimal_multiply, quick_multiply, '*');
DEFINE_KIND (divide, apply_binary, rounded_quotient, NULL, 0);
DEFINE_KIND (remainder, apply_binary, take_remainder, quick_remainder, 0);
DEFINE_KIND (min, apply_binary, lesser, quick_lesser, 0);
DEFINE_KIND (max, apply_binary, greater, quick_greater, 0);
DEFINE_KIND (pow, apply_binary, rounded_pow, NULL, 0);
DEFINE_KIND (floor, apply_unary, rounded_down);
DEFINE_KIND (ceil, apply_unary, rounded_up);
DEFINE_KIND (abs, apply_unary, absolute);
DEFINE_KIND (sqrt, apply_unary, rounded_sqrt);
DEFINE_KIND (log, apply_unary, rounded_log);
DEFINE_KIND (exp, apply_unary, rounded_exp);

static void
round_number (struct machine *m, struct node const *node,
              struct selection rows, struct decimal *out)
{
  eval_number (m, node->arguments[0], rows, out);
  int64_t const *wanted
      = 1 < node->count ? integers_of (m, node->arguments[1], rows) : NULL;
  int const beyond = DECIMAL_DIGITS_MAX + 1;
  for (size_t i = 0; i < rows.count; i++)
    {
      int64_t places = wanted ? wanted[i] : 0;
      if (decimal_is_missing (out[i]) || places == NO_INTEGER)
        out[i] = MISSING;
      else
        out[i] = checked (m, rows.at[i],
                          rounded_to (out[i],
                                      (int)MAX (-beyond, MIN (places, beyond)),
                                      &m->frame->arena));
    }
}

struct kind const kind_round = { TYPE_NUMBER, .number = round_number };
