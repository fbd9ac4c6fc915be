/* linesample -- print a random sample of lines.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/message.h"
#include "cli/cli.h"
#include "sample/lottery.h"
#include "sample/reservoir.h"
#include "sys/output.h"
#include "sys/task.h"
#include "c-ctype.h"

/* A --partial row is "sample:N", a ticket in 16 hexadecimal digits or the word
   "header", and the line, with TABs between.  Users store these rows.  The key
   is constant so that one reducer gets them all.  */
#define ROW_KEY "sample:"
#define HEADER_TICKET "header"

enum
{
  PARTIAL = CLI_LONG_ONLY,
  MERGE,
  TICKET_DIGITS = 16,
  SALT_LINES = 16 /* So many lines tell one piece of input from another.  */
};

static struct cli_tool const tool = {
  .summary = "Print a random sample of the lines, in input order.",
  .notes = "One of -p and -n is needed.  Every line is data, blank or not.\n"
           "--partial and --merge together make the combiner.",
};

static struct cli_option const option_table[] = {
  { 'p', "percent", "PERCENT", "keep each line with that chance" },
  { 'n', "lines", "N", "keep exactly N lines, or all if there are fewer" },
  { 's', "seed", "SEED", "draw the same lines each time; SEED is a number" },
  { 'k', "key-fields", "N",
    "with -p, keep or drop whole keys: the first N fields" },
  { 'H', "header", NULL, "print the header, and sample the other lines" },
  { PARTIAL, "partial", NULL,
    "with -n, print rows for --merge: the mapper's half" },
  { MERGE, "merge", NULL,
    "with -n, read the rows of --partial: the reducer's half" },
  { 0 }
};

struct sample
{
  bool by_percent, by_number, by_key, seeded, header, partial, merge;
  double percent;
  uint64_t size, seed;
  struct key_format format;

  uint64_t limit; /* For -p: the highest ticket kept.  */
  bool salted;
  struct buffer heading; /* With its LF.  */
  struct reservoir reservoir;
};

static double
parse_percent (char const *argument)
{
  char *end;
  double percent = strtod (argument, &end);
  if (end == argument || argument + strspn (argument, "0123456789.eE+-") != end
      || end[*end == '%'] || percent < 0 || 100 < percent)
    die_usage ("invalid percentage: %s is not from 0 to 100",
               shown_string (argument));
  return percent;
}

static void
take_option (void *target, int key, char const *argument)
{
  struct sample *s = target;
  s->by_percent |= key == 'p';
  s->by_number |= key == 'n';
  s->by_key |= key == 'k';
  s->seeded |= key == 's';
  s->header |= key == 'H';
  s->partial |= key == PARTIAL;
  s->merge |= key == MERGE;
  if (key == 'p')
    s->percent = parse_percent (argument);
  if (key == 'n')
    s->size = cli_number (argument, 0, INT64_MAX, "number of lines");
  if (key == 's')
    s->seed = cli_number (argument, 0, UINT64_MAX, "seed");
  if (key == 'k')
    cli_key_format (&s->format, key, argument);
}

/* Take each file's header off; the first one is printed.  Pieces sampled with
   one seed must not get the same tickets, so mix their first lines in.  */
static size_t
frame (void *context, struct block *b)
{
  struct sample *s = context;
  size_t whole = input_whole_lines (b->text);
  if (!b->first || !whole || s->merge)
    return whole;

  struct buffer clean = { 0 };
  if (s->partial && !s->salted)
    {
      size_t len = input_first_lines (b->text, SALT_LINES);
      if (!b->last && len == input_first_lines (b->text, SALT_LINES - 1))
        return 0;
      s->seed = hash_stable (
          input_clean ((struct span){ b->text.ptr, len }, &clean), s->seed);
      s->salted = true;
    }
  b->skip = s->header ? input_first_lines (b->text, 1) : 0;
  if (b->skip && !s->heading.len)
    {
      buffer_put (&s->heading,
                  input_clean ((struct span){ b->text.ptr, b->skip }, &clean));
      if (s->by_percent)
        buffer_put (&b->worker->out, buffer_since (&s->heading, 0));
    }
  buffer_release (&clean);
  return whole;
}

static void
print_picks (MAYBE_UNUSED void *context, struct block const *b,
             struct pick const *picks, size_t count)
{
  for (size_t i = 0; i < count; i++)
    buffer_put (&b->worker->out, picks[i].line);
}

static void
sample_lines (void *context, struct block const *b)
{
  struct sample const *s = context;
  if (0 < s->percent)
    lottery_draw (s->seed, s->limit, b, print_picks, NULL);
}

static void
sample_keys (void *context, struct block const *b)
{
  struct sample const *s = context;
  struct rows rows;
  for (struct span text = b->text; text.len && 0 < s->percent;)
    {
      rows_take (&text, &s->format, &rows);
      for (struct row *row = rows.at; row < rows.at + rows.count; row++)
        if (hash_stable (row_key (*row), s->seed) <= s->limit)
          buffer_put_field (&b->worker->out, row_line (*row), '\n');
    }
}

