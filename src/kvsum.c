/* kvsum -- add up the values of each key.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "cli/group-options.h"
#include "scan/numbers.h"

/* Each sum takes far more memory than the text of a value may.  */
#define COLUMNS_MAX 250000

static struct cli_tool const tool = {
  .summary = "Print each key with the exact sum of each of its value columns.",
  .notes
  = "A record is a line of TAB-separated fields; the first is its key."
    "  The input\nmay be in any order.  A sum has as many places as its"
    " longest value.  Empty\nvalues, -, NA, N/A, #N/A, NULL, NaN and \\N are"
    " skipped and counted.",
};

static struct cli_option const habits[]
    = { { 'c', "count",
          .instead = "kvuniq -c counts lines, and kvstat values" },
        { 'n', .instead = "to sort the sums, pipe them to kvsort -k2,2nr" },
        { 0 } };

/* Most records have one value, so a state is one decimal: the sum.  For a key
   with more columns it holds a blob, an array of their sums.  Likewise a row's
   values are in its NUMBERS, or else are an array in its EXTRAS; and then so
   are those of the batch's later rows.  */
struct columns
{
  struct decimal *at;
  size_t count;
};

INLINE struct columns
columns_in (struct span array)
{
  return (struct columns){ (void *)array.ptr,
                           array.len / sizeof (struct decimal) };
}

INLINE struct columns
columns_of (struct decimal const *state)
{
  return (decimal_is_holding (*state)
              ? columns_in (blob_span (decimal_blob (*state)))
              : (struct columns){ (struct decimal *)state, 1 });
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
        if (!batch_parse_number (b, i, cell_text (cells[j]), j, &numbers[j]))
          {
            if (j + 1 < count && !decimal_is_missing (numbers[count - 1])
                && !number_is_possible (cell_text (cells[j])))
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
  struct cells const cells = batch_find_cells (b, first, COLUMNS_MAX + 1);
  bool const all = numbers_read (
      b->reader, cells.at, cells.ends[b->count - first - 1], 0, cells.numbers);
  for (size_t i = first, start = 0; i < b->count;
       start = cells.ends[i++ - first])
    {
      struct decimal *numbers = cells.numbers + start;
      size_t count = cells.ends[i - first] - start;
      if (unlikely (COLUMNS_MAX < count))
        {
          b->fault
              = (struct fault){ "record is over the limit of 250,000 values",
                                row_line (b->rows[i]),
                                "to add up a row, put its values on lines"
                                " of their own with kvmap's each()" };
          return i;
        }
      if (!all && !parse_odd_cells (b, i, cells.at + start, numbers, count))
        return i;
      b->extras[i] = span_between ((char *)numbers, (char *)(numbers + count));
    }
  return b->count;
}

static size_t
parse (struct batch *b)
{
  if (batch_has_columns (b, 0))
    return parse_columns (b, 0);
  for (size_t i = batch_read_numbers (b); i < b->count; i++)
    if (decimal_is_missing (b->numbers[i]))
      {
        if (!batch_rest (b, i).len)
          {
            b->missing++;
            continue;
          }
        if (batch_has_columns (b, i))
          return parse_columns (b, i);
        if (!batch_parse_number (b, i, batch_rest (b, i), 0, &b->numbers[i]))
          return i;
        b->missing += decimal_is_missing (b->numbers[i]);
      }
  return b->count;
}

INLINE void
add_columns (struct decimal *state, struct columns numbers,
             struct arena *arena)
{
  struct columns sums = columns_of (state);
  if (unlikely (sums.count < numbers.count))
    {
      struct blob *blob
          = decimal_is_holding (*state) ? decimal_blob (*state) : NULL;
      struct decimal first = sums.at[0];
      sums.at = blob_resize (&blob, numbers.count * sizeof first, arena);
      sums.at[0] = first;
      memset (sums.at + sums.count, 0,
              (numbers.count - sums.count) * sizeof first);
      *state = decimal_holding (blob);
    }
  for (size_t i = 0; i < numbers.count; i++)
    decimal_add (&sums.at[i], numbers.at[i], arena);
}

INLINE void
add_number (struct decimal *state, struct decimal number, struct arena *arena)
{
  if (unlikely (!decimal_add_quickly (state, number)))
    decimal_add (columns_of (state).at, number, arena);
}

INLINE void
fetch (MAYBE_UNUSED void const *context, void const *state)
{
  struct decimal const *sum = state;
  if (decimal_is_holding (*sum))
    blob_fetch (decimal_blob (*sum));
}

static size_t
add (struct batch *b)
{
  struct batch const in = *b;
  size_t plain = in.count;
  while (plain && in.extras[plain - 1].len)
    fetch (NULL, in.states[--plain]);
  size_t const done
      = plain < in.count ? 0 : batch_summarize (b, in.numbers, false);
  for (size_t j = 0; done && j < b->few->count; j++)
    add_number (b->few->at[j], b->few->summaries[j].sum, in.heap);
  for (size_t i = done; i < plain; i++)
    add_number (in.states[i], in.numbers[i], in.heap);
  for (size_t i = plain; i < in.count; i++)
    add_columns (in.states[i], columns_in (in.extras[i]), in.heap);
  return in.count;
}

static void
merge (MAYBE_UNUSED void const *context, void *into, void const *from,
       struct arena *arena)
{
  struct decimal *sum = into;
  struct decimal const *other = from;
  if (likely (!decimal_is_holding (*sum) && !decimal_is_holding (*other)))
    decimal_add (sum, *other, arena);
  else
    add_columns (sum, columns_of (other), arena);
}

static void
move (MAYBE_UNUSED void const *context, void *state, struct mover *mover)
{
  decimal_move (state, mover);
  struct columns sums = columns_of (state);
  for (size_t i = 0; sums.at != state && i < sums.count; i++)
    decimal_move (&sums.at[i], mover);
}

static void
print (struct result *r)
{
  struct columns sums = columns_of (r->state);
  while (sums.count && decimal_is_missing (sums.at[sums.count - 1]))
    sums.count--;
  if (!sums.count)
    {
      result_print_empty (r);
      return;
    }
  size_t const start = r->out->len;
  result_start_line (r);
  for (size_t i = 0; i < sums.count; i++)
    {
      if (i)
        buffer_put_byte (r->out, r->format.separator);
      decimal_print (r->out, sums.at[i], 0);
    }
  result_end_fields (r, start, '\n');
}

static struct reducer
prepare (void *context, struct buffer *header)
{
  struct group_options *options = context;
  options->format.width = options->heading.names.count;
  if (header)
    buffer_put_field (header, options->heading.line, '\n');
  return (struct reducer){ sizeof (struct decimal), .ignores_order = true,
                           .parse = parse,          .add = add,
                           .merge = merge,          .move = move,
                           .fetch = fetch,          .print = print };
}

int
main (int argc, char **argv)
{
  static struct group_options options = { .format = { 1, '\t' } };
  group_parse (argc, argv, &tool, (struct cli_group){ habits }, READS_NUMBERS,
               &options);
  group_declare ((struct role){ ROLE_KEYED, .partial = "", .gives = "sums",
                                .takes = "sums" },
                 &options);
  return group_run (&options, prepare, &options);
}
