/* kvsum -- add up the values of each key.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group.h"
#include "number.h"

static struct cli_tool const tool = {
  .summary = "Print each key with the exact sum of each of its value columns.",
  .notes = "A record is a line of TAB-separated fields; the first is its key."
           "  The input\nmay be in any order.  A sum has as many places as its"
           " longest value.  Empty\nvalues, -, NA, N/A, NULL, NaN and \\N are"
           " skipped and counted.",
};

/* Most records have one value, so its sum needs no blob.  A row's other
   values travel likewise, as an array in its EXTRAS.  */
struct sums
{
  struct decimal first;
  struct blob *others;
};

static size_t
column_count (struct span array)
{
  return array.len / sizeof (struct decimal);
}

/* Parse row I, which has other than one short number.  */
static bool
parse_columns (struct batch *b, size_t i)
{
  struct span rest = fields_trim (batch_rest (b, i), b->format.separator);
  size_t missing = 0;
  b->work->len = 0;
  for (struct decimal *number = &b->numbers[i];;)
    {
      struct span field = fields_next (&rest, b->format.separator);
      if (!number_parse (field, number, b->scratch))
        {
          batch_bad_number (b, i, field);
          return false;
        }
      missing += decimal_is_missing (*number);
      if (!rest.ptr)
        break;
      number = (void *)buffer_reserve (b->work, sizeof *number);
      b->work->len += sizeof *number;
    }
  b->missing += missing;
  if (b->work->len)
    {
      char *others = arena_alloc (b->scratch, b->work->len);
      copy_padded (others, buffer_since (b->work, 0));
      b->extras[i] = (struct span){ others, b->work->len };
    }
  return true;
}

static size_t
parse (struct batch *b)
{
  struct batch const in = *b;
  for (size_t i = 0; i < in.count; i++)
    {
      in.extras[i].len = 0;
      if (!likely (number_parse_short (batch_rest (&in, i), &in.numbers[i]))
          && !parse_columns (b, i))
        return i;
    }
  return in.count;
}

static void
add_others (struct sums *sums, struct span array, struct arena *arena)
{
  size_t had = blob_span (sums->others).len;
  if (had < array.len)
    {
      char *grown = blob_resize (&sums->others, array.len, arena);
      memset (grown + had, 0, array.len - had);
    }
  struct decimal *sum = (void *)sums->others->data;
  struct decimal const *number = (void const *)array.ptr;
  for (size_t i = 0; i < column_count (array); i++)
    decimal_add (&sum[i], number[i], arena);
}

INLINE void
add_columns (struct sums *sums, struct decimal first, struct span others,
             struct arena *arena)
{
  decimal_add (&sums->first, first, arena);
  if (unlikely (others.len))
    add_others (sums, others, arena);
}

static size_t
add (struct batch *b)
{
  struct batch const in = *b;
  for (size_t i = 0; i < in.count; i++)
    add_columns (in.states[i], in.numbers[i], in.extras[i], in.heap);
  return in.count;
}

static void
merge (void *into, void const *from, struct arena *arena)
{
  struct sums const *sums = from;
  add_columns (into, sums->first, blob_span (sums->others), arena);
}

static void
move (void *state, struct mover *mover)
{
  struct sums *sums = state;
  decimal_move (&sums->first, mover);
  blob_move (&sums->others, mover);
  for (size_t i = 0; i < column_count (blob_span (sums->others)); i++)
    decimal_move ((struct decimal *)(void *)sums->others->data + i, mover);
}

static void
print (struct result *r)
{
  struct sums const *sums = r->state;
  struct decimal const *others = (void const *)blob_span (sums->others).ptr;
  size_t count = column_count (blob_span (sums->others));
  while (count && decimal_is_missing (others[count - 1]))
    count--;
  if (!count && decimal_is_missing (sums->first))
    {
      result_print_empty (r);
      return;
    }

  result_start_line (r);
  decimal_print (r->out, sums->first, 0);
  for (size_t i = 0; i < count; i++)
    {
      buffer_put_byte (r->out, r->format.separator);
      decimal_print (r->out, others[i], 0);
    }
  buffer_put_byte (r->out, '\n');
}

int
main (int argc, char **argv)
{
  static struct reducer const reducer = {
    .state_size = sizeof (struct sums),
    .parse = parse,
    .add = add,
    .merge = merge,
    .move = move,
    .print = print,
  };
  struct group_options options = { .format = { 1, '\t' } };
  group_parse (argc, argv, &tool, NULL, &options);
  number_check_separator (options.format.separator);
  return group_run (&options, &reducer);
}
