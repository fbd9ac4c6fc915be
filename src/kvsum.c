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

/* Read the COUNT CELLS of row I that are not short numbers into NUMBERS.  */
static bool
parse_odd_cells (struct batch *b, size_t i, struct row const *cells,
                 struct decimal *numbers, size_t count)
{
  while (1 < count && !cell_text (cells[count - 1]).len)
    count--;
  size_t missing = 0;
  for (size_t j = 0; j < count; j++)
    if (decimal_is_missing (numbers[j]))
      {
        if (!batch_parse_number (b, i, cell_text (cells[j]), &numbers[j]))
          {
            if (j + 1 < count && !decimal_is_missing (numbers[count - 1]))
              b->fault.also
                  = "is this field part of the key? widen the key with -k";
            return false;
          }
        missing += decimal_is_missing (numbers[j]);
      }
  b->missing += missing;
  return true;
}

/* Parse the rows from FIRST on, which may have any number of values.  */
static size_t
parse_columns (struct batch *b, size_t first)
{
  struct cells const cells = batch_find_cells (b, first, UINT32_MAX);
  bool const all = scan->numbers (cells.at, cells.ends[b->count - first - 1],
                                  0, cells.numbers);
  for (size_t i = first, start = 0; i < b->count;
       start = cells.ends[i++ - first])
    {
      struct decimal *numbers = cells.numbers + start;
      size_t count = cells.ends[i - first] - start;
      if (!all && !parse_odd_cells (b, i, cells.at + start, numbers, count))
        return i;
      b->numbers[i] = numbers[0];
      b->extras[i]
          = span_between ((char *)(numbers + 1), (char *)(numbers + count));
    }
  return b->count;
}

INLINE bool
has_columns (struct batch const *b, size_t i)
{
  struct span rest = batch_rest (b, i);
  return span_find (rest, b->format.separator) < span_end (rest);
}

static size_t
parse (struct batch *b)
{
  if (b->count && has_columns (b, 0))
    return parse_columns (b, 0);
  for (size_t i = batch_read_numbers (b); i < b->count; i++)
    if (decimal_is_missing (b->numbers[i]))
      {
        if (has_columns (b, i))
          return parse_columns (b, i);
        if (!batch_parse_number (b, i, batch_rest (b, i), &b->numbers[i]))
          return i;
        b->missing += decimal_is_missing (b->numbers[i]);
      }
  return b->count;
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
