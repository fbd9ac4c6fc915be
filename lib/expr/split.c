/* kvsplit's items and tests, as parts of a program.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/order.h"

#include "base/message.h"
#include "text/date.h"
#include "text/regex.h"

static struct relation
{
  char const *spelling;
  int outcomes; /* None for a regular expression.  */
} const relations[] = {
  { "!=", LESS | GREATER },
  { "!~" },
  { "<=", LESS | EQUAL },
  { ">=", GREATER | EQUAL },
  { "=", EQUAL },
  { "~" },
  { "<", LESS },
  { ">", GREATER },
};

/* Does S start as a test does, with an item and an operator?  */
static bool
starts_with_test (struct span s)
{
  s = span_trim (s);
  char const *stop = selector_end (s, "!<>=~ ");
  struct span rest = span_trim (span_between (stop, span_end (s)));
  return s.ptr < stop && rest.len
         && (strchr ("<>=~", rest.ptr[0])
             || (1 < rest.len && rest.ptr[0] == '!'
                 && strchr ("=~", rest.ptr[1])));
}

static bool
holds_another_test (struct span operand)
{
  static char const joints[][6]
      = { "&&", "||", " and ", " or ", " AND ", " OR " };
  for (; operand.len; operand = span_after (operand, 1))
    for (size_t i = 0; i < countof (joints); i++)
      if (span_starts_with (operand, span_of_string (joints[i]))
          && starts_with_test (span_after (operand, strlen (joints[i]))))
        return true;
  return false;
}

/* What to type instead, if OPERAND shows a habit from another language that
   would be taken for text; or null.  */
static char const *
find_habit (struct relation const *relation, struct span operand)
{
  if (holds_another_test (operand))
    return "give each test a -m of its own; kvmap -m has and, or and not";
  struct span const s = span_trim (operand);
  struct date date;
  bool const equality
      = relation->outcomes == EQUAL || relation->outcomes == (LESS | GREATER);
  if (!s.len)
    return NULL;
  if (1 < s.len && (s.ptr[0] == '"' || s.ptr[0] == '\'')
      && span_end (s)[-1] == s.ptr[0] && (equality || s.ptr[0] == '"'))
    return "leave the quotes out; to match quotes, write ~^\"TEXT\"$";
  if (relation->outcomes == LESS && operand.ptr[0] == '>')
    return "write != for inequality";
  if (!equality)
    return NULL;
  if (operand.ptr[0] == '=')
    return "write = for equality; for a text that starts with =, use ~^=";
  if (operand.ptr[0] == '~')
    return "write ~ for a match; for a text that starts with ~, use ~^~";
  struct span const after = span_trim (span_after (operand, 1));
  if (relation->outcomes == EQUAL && strchr ("<>", operand.ptr[0])
      && (number_is_possible (after) || date_read_iso (after, &date)))
    return "write >= or <=; for a text that starts with >, use ~^>";
  return NULL;
}

/* FIELD compared with OPERAND by size, or null if that has none.  */
static struct node *
ordering (struct program *p, struct node *field, struct span operand)
{
  struct node *bound = node_text (p, operand);
  struct date date;
  bool const is_date = date_read_iso (operand, &date);
  if (is_date && date.has_time)
    {
      node_find_date (p, bound);
      return node_of (p, &kind_compare, node_of (p, &kind_date, field, NULL),
                      bound);
    }
  if (is_date)
    {
      field = node_of (p, &kind_days, field, NULL);
      bound->number = decimal_make (date_days (&date), 0);
    }
  else if (!number_parse (operand, &bound->number, &p->constants)
           || decimal_is_missing (bound->number))
    return NULL;
  bound->type = TYPE_NUMBER;
  return node_of (p, &kind_compare, field, bound);
}

static struct node *
make_test (struct program *p, struct node *field,
           struct relation const *relation, struct span operand)
{
  struct node *test;
  if (!relation->outcomes)
    {
      test = node_of (p, &kind_match, field, NULL);
      test->regex = regex_compile (operand, NULL);
      bool negated = relation->spelling[0] == '!';
      return negated ? node_of (p, &kind_not, test, NULL) : test;
    }
  if (strchr ("<>", relation->spelling[0]))
    test = ordering (p, field, operand);
  else
    {
      struct node *wanted = node_constant (p, operand);
      test = node_of (p,
                      wanted->type == TYPE_NUMBER ? &kind_same : &kind_compare,
                      field, wanted);
    }
  if (test)
    test->outcomes = relation->outcomes;
  return test;
}

void
program_add_filter (struct program *p, struct span text)
{
  struct span const rest
      = span_between (selector_end (text, "!<>=~"), span_end (text));
  struct relation const *r = relations;
  while (!span_starts_with (rest, span_of_string (r->spelling)))
    if (++r == relations + countof (relations))
      die_usage ("invalid test %s: it needs one of = != ~ !~ < <= > >=",
                 shown (text));

  struct selector selector
      = selector_parse (span_between (text.ptr, rest.ptr));
  if (selector.first != selector.last)
    die_usage ("invalid test %s: it must name one field", shown (text));
  struct span operand = span_after (rest, strlen (r->spelling));
  char const *cure = find_habit (r, operand);
  if (cure)
    die_usage ("invalid test %s: %s", shown (text), cure);
  if (text.ptr < rest.ptr && is_blank (rest.ptr[-1]))
    operand = span_trim (operand);
  struct node *test = make_test (p, node_field (p, selector), r, operand);
  if (!test)
    die_usage ("invalid test %s: %s is not a number such as 1234.5, or a"
               " date such as 2026-01-31; kvmap -m compares text",
               shown (text), shown (operand));
  program_add_test (p, test);
  p->counts_missing = true;
}

void
program_add_column (struct program *p, struct selector selector)
{
  program_add_item (p, node_field (p, selector), (struct span){ 0 });
}
