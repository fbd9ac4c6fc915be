/* kvjoin -- look each record's key up in a table.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/message.h"
#include "cli/group-options.h"
#include "group/join-line.h"
#include "group/join-spill.h"
#include "io/separator.h"
#include "sys/task.h"
#include "minmax.h"

enum
{
  LEFT = CLI_LONG_ONLY,
  WIDTH
};

static struct cli_tool const tool = {
  .operands = "TABLE ",
  .summary = "Append to each record the values that TABLE holds for its key.",
  .notes = "A record is printed once for each row of TABLE that has values "
           "for its key, in"
           "\ninput order.  Neither need be sorted, or fit in memory.  Short "
           "rows are padded"
           "\nso that columns line up.  An empty key matches nothing.  With "
           "-H, both have a\nheader.",
};

#define KEY_FIRST "the key comes first on both sides; kvsplit -f puts it there"

static struct cli_option const option_table[] = {
  { LEFT, "left", NULL, "also print the records that have no match" },
  { 'v', "unmatched", NULL, "print only the records that have no match" },
  { WIDTH, "width", "N", "pad records that have no header to N fields" },
  { 'a', .instead = "--left also prints the records that have no match" },
  { '1', .instead = KEY_FIRST },
  { '2', .instead = KEY_FIRST },
  { 'j', .instead = KEY_FIRST },
  { 'o', .instead = "to pick fields, pipe the result to kvsplit -f" },
  { 'e',
    .instead = "to fill empty fields, pipe the result to kvmap's default()" },
  { 0 }
};

struct join
{
  struct group_options options;
  struct form form;
  bool width_given;
  struct limits limits;

  struct join_table *table;
  struct join_spill *spill;
  struct heading table_heading;

  /* The most values that a row of the table has, and whether any is not
     empty.  */
  _Atomic size_t most_values;
  _Atomic bool has_values;

  _Atomic bool matched;
  char const *_Atomic hint; /* Why nothing might match.  */
};

static void
take_option (void *target, int key, char const *argument)
{
  struct join *j = target;
  j->form.left |= key == LEFT;
  j->form.unmatched |= key == 'v';
  if (key == WIDTH)
    j->form.width = cli_number (argument, 1, INT32_MAX, "number of fields");
}

/* What follows ROW's key and its separator, or a null span.  */
INLINE struct span
values_of (struct row row, struct key_format format)
{
  if (!row.len)
    return (struct span){ 0 };
  if (format.fields <= 1)
    return row_rest (row, format.fields);
  struct span values = { row.line, row.len };
  for (size_t i = 0; i < format.fields; i++)
    fields_next (&values, format.separator);
  return values;
}

/* A file with another separator has whole lines for keys, and quotes are part
   of a key.  */
static void
check_separator (struct join *j, struct block const *b)
{
  struct span line = block_line_at (b, b->text.ptr);
  if (b->first && !j->hint
      && !memchr (line.ptr, j->options.format.separator, line.len))
    j->hint = separator_advice (line, span_of_string (" "), ADVISE_KVSPLIT);
  if (b->first && !j->hint && *line.ptr == '"')
    j->hint = "are the keys in quotes? use kvsplit --quotes first";
}

/* Set VALUES to those of ROWS, and drop the rows whose key is empty.  */
static void
measure_rows (struct join *j, struct rows *rows, struct span *values)
{
  struct key_format const format = j->options.format;
  size_t most = 0;
  size_t bytes = 0;
  size_t kept = 0;
  for (size_t i = 0; i < rows->count; i++)
    {
      struct row row = rows->at[i];
      struct span own = values_of (row, format);
      size_t count = own.ptr ? fields_count (own, format.separator) : 0;
      most = MAX (most, count);
      bytes |= own.len;
      values[kept] = own.ptr && !j->form.unmatched ? own : blob_span (NULL);
      rows->at[kept] = row;
      kept += row.key_len || !format.fields;
    }
  rows->count = kept;
  atomic_raise (&j->most_values, most);
  if (bytes && !j->has_values)
    j->has_values = true;
}

struct draining
{
  struct join_spill *spill;
  int thread;
};

static void
spill_row (void *context, struct pair row, uint64_t order)
{
  struct draining const *d = context;
  join_spill_add (d->spill, d->thread, row, false, order);
}

