/* kvprint -- print records for people, and for other programs.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <math.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/message.h"
#include "cli/group-options.h"
#include "cli/number-options.h"
#include "minmax.h"
#include "print/export.h"
#include "print/grid.h"
#include "print/pivot.h"
#include "sys/output.h"
#include "text/fold.h"
#include "text/utf8.h"

enum
{
  CSV = CLI_LONG_ONLY,
  JSON,
  MARKDOWN,
  BARS,
  PIVOT,
  RAW,
  USUAL_WIDTH = 80,
  WIDTH_MAX = 1000
};

static struct cli_tool const tool = {
  .summary
  = "Print records as an aligned table, or in a format for other programs.",
  .notes
  = "A table has its numbers to the right, and its control bytes made "
    "visible.\n"
    "It is held in memory, as a cross table is; the other forms stream.",
};

static struct cli_option const option_table[]
    = { { BARS, "bars", NULL,
          "draw a bar for the last column, fitted to the terminal" },
        { 'w', "width", "N", "fit the bars in N columns instead" },
        { PIVOT, "pivot", NULL,
          "make a cross table of records of a row, a column and a value" },
        { CSV, "csv", NULL,
          "print CSV; text that a spreadsheet would run gets a leading '" },
        { RAW, "raw", NULL, "with --csv, leave such text as it is" },
        { JSON, "json", NULL,
          "print JSON Lines: objects if there is a header, or else arrays" },
        { MARKDOWN, "markdown", NULL, "print a Markdown table" },
        { 0 } };

struct printing
{
  struct group_options options;
  int form; /* The option that chose it, or 0.  */
  bool pivots;
  size_t screen_width;

  size_t width; /* In fields.  */
  struct export export;
  struct grid grid;
  struct pivot *pivot;
  struct number_reader *reader;
  struct arena scratch;
  struct buffer out; /* For the lines of a cross table.  */
};

static void
take_option (void *target, int key, char const *argument)
{
  struct printing *p = target;
  if (key == 'w')
    p->screen_width = cli_number (argument, 1, WIDTH_MAX, "width");
  else if (key == PIVOT)
    p->pivots = true;
  else if (key == RAW)
    p->export.raw = true;
  else if (p->form && p->form != key)
    die_usage (
        "only one of --bars, --csv, --json and --markdown can be given");
  else
    p->form = key;
}

static bool
exports (struct printing const *p)
{
  return p->form && p->form != BARS;
}

/* The terminal's width, even if only standard error shows it.  */
static size_t
terminal_width (void)
{
  char const *columns = getenv ("COLUMNS");
  long int width = columns ? strtol (columns, NULL, 10) : 0;
  struct winsize size;
  for (int fd = STDOUT_FILENO; width <= 0 && fd <= STDERR_FILENO; fd++)
    if (ioctl (fd, TIOCGWINSZ, &size) == 0)
      width = size.ws_col;
  return 0 < width ? MIN (width, WIDTH_MAX) : USUAL_WIDTH;
}

/* Set *LENGTH to the number in field INDEX of LINE, or to NaN if that is
   missing.  Return a fault, whose PROBLEM is null if there is none.  */
static struct fault
read_length (struct printing *p, struct span line, size_t index,
             bool first_line, double *length)
{
  char const separator = p->options.format.separator;
  for (; index && line.ptr; index--)
    fields_next (&line, separator);
  struct span field
      = line.ptr ? fields_next (&line, separator) : blob_span (NULL);
  struct decimal d;
  arena_reset (&p->scratch);
  if (!number_read (p->reader, field, 0, &d, &p->scratch))
    return number_explain (p->reader, field, 0, first_line);

  struct buffer text = { 0 };
  decimal_print (&text, d, 0);
  buffer_put_byte (&text, '\0');
  *length = decimal_is_missing (d)
                ? (double)NAN
                : fmax (-1e300, fmin (strtod (text.data, NULL), 1e300));
  buffer_release (&text);
  return (struct fault){ 0 };
}

static void
start_output (struct printing *p, struct span header, struct buffer *out)
{
  p->export.width = p->width;
  p->grid.has_header = header.ptr;
  if (exports (p))
    export_begin (&p->export, header, out);
  else if (header.ptr)
    grid_add (&p->grid, header, p->options.format.separator, (double)NAN);
}

static void
begin (void *context, struct buffer *out)
{
  struct printing *p = context;
  struct span header = p->options.heading.line;
  if (p->form == JSON && header.ptr && !is_utf8 (header))
    die (0, "invalid UTF-8 in the header %s; %s", shown (header), FOLD_CURE);
  if (!p->pivot)
    start_output (p, header, out);
}

/* Deal with LINE of B, which has COUNT fields, perhaps less empty last ones.
   Return a fault, and set *FATAL if it is a limit.  */
