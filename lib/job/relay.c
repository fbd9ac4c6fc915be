/* kvjob --task: the small filters that a job's scripts are made of.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/relay.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/message.h"
#include "cli/cli.h"
#include "job/parcel.h"
#include "job/words.h"
#include "sys/output.h"
#include "full-write.h"
#include "safe-read.h"

enum
{
  TASK = CLI_LONG_ONLY,
  REDUCERS,
  PLACE,
  TABLE,
  PAD,
  MEASURE,
  SAMPLE,
  PARTITION_KEYS,
  PARTS,
  DROP_BOM
};

static struct cli_tool const tool = {
  .operands = "--task=NAME ",
  .summary = "Pass lines between the commands of a job.",
  .notes
  = "NAME is one of:\n"
    "  cat     print the lines, unpacked\n"
    "  header  print the first line that is not blank\n"
    "  deal    wrap the lines in parcels, addressed to reducers by key\n"
    "  wrap    wrap any bytes in parcels\n"
    "  gather  unwrap sorted parcels\n"
    "  cut     end and partition lines as Hadoop Streaming does",
};

static struct cli_option const option_table[] = {
  { TASK, "task", "NAME", "say what to do" },
  { REDUCERS, "reducers", "N", "divide the lines among N reducers" },
  { 'k', "key-fields", "N", "the key is the first N fields (default all)" },
  { 't', "field-separator", "CHAR", "fields are separated by CHAR" },
  { 'H', "header", NULL, "deal the first line to every reducer" },
  { PLACE, "place", "TEXT", "deal as the task that sorts as TEXT" },
  { TABLE, "table", NULL, "deal or gather the table of a join" },
  { PAD, "pad", NULL,
    "deal lines to be made equally wide; cut with a separator after each "
    "key" },
  { MEASURE, "measure", NULL,
    "deal lines to come behind their greatest width" },
  { SAMPLE, "sample", "FILE", "deal by ranges, which FILE has a sample of" },
  { PARTITION_KEYS, "partition-keys", "N", "cut by only N fields of the key" },
  { PARTS, "parts", "PREFIX",
    "cut into the files PREFIX0, PREFIX1 and so on" },
  { DROP_BOM, "drop-bom", NULL, "cut without a byte order mark at the start" },
  { 0 }
};

struct relay
{
  char const *task, *parts;
  struct deal deal;
  size_t partition_keys;
  bool drop_bom;
  struct buffer *outs; /* For each part.  */
};

static void
take_option (void *target, int key, char const *argument)
{
  struct relay *r = target;
  r->deal.header |= key == 'H';
  r->deal.table |= key == TABLE;
  r->deal.widths |= key == PAD;
  r->deal.measure |= key == MEASURE;
  r->drop_bom |= key == DROP_BOM;
  if (key == TASK)
    r->task = argument;
  if (key == PLACE)
    r->deal.place = argument;
  if (key == SAMPLE)
    r->deal.sample = argument;
  if (key == PARTS)
    r->parts = argument;
  if (key == REDUCERS)
    r->deal.reducers = cli_number (argument, 1, INT32_MAX, "number");
  if (key == PARTITION_KEYS)
    r->partition_keys = cli_number (argument, 0, INT32_MAX, "number");
  if (key == 'k' || key == 't')
    cli_key_format (&r->deal.key, key, argument);
}

static void
print_block (MAYBE_UNUSED void *context, struct block const *b)
{
  buffer_put (&b->worker->out, b->text);
}

static void
print_header (MAYBE_UNUSED void *context, struct block const *b)
{
  for (struct span rest = b->text; rest.len;)
    {
      struct span line = fields_next (&rest, '\n');
      if (!line_is_blank (line, '\t'))
        {
          buffer_put_field (&b->worker->out, line, '\n');
          output_flush (&b->worker->out);
          _exit (EXIT_SUCCESS);
        }
    }
}