static void
load (void *context, struct block const *b)
{
  struct join *j = context;
  struct rows rows;
  struct span values[ROW_BATCH];
  check_separator (j, b);
  for (struct span text = b->text; text.len;)
    {
      rows_take (&text, &j->options.format, &rows);
      measure_rows (j, &rows, values);
      join_table_add (j->table, b, rows.at, values, rows.count);
    }
  join_table_end_block (j->table, b);
  if (!join_table_fits (j->table, j->limits.budget))
    join_table_drain (j->table, spill_row,
                      &(struct draining){ j->spill, b->worker->id });
}

static void
print_spilled (void const *context, struct span line, struct span values,
               struct buffer *out)
{
  struct join *j = (struct join *)context;
  struct record record;
  if (values.ptr && !j->matched)
    j->matched = true;
  fit_record (j->form, line, &record);
  struct pen pen = pen_open (out);
  print_line (j->form, record, values, &pen);
  pen_close (pen);
}

/* Print RECORD with each further match of KEY in BUCKET.  */
static void
print_more (struct form const *form, struct span key, struct record record,
            struct span bucket, struct worker *w)
{
  while (bucket.len && form->columns)
    {
      struct pair row = bucket_next (&bucket);
      if (!span_same (key, row.key, 16))
        continue;
      struct pen pen = pen_open (&w->out);
      print_line (*form, record, row.values, &pen);
      pen_close (pen);
      worker_limit_output (w);
    }
}

static struct fault
width_fault (struct join const *j, struct span line)
{
  if (j->width_given)
    return (struct fault){ "more fields than --width allows", line };
  struct fault fault = records_width_fault (&j->options.heading, line);
  if (!j->options.heading.wanted)
    fault.cure = "columns must line up; give the full width with --width,"
                 " or in a header with -H";
  return fault;
}

/* Print ROWS with their MATCHES.  Return whether any has one.  */
NOINLINE bool
print_rows (struct join const *j, struct block const *b,
            struct rows const *rows, struct match const *matches)
{
  struct form const form = j->form;
  struct pen pen = pen_open (&b->worker->out);
  bool matched = false;
  for (size_t i = 0; i < rows->count; i++)
    {
      struct record record;
      bool const fits = fit_record (form, row_line (rows->at[i]), &record);
      if (likely (fits))
        print_line (form, record, matches[i].values, &pen);
      matched |= fits && matches[i].values.ptr;
      if (likely (fits && !matches[i].more.len
                  && matches[i].values.len + form.width + form.columns < KiB))
        continue;
      pen_close (pen);
      if (fits)
        print_more (&j->form, row_key (rows->at[i]), record, matches[i].more,
                    b->worker);
      else
        block_reject (b, record.line.ptr, width_fault (j, record.line));
      worker_limit_output (b->worker);
      pen = pen_open (&b->worker->out);
    }
  pen_close (pen);
  worker_limit_output (b->worker);
  return matched;
}

static void
spill_rows (struct join const *j, struct block const *b,
            struct rows const *rows)
{
  for (struct row const *row = rows->at; row < rows->at + rows->count; row++)
    {
      struct record record;
      if (fit_record (j->form, row_line (*row), &record))
        join_spill_add (j->spill, b->worker->id,
                        (struct pair){ row_key (*row), record.line }, true,
                        b->position + (row->line - b->text.ptr));
      else
        block_reject (b, row->line, width_fault (j, record.line));
    }
}

static void
look_up (void *context, struct block const *b)
{
  struct join *j = context;
  struct rows rows;
  struct match matches[ROW_BATCH];
  check_separator (j, b);
  for (struct span text = b->text; text.len;)
    {
      rows_take (&text, &j->options.format, &rows);
      if (!j->table)
        {
          spill_rows (j, b, &rows);
          continue;
        }
      join_table_find (j->table, rows.at, rows.count, matches);
      if (print_rows (j, b, &rows, matches) && !j->matched)
        j->matched = true;
    }
}