static void
keep_picks (void *context, MAYBE_UNUSED struct block const *b,
            struct pick const *picks, size_t count)
{
  struct sample *s = context;
  pthread_mutex_lock (&s->reservoir.lock);
  for (size_t i = 0; i < count; i++)
    reservoir_add (&s->reservoir, lottery_ticket (s->seed, picks[i].index),
                   picks[i].index, picks[i].line);
  pthread_mutex_unlock (&s->reservoir.lock);
}

static void
sample_number (void *context, struct block const *b)
{
  struct sample *s = context;
  lottery_draw (s->seed, s->reservoir.limit, b, keep_picks, s);
}

/* Take in ROW, which is followed by an LF.  Return what is wrong, if any.  */
static char const *
merge_row (struct sample *s, struct span row, uint64_t order)
{
  char const *const foreign = "not a row from linesample --partial";
  struct span key = fields_next (&row, '\t');
  struct span ticket = row.ptr ? fields_next (&row, '\t') : row;
  if (!row.ptr || !span_starts_with (key, span_of_string (ROW_KEY)))
    return foreign;
  char const *size = key.ptr + strlen (ROW_KEY);
  if (!c_isdigit (*size)
      || size + strspn (size, "0123456789") != span_end (key))
    return foreign;
  if (strtoumax (size, NULL, 10) < s->size)
    return "--partial kept fewer lines than -n asks for";

  struct span line = { row.ptr, row.len + 1 };
  if (span_equal (ticket, span_of_string (HEADER_TICKET)))
    {
      if (!s->heading.len)
        buffer_put (&s->heading, line);
    }
  else if (ticket.len == TICKET_DIGITS
           && strspn (ticket.ptr, "0123456789abcdef") == TICKET_DIGITS)
    reservoir_add (&s->reservoir, strtoumax (ticket.ptr, NULL, 16), order,
                   line);
  else
    return foreign;
  return NULL;
}

static void
merge_rows (void *context, struct block const *b)
{
  for (struct span rest = b->text; rest.len;)
    {
      struct span row = fields_next (&rest, '\n');
      char const *problem
          = line_is_blank (row, '\t')
                ? NULL
                : merge_row (context, row,
                             b->position + (row.ptr - b->text.ptr));
      if (problem)
        block_reject (b, row.ptr,
                      (struct fault){ problem, row,
                                      "run linesample --partial, with the same"
                                      " -n, on each piece" });
    }
}

static void
print_kept (struct sample const *s, struct buffer *out, char const *ticket,
            struct span line)
{
  if (s->partial)
    out->len += sprintf (buffer_reserve (out, 64), ROW_KEY "%" PRIu64 "\t%s\t",
                         s->size, ticket);
  buffer_put (out, line);
  if (INPUT_BLOCK_SIZE < out->len)
    output_flush (out);
}

/* Hadoop hands a reducer its rows in no fixed order, so go by ticket there. */
static void
print_reservoir (struct sample *s)
{
  struct buffer out = { 0 };
  if (s->heading.len)
    print_kept (s, &out, HEADER_TICKET, buffer_since (&s->heading, 0));
  struct value_range kept
      = reservoir_finish (&s->reservoir, s->merge && task_active ());
  for (; kept.next < kept.end; kept.next++)
    {
      char ticket[TICKET_DIGITS + 1] = "";
      if (s->partial)
        sprintf (ticket, "%016" PRIx64, kept_ticket (kept.next));
      print_kept (s, &out, ticket, kept_line (kept.next));
    }
  output_flush (&out);
  buffer_release (&out);
}

static void
check_options (struct sample *s, char **argv)
{
  if (s->by_percent == s->by_number)
    die_usage ("give either -p or -n");
  if (s->by_key && !s->by_percent)
    die_usage ("-k goes with -p");
  if ((s->partial || s->merge) && !s->by_number)
    die_usage ("--partial and --merge go with -n");
  if (!s->by_key && !(s->partial && s->merge))
    cli_refuse_as_combiner (argv,
                            "a sample without both --partial and --merge");
  s->header &= !task_in_later_split ();
  s->limit
      = s->percent < 100 ? (uint64_t)(s->percent / 100 * 0x1p64) : UINT64_MAX;

  /* Keys are to be picked alike in every split, and lines independently.  */
  if (!s->seeded)
    s->seed = task_active () ? task_job_hash () : hash_random_seed ();
  s->seed = hash_number (hash_number (s->seed, 1),
                         s->by_key ? 0 : task_split_hash ());
}

int
main (int argc, char **argv)
{
  static struct sample s
      = { .format = { 1, '\t', .keep_blank = true, .short_keys = true } };
  struct input input;
  cli_parse (argc, argv, &tool,
             (struct cli_group[]){ { option_table, take_option, &s }, { 0 } },
             &input);
  check_options (&s, argv);
  reservoir_init (&s.reservoir, s.size);

  /* What --merge reads is small, and one thread needs no lock.  */
  input.threads = s.merge ? 1 : input.threads;
  input_read (&input, &(struct consumer){ s.merge       ? merge_rows
                                          : s.by_number ? sample_number
                                          : s.by_key    ? sample_keys
                                                        : sample_lines,
                                          frame, .context = &s });
  if (s.by_number)
    print_reservoir (&s);
  return input_finish (&input);
}
