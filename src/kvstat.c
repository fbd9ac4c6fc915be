/* kvstat -- print exact statistics of each key's values.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/message.h"
#include "cli/group-options.h"
#include "num/number.h"
#include "num/stats.h"
#include "minmax.h"
#include "xalloc.h"

static struct cli_tool const tool = {
  .summary
  = "Print each key with the count, sum, min, max and mean of its values.",
  .notes = "A record is a key and one value, or a row that kvstat has printed;"
           " so a mean\nsurvives combiners.  The input may be in any order."
           "  -o finishes a result, so it\ncannot be used in a combiner.  sd,"
           " median and pNN need the values themselves,\nand refuse kvstat's"
           " rows.",
};

static struct cli_option const option_table[] = {
  { 'o', "output", "LIST",
    "print LIST, out of count, sum, min, max, mean, sd (of a sample), median"
    " and pNN (a percentile, interpolated)" },
  { 'p', "places", "N",
    "round mean, sd and percentiles to N places, halves away from zero"
    " (default 6)" },
  { 0 }
};

/* Up to MEAN, these are also the fields of a summary row.  */
enum statistic
{
  COUNT,
  SUM,
  LEAST,
  GREATEST,
  MEAN,
  SD,
  PERCENTILE
};

static char const *const names[]
    = { "count", "sum", "min", "max", "mean", "sd" };

struct column
{
  enum statistic statistic;
  struct decimal percent;
};

static struct
{
  char const *list;
  int places;
  struct column *columns;
  size_t column_count;
  bool squares, percentiles;
} options = { .places = 6 };

/* A state is a struct values if there are percentiles, then this, less its
   SQUARES unless there is an sd.  */
struct moments
{
  struct summary summary;
  struct decimal squares;
};

INLINE struct moments *
moments_of (void const *state)
{
  return (void *)((char *)state
                  + (options.percentiles ? sizeof (struct values) : 0));
}

static void
take_option (MAYBE_UNUSED void *target, int key, char const *argument)
{
  if (key == 'o')
    options.list = argument;
  else
    options.places = (int)cli_number (argument, 0, DECIMAL_DIGITS_MAX,
                                      "number of places");
}

static struct column
parse_column (struct span name)
{
  for (size_t i = 0; i < countof (names); i++)
    if (span_equal (name, span_of_string (names[i])))
      return (struct column){ i };
  struct column c = { PERCENTILE, decimal_make (50, 0) };
  static struct arena arena;
  if (!span_equal (name, span_of_string ("median"))
      && !(1 < name.len && *name.ptr == 'p'
           && strspn (name.ptr + 1, "0123456789.") == name.len - 1
           && number_parse (span_after (name, 1), &c.percent, &arena)
           && decimal_places (c.percent) <= PERCENT_PLACES_MAX
           && decimal_compare (c.percent, decimal_make (100, 0)) <= 0))
    die_usage ("unknown statistic %s; choose from count, sum, min, max, mean,"
               " sd, median and p0 to p100",
               shown (name));
  return c;
}

static void
parse_columns (char const *list)
{
  struct span rest = span_keep (span_of_string (list));
  options.columns = xnmalloc (rest.len + 1, sizeof *options.columns);
  while (rest.ptr)
    {
      struct column c = parse_column (span_trim (fields_next (&rest, ',')));
      options.columns[options.column_count++] = c;
      options.squares |= c.statistic == SD;
      options.percentiles |= c.statistic == PERCENTILE;
    }
}

/* Read the several FIELDS of row I as a summary, into its EXTRAS.  */
static bool
parse_summary (struct batch *b, size_t i, struct span fields)
{
  b->fault = (struct fault){ "neither one value nor a kvstat row", fields,
                             "pick one column with kvsplit -f, or widen the"
                             " key with -k" };
  struct decimal n[MEAN + 1];
  int places = 0;
  for (int j = COUNT; j <= MEAN; j++)
    {
      if (!fields.ptr
          || !number_parse (fields_next (&fields, b->format.separator), &n[j],
                            b->scratch)
          || decimal_is_missing (n[j]))
        return false;
      places = j == MEAN ? places : MAX (places, decimal_places (n[j]));
    }
  if (fields.ptr || !decimal_alike (n[COUNT], decimal_make (0, 0))
      || decimal_digits (n[COUNT]) < 1
      || INT64_MAX < decimal_digits (n[COUNT]))
    return false;

  struct summary *s = arena_alloc (b->scratch, sizeof *s);
  *s = (struct summary){ decimal_digits (n[COUNT]), n[SUM], n[LEAST],
                         n[GREATEST] };
  decimal_add (&s->sum, decimal_make (0, places), b->scratch);
  if (!summary_is_possible (s, n[MEAN], b->scratch))
    return false;
  b->fault.problem
      = "sd, median and percentiles need raw values, not a summary";
  b->fault.cure
      = "run no kvstat before this one, as combiner or in the mapper";
  b->numbers[i] = (struct decimal){ 0 };
  b->extras[i].ptr = (char *)s;
  return !options.squares && !options.percentiles;
}

static size_t
parse (struct batch *b)
{
  struct batch const in = *b;
  for (size_t i = batch_read_numbers (b); i < in.count; i++)
    {
      if (!decimal_is_missing (in.numbers[i]))
        continue;
      struct span rest = fields_trim (batch_rest (b, i), in.format.separator);
      if (span_find (rest, in.format.separator) < span_end (rest))
        {
          if (!parse_summary (b, i, rest))
            return i;
        }
      else if (batch_parse_number (b, i, rest, &in.numbers[i]))
        b->missing += decimal_is_missing (in.numbers[i]);
      else
        return i;
    }
  return in.count;
}