static struct fault
take_line (struct printing *p, struct block const *b, struct span line,
           size_t count, bool *fatal)
{
  char const separator = p->options.format.separator;
  if (p->width && (p->width < count || span_end (line)[-1] == separator))
    line = fields_fit (line, p->width, separator, &count);
  if (p->width && p->width < count)
    return records_width_fault (&p->options.heading, line);

  double length = (double)NAN;
  struct fault fault = { 0 };
  if (p->form == BARS)
    fault = read_length (p, line, p->width - 1,
                         block_starts_file (b, line.ptr), &length);
  if (fault.problem)
    return fault;
  if (p->pivot)
    return pivot_add (p->pivot, line, fatal);
  if (exports (p))
    export_line (&p->export, line, &b->worker->out);
  else if ((*fatal = !grid_add (&p->grid, line, separator, length)))
    return grid_limit_fault (line);
  return fault;
}

static void
consume (void *context, struct block const *b)
{
  struct printing *p = context;
  bool const suspect = p->form == JSON && !is_utf8 (b->text);
  struct key_format const whole
      = { KEY_WHOLE_LINE, p->options.format.separator };
  struct rows rows;
  for (struct span rest = b->text; rest.len;)
    {
      rows_take (&rest, &whole, &rows);
      uint32_t widths[ROW_BATCH];
      scan->widths (rows.at, rows.count, whole.separator, widths);
      for (size_t i = 0; i < rows.count; i++)
        {
          struct span line = row_line (rows.at[i]);
          struct fault fault = { "invalid UTF-8", line, FOLD_CURE };
          bool fatal = false;
          if (!suspect || is_utf8 (line))
            fault = take_line (p, b, line, widths[i], &fatal);
          if (fatal)
            block_fail (b, line.ptr, fault);
          if (fault.problem)
            block_reject (b, line.ptr, fault);
          worker_limit_output (b->worker);
        }
    }
  if (p->form == BARS)
    number_locate (p->reader, b->text, b->file, b->line, b->position);
}

static void
take_crossed (void *context, struct span line)
{
  struct printing *p = context;
  char const separator = p->options.format.separator;
  double length = (double)NAN;
  if (!p->width)
    {
      p->width = fields_count (line, separator);
      start_output (p, line, &p->out);
    }
  else if (exports (p))
    export_line (&p->export, line, &p->out);
  else
    {
      if (p->form == BARS)
        read_length (p, line, p->width - 1, false, &length);
      if (!grid_add (&p->grid, line, separator, length))
        die (0, "%s", grid_limit_fault (line).problem);
    }
  if (INPUT_BLOCK_SIZE < p->out.len)
    output_flush (&p->out);
}

static void
parse_command (int argc, char **argv, struct printing *p)
{
  struct group_options *o = &p->options;
  struct cli_group const groups[] = {
    { option_table, take_option, p },
    { group_record_options, group_take_option, o },
    number_options (&o->numbers),
    { 0 },
  };
  cli_parse (argc, argv, &tool, groups, &o->input);
  if (p->export.raw && p->form != CSV)
    die_usage ("--raw goes with --csv");
  if (p->screen_width && p->form != BARS)
    die_usage ("-w goes with --bars");
  p->export.format = p->form == CSV    ? EXPORT_CSV
                     : p->form == JSON ? EXPORT_JSON
                                       : EXPORT_MARKDOWN;

  /* These forms show the header as they would a record.  */
  o->heading.named = !p->pivots && p->form != JSON && p->form != BARS;
  p->export.separator = o->format.separator;
  role_declare (&(struct role){ ROLE_WHOLE, .ordered = true,
                                .reads_header = o->heading.wanted },
                &o->input);
}

int
main (int argc, char **argv)
{
  static struct printing p = { .options.format = { 1, '\t' } };
  struct group_options *o = &p.options;
  parse_command (argc, argv, &p);
  if (p.pivots)
    p.pivot = pivot_new (o->format.separator);
  if (p.pivots || !exports (&p))
    o->input.threads = 1;
  p.reader = number_reader_new (&o->numbers);

  /* A plain table and JSON's arrays can have rows of any width.  */
  bool even = p.form && (p.form != JSON || o->heading.wanted);
  records_read (&(struct records){
      &o->input, &o->heading, o->format, o->heading.wanted ? "\t;,|" : NULL,
      even ? &p.width : NULL, begin, consume, &p });
  number_run_finish (&o->numbers);
  if (p.pivot)
    {
      p.width = 0;
      p.reader = number_reader_new (&o->numbers);
      pivot_emit (p.pivot, o->heading.line, take_crossed, &p);
    }
  output_flush (&p.out);
  grid_print (&p.grid, p.form != BARS   ? 0
                       : p.screen_width ? p.screen_width
                                        : terminal_width ());
  return input_finish (&o->input);
}
