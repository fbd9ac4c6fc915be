/* kvsplit -- turn CSV, logs and fixed-width text into records.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <stdlib.h>

#include "base/message.h"
#include "cli/field-options.h"
#include "cli/number-options.h"
#include "expr/program.h"
#include "text/fold.h"

static struct cli_tool const tool = {
  .summary = "Print chosen fields of each row as a TAB-separated record.",
  .notes
  = "LIST is items with commas between.  An item is one of:\n\n"
    "  N, N-M, N-              field N, fields N to M, or all from N on\n"
    "  NAME, {NAME}            a column of the header, in any letter case\n"
    "  N:A-B, NAME:A-B         bytes A to B of a field; field 0 is the line\n"
    "  =TEXT                   a constant\n\n"
    "TEST is an item, an operator and an operand, as in 9!= or "
    "'price>=10':\n\n"
    "  =TEXT, !=TEXT           the field is, or is not, TEXT; 5.0 is 5, but "
    "05 is not\n"
    "  ~REGEX, !~REGEX         it matches, or does not match, a PCRE2 "
    "pattern\n"
    "  <N, <=N, >N, >=N        it compares so with N, a number or an ISO "
    "date\n\n"
    "Column names imply -H.  The header is then the first line that holds them"
    " all.\nWithout -d, a header shows the separator.",
};

static struct cli_option const option_table[] = {
  { 'f', "fields", "LIST", "print these fields, in this order (default all)" },
  { 'm', "match", "TEST", "print only rows that pass TEST; may be repeated" },
  { 'l', "lower", NULL, "put fields in lower case and NFC" },
  { 'k', .instead = "use -f to pick fields" },
  { 'c', .instead = "use -f 0:A-B for bytes A to B of the line" },
  { 'b', .instead = "use -f 0:A-B for bytes A to B of the line" },
  { 's', .instead = "use --skip-bad to pass over rows that lack a field" },
  { 0 }
};

static void
add_columns (struct program *p, char const *list)
{
  if (p->item_count)
    die_usage ("only one list of fields can be given");
  size_t count;
  struct selector *selectors
      = selector_parse_list (program_keep (p, list), &count);
  for (size_t i = 0; i < count; i++)
    program_add_column (p, selectors[i]);
  free (selectors);
}

static void
take_option (void *target, int key, char const *argument)
{
  struct program *p = target;
  if (key == 'f')
    add_columns (p, argument);
  else if (key == 'm')
    {
      program_add_filter (p, program_keep (p, argument));
      buffer_append (&p->request.tests, span_of_string (argument));
    }
  else if (!p->request.folding)
    p->request.folding = fold_table_new (FOLD_LOWER | FOLD_NFC);
}

int
main (int argc, char **argv)
{
  static struct program program;
  struct field_request *request = &program.request;
  struct input input;
  cli_parse (argc, argv, &tool,
             (struct cli_group[]){ { option_table, take_option, &program },
                                   field_options (request),
                                   number_options (&program.numbers),
                                   { 0 } },
             &input);
  if (!program.item_count)
    program_add_column (&program, (struct selector){ 1, SELECT_TO_END });
  request->header |= request->print_names && !request->columns.ptr;
  field_options_check (request, &input);
  struct role const role = field_role (request);
  role_declare (&role, &input);
  program_run (&program, &input);
  return input_finish (&input);
}