/* Keep what sd and the percentiles need of row I.  */
static void
add_raw (struct batch *b, size_t i)
{
  struct decimal x = b->numbers[i];
  if (decimal_is_missing (x))
    return;
  if (options.squares)
    decimal_add (&moments_of (b->states[i])->squares,
                 decimal_multiply (x, x, b->scratch), b->heap);
  if (options.percentiles)
    {
      b->work->len = 0;
      decimal_encode (b->work, x, false);
      values_add (b->states[i], buffer_since (b->work, 0), b->store);
    }
}

static size_t
add (struct batch *b)
{
  struct batch const in = *b;
  size_t const offset = options.percentiles ? sizeof (struct values) : 0;
  for (size_t i = 0; i < in.count; i++)
    {
      struct summary *s = (void *)((char *)in.states[i] + offset);
      if (unlikely (in.extras[i].ptr))
        summary_merge (s, (void const *)in.extras[i].ptr, in.heap);
      else
        summary_add (s, in.numbers[i], in.heap);
    }
  if (options.percentiles)
    values_prefetch (in.states, in.count);
  for (size_t i = 0; (options.squares || options.percentiles) && i < in.count;
       i++)
    add_raw (b, i);
  return in.count;
}

static void
merge (void *into, void const *from, struct arena *arena)
{
  summary_merge (&moments_of (into)->summary, &moments_of (from)->summary,
                 arena);
  if (options.squares)
    decimal_add (&moments_of (into)->squares, moments_of (from)->squares,
                 arena);
}

static void
move (void *state, struct mover *mover)
{
  summary_move (&moments_of (state)->summary, mover);
  if (options.squares)
    decimal_move (&moments_of (state)->squares, mover);
}

/* Set RESULTS for the percentile columns, in one pass over COUNT values.  */
static void
find_percentiles (struct result *r, uint64_t count, struct decimal *results)
{
  size_t const n = options.column_count;
  struct rank *ranks = arena_alloc (r->scratch, n * sizeof *ranks);
  for (size_t i = 0; i < n; i++)
    ranks[i] = (options.columns[i].statistic == PERCENTILE
                    ? percentile_rank (options.columns[i].percent, count)
                    : (struct rank){ count });

  for (uint64_t index = 0;; index++)
    {
      uint64_t wanted = count;
      for (size_t i = 0; i < n; i++)
        if (index <= ranks[i].index + (ranks[i].part != 0))
          wanted = MIN (wanted, MAX (index, ranks[i].index));
      if (wanted == count)
        break;
      for (; index < wanted; index++)
        result_next_value (r);

      struct decimal x
          = decimal_decode (result_next_value (r)->bytes, false, r->scratch);
      for (size_t i = 0; i < n; i++)
        {
          if (index == ranks[i].index)
            results[i] = x;
          if (index == ranks[i].index + (ranks[i].part != 0))
            results[i] = percentile_between (ranks[i], results[i], x,
                                             options.places, r->scratch);
        }
    }
}

static void
print_statistic (struct result *r, enum statistic statistic,
                 struct decimal const *percentile)
{
  struct moments const *m = moments_of (r->state);
  struct summary const *s = &m->summary;
  if (statistic == COUNT)
    print_count (r->out, s->count);
  else if (statistic < MEAN)
    decimal_print (r->out,
                   statistic == SUM     ? s->sum
                   : statistic == LEAST ? s->min
                                        : s->max,
                   decimal_places (s->sum));
  else if (statistic == MEAN)
    decimal_print (r->out, summary_mean (s, options.places, r->scratch), 0);
  else if (statistic == SD)
    decimal_print (
        r->out, summary_deviation (s, m->squares, options.places, r->scratch),
        0);
  else
    decimal_print (r->out, *percentile, 0);
}

static void
print (struct result *r)
{
  uint64_t count = moments_of (r->state)->summary.count;
  if (!count)
    {
      result_print_empty (r);
      return;
    }
  struct decimal *percentiles
      = arena_alloc (r->scratch, options.column_count * sizeof *percentiles);
  if (options.percentiles)
    find_percentiles (r, count, percentiles);

  result_start_line (r);
  for (size_t i = 0; i < options.column_count; i++)
    {
      print_statistic (r, options.columns[i].statistic, &percentiles[i]);
      buffer_put_byte (r->out, r->format.separator);
    }
  r->out->data[r->out->len - 1] = '\n';
}

int
main (int argc, char **argv)
{
  struct group_options group = { .format = { 1, '\t' } };
  group_parse (argc, argv, &tool,
               &(struct cli_group){ option_table, take_option }, &group);
  number_check_separator (group.format.separator);
  parse_columns (options.list ? options.list : "count,sum,min,max,mean");
  if (options.list)
    cli_refuse_as_combiner (argv, "-o");

  struct reducer const reducer = {
    .state_size
    = (options.percentiles ? sizeof (struct values) : 0)
      + (options.squares ? sizeof (struct moments) : sizeof (struct summary)),
    .has_values = options.percentiles,
    .parse = parse,
    .add = add,
    .merge = merge,
    .move = move,
    .print = print,
  };
  return group_run (&group, &reducer);
}
