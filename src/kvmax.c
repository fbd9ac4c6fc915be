/* kvmax -- print each key's record with the greatest value.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/message.h"
#include "cli/group-options.h"
#include "num/number.h"

enum
{
  TEXT = CLI_LONG_ONLY
};

static struct cli_tool const tool = {
  .summary = "Print, for each key, the whole record with the greatest value.",
  .notes = "The input may be in any order.  Numbers are compared exactly, and"
           " printed in\nplain form.  Of records that tie, the first in byte"
           " order wins.  Records whose\nvalue is missing are skipped and"
           " counted.",
};

static struct cli_option const option_table[]
    = { { 'r', "reverse", NULL, "print the least instead" },
        { 'n', "top", "N", "print the best N records, best first" },
        { 'v', "value-field", "N",
          "compare field N (default: the first after the key)" },
        { TEXT, "text", NULL, "compare values as bytes, as for ISO dates" },
        { 0 } };

static struct
{
  bool least, text;
  uint64_t top;
  size_t field; /* From 1, until main makes it count from the key's end.  */
} options = { .top = 1 };

/* A record as a contender.  The better NUMBER wins, then the lesser BYTES.
   Those are the record after its key, as it is to be printed, or are empty if
   that is just the number.  Under --text all numbers are 0, and the bytes
   start with a code for the value.  */
struct contender
{
  struct decimal number;
  struct blob *bytes;
};

/* With -n, records pile up to twice the number wanted, and are then thinned.
   Each is stored as the code of its number, then its bytes in full.  */
struct shortlist
{
  struct values list;
  uint64_t count;
  struct contender bar; /* What a record must beat to be listed.  */
};

static void
take_option (MAYBE_UNUSED void *target, int key, char const *argument)
{
  options.least |= key == 'r';
  options.text |= key == TEXT;
  if (key == 'n')
    options.top = cli_number (argument, 1, INT64_MAX, "number of records");
  if (key == 'v')
    options.field = cli_number (argument, 1, INT32_MAX, "field number");
}

/* Set EXTRAS to the field compared, which a row may lack, and NUMBERS as far
   as those are short.  */
static void
find_values (struct batch *b)
{
  struct batch const in = *b;
  struct cells const cells = batch_find_cells (b, 0, options.field + 1);
  for (size_t i = 0, start = 0; i < in.count; start = cells.ends[i++])
    {
      struct row cell = cells.at[cells.ends[i] - 1];
      if (unlikely (cells.ends[i] - start <= options.field))
        cell.key_len = cell.len;
      cells.at[i] = cell;
      in.extras[i] = cell_text (cell);
    }
  if (!options.text)
    scan->numbers (cells.at, in.count, 0, in.numbers);
}

/* EXTRAS stays null if each record is just a key and a short number.  */
static size_t
parse (struct batch *b)
{
  if (!options.field && !options.text && batch_read_numbers (b) == b->count)
    return b->count;
  find_values (b);
  for (size_t i = 0; i < b->count; i++)
    {
      struct decimal *number = &b->numbers[i];
      if (options.text)
        *number = number_is_missing (b->extras[i]) ? (struct decimal){ 0 }
                                                   : decimal_make (0, 0);
      else if (likely (!decimal_is_missing (*number)))
        continue;
      else if (!batch_parse_number (b, i, b->extras[i], number))
        {
          b->fault.also = "to compare dates or text, use --text; to compare "
                          "another field, -v";
          return i;
        }
      b->missing += decimal_is_missing (*number);
    }
  return b->count;
}

/* Append a code for VALUE that sorts the best first.  A NUL in it is followed
   by a 1, and two NULs end it.  */
static void
encode_text (struct buffer *out, struct span value)
{
  int const flip = options.least ? 0 : 0xff;
  char *p = buffer_reserve (out, 2 * value.len + 2);
  for (size_t i = 0; i < value.len; i++)
    {
      *p++ = (char)(value.ptr[i] ^ flip);
      if (unlikely (!value.ptr[i]))
        *p++ = (char)(1 ^ flip);
    }
  buffer_commit (out, (char *)memset (p, flip, 2) + 2);
}

static struct span
skip_text_code (struct span bytes)
{
  char const end[] = { options.least ? 0 : -1, options.least ? 0 : -1 };
  return span_between (span_search (bytes, (struct span){ end, 2 }) + 2,
                       span_end (bytes));
}

/* Append to OUT the bytes of row I as a contender.  */
static void
render (struct batch const *b, size_t i, struct buffer *out)
{
  struct span field = b->extras[i];
  if (!field.ptr)
    return;
  struct span rest = fields_trim (batch_rest (b, i), b->format.separator);
  if (options.text)
    {
      encode_text (out, field);
      buffer_put (out, rest);
    }
  else if (field.len < rest.len)
    {
      buffer_put (out, span_between (rest.ptr, field.ptr));
      decimal_print (out, b->numbers[i], 0);
      buffer_put (out, span_between (span_end (field), span_end (rest)));
    }
}

/* Append a contender's BYTES in full.  */
static void
spell_out (struct buffer *out, struct decimal number, struct span bytes)
{
  if (bytes.len)
    buffer_put (out, bytes);
  else
    decimal_print (out, number, 0);
}

