/* Build the trees of a program.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/node.h"

#include <stdlib.h>

#include "text/regex.h"
#include "minmax.h"
#include "xalloc.h"

/* ARRAY, which has COUNT elements of SIZE bytes, with room for one more.  */
static void *
with_room (void *array, size_t count, size_t size)
{
  bool full = !(count & (count - 1));
  return full ? xreallocarray (array, 2 * count + 1, size) : array;
}

static void
append (struct node ***nodes, size_t *count, struct node *node)
{
  *nodes = with_room (*nodes, *count, sizeof (struct node *));
  (*nodes)[(*count)++] = node;
}

struct node *
node_new (struct program *p, struct kind const *kind)
{
  struct node *node = xmalloc (sizeof *node);
  *node = (struct node){ kind, kind->type, p->node_count };
  append (&p->nodes, &p->node_count, node);
  return node;
}

/* May a node of KIND pass on the text of its argument number N?  */
static bool
passes_on (struct kind const *kind, size_t n)
{
  if (kind == &kind_if)
    return n != 0;
  if (kind == &kind_replace)
    return n != 1;
  return n == 0 || kind == &kind_concat || kind == &kind_default
         || kind == &kind_compare;
}

static int
sources_of (struct node const *node)
{
  if (node->type != TYPE_NUMBER)
    return node->kind == &kind_field ? FROM_INPUT : node->sources;
  return node->kind == &kind_constant && !decimal_places (node->number)
             ? 0
             : FROM_NUMBER;
}

bool
node_is_input (struct node const *node)
{
  if (node->kind != &kind_if && node->kind != &kind_default)
    return node->kind == &kind_field;
  bool all = sources_of (node) == FROM_INPUT;
  for (size_t i = node->kind == &kind_if; i < node->count; i++)
    all &= node->arguments[i]->kind == &kind_constant
           || node_is_input (node->arguments[i]);
  return all;
}

void
node_add_argument (struct node *node, struct node *argument)
{
  if (passes_on (node->kind, node->count))
    node->sources |= sources_of (argument);
  append (&node->arguments, &node->count, argument);
  node->depth = MAX (node->depth, argument->depth + 1);
}

struct node *
node_of (struct program *p, struct kind const *kind, struct node *a,
         struct node *b)
{
  struct node *node = node_new (p, kind);
  node->place = a->place;
  node_add_argument (node, a);
  if (b)
    node_add_argument (node, b);
  return node;
}

struct node *
node_field (struct program *p, struct selector selector)
{
  struct node *node = node_new (p, &kind_field);
  node->index = field_want (&p->request, selector);
  return node;
}

struct node *
node_text (struct program *p, struct span text)
{
  struct node *node = node_new (p, &kind_constant);
  node->type = TYPE_QUOTED;
  node->text = text;
  return node;
}

struct node *
node_constant (struct program *p, struct span text)
{
  struct node *node = node_text (p, text);
  if (number_parse (text, &node->number, &p->constants)
      && !decimal_is_missing (node->number) && !number_is_like_code (text))
    node->type = TYPE_NUMBER;
  return node;
}

static bool
same_column (struct selector a, struct selector b)
{
  return a.first == b.first && a.last == b.last && a.name.len == b.name.len
         && (!a.name.len || span_equal (a.name, b.name));
}

static bool
are_twins (struct program const *p, struct node const *a, struct node const *b)
{
  if (a->kind != b->kind || a->type != b->type || a->count != b->count
      || a->outcomes != b->outcomes || a->optional != b->optional
      || a->kind == &kind_each)
    return false;
  if (a->kind == &kind_field)
    return same_column (p->request.wanted[a->index],
                        p->request.wanted[b->index]);
  if (a->variable != b->variable || a->text.len != b->text.len
      || (a->text.len && !span_equal (a->text, b->text)))
    return false;
  for (size_t i = 0; i < a->count; i++)
    if (!are_twins (p, a->arguments[i], b->arguments[i]))
      return false;
  return true;
}

void
program_find_twins (struct program *p, size_t first)
{
  /* Each takes memory, and the search is quadratic.  */
  size_t const end = MIN (p->node_count, first + 256);
  for (size_t i = first; i < end; i++)
    {
      struct node *a = p->nodes[i];
      if (a->twins || a->kind == &kind_constant)
        continue;
      for (size_t j = i + 1; j < end; j++)
        if (are_twins (p, a, p->nodes[j]))
          a->twins = p->nodes[j]->twins = a;
    }
}

struct span
program_keep (struct program *p, char const *string)
{
  size_t len = strlen (string);
  char *copy = arena_alloc (&p->constants, len + 1);
  return (struct span){ memcpy (copy, string, len + 1), len };
}

void
program_add_test (struct program *p, struct node *test)
{
  if (test->kind != &kind_and)
    append (&p->tests, &p->test_count, test);
  else
    for (size_t i = 0; i < test->count; i++)
      program_add_test (p, test->arguments[i]);
}

void
program_add_item (struct program *p, struct node *node, struct span name)
{
  p->items = with_room (p->items, p->item_count, sizeof *p->items);
  p->items[p->item_count++] = (struct item){ node, name };
}

void
program_release (struct program *p)
{
  for (size_t i = 0; i < p->node_count; i++)
    {
      regex_free (p->nodes[i]->regex);
      free (p->nodes[i]->arguments);
      free (p->nodes[i]);
    }
  free (p->folding[0]);
  free (p->folding[1]);
  free (p->nodes);
  free (p->tests);
  buffer_release (&p->request.tests);
  free (p->items);
  free (p->variables);
  arena_release (&p->constants);
}
