/* kvjoin -- look each record's key up in a table.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <stdlib.h>

#include "base/blob.h"
#include "base/message.h"
#include "cli/cli.h"
#include "group/table.h"
#include "sys/machine.h"
#include "minmax.h"

enum
{
  LEFT = CLI_LONG_ONLY
};

static struct cli_tool const tool = {
  .operands = "TABLE ",
  .summary = "Append to each record the values that TABLE holds for its key.",
  .notes
  = "A record is printed once for each row of TABLE that has its key, in"
    " input order.\nNeither need be sorted.  TABLE is held in memory.",
};

static struct cli_option const option_table[] = {
  { LEFT, "left", NULL, "also print the records that have no match" },
  { 'v', "unmatched", NULL, "print only the records that have no match" },
  { 'k', "key-fields", "N", "the key is the first N fields (default 1)" },
  { 't', "field-separator", "CHAR",
    "separate fields by CHAR, in and out (default TAB)" },
  { 'S', "buffer-size", "SIZE",
    "refuse a table that needs more than SIZE of memory; SIZE is as in sort"
    " (default: a quarter of memory)" },
  { 0 }
};

struct join
{
  struct key_format format;
  bool left, unmatched;
  size_t budget;

  /* A key's state is a blob.  It holds, for each of the key's rows, a text to
     print after the record: the values and an LF.  */
  struct table table;
  struct arena heap;

  _Atomic bool matched;
  char const *_Atomic hint; /* Why nothing might match.  */
};

static void
take_option (void *target, int key, char const *argument)
{
  struct join *j = target;
  j->left |= key == LEFT;
  j->unmatched |= key == 'v';
  if (key == 'k' || key == 't')
    cli_key_format (&j->format, key, argument);
  if (key == 'S')
    j->budget = cli_size (argument) | 1;
}

/* What follows ROW's key and its separator, if anything.  */
INLINE struct span
values_of (struct row row, struct key_format format)
{
  struct span values = { row.line, row.len };
  if (format.fields == 1 && row.len)
    return row_rest (row, true);
  for (size_t i = 0; i < format.fields && values.ptr; i++)
    fields_next (&values, format.separator);
  return values;
}

static void
store_values (struct join *j, struct row row, struct blob **blob)
{
  struct span values
      = fields_trim (values_of (row, j->format), j->format.separator);
  size_t start = blob_span (*blob).len;
  size_t len = (values.len ? 1 + values.len : 0) + 1;
  char *data
      = blob_resize (blob, start + sizeof (struct text) + len, &j->heap);
  struct text *text = (struct text *)(data + start);
  text->len = len;
  text->bytes[0] = j->format.separator;
  if (values.len)
    memcpy (text->bytes + 1, values.ptr, values.len);
  text->bytes[len - 1] = '\n';
}

/* A file with another separator has whole lines for keys.  */
static void
check_separator (struct join *j, struct block const *b)
{
  struct span line = block_line_at (b, b->text.ptr);
  if (b->first && !j->hint
      && !memchr (line.ptr, j->format.separator, line.len))
    j->hint = separator_cure (line, ";,|\t");
}

static void
load (void *context, struct block const *b)
{
  struct join *j = context;
  struct rows rows;
  void *states[ROW_BATCH];
  check_separator (j, b);
  for (struct span text = b->text; text.len;)
    {
      rows_take (&text, &j->format, &rows);
      table_intern (&j->table, rows.at, rows.count, states);
      for (size_t i = 0; i < rows.count && !j->unmatched; i++)
        store_values (j, rows.at[i], states[i]);
      if (j->budget < table_size (&j->table) + arena_used (&j->heap))
        die (0,
             "%s: the table does not fit in memory; raise -S, or use sort"
             " and join",
             shown_name (b->file));
    }
}

/* A record's empty last fields stay, to keep the table's in their columns.  */
static void
print_matches (struct worker *w, struct row row, struct span matches,
               struct key_format format)
{
  struct span record
      = values_of (row, format).len ? row_line (row) : row_key (row);
  while (matches.len)
    {
      struct span values = span_of_text ((struct text const *)matches.ptr);
      bool none = values.len == 1;
      buffer_put (&w->out,
                  none ? fields_trim (record, format.separator) : record);
      if (!none)
        key_pad (&w->out, record, format);
      buffer_put (&w->out, values);
      worker_limit_output (w);
      matches = span_between (span_end (values), span_end (matches));
    }
}

static void
look_up (void *context, struct block const *b)
{
  struct join *j = context;
  struct rows rows;
  void *states[ROW_BATCH];
  check_separator (j, b);
  for (struct span text = b->text; text.len;)
    {
      rows_take (&text, &j->format, &rows);
      table_find (&j->table, rows.at, rows.count, states);
      for (size_t i = 0; i < rows.count && !j->matched; i++)
        if (states[i])
          j->matched = true;
      for (size_t i = 0; i < rows.count && !j->unmatched; i++)
        if (states[i])
          __builtin_prefetch (*(void **)states[i]);
      for (size_t i = 0; i < rows.count; i++)
        {
          struct row row = rows.at[i];
          if (states[i] && !j->unmatched)
            print_matches (b->worker, row,
                           blob_span (*(struct blob **)states[i]), j->format);
          else if (!states[i] && (j->left || j->unmatched))
            buffer_put_field (&b->worker->out, row_line (row), '\n');
        }
    }
}

/* Take the table's name off the front of INPUT's files.  */
static struct input
table_input (struct input *input)
{
  if (!input->file_count)
    die_usage ("missing operand: the table");
  struct input table = { input->files++, 1, 1, input->block_size };
  bool reads_stdin = !--input->file_count;
  for (size_t i = 0; i < input->file_count; i++)
    reads_stdin |= is_standard_input (input->files[i]);
  if (reads_stdin && is_standard_input (*table.files))
    die_usage ("the table and the records cannot both be standard input");
  return table;
}

int
main (int argc, char **argv)
{
  static struct join j = { .format = { 1, '\t', .short_keys = true } };
  struct input input;
  cli_parse (argc, argv, &tool,
             (struct cli_group[]){ { option_table, take_option, &j }, { 0 } },
             &input);
  if (j.left && j.unmatched)
    die_usage ("only one of --left and -v can be given");
  if (!j.budget)
    j.budget = machine_budget ();

  struct input table = table_input (&input);
  table_init (&j.table, j.unmatched ? 0 : sizeof (void *));
  input_read (&table, &(struct consumer){ load, .context = &j });
  if (table.failed)
    return EXIT_FAILURE;
  table_index (&j.table);
  input_read (&input, &(struct consumer){ look_up, .context = &j });
  if (j.hint && !j.matched && !input.quiet)
    complain (0, "no record matched; %s", j.hint);
  return input_finish (&input);
}
