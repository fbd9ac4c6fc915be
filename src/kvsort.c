/* kvsort -- sort records, by text or by exact numbers.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each line goes to a sorter behind the codes of its keys, so that all further
   work is on plain bytes.  */

#include <config.h>

#include <stdio.h>

#include "base/message.h"
#include "c-ctype.h"
#include "cli/group-options.h"
#include "cli/number-options.h"
#include "group/sort-key.h"
#include "group/sorter.h"
#include "group/top.h"
#include "num/code.h"
#include "sys/output.h"
#include "sys/task.h"
#include "xalloc.h"

enum
{
  TOP = CLI_LONG_ONLY,
  PRINT_KEYS
};

static struct cli_tool const tool = {
  .summary = "Print the records in order.",
  .notes = "KEY is F[.C][OPTS][,F[.C][OPTS]], as in sort: from field F, byte "
           "C, to the end\n"
           "of the line or the place after the comma.  Or it is NAME[:OPTS], "
           "one column of\n"
           "the header.  OPTS are letters out of bfgnr; a key with none takes "
           "the options.\n\n"
           "Text is compared as bytes, and numbers exactly.  Missing numbers "
           "come last,\n"
           "even under -r.  Lines whose keys tie are compared whole.",
};

static struct cli_option const option_table[] = {
  { 'k', "key", "KEY", "sort by KEY; may be repeated" },
  { 'n', "numeric-sort", NULL, "compare numbers" },
  { 'g', "general-numeric-sort", NULL, "the same as -n" },
  { 'r', "reverse", NULL, "put the greatest first" },
  { 'f', "ignore-case", NULL, "take ASCII's small letters for capitals" },
  { 'b', "ignore-leading-blanks", NULL, "skip the blanks that start a key" },
  { 's', "stable", NULL, "leave lines whose keys tie in input order" },
  { TOP, "top", "N", "print only the first N, in memory for N" },
  { PRINT_KEYS, "print-keys", NULL,
    "do not sort; put before each line a field that sorts as its keys do" },
  { 'u', "unique",
    .instead = "kvuniq drops repeats, and needs no sorted input" },
  { 'o', "output", .instead = "redirect the output to another file" },
  { 'R', "random-sort", .instead = "linesample draws lines at random" },
  { 0 }
};

/* One thread's memory.  */
struct OWN_CACHE_LINES coder
{
  struct batch batch;
  struct arena scratch;
  struct buffer string;
  char advice[96];
};

struct sorting
{
  struct group_options options;
  struct sort_key *keys;
  size_t key_count;
  int flags;
  bool stable, has_top, print_keys;
  uint64_t top_count;
  size_t width_limit;
  size_t width; /* Of the first lines.  */

  struct coder *coders;
  struct sorter *sorter;
  struct top *top;
  struct buffer header;
};

static void
add_key (struct sorting *s, struct sort_key key)
{
  s->keys = xreallocarray (s->keys, s->key_count + 1, sizeof key);
  s->keys[s->key_count++] = key;
  heading_expect (&s->options.heading, key.column);
}

static void
take_option (void *target, int key, char const *argument)
{
  struct sorting *s = target;
  s->options.key_given |= key == 'k';
  s->stable |= key == 's';
  s->has_top |= key == TOP;
  s->print_keys |= key == PRINT_KEYS;
  if (key == 'k')
    add_key (s, sort_key_parse (argument));
  else if (key == TOP)
    s->top_count = cli_number (argument, 0, INT64_MAX, "number of records");
  else if (key < CLI_LONG_ONLY)
    s->flags |= sort_flags_of ((char)key);
}

/* One key's part of each row of a batch.  */
struct column
{
  struct row *cells;
  struct decimal *numbers;
};

/* Find the keys of the batch's rows.  Return how many at the front are good.
 */
static size_t
find_keys (struct sorting const *s, struct batch *b, struct column *columns)
{
  size_t good = batch_count_narrow (b, s->width_limit);
  for (size_t k = 0; k < s->key_count; k++)
    {
      struct column *c = &columns[k];
      c->cells = arena_alloc (b->scratch, good * sizeof *c->cells);
      sort_key_find (&s->keys[k], s->options.format.separator, b->rows, good,
                     c->cells);
      if (s->keys[k].flags & SORT_NUMERIC)
        {
          c->numbers = arena_alloc (b->scratch, good * sizeof *c->numbers);
          good = batch_parse_column (b, c->cells, good, k, c->numbers);
        }
    }
  return good;
}

