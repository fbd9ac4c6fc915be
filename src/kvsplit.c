/* kvsplit -- turn CSV, logs and fixed-width text into records.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/message.h"
#include "cli/cli.h"
#include "fields/csv.h"
#include "fields/cut.h"
#include "sys/task.h"
#include "text/fold.h"
#include "xalloc.h"

enum
{
  QUOTES = CLI_LONG_ONLY,
  RAW,
  ESCAPE,
  COLUMNS
};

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
  { 'd', "delimiter", "SEP", "fields are separated by SEP (default TAB)" },
  { 'w', "whitespace", NULL, "fields are separated by runs of blanks" },
  { QUOTES, "quotes", NULL,
    "follow CSV rules: quotes, and no blanks around a field (the default for"
    " every SEP but TAB and \")" },
  { RAW, "raw", NULL, "do not follow them; split as cut does" },
  { ESCAPE, "escape", NULL,
    "write TAB, LF, CR and \\ in a field as \\t, \\n, \\r and \\\\; by "
    "default a"
    " TAB or line break becomes a space" },
  { 'H', "header", NULL,
    "each file starts with a header; drop it and its repeats" },
  { COLUMNS, "columns", "NAMES",
    "name the columns of input that may lack its header" },
  { 'm', "match", "TEST", "print only rows that pass TEST; may be repeated" },
  { 'l', "lower", NULL, "put fields in lower case and NFC" },
  { 0 }
};

struct job
{
  struct request request;
  struct plan const *plan; /* For the file being framed.  */
  struct cutter **cutters;
};

static void
take_option (void *target, int key, char const *argument)
{
  struct request *r = target;
  r->blanks |= key == 'w';
  r->escape |= key == ESCAPE;
  r->header |= key == 'H';
  switch (key)
    {
    case 'f':
      if (r->fields)
        die_usage ("only one list of fields can be given");
      r->fields = selector_parse_list (span_keep (span_of_string (argument)),
                                       &r->field_count);
      break;
    case 'd':
      r->separator = cli_separator (argument);
      break;
    case QUOTES:
    case RAW:
      r->quoting = key == QUOTES ? QUOTES_ON : QUOTES_OFF;
      break;
    case COLUMNS:
      r->columns = span_keep (span_of_string (argument));
      break;
    case 'm':
      r->tests = xreallocarray (r->tests, r->test_count + 1, sizeof *r->tests);
      r->tests[r->test_count++]
          = test_parse (span_keep (span_of_string (argument)));
      break;
    case 'l':
      r->folding
          = r->folding ? r->folding : fold_table_new (FOLD_LOWER | FOLD_NFC);
      break;
    default:
      break;
    }
}

static void
check_request (struct request *r)
{
  static struct selector all = { 1, SELECT_TO_END };
  if (!r->fields)
    {
      r->fields = &all;
      r->field_count = 1;
    }
  if (r->blanks && r->separator.len)
    die_usage ("only one of -d and -w can be given");
  if (r->quoting == QUOTES_ON && r->separator.len
      && memchr (r->separator.ptr, '"', r->separator.len))
    die_usage ("with --quotes, the separator cannot hold a quote");

  bool needs_header = request_has_names (r) && !r->columns.ptr;
  r->at_start = !task_in_later_split ();
  if (needs_header && !r->at_start)
    die_usage (
        "this split of the file has no header to take column names from;"
        " list them all with --columns, and give -d");
  r->header = (r->header || needs_header) && r->at_start;
}

static size_t
frame (void *context, struct block *b)
{
  struct job *job = context;
  if (b->first)
    {
      struct plan const *plan = plan_for (&job->request, b, job->plan);
      if (!plan)
        return 0;
      job->plan = plan;
    }
  b->note = job->plan;
  struct span rows = span_after (b->text, b->skip);
  return b->skip
         + (job->plan->dialect.quotes
                ? csv_whole_rows (rows, &job->plan->dialect)
                : input_whole_lines (rows));
}

/* Only --escape shows which bytes made a line break inside quotes.  */
static char *
clean (struct block const *b, char *dest)
{
  struct dialect const *d = &((struct plan const *)b->note)->dialect;
  return (d->quotes && d->escape ? csv_clean (dest, b->text, d)
                                 : scan->clean (dest, b->text));
}

static void
consume (void *context, struct block const *b)
{
  struct job *job = context;
  struct cutter **cutter = &job->cutters[b->worker->id];
  if (!*cutter)
    *cutter = cutter_new (&job->request);
  cut_block (*cutter, b);
}

int
main (int argc, char **argv)
{
  static struct job job;
  struct input input;
  cli_parse (argc, argv, &tool,
             (struct cli_group[]){ { option_table, take_option, &job.request },
                                   { 0 } },
             &input);
  check_request (&job.request);
  job.cutters = xcalloc (input.threads, sizeof (void *));
  input_read (&input,
              &(struct consumer){ consume, frame, clean, .context = &job });
  return input_finish (&input);
}
