/* linesample -- print a random sample of lines.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <stdlib.h>

#include "base/hash.h"
#include "base/message.h"
#include "cli/group-options.h"
#include "fields/framing.h"
#include "sample/ticket-rows.h"
#include "sample/reservoir.h"
#include "sample/sheet.h"
#include "sys/output.h"
#include "sys/task.h"

enum
{
  PARTIAL = CLI_LONG_ONLY,
  MERGE
};

static struct cli_tool const tool = {
  .summary = "Print a random sample of the lines, in input order.",
  .notes
  = "One of -p and -n is needed.  Every line is data, blank or not.\n"
    "With -H, a row whose quoted cells hold line breaks counts as one line.\n"
    "--partial and --merge together make the combiner.  -S and -T apply to "
    "-n.",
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

  uint64_t limit;        /* For -p: the highest ticket kept.  */
  struct buffer heading; /* With its LF.  */
  struct dialect dialect;
  _Atomic uint64_t digest; /* Of all lines, if they decide the tickets.  */
  struct buffer scratch;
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

/* Take each file's header off; the first one is printed.  */
static size_t
frame (void *context, struct block *b)
{
  struct sample *s = context;
  size_t whole = input_whole_lines (b->text);
  if (!whole || !s->header || s->merge)
    return whole;
  if (b->first && !s->heading.len)
    s->dialect = sheet_dialect (b->text);
  size_t rows = framing_whole_rows (b->text, &s->dialect);
  if (b->last && rows < whole && task_input_is_cut ())
    die (0, "the input ends within quotes");
  if (!b->first || !(rows || b->last))
    return rows;

  b->skip = framing_first_row (
      (struct span){ b->text.ptr, b->last ? whole : rows }, &s->dialect);
  s->scratch.len = 0;
  struct span const header
      = input_clean ((struct span){ b->text.ptr, b->skip }, &s->scratch);
  if (!s->heading.len)
    {
      buffer_put (&s->heading, header);
      s->format.separator = *s->dialect.separator.ptr;
      if (s->by_percent)
        buffer_put (&b->worker->out, header);
    }
  else if (!sheet_same_header (header, buffer_since (&s->heading, 0),
                               &s->dialect))
    block_fail (
        b, b->text.ptr,
        (struct fault){ "not the same as the first header",
                        (struct span){ header.ptr, header.len - 1 },
                        "each file must start with the same header;"
                        " kvsplit -N puts columns in the same order" });
  return rows;
}

/* How rows are written, or null if each is a line.  */
static struct dialect const *
row_dialect (struct sample const *s)
{
  return s->header ? &s->dialect : NULL;
}

static void
print_picks (MAYBE_UNUSED void *context, struct block const *b,
             struct pick *picks, size_t count)
{
  for (size_t i = 0; i < count; i++)
    buffer_put (&b->worker->out, picks[i].line);
}

static void
sample_lines (void *context, struct block const *b)
{
  struct sample const *s = context;
  if (0 < s->percent)
    sheet_draw (row_dialect (s), s->seed, s->limit, b, print_picks, NULL);
}

static void
sample_keys (void *context, struct block const *b)
{
  struct sample const *s = context;
  struct span whole = { b->text.ptr }; /* The last row that was looked at.  */
  struct span rest = b->text;
  bool quoted = row_dialect (s) && memchr (rest.ptr, '"', rest.len);
  struct rows rows;
  for (struct span text = b->text; text.len && 0 < s->percent;)
    {
      rows_take (&text, &s->format, &rows);
      for (struct row *row = rows.at; row < rows.at + rows.count; row++)
        {
          if (quoted && row->line < rest.ptr)
            continue;
          if (quoted)
            whole = sheet_take_row (&rest, &s->dialect);
          if (quoted && s->dialect.quotes)
            row->key_len
                = sheet_key_length (whole, s->format.fields, &s->dialect);
          if (s->limit < hash_stable (row_key (*row), s->seed))
            continue;
          if (quoted)
            buffer_put (&b->worker->out, whole);
          else
            buffer_put_field (&b->worker->out, row_line (*row), '\n');
        }
    }
}

static void
keep_picks (void *context, MAYBE_UNUSED struct block const *b,
            struct pick *picks, size_t count)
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
  sheet_draw (row_dialect (s), s->seed, s->reservoir.limit, b, keep_picks, s);
}

/* Pieces that are sampled with one seed must not get the same tickets.  So
   each ticket is made from its line, and renewed from all lines at the end. */