/* There may be more parts than files can be open.  */
static void
flush_part (struct relay *r, size_t part)
{
  struct buffer *out = &r->outs[part];
  if (!r->parts)
    output_flush (out);
  if (!out->len)
    return;
  char const *name = phrase ("%s%zu", r->parts, part);
  int fd = open (name, O_WRONLY | O_CREAT | O_APPEND, 0600);
  if (fd < 0 || (size_t)full_write (fd, out->data, out->len) != out->len
      || close (fd) != 0)
    die (errno, "cannot write %s", shown_name (name));
  out->len = 0;
}

static void
cut_line (struct relay *r, struct span line)
{
  struct key_format const format = r->deal.key;
  struct span key = first_fields (line, format.fields, format.separator);
  size_t part = 0;
  if (1 < r->deal.reducers)
    part = (r->partition_keys ? java_hash (
                first_fields (key, r->partition_keys, format.separator), 0)
                              : java_hash (key, 1))
           % r->deal.reducers;
  struct buffer *out = &r->outs[part];
  buffer_put (out, line);
  if (r->deal.widths && key.len == line.len)
    buffer_put_byte (out, format.separator);
  buffer_put_byte (out, '\n');
  if (64 * KiB <= out->len)
    flush_part (r, part);
}

/* Cut the lines of TEXT, which ends with an LF.  A CR ends one too.  */
static void
cut_lines (struct relay *r, struct span text)
{
  bool has_cr = memchr (text.ptr, '\r', text.len);
  while (text.len)
    {
      struct span line = fields_next (&text, '\n');
      line.len -= line.len && line.ptr[line.len - 1] == '\r';
      while (line.ptr)
        {
          struct span piece = has_cr ? fields_next (&line, '\r') : line;
          line.ptr = has_cr ? line.ptr : NULL;
          cut_line (r, piece);
        }
    }
}

static void
cut_input (struct relay *r)
{
  r->outs = keep (r->deal.reducers * sizeof *r->outs);
  struct buffer held = { 0 };
  for (ssize_t got = 1; got;)
    {
      got = safe_read (STDIN_FILENO, buffer_reserve (&held, INPUT_BLOCK_SIZE),
                       INPUT_BLOCK_SIZE);
      if (got < 0)
        die (errno, "cannot read standard input");
      char const *lf = memrchr (held.data + held.len, '\n', got);
      held.len += got;
      if (got && !lf)
        continue;
      size_t start
          = r->drop_bom && span_starts_with (buffer_since (&held, 0), BOM)
                ? BOM.len
                : 0;
      r->drop_bom = false;
      size_t end = lf ? (size_t)(lf + 1 - held.data) : held.len;
      if (!lf && start < end)
        {
          buffer_put_byte (&held, '\n');
          end++;
        }
      cut_lines (r, (struct span){ held.data + start, end - start });
      held.len -= end;
      memmove (held.data, held.data + end, held.len);
    }
  for (size_t i = 0; i < r->deal.reducers; i++)
    {
      flush_part (r, i);
      buffer_release (&r->outs[i]);
    }
  buffer_release (&held);
}

int
relay_main (int argc, char **argv)
{
  struct relay r = { .deal = { 1, { KEY_WHOLE_LINE, '\t' }, "0" } };
  struct input input;
  cli_parse (argc, argv, &tool,
             (struct cli_group[]){ { option_table, take_option, &r }, { 0 } },
             &input);
  if (same (r.task, "cat"))
    input_read (&input, &(struct consumer){ print_block });
  else if (same (r.task, "header"))
    {
      input.threads = 1;
      input_read (&input, &(struct consumer){ print_header });
    }
  else if (same (r.task, "deal"))
    parcels_deal (&r.deal, &input);
  else if (same (r.task, "wrap"))
    parcels_wrap (r.deal.place);
  else if (same (r.task, "gather"))
    parcels_gather (r.deal.table);
  else if (same (r.task, "cut"))
    cut_input (&r);
  else
    die_usage ("there is no task %s", shown_string (r.task));
  return input_finish (&input);
}
