/* The operators and functions on numbers.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/eval.h"

#include "num/rounded.h"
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

/* Apply OPERATION to the first two arguments, then to that and the third, and
   so on.  */
INLINE void
apply_binary (struct machine *m, struct node const *node,
              struct selection rows, struct decimal *out, binary *operation)
{
  struct decimal *b = column_new (m);
  struct arena *arena = &m->frame->arena;
  eval_number (m, node->arguments[0], rows, out);
  for (size_t k = 1; k < node->count; k++)
    {
      eval_number (m, node->arguments[k], rows, b);
      for (size_t i = 0; i < rows.count; i++)
        out[i]
            = (unlikely (decimal_is_missing (out[i])
                         || decimal_is_missing (b[i]))
                   ? MISSING
                   : checked (m, rows.at[i], operation (out[i], b[i], arena)));
    }
}

INLINE struct decimal
add (struct decimal a, struct decimal b, struct arena *arena)
{
  int128 x;
  int128 y;
  if (likely (decimal_align (a, b, &x, &y) && decimal_fits (x + y)))
    return decimal_make (x + y, MAX (decimal_places (a), decimal_places (b)));
  struct decimal sum = MISSING;
  decimal_add (&sum, a, arena);
  decimal_add (&sum, b, arena);
  return sum;
}

INLINE struct decimal
subtract (struct decimal a, struct decimal b, struct arena *arena)
{
  int128 x;
  int128 y;
  if (likely (decimal_align (a, b, &x, &y) && decimal_fits (x - y)))
    return decimal_make (x - y, MAX (decimal_places (a), decimal_places (b)));
  return decimal_subtract (a, b, arena);
}

INLINE struct decimal
multiply (struct decimal a, struct decimal b, struct arena *arena)
{
  int128 product
      = (int128)(int64_t)decimal_digits (a) * (int64_t)decimal_digits (b);
  if (likely (decimal_is_word (a) && decimal_is_word (b)
              && decimal_fits (product)))
    return decimal_make (product, decimal_places (a) + decimal_places (b));
  return decimal_multiply (a, b, arena);
}

INLINE struct decimal
take_remainder (struct decimal a, struct decimal b, struct arena *arena)
{
  if (likely (decimal_alike (a, b) && decimal_is_word (a)
              && decimal_is_word (b) && decimal_digits (b)))
    return decimal_make ((int64_t)decimal_digits (a)
                             % (int64_t)decimal_digits (b),
                         decimal_places (a));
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

INLINE bool
is_less (struct decimal a, struct decimal b)
{
  int128 x;
  int128 y;
  return (likely (decimal_align (a, b, &x, &y))
              ? x < y
              : decimal_compare_unlike (a, b) < 0);
}

INLINE struct decimal
lesser (struct decimal a, struct decimal b, MAYBE_UNUSED struct arena *arena)
{
  return is_less (b, a) ? b : a;
}

INLINE struct decimal
greater (struct decimal a, struct decimal b, MAYBE_UNUSED struct arena *arena)
{
  return is_less (a, b) ? b : a;
}

/* Define kind_NAME, with a loop of its own that has OPERATION inlined.  */
#define DEFINE_KIND(name, apply, operation)                                   \
  static void name##_number (struct machine *m, struct node const *node,      \
                             struct selection rows, struct decimal *out)      \
  {                                                                           \
    apply (m, node, rows, out, operation);                                    \
  }                                                                           \
  struct kind const kind_##name = { TYPE_NUMBER, .number = name##_number }

DEFINE_KIND (add, apply_binary, add);
DEFINE_KIND (subtract, apply_binary, subtract);
DEFINE_KIND (multiply, apply_binary, multiply);
DEFINE_KIND (divide, apply_binary, rounded_quotient);
DEFINE_KIND (remainder, apply_binary, take_remainder);
DEFINE_KIND (min, apply_binary, lesser);
DEFINE_KIND (max, apply_binary, greater);
DEFINE_KIND (pow, apply_binary, rounded_pow);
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
