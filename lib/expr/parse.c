/* Parse kvmap's language.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/node.h"

#include "base/message.h"
#include "expr/lex.h"
#include "xalloc.h"

struct parser
{
  struct lexer lexer;
  struct program *program;
  int nesting;
};

/* From the loosest to the tightest.  */
enum level
{
  OR,
  AND,
  NOT,
  COMPARISON,
  SUM,
  PRODUCT,
  UNARY
};

static struct infix
{
  char const *spelling;
  struct kind const *kind;
  enum level level;
  int outcomes;
} const infixes[] = {
  { "or", &kind_or, OR },
  { "||", &kind_or, OR },
  { "and", &kind_and, AND },
  { "&&", &kind_and, AND },
  { "==", &kind_compare, COMPARISON, EQUAL },
  { "=", &kind_compare, COMPARISON, EQUAL },
  { "!=", &kind_compare, COMPARISON, LESS | GREATER },
  { "<>", &kind_compare, COMPARISON, LESS | GREATER },
  { "<", &kind_compare, COMPARISON, LESS },
  { "<=", &kind_compare, COMPARISON, LESS | EQUAL },
  { ">", &kind_compare, COMPARISON, GREATER },
  { ">=", &kind_compare, COMPARISON, GREATER | EQUAL },
  { "in", &kind_compare, COMPARISON, EQUAL },
  { "not", &kind_compare, COMPARISON, LESS | GREATER },
  { "~", &kind_match, COMPARISON },
  { "!~", &kind_match, COMPARISON },
  { "+", &kind_add, SUM },
  { "-", &kind_subtract, SUM },
  { "*", &kind_multiply, PRODUCT },
  { "/", &kind_divide, PRODUCT },
  { "%", &kind_remainder, PRODUCT },
};

/* What to write for the signs and words of other languages.  */
static char const *const habits[][2] = {
  { "^", "pow(x, y)" },
  { "**", "pow(x, y)" },
  { "//", "floor(x / y)" },
  { "?", "if(test, a, b)" },
  { ".", "concat(a, b)" },
  { "&", "and" },
  { "|", "or" },
  { "=~", "~" },
  { "=>", ">=" },
  { "=<", "<=" },
  { "/", "a regular expression in quotes" },
  { "`", "a column's name in braces" },
  { "[", "a path such as tags.0" },
  { ";", "commas between items, and -m for each test" },
  { "like", "~ \"regex\"" },
  { "between", "x >= a and x <= b" },
  { "is", "default(x, \"\") == \"\"" },
};

/* Report the token, where WANTED should have been.  */
static _Noreturn void
fail_unexpected (struct parser const *p, char const *wanted)
{
  struct lexer const *l = &p->lexer;
  for (size_t i = 0; i < countof (habits); i++)
    if (lex_at (l, habits[i][0]))
      lex_fail (l, l->token.place, "%s is not in the language; write %s",
                shown (l->token.value), habits[i][1]);
  if (l->token.kind == TOKEN_END)
    lex_fail (l, l->token.place, "expected %s at the end", wanted);
  bool const bare = l->token.place == span_trim (l->source).ptr;
  lex_fail (l, l->token.place, "expected %s, not %s%s", wanted,
            shown (span_between (l->token.place, l->rest.ptr)),
            (bare ? "; did the shell take a $1? use single quotes"
             : l->token.kind == TOKEN_WORD
                 ? "; a name with blanks goes in braces"
                 : ""));
}

static void
check_size (struct parser const *p, int depth, char const *place)
{
  if (PROGRAM_DEPTH_MAX < depth)
    lex_fail (&p->lexer, place, "nesting is over the limit of %d levels",
              PROGRAM_DEPTH_MAX);
  if (PROGRAM_NODES_MAX < p->program->node_count)
    lex_fail (&p->lexer, place, "the program is over the limit of %d terms",
              PROGRAM_NODES_MAX);
}

/* Check NODE, which has all its arguments.  */
static struct node *
finish (struct parser *p, struct node *node)
{
  check_size (p, node->depth, node->place);
  struct kind const *kind = node->kind;
  struct mistake mistake = node_find_slip (node);
  if (!mistake.problem && kind->prepare)
    mistake = kind->prepare (p->program, node);
  if (mistake.problem)
    lex_fail (&p->lexer, node->arguments[mistake.argument]->place, "%s",
              mistake.problem);

  bool const arithmetic = kind->number && !kind->text && !kind->prepare
                          && kind != &kind_length && kind != &kind_parts;
  for (size_t i = 0; arithmetic && i < node->count; i++)
    {
      struct node const *a = node->arguments[i];
      if (a->kind == &kind_constant && a->type == TYPE_QUOTED
          && !number_is_possible (a->text) && !number_is_missing (a->text))
        lex_fail (&p->lexer, a->place, "%s is not a number%s", shown (a->text),
                  kind == &kind_add ? "; join text with concat(a, b)"
                                    : "; a column's name goes in braces");
    }
  return node;
}