/* Positive if NUMBER is better than BAR's, negative if it is worse.  */
static int
compare_to (struct decimal number, struct contender const *bar)
{
  if (decimal_is_missing (number) || decimal_is_missing (bar->number))
    return decimal_is_missing (number) ? -1 : 1;
  int order = decimal_compare (number, bar->number);
  return options.least ? -order : order;
}

/* Does the contender with NUMBER and BYTES win its tie with BAR?  */
static bool
wins_tie (struct decimal number, struct span bytes,
          struct contender const *bar)
{
  struct span other = blob_span (bar->bytes);
  if (!bytes.len && !other.len)
    return decimal_places (number) < decimal_places (bar->number);
  if (bytes.len && other.len)
    return span_compare (bytes, other) < 0;
  struct buffer both = { 0 };
  spell_out (&both, number, bytes);
  size_t len = both.len;
  spell_out (&both, bar->number, other);
  bool wins = span_compare ((struct span){ both.data, len },
                            buffer_since (&both, len))
              < 0;
  buffer_release (&both);
  return wins;
}

static void
replace (struct contender *bar, struct decimal number, struct span bytes,
         struct arena *arena)
{
  decimal_assign (&bar->number, number, arena);
  blob_assign (&bar->bytes, bytes, arena);
}

static void
enlist (struct shortlist *s, struct decimal number, struct span bytes,
        struct batch *b)
{
  /* BYTES is in WORK, and must stay put while the value is built behind it. */
  size_t start = b->work->len;
  decimal_encode (b->work, number, !options.least);
  buffer_reserve (b->work, bytes.len);
  spell_out (b->work, number, (struct span){ b->work->data, bytes.len });
  values_add (&s->list, buffer_since (b->work, start), b->store);
  if (++s->count / 2 < options.top)
    return;
  struct span worst
      = values_keep_least (&s->list, options.top, b->store, b->work);
  s->count = options.top;
  struct decimal bar = decimal_decode (worst.ptr, !options.least, b->scratch);
  replace (&s->bar, decimal_widen (bar, decimal_places (number)),
           span_after (worst, decimal_code_length (worst.ptr)), b->heap);
}

/* Let row I try to beat its key's BAR.  */
static void
contend (struct batch *b, size_t i, struct contender *bar)
{
  int order = compare_to (b->numbers[i], bar);
  if (order < 0)
    return;
  b->work->len = 0;
  render (b, i, b->work);
  struct span bytes = buffer_since (b->work, 0);
  if (!order && !wins_tie (b->numbers[i], bytes, bar))
    return;
  if (options.top == 1)
    replace (bar, b->numbers[i], bytes, b->heap);
  else
    enlist (b->states[i], b->numbers[i], bytes, b);
}

static size_t
add (struct batch *b)
{
  struct batch const in = *b;
  size_t const offset
      = options.top == 1 ? 0 : offsetof (struct shortlist, bar);
  int128 const flip = -(int128)options.least;
  for (size_t i = 0; i < in.count; i++)
    {
      struct contender *bar = (void *)((char *)in.states[i] + offset);
      struct decimal number = in.numbers[i];
      if (unlikely (!decimal_alike (number, bar->number)
                    || (bar->number.bits ^ flip) <= (number.bits ^ flip)))
        contend (b, i, bar);
    }
  return in.count;
}

static void
merge (void *into, void const *from, struct arena *arena)
{
  struct contender const *c = from;
  int order = compare_to (c->number, into);
  if (0 < order
      || (!order && wins_tie (c->number, blob_span (c->bytes), into)))
    replace (into, c->number, blob_span (c->bytes), arena);
}

static void
move (void *state, struct mover *mover)
{
  struct contender *c = state;
  decimal_move (&c->number, mover);
  blob_move (&c->bytes, mover);
}

static void
print_record (struct result *r, struct decimal number, struct span bytes)
{
  result_start_line (r);
  spell_out (r->out, number, options.text ? skip_text_code (bytes) : bytes);
  buffer_put_byte (r->out, '\n');
}

static void
print_best (struct result *r)
{
  struct contender const *best = r->state;
  if (decimal_is_missing (best->number))
    result_print_empty (r);
  else
    print_record (r, best->number, blob_span (best->bytes));
}

static void
print_listed (struct result *r)
{
  struct text const *value = result_next_value (r);
  if (!value)
    result_print_empty (r);
  for (; value; value = result_next_value (r))
    {
      struct span bytes = span_of_text (value);
      print_record (r, (struct decimal){ 0 },
                    span_after (bytes, decimal_code_length (bytes.ptr)));
    }
}

int
main (int argc, char **argv)
{
  struct group_options group = { .format = { 1, '\t' } };
  group_parse (argc, argv, &tool,
               &(struct cli_group){ option_table, take_option }, &group);
  number_check_separator (group.format.separator);
  if (options.field && options.field <= group.format.fields)
    die_usage ("field %zu is part of the key; use -k0 to compare all records",
               options.field);
  options.field -= options.field ? group.format.fields + 1 : 0;

  struct reducer const best = { sizeof (struct contender),
                                .parse = parse,
                                .add = add,
                                .merge = merge,
                                .move = move,
                                .print = print_best };
  struct reducer const listed = { sizeof (struct shortlist),
                                  .has_values = true,
                                  .value_limit = options.top,
                                  .parse = parse,
                                  .add = add,
                                  .print = print_listed };
  return group_run (&group, options.top == 1 ? &best : &listed);
}
