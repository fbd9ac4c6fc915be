/* kvmax -- print each key's record with the greatest value.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <stdio.h>

#include "base/message.h"
#include "c-ctype.h"
#include "cli/group-options.h"
#include "num/code.h"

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

static struct cli_option const option_table[] = {
  { 'r', "reverse", NULL, "print the least instead" },
  { 'n', "top", "N", "print the best N records, best first" },
  { 'v', "value-field", "FIELD",
    "compare FIELD, a number or a name (default: the first after the key)" },
  { TEXT, "text", NULL, "compare values as bytes, as for ISO dates" },
  { 0 }
};

struct options
{
  struct group_options group;
  bool least, text;
  uint64_t top;
  struct span value; /* The argument of -v.  */
  size_t field;      /* The same, from 0.  */
};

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
take_option (void *target, int key, char const *argument)
{
  struct options *o = target;
  o->least |= key == 'r';
  o->text |= key == TEXT;
  if (key == 'n')
    o->top = cli_number (argument, 1, INT64_MAX, "number of records");
  if (key == 'v')
    o->value = span_of_string (argument);
}

/* What else to try with VALUE, which is no number.  Bytes put only some things
   in order: not money, nor dates that start with the day.  */
static char const *
other_cure (struct span value)
{
  value = number_trim (value);
  size_t digits = 0;
  for (size_t i = 0; i < value.len; i++)
    digits += c_isdigit (value.ptr[i]);
  bool iso = 7 <= value.len && strspn (value.ptr, "0123456789") == 4
             && value.ptr[4] == '-'
             && strspn (value.ptr + 5, "0123456789") == 2;
  return (iso ? "to compare ISO dates of one time zone, use --text"
          : !digits
              ? "to compare text, use --text; to compare another field, -v"
              : "to compare another field, use -v");
}

/* EXTRAS is the field compared, or stays null if each record is just a key and
   a short number.  */
static size_t
parse (struct batch *b)
{
  struct options const *o = b->context;
  if (o->field == b->format.fields && !o->text && !batch_has_columns (b, 0)
      && batch_read_numbers (b) == b->count)
    return b->count;
  size_t const narrow
      = batch_count_narrow (b, heading_width_limit (&o->group.heading));
  struct row *cells;
  batch_pick_fields (b, &o->field, 1, &cells);
  size_t good = o->text ? narrow
                        : batch_parse_column (b, cells, narrow, 0, b->numbers);
  if (good < narrow)
    b->fault.also = other_cure (cell_text (cells[good]));
  for (size_t i = 0; i < good; i++)
    {
      b->extras[i] = cell_text (cells[i]);
      if (o->text)
        b->numbers[i] = number_is_missing (b->extras[i])
                            ? (struct decimal){ 0 }
                            : decimal_make (0, 0);
      b->missing += decimal_is_missing (b->numbers[i]);
    }
  return good;
}