static struct node *parse_level (struct parser *, enum level);

/* Add the arguments that stand in parentheses to NODE.  */
static void
parse_arguments (struct parser *p, struct node *node)
{
  if (!lex_take (&p->lexer, "("))
    fail_unexpected (p, "'('");
  if (!lex_at (&p->lexer, ")") || node->count)
    do
      node_add_argument (node, parse_level (p, OR));
    while (lex_take (&p->lexer, ","));
  if (!lex_take (&p->lexer, ")"))
    fail_unexpected (p, "',' or ')'");
}

static struct node *
parse_call (struct parser *p, struct token name)
{
  struct function const *f = function_find (name.value);
  if (!f)
    {
      f = function_nearest (name.value);
      lex_fail (&p->lexer, name.place, "unknown function %s; %s%s%s",
                shown (name.value),
                f ? "did you mean "
                  : "kvstat and kvwindow compute across rows,"
                    " and --help lists what kvmap has",
                f ? f->usage : "", f ? "?" : "");
    }
  struct node *node = node_new (p->program, f->kind);
  node->place = name.place;
  parse_arguments (p, node);
  if (node->count < f->least || f->most < node->count)
    lex_fail (&p->lexer, name.place, "wrong number of arguments; write %s",
              f->usage);
  return finish (p, node);
}

/* A variable, true or false, or else a column.  */
static struct node *
word_node (struct parser *p, struct token token)
{
  struct program *program = p->program;
  struct span const word = token.value;
  for (size_t i = program->variable_count; i--;)
    if (span_equal (word, program->variables[i].name))
      {
        struct node *node
            = node_constant (program, program->variables[i].value);
        node->variable = true;
        /* $5 and 1,000 must not compare as text.  */
        if (decimal_is_missing (node->number)
            && number_is_possible (node->text))
          node->type = TYPE_FIELD;
        return node;
      }
  bool const yes = span_equal (word, span_of_string ("true"));
  if (yes || span_equal (word, span_of_string ("false")))
    {
      struct node *node = node_text (program, word);
      node->type = TYPE_NUMBER;
      node->number = decimal_make (yes, 0);
      return node;
    }
  if (span_equal (word, span_of_string ("NR")))
    lex_fail (&p->lexer, token.place,
              "-H drops a header, and kvwindow -k0 -o row numbers rows; for a"
              " column, write {NR}");
  if (span_equal (word, span_of_string ("NF")))
    lex_fail (&p->lexer, token.place,
              "to count fields, write parts($0, \"\\t\"); for a column, {NF}");
  return node_field (program, (struct selector){ .name = word });
}

static struct node *
number_node (struct parser *p, struct token token)
{
  struct node *node = node_text (p->program, token.value);
  node->type = TYPE_NUMBER;
  if (!number_parse (token.value, &node->number, &p->program->constants))
    lex_fail (&p->lexer, token.place,
              "this number is over the limit of %d digits",
              DECIMAL_DIGITS_MAX);
  return node;
}

static struct node *
parse_operand (struct parser *p)
{
  struct lexer *l = &p->lexer;
  struct token const token = l->token;
  struct node *node;
  if (lex_take (l, "("))
    {
      node = parse_level (p, OR);
      if (!lex_take (l, ")"))
        fail_unexpected (p, "')'");
      return node;
    }
  if (token.kind == TOKEN_END || token.kind == TOKEN_SIGN || lex_at (l, "and")
      || lex_at (l, "or") || lex_at (l, "not"))
    fail_unexpected (p, "a value");
  lex_next (l);
  if (token.kind == TOKEN_WORD)
    node = (lex_at (l, "(") ? parse_call (p, token) : word_node (p, token));
  else if (token.kind == TOKEN_NUMBER)
    node = number_node (p, token);
  else if (token.kind == TOKEN_TEXT)
    node = node_text (p->program, token.value);
  else if (token.kind == TOKEN_POSITION)
    node = node_field (p->program, selector_parse (token.value));
  else
    node = node_field (p->program, (struct selector){ .name = token.value });
  node->place = token.place;
  return node;
}

static struct node *
negation (struct parser *p, struct node *test)
{
  return finish (p, node_of (p->program, &kind_not, test, NULL));
}

static struct node *
parse_prefixed (struct parser *p)
{
  struct lexer *l = &p->lexer;
  char const *place = l->token.place;
  if (lex_take (l, "not") || lex_take (l, "!"))
    return negation (p, parse_level (p, NOT));
  bool minus = lex_take (l, "-");
  if (!minus && !lex_take (l, "+"))
    return parse_operand (p);
  if (minus && l->token.kind == TOKEN_NUMBER && l->token.place == place + 1)
    {
      l->token.value = span_between (place, span_end (l->token.value));
      l->token.place = place;
      return parse_operand (p);
    }
  struct node *zero
      = node_constant (p->program, program_keep (p->program, "0"));
  zero->place = place;
  return finish (p, node_of (p->program, minus ? &kind_subtract : &kind_add,
                             zero, parse_level (p, UNARY)));
}

