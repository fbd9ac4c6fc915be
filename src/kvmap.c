/* kvmap -- compute fields.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <unistd.h>

#include "base/message.h"
#include "cli/field-options.h"
#include "cli/number-options.h"
#include "expr/program.h"
#include "xalloc.h"

static struct cli_tool const tool = {
  .operands = "'EXPR [as NAME], ...' ",
  .summary = "Print the values of expressions for each row, as a"
             " TAB-separated record.",
  .notes
  = "An expression is made of:\n\n"
    "  fields                  $1, $0, price, user.country, {unit price}; * "
    "is all\n"
    "  operators               + - * / %, == != < <= > >=, ~ !~, in, and or "
    "not\n"
    "  numbers                 round floor ceil abs min max sqrt log exp pow\n"
    "  text                    length lower upper trim substr concat part "
    "parts\n"
    "  patterns                capture replace\n"
    "  choices                 if default\n"
    "  dates                   date seconds days strftime\n"
    "  one row to many         each\n\n"
    "Rows are read as kvsplit reads them, and column names imply -H.",
};

static struct cli_option const option_table[] = {
  { 'm', "match", "TEST", "print only rows that pass TEST; may be repeated" },
  { 'v', "variable", "NAME=VALUE",
    "let NAME stand for VALUE, a number or any text; may be repeated" },
  { 'f', .instead = "give the fields as an operand, as in kvmap '$1, $2'" },
  { '$', .instead = "put -- before expressions that start with a minus" },
  { '(', .instead = "put -- before expressions that start with a minus" },
  { 0 }
};

struct command
{
  struct program program;
  char const **tests; /* Parsed last, as they may use any variable.  */
  size_t test_count;
};

static void
take_option (void *target, int key, char const *argument)
{
  struct command *c = target;
  if (key == 'm')
    {
      c->tests = xreallocarray (c->tests, c->test_count + 1, sizeof *c->tests);
      c->tests[c->test_count++] = argument;
      buffer_append (&c->program.request.tests, span_of_string (argument));
    }
  else
    program_define (&c->program, program_keep (&c->program, argument));
}

/* awk needs no action after a test, so a file may come first by habit; and
   sales.csv would pass for a column's name.  */
static bool
is_file_name (char const *operand)
{
  return strpbrk (operand, "./") && access (operand, F_OK) == 0;
}

/* Under -N, is some name to come from the input?  */
static bool
prints_own_names (struct program const *p)
{
  for (size_t i = 0; p->request.print_names && i < p->item_count; i++)
    if (!p->items[i].name.len)
      return true;
  return false;
}

int
main (int argc, char **argv)
{
  static struct command command;
  struct program *p = &command.program;
  struct input input;
  cli_parse (argc, argv, &tool,
             (struct cli_group[]){ { option_table, take_option, &command },
                                   field_options (&p->request),
                                   number_options (&p->numbers),
                                   { 0 } },
             &input);
  if (!input.file_count || is_file_name (input.files[0]))
    die_usage ("the expressions are missing; '*', before any file, prints"
               " whole rows");
  for (size_t i = 0; i < command.test_count; i++)
    program_parse_test (p, program_keep (p, command.tests[i]));
  program_parse_items (p, program_keep (p, input.files[0]));
  input.files++;
  input.file_count--;

  p->request.header |= prints_own_names (p) && !p->request.columns.ptr;
  field_options_check (&p->request, &input);
  struct role const role = field_role (&p->request);
  role_declare (&role, &input);
  program_run (p, &input);
  return input_finish (&input);
}