static struct span
folded (struct span text, struct arena *arena)
{
  char *copy = arena_alloc (arena, text.len);
  for (size_t i = 0; i < text.len; i++)
    copy[i] = (char)c_toupper (text.ptr[i]);
  return (struct span){ copy, text.len };
}

INLINE void
put_keys (struct sorting const *s, struct coder *c,
          struct column const *columns, size_t i)
{
  for (size_t k = 0; k < s->key_count; k++)
    {
      int const flags = s->keys[k].flags;
      struct span text = cell_text (columns[k].cells[i]);
      if (flags & SORT_NUMERIC)
        code_put_number (&c->string, columns[k].numbers[i],
                         flags & SORT_REVERSE);
      else
        code_put_text (&c->string,
                       flags & SORT_FOLD ? folded (text, &c->scratch) : text,
                       flags & SORT_REVERSE);
    }
}

/* Is the line itself kept as a code, to break ties in reverse?  */
INLINE bool
line_is_coded (struct sorting const *s)
{
  return s->flags & SORT_REVERSE && !s->stable;
}

static void
print_with_keys (struct sorting const *s, struct buffer *code,
                 struct span line, struct buffer *out)
{
  if (!s->key_count)
    code_put_text (code, line, s->flags & SORT_REVERSE);
  char *p = buffer_reserve (out, 2 * code->len + 1);
  for (size_t i = 0; i < code->len; i++)
    {
      *p++ = "0123456789abcdef"[(unsigned char)code->data[i] >> 4];
      *p++ = "0123456789abcdef"[code->data[i] & 0xf];
    }
  *p++ = '\t';
  buffer_commit (out, p);
  buffer_put_field (out, line, '\n');
}

/* Send LINE, which is row I of the coder's batch, on its way.  */
INLINE void
add_line (struct sorting const *s, struct coder *c,
          struct column const *columns, size_t i, struct span line)
{
  struct worker *w = c->batch.block->worker;
  struct buffer *string = &c->string;
  string->len = 0;
  put_keys (s, c, columns, i);
  if (s->print_keys)
    {
      print_with_keys (s, string, line, &w->out);
      return;
    }
  if (s->top && !top_may_keep (s->top, w->id, buffer_since (string, 0)))
    return;
  if (s->stable)
    batch_put_order (&c->batch, i, string);
  if (line_is_coded (s))
    code_put_text (string, line, true);
  else
    buffer_put (string, line);
  if (s->top)
    top_add (s->top, w->id, buffer_since (string, 0));
  else
    sorter_add (s->sorter, w->id, buffer_since (string, 0));
}

/* -n has failed on the first field of LINE.  Say if a later one would do.  */
static void
advise_key (struct coder *c, struct span line, char separator)
{
  fields_next (&line, separator);
  for (size_t field = 2; line.ptr; field++)
    if (number_is_possible (fields_next (&line, separator)))
      {
        sprintf (c->advice,
                 "-n alone reads field 1; for field %zu, write -k%zun", field,
                 field);
        c->batch.fault.also = c->advice;
      }
}

static void
add_rows (struct sorting const *s, struct coder *c, struct rows *rows)
{
  struct batch *b = &c->batch;
  for (size_t done = 0, most = rows->count; most;)
    {
      arena_reset (&c->scratch);
      struct column *columns
          = arena_alloc (&c->scratch, s->key_count * sizeof *columns);
      b->rows = rows->at + done;
      b->count = most;
      size_t good = find_keys (s, b, columns);
      for (size_t i = 0; i < good; i++)
        add_line (s, c, columns, i, row_line (b->rows[i]));
      done += good;
      if (good < most && !s->options.key_given)
        advise_key (c, row_line (b->rows[good]), s->options.format.separator);
      if (good < most)
        block_reject (b->block, rows->at[done++].line, b->fault);
      most = batch_retry_count (good, rows->count - done);
    }
}