/* Parse the operator OP and its right side.  */
static struct node *
parse_infix (struct parser *p, struct node *left, struct infix const *op)
{
  struct lexer *l = &p->lexer;
  bool const negated = lex_at (l, "!~");
  if (lex_take (l, "not") && !lex_at (l, "in"))
    fail_unexpected (p, "'in'");
  bool const list = lex_at (l, "in");
  lex_next (l);

  /* A chain such as a + b + c is one node, however long.  */
  struct node *node = (left->kind == op->kind && op->level != COMPARISON
                           ? left
                           : node_of (p->program, op->kind, left, NULL));
  node->outcomes = op->outcomes;
  if (list)
    parse_arguments (p, node);
  else
    node_add_argument (node, parse_level (p, op->level + 1));
  finish (p, node);
  return negated ? negation (p, node) : node;
}

/* Parse an expression whose operators bind at least as tightly as LEVEL.  */
static struct node *
parse_level (struct parser *p, enum level level)
{
  struct lexer const *l = &p->lexer;
  check_size (p, p->nesting++, l->token.place);
  struct node *node = parse_prefixed (p);
  for (bool compared = false;;)
    {
      struct infix const *op = infixes;
      while (op < infixes + countof (infixes) && !lex_at (l, op->spelling))
        op++;
      if (op == infixes + countof (infixes) || op->level < level)
        break;
      if (compared && op->level == COMPARISON)
        lex_fail (l, l->token.place,
                  "comparisons do not chain; write a < b and b < c");
      compared = op->level == COMPARISON;
      node = parse_infix (p, node, op);
    }
  p->nesting--;
  return node;
}

static struct parser
start (struct program *program, struct span text)
{
  struct parser p = { { text, text, .arena = &program->constants }, program };
  lex_next (&p.lexer);
  return p;
}

void
program_parse_test (struct program *program, struct span text)
{
  struct parser p = start (program, text);
  size_t const eaches = program->each_count;
  struct node *test = parse_level (&p, OR);
  if (p.lexer.token.kind != TOKEN_END)
    fail_unexpected (&p, "an operator");
  if (eaches < program->each_count)
    lex_fail (&p.lexer, program->eaches[eaches]->place,
              "a test cannot call each; test the parts in a second kvmap");
  if (test->type == TYPE_QUOTED)
    lex_fail (&p.lexer, test->place, "this is text, not a test");
  program_add_test (program, test);
}

/* Is the item NODE, whose text starts at FIRST, written as total = a * b?  */
static bool
is_like_assignment (struct node const *node, char const *first)
{
  if (node->kind != &kind_compare || node->outcomes != EQUAL || *first == '('
      || node->arguments[0]->kind != &kind_field || !node->arguments[1]->count)
    return false;
  char const *sign = memchr (first, '=', node->arguments[1]->place - first);
  return sign && sign[1] != '=';
}

static void
parse_item (struct parser *p)
{
  struct lexer *l = &p->lexer;
  char const *const first = l->token.place;
  bool const all = lex_take (l, "*");
  struct node *node
      = (all ? node_field (p->program, (struct selector){ 1, SELECT_TO_END })
             : parse_level (p, OR));
  if (is_like_assignment (node, first))
    lex_fail (l, first, "to name a value, write EXPR as NAME; to compare, ==");
  struct span name = { 0 };
  if (!all && lex_take (l, "as"))
    {
      name = l->token.value;
      if (l->token.kind == TOKEN_SIGN || l->token.kind == TOKEN_POSITION
          || !name.len)
        fail_unexpected (p, "a name");
      lex_next (l);
    }
  else if (node->kind != &kind_field)
    name = lex_name_for (l, span_between (first, l->token.place));
  program_add_item (p->program, node, name);
}

void
program_parse_items (struct program *program, struct span text)
{
  struct parser p = start (program, text);
  size_t const first = program->node_count;
  do
    parse_item (&p);
  while (lex_take (&p.lexer, ","));
  if (p.lexer.token.kind != TOKEN_END)
    fail_unexpected (&p, "an operator or ','");
  program_find_twins (program, first);
}

void
program_define (struct program *p, struct span text)
{
  struct span name = span_between (text.ptr, span_find (text, '='));
  if (name.len == text.len || !lex_is_word (name))
    die_usage ("invalid variable %s: write NAME=VALUE", shown (text));
  p->variables = xreallocarray (p->variables, p->variable_count + 1,
                                sizeof *p->variables);
  p->variables[p->variable_count++]
      = (struct variable){ name, span_after (text, name.len + 1) };
}