/* Append to OUT the bytes of row I as a contender.  */
static void
render (struct batch const *b, size_t i, struct buffer *out)
{
  struct options const *o = b->context;
  struct span field = b->extras[i];
  if (!field.ptr)
    return;
  struct span rest = fields_trim (batch_rest (b, i), b->format.separator);
  if (o->text)
    {
      code_put_text (out, field, !o->least);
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
compare_to (struct options const *o, struct decimal number,
            struct contender const *bar)
{
  if (decimal_is_missing (number) || decimal_is_missing (bar->number))
    return decimal_is_missing (number) ? -1 : 1;
  int order = decimal_compare (number, bar->number);
  return o->least ? -order : order;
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
  struct options const *o = b->context;
  /* BYTES is in WORK, and must stay put while the value is built behind it. */
  size_t start = b->work->len;
  code_put_number (b->work, number, !o->least);
  buffer_reserve (b->work, bytes.len);
  spell_out (b->work, number, (struct span){ b->work->data, bytes.len });
  values_add (&s->list, buffer_since (b->work, start), b->store);
  if (++s->count / 2 < o->top)
    return;
  struct span worst = values_keep_least (&s->list, o->top, b->store, b->work);
  s->count = o->top;
  struct decimal bar = code_number (worst.ptr, !o->least, b->scratch);
  replace (&s->bar, decimal_widen (bar, decimal_places (number)),
           span_after (worst, code_number_length (worst.ptr)), b->heap);
}

/* Let row I try to beat its key's BAR.  */
static void
contend (struct batch *b, size_t i, struct contender *bar)
{
  struct options const *o = b->context;
  int order = compare_to (o, b->numbers[i], bar);
  if (order < 0)
    return;
  b->work->len = 0;
  render (b, i, b->work);
  struct span bytes = buffer_since (b->work, 0);
  if (!order && !wins_tie (b->numbers[i], bytes, bar))
    return;
  if (o->top == 1)
    replace (bar, b->numbers[i], bytes, b->heap);
  else
    enlist (b->states[i], b->numbers[i], bytes, b);
}

static size_t
add (struct batch *b)
{
  struct options const *o = b->context;
  struct batch const in = *b;
  size_t const offset = o->top == 1 ? 0 : offsetof (struct shortlist, bar);
  int128 const flip = -(int128)o->least;

  /* Among few keys, few records get as far as their lists.  */
  if (o->top != 1 && 16 * MiB < arena_used (&in.store->arena))
    values_prefetch (in.states, in.count);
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
merge (void const *context, void *into, void const *from, struct arena *arena)
{
  struct contender const *c = from;
  int order = compare_to (context, c->number, into);
  if (0 < order
      || (!order && wins_tie (c->number, blob_span (c->bytes), into)))
    replace (into, c->number, blob_span (c->bytes), arena);
}

static void
move (MAYBE_UNUSED void const *context, void *state, struct mover *mover)
{
  struct contender *c = state;
  decimal_move (&c->number, mover);
  blob_move (&c->bytes, mover);
}

static void
fetch (MAYBE_UNUSED void const *context, void const *state)
{
  blob_fetch (((struct contender const *)state)->bytes);
}

static void
print_record (struct result *r, struct decimal number, struct span bytes)
{
  struct options const *o = r->context;
  size_t const start = r->out->len;
  result_start_line (r);
  spell_out (
      r->out, number,
      span_after (bytes, o->text ? code_text_length (bytes, !o->least) : 0));
  result_end_fields (r, start, '\n');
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
                    span_after (bytes, code_number_length (bytes.ptr)));
    }
}

static struct reducer
prepare (void *context, struct buffer *header)
{
  struct options *o = context;
  size_t const key_fields = o->group.format.fields;
  o->field = o->value.ptr ? heading_field (&o->group.heading, o->value)
                          : key_fields;
  if (o->field < key_fields)
    die_usage ("field %zu is part of the key; use -k0 to compare all records",
               o->field + 1);
  o->group.format.width = o->group.heading.names.count;
  if (header)
    buffer_put_field (header, o->group.heading.line, '\n');
  if (o->top == 1)
    return (struct reducer){ sizeof (struct contender),
                             o,
                             .ignores_order = true,
                             .parse = parse,
                             .add = add,
                             .merge = merge,
                             .move = move,
                             .fetch = fetch,
                             .print = print_best };
  return (struct reducer){ sizeof (struct shortlist),
                           o,
                           .has_values = true,
                           .ignores_order = true,
                           .value_limit = o->top,
                           .parse = parse,
                           .add = add,
                           .print = print_listed };
}

int
main (int argc, char **argv)
{
  static struct options o = { .group.format = { 1, '\t' }, .top = 1 };
  group_parse (argc, argv, &tool,
               (struct cli_group){ option_table, take_option, &o },
               READS_NUMBERS, &o.group);
  heading_expect (&o.group.heading, o.value);
  if (!o.group.heading.wanted)
    prepare (&o, NULL); /* Find a mistake in -v before any input is read.  */

  char best[256];
  snprintf (best, sizeof best, "the %ju %s %s of field %s", (uintmax_t)o.top,
            o.least ? "least" : "greatest", o.text ? "texts" : "numbers",
            o.value.ptr ? o.value.ptr : "one");
  group_declare (
      (struct role){ ROLE_KEYED, .partial = "", .gives = best, .takes = best },
      &o.group);
  return group_run (&o.group, prepare, &o);
}