static void
sample_piece (void *context, struct block const *b)
{
  struct sample *s = context;
  uint64_t digest = 0;
  uint64_t index = b->lines_before;
  for (struct span rest = b->text; rest.len; index++)
    {
      struct span row = sheet_take_row (&rest, row_dialect (s));
      uint64_t ticket = hash_stable (row, hash_number (s->seed, index));
      digest += ticket;
      if (ticket <= s->reservoir.limit)
        {
          pthread_mutex_lock (&s->reservoir.lock);
          reservoir_add (&s->reservoir, ticket, index, row);
          pthread_mutex_unlock (&s->reservoir.lock);
        }
      for (size_t i = 0; s->header && i + 1 < row.len; i++)
        index += row.ptr[i] == '\n';
    }
  s->digest += digest;
}

/* Given the last ticket kept, the others are uniform below it; and so, all
   but, are its own lowest bits.  */
static uint64_t
renew_ticket (struct sample const *s, uint64_t ticket)
{
  uint64_t last = s->reservoir.last_ticket;
  uint64_t random = hash_number (s->digest, ticket);
  return ticket == last ? last ^ (random & UINT16_MAX)
                        : (uint128)random * last >> 64;
}

/* Take in TEXT, which is followed by an LF.  Return what is wrong, if any.  */
static char const *
merge_row (struct sample *s, struct span text, uint64_t order)
{
  struct ticket_row row;
  if (!ticket_row_parse (text, &row, &s->scratch))
    return "not a row from linesample --partial";
  if (row.size < s->size)
    return "--partial kept fewer lines than -n asks for";
  if (!row.is_header)
    reservoir_add (&s->reservoir, row.ticket, order, row.line);
  else if (!s->heading.len)
    buffer_put (&s->heading, row.line);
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
print_kept (void *context, struct buffer *out, uint64_t ticket,
            struct span line)
{
  struct sample const *s = context;
  if (s->partial)
    ticket_row_put (out,
                    (struct ticket_row){
                        s->size, s->digest ? renew_ticket (s, ticket) : ticket,
                        .line = line });
  else
    buffer_put (out, line);
}

static void
print_reservoir (struct sample *s)
{
  struct span heading = buffer_since (&s->heading, 0);
  s->scratch.len = 0;
  if (heading.len && s->partial)
    ticket_row_put (&s->scratch,
                    (struct ticket_row){ s->size, 0, true, heading });
  else
    buffer_put (&s->scratch, heading);
  output_flush (&s->scratch);

  /* Hadoop hands a reducer its rows in no fixed order.  */
  s->reservoir.by_ticket
      = s->merge && task_unplanned_job (&(struct task_job){ 0 });
  s->reservoir.print = print_kept;
  s->reservoir.context = s;
  reservoir_finish (&s->reservoir);
}

static struct role
role_of (struct sample const *s)
{
  struct role role = { .reads_header = s->header && !s->merge,
                       .prints_header = s->header && !s->partial };
  if (s->by_percent)
    return role;
  role.kind = ROLE_WHOLE;
  role.keeps_order = true;
  role.one_key = s->merge;
  role.gives = s->partial ? "tickets" : NULL;
  role.takes = s->merge ? "tickets" : NULL;
  if (!s->partial && !s->merge)
    {
      role.partial = "--partial";
      role.merge = "--merge";
    }
  return role;
}

static void
check_options (struct sample *s)
{
  if (s->by_percent == s->by_number)
    die_usage ("give either -p or -n");
  if (s->by_key && !s->by_percent)
    die_usage ("-k goes with -p");
  if ((s->partial || s->merge) && !s->by_number)
    die_usage ("--partial and --merge go with -n");
  if (s->by_percent && !s->by_key
      && task_command_is (TASK_COMBINER, cli_command ()->typed))
    die_usage (
        "as the job's combiner, -p would thin the lines again and again;"
        " use it in the mapper");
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
  static struct group_options options;
  struct input *input = &options.input;
  cli_parse (argc, argv, &tool,
             (struct cli_group[]){
                 { option_table, take_option, &s },
                 { group_memory_options, group_take_option, &options },
                 { 0 } },
             input);
  check_options (&s);
  struct role const role = role_of (&s);
  role_declare (&role, input);
  s.header &= !task_in_later_split () || input->file_count;
  reservoir_init (&s.reservoir, s.size, group_limits (&options));

  /* What --merge reads is small, and one thread needs no lock.  */
  input->threads = s.merge ? 1 : input->threads;
  input_read (input, &(struct consumer){ s.merge                 ? merge_rows
                                         : s.partial && s.seeded ? sample_piece
                                         : s.by_number ? sample_number
                                         : s.by_key    ? sample_keys
                                                       : sample_lines,
                                         frame, .context = &s });
  if (s.by_number)
    print_reservoir (&s);
  return input_finish (input);
}