static void
consume (void *context, struct block const *block)
{
  struct sorting *s = context;
  struct coder *c = &s->coders[block->worker->id];
  struct key_format const format
      = { 1, s->options.format.separator, .keep_blank = true };
  if (!c->batch.reader)
    c->batch
        = (struct batch){ .format = format,
                          .reader = number_reader_new (&s->options.numbers),
                          .scratch = &c->scratch };
  c->batch.block = block;
  struct rows rows;
  for (struct span text = block->text; text.len;)
    {
      rows_take (&text, &format, &rows);
      add_rows (s, c, &rows);
    }
  number_locate (c->batch.reader, block->text, block->file, block->line,
                 block->position);
}

static void
print (struct result *r)
{
  struct sorting const *s = r->context;
  struct span rest = r->key;
  for (size_t k = 0; k < s->key_count; k++)
    {
      int const flags = s->keys[k].flags;
      rest = span_after (rest,
                         flags & SORT_NUMERIC
                             ? code_number_length (rest.ptr)
                             : code_text_length (rest, flags & SORT_REVERSE));
    }
  if (line_is_coded (s))
    {
      code_decode_text (r->out, rest, true);
      buffer_put_byte (r->out, '\n');
    }
  else
    buffer_put_field (r->out, span_after (rest, s->stable ? ORDER_SIZE : 0),
                      '\n');
}

static void
begin (void *context, struct buffer *out)
{
  struct sorting *s = context;
  struct heading const *h = &s->options.heading;
  for (size_t k = 0; k < s->key_count; k++)
    {
      sort_key_bind (&s->keys[k], h);
      if (s->width <= s->keys[k].start.field && s->options.suspects
          && !s->options.input.quiet && !task_active ())
        complain (0, "none of the first lines has a field %zu",
                  s->keys[k].start.field + 1);
      if (s->keys[k].column.ptr && s->keys[k].start.field)
        s->width_limit = heading_width_limit (h);
    }
  if (h->wanted)
    buffer_put_field (s->print_keys ? out : &s->header, h->line, '\n');
}

static void
settle_keys (struct sorting *s)
{
  if (!s->key_count && s->flags & ~SORT_REVERSE)
    add_key (s, sort_key_parse ("1"));
  s->stable &= 0 < s->key_count;
  for (size_t k = 0; k < s->key_count; k++)
    {
      struct sort_key *key = &s->keys[k];
      key->flags = key->flags ? key->flags : s->flags;
      if (!s->options.heading.wanted)
        sort_key_bind (key, &s->options.heading);
      if (key->start.field)
        s->options.suspects = "\t;,| ";
    }
}

static void
parse_command (int argc, char **argv, struct sorting *s)
{
  struct group_options *o = &s->options;
  struct cli_group const groups[] = {
    { option_table, take_option, s },
    { group_record_options, group_take_option, o },
    { group_memory_options, group_take_option, o },
    number_options (&o->numbers),
    { 0 },
  };
  cli_parse (argc, argv, &tool, groups, &o->input);
  if (s->has_top && s->print_keys)
    die_usage ("only one of --top and --print-keys can be given");
  settle_keys (s);
  if (!s->key_count)
    o->format.fields = KEY_WHOLE_LINE;

  struct role role
      = { ROLE_SORT, .ordered = s->stable, .code = "--print-keys" };
  if (s->has_top)
    role = (struct role){ ROLE_WHOLE, .ordered = s->stable, .partial = "",
                          .gives = "top", .takes = "top" };
  role.reads_header = role.prints_header = o->heading.wanted;
  role_declare (&role, &o->input);
}

int
main (int argc, char **argv)
{
  static struct sorting s
      = { .options.format = { 1, '\t', .keep_blank = true } };
  struct group_options *o = &s.options;
  parse_command (argc, argv, &s);
  struct limits limits = group_limits (o);
  s.coders = parallel_calloc (limits.threads, sizeof *s.coders);
  if (s.has_top)
    s.top = top_new (limits, s.top_count, print, &s);
  else
    s.sorter = sorter_new (limits, print, &s);

  records_read (&(struct records){ &o->input, &o->heading, o->format,
                                   o->suspects, o->suspects ? &s.width : NULL,
                                   begin, consume, &s });
  number_run_finish (&o->numbers);
  output_flush (&s.header);
  if (s.top)
    top_finish (s.top);
  else
    sorter_finish (s.sorter);
  return input_finish (&o->input);
}
