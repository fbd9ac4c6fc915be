/* kvsplit -- turn CSV, logs and fixed-width text into records.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <stdlib.h>

#include "base/message.h"
#include "cli/field-options.h"
#include "expr/filter.h"
#include "fields/reader.h"
#include "num/number.h"
#include "text/fold.h"
#include "xalloc.h"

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
    "  =TEXT, !=TEXT           the field is, or is not, TEXT\n"
    "  ~REGEX, !~REGEX         it matches, or does not match, a PCRE2 "
    "pattern\n"
    "  <N, <=N, >N, >=N        it is a number, and compares so\n\n"
    "Column names imply -H.  The header is then the first line that holds them"
    " all,\nand without -d the separator is whichever of TAB , ; | makes it "
    "so.",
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

struct job
{
  struct field_request request;
  size_t *columns; /* To print.  */
  size_t width;
  struct test *tests;
  size_t *tested; /* The column of each.  */
  size_t test_count;
  struct tester *testers;
};

static void
want_fields (struct job *job, char const *list)
{
  if (job->columns)
    die_usage ("only one list of fields can be given");
  struct selector *selectors
      = selector_parse_list (span_keep (span_of_string (list)), &job->width);
  job->columns = xnmalloc (job->width, sizeof *job->columns);
  for (size_t i = 0; i < job->width; i++)
    job->columns[i] = field_want (&job->request, selectors[i]);
  free (selectors);
}

static void
take_option (void *target, int key, char const *argument)
{
  struct job *job = target;
  if (key == 'f')
    want_fields (job, argument);
  else if (key == 'm')
    {
      size_t n = job->test_count++;
      job->tests = xreallocarray (job->tests, n + 1, sizeof *job->tests);
      job->tested = xreallocarray (job->tested, n + 1, sizeof *job->tested);
      job->tests[n] = test_parse (span_keep (span_of_string (argument)));
      job->tested[n] = field_want (&job->request, job->tests[n].selector);
    }
  else if (!job->request.folding)
    job->request.folding = fold_table_new (FOLD_LOWER | FOLD_NFC);
}

static bool
passes (struct job const *job, struct field_batch const *batch, uint16_t row)
{
  struct block const *b = batch->block;
  for (size_t i = 0; i < job->test_count; i++)
    {
      struct span value;
      if (!field_gather (batch, job->tested[i], &row, 1, &value))
        {
          block_reject (b, field_line (batch, row).ptr,
                        field_fault (batch, job->tested[i], row));
          return false;
        }
      enum verdict verdict
          = test_value (&job->tests[i], value, &job->testers[b->worker->id]);
      if (verdict == PASSES)
        continue;
      char const *line = field_line (batch, row).ptr;
      if (verdict == VALUE_MISSING)
        b->input->missing++;
      else if (verdict == NOT_A_NUMBER)
        block_reject (b, line,
                      number_fault (value, block_starts_file (b, line)));
      else if (verdict != FAILS)
        block_reject (
            b, line,
            (struct fault){ "the regular expression takes too long", value });
      return false;
    }
  return true;
}

static void
take_rows (void *context, struct field_batch const *batch)
{
  struct job const *job = context;
  if (!job->test_count)
    field_print (batch, job->columns, job->width, NULL, batch->count);
  for (uint16_t row = 0; job->test_count && row < batch->count; row++)
    if (passes (job, batch, row))
      field_print (batch, job->columns, job->width, &row, 1);
}

static void
put_names (void *context, struct layout const *layout, struct buffer *out)
{
  struct job const *job = context;
  for (size_t i = 0; i < job->width; i++)
    field_put_names (layout, job->columns[i], out);
}

int
main (int argc, char **argv)
{
  static struct job job;
  struct field_request *request = &job.request;
  struct input input;
  cli_parse (argc, argv, &tool,
             (struct cli_group[]){ { option_table, take_option, &job },
                                   field_options (request),
                                   { 0 } },
             &input);
  if (!job.columns)
    {
      static size_t all;
      all = field_want (request, (struct selector){ 1, SELECT_TO_END });
      job.columns = &all;
      job.width = 1;
    }
  request->header |= request->print_names && !request->columns.ptr;
  field_options_check (request, &input);
  struct role const role = field_role (request);
  role_declare (&role, &input);
  job.testers = xcalloc (input.threads, sizeof *job.testers);
  fields_read (&input, request,
               &(struct field_consumer){ take_rows, put_names, &job });
  return input_finish (&input);
}
