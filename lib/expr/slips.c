/* Expressions that could be evaluated, but cannot be what their writer meant.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/node.h"

static bool
is_literal (struct node const *node)
{
  return node->kind == &kind_constant && !node->variable;
}

/* Is NODE a day's number, perhaps with some days added or taken away?  */
static bool
is_day_number (struct node const *node)
{
  if (node->kind != &kind_add && node->kind != &kind_subtract)
    return node->kind == &kind_days;
  size_t count = 0;
  for (size_t i = 1; i < node->count; i++)
    count += is_day_number (node->arguments[i]);
  return is_day_number (node->arguments[0])
             ? !count
             : count == 1 && node->kind == &kind_add;
}

struct mistake
node_find_slip (struct node const *node)
{
  if (node->count < 2)
    return (struct mistake){ 0 };
  struct node const *first = node->arguments[0];
  struct node const *last = node->arguments[node->count - 1];
  if (node->kind == &kind_or && first->kind == &kind_compare
      && first->outcomes == EQUAL && is_literal (last))
    return (struct mistake){ "this is a value, not a test; write x in (a, b)",
                             node->count - 1 };
  if (node->kind == &kind_compare && node->count == 2 && is_literal (first)
      && is_literal (last) && first->type == TYPE_QUOTED
      && !number_is_possible (first->text))
    return (struct mistake){
      "no field is compared here; a column's name goes in braces, not quotes"
    };
  if (node->kind == &kind_strftime && is_day_number (first))
    return (struct mistake){
      "strftime takes seconds, not days; multiply these by 86400"
    };
  return (struct mistake){ 0 };
}