/* The keys may differ in name, but neither may have that of another column. */
static void
check_key_names (struct join const *j)
{
  struct names const *own = &j->options.heading.names;
  struct names const *table = &j->table_heading.names;
  size_t const fields = j->options.format.fields;
  for (size_t i = 0, at; i < MIN (fields, table->count); i++)
    if (names_find (own, table->at[i], &at) == 1 && at != i
        && (!j->options.heading.key || at < fields))
      die (0,
           "the table's key %s is column %zu of the records; line the keys up "
           "with kvsplit -N -f%s",
           shown (table->at[i].text), at + 1,
           at < fields ? "" : ", or name their own key with -k");
  for (size_t i = 0, at; i < MIN (fields, own->count); i++)
    if (names_find (table, own->at[i], &at) == 1 && fields <= at)
      {
        if (j->options.heading.key)
          die (0,
               "the key %s is column %zu of the table; put it first with"
               " kvsplit -N -f, or to match the table's first column, give -H "
               "in place of -k",
               shown (own->at[i].text), at + 1);
        if (!j->options.input.quiet && !task_active ())
          complain (
              0,
              "%s is matched to the table's column %zu, not to its namesake",
              shown (own->at[i].text), i + 1);
      }
}

static void
begin (void *context, struct buffer *out)
{
  struct join *j = context;
  struct key_format const format = j->options.format;
  j->form.width = MAX (j->form.width, format.fields);
  if (!j->options.heading.wanted)
    return;
  check_key_names (j);
  buffer_put (out, j->options.heading.line);
  if (j->form.columns)
    fields_pad (out, j->form.width - j->options.heading.names.width,
                format.separator);
  for (size_t i = 0; i < j->form.columns; i++)
    {
      buffer_put_byte (out, format.separator);
      buffer_append (out, heading_name (&j->table_heading, format.fields + i));
    }
  buffer_put_byte (out, '\n');
}

static void
read_table (struct join *j, char const *const *name)
{
  struct group_options const *o = &j->options;
  struct input input = o->input;
  input.files = name;
  input.file_count = 1;
  input.progress = input.skip_bad = false;
  j->table = join_table_new (j->limits.threads);
  j->spill = join_spill_new (
      j->limits, (struct join_rules){ print_spilled, j, &j->form.columns });
  j->table_heading.wanted = o->heading.wanted;
  j->table_heading.named = o->heading.named;
  records_read (&(struct records){ &input, &j->table_heading, o->format,
                                   .consume = load, .context = j });

  /* Hadoop writes a TAB after a bare key, so a set may have one.  */
  size_t named = j->table_heading.names.count
                 - MIN (j->table_heading.names.count, o->format.fields);
  size_t found = j->has_values ? j->most_values : 0;
  j->form.columns = j->form.unmatched ? 0 : MAX (named, found);
  if (join_table_fits (j->table, j->limits.budget))
    join_table_build (j->table);
  else
    {
      join_table_free (j->table);
      j->table = NULL;
    }
}

/* Take the table's name off the front of INPUT's files.  */
static char const *const *
take_table (struct input *input)
{
  if (!input->file_count)
    die_usage ("missing operand: the table");
  char const *const *table = input->files;
  input->files++;
  input->file_count--;
  bool reads_stdin = !input->file_count;
  for (size_t i = 0; i < input->file_count; i++)
    reads_stdin |= is_standard_input (input->files[i]);
  if (reads_stdin && is_standard_input (*table))
    die_usage ("the table and the records cannot both be standard input");
  return table;
}

int
main (int argc, char **argv)
{
  static struct join j = { .options.format = { 1, '\t', .short_keys = true } };
  struct group_options *o = &j.options;
  struct cli_group const groups[] = {
    { option_table, take_option, &j },
    { group_key_options, group_take_option, o },
    { group_record_options, group_take_option, o },
    { group_memory_options, group_take_option, o },
    { 0 },
  };
  cli_parse (argc, argv, &tool, groups, &o->input);
  if (j.form.left && j.form.unmatched)
    die_usage ("only one of --left and -v can be given");
  j.form.separator = o->format.separator;
  j.width_given = j.form.width;
  if (j.width_given && o->heading.wanted)
    die_usage ("the header gives the width, so leave --width out");
  char const *const *table = take_table (&o->input);
  bool const pads = !j.form.unmatched && !j.width_given;
  group_declare ((struct role){ ROLE_JOIN, .pads = pads, .table = *table }, o);

  j.limits = group_limits (o);
  input_check (&o->input);
  read_table (&j, table);
  bool const measures = pads && j.form.columns;
  records_read (&(struct records){ &o->input, &o->heading, o->format,
                                   .width = measures ? &j.form.width : NULL,
                                   begin, look_up, &j });
  join_spill_finish (j.spill);
  if (j.hint && !j.matched && !o->input.quiet)
    complain (0, "no record matched; %s", j.hint);
  return input_finish (&o->input);
}
