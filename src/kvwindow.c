/* kvwindow -- append values that depend on a key's other records.
   SPDX-License-Identifier: GPL-3.0-or-later

   A key's records are the last of its lists of values, so its statistics are
   known by the time the first of them is read back.  */

#include <config.h>

#include "base/message.h"
#include "cli/group-options.h"
#include "group/stat-result.h"
#include "group/window.h"
#include "minmax.h"
#include "xalloc.h"

static struct cli_tool const tool = {
  .summary
  = "Print each record with values that depend on its key's other records.",
  .notes
  = "Records come out grouped by key, and in input order within it.  LIST is "
    "items\n"
    "with commas between, where F is a field's number or name:\n\n"
    "  row                     the record's number within its key\n"
    "  rank:F                  the same, but equal neighbours share one\n"
    "  lag:F, lead:F           F of the record before, and after\n"
    "  fill:F                  the last F that was not missing\n"
    "  cumsum:F                the sum of F so far\n"
    "  moving:F:N              the mean of F in the last N records\n"
    "  sum:F, median:F, ...    any item of kvstat, over the whole key",
};

static struct cli_option const option_table[]
    = { { 'o', "output", "LIST", "append these columns; may be repeated" },
        STAT_PLACES_OPTION,
        { 0 } };

struct column
{
  struct window_item item;
  bool is_statistic; /* Then it stands for the items from FIRST up to END.  */
  size_t first, end;
  size_t measure; /* Of the number that ITEM reads.  */
};

/* One thread's memory for printing.  */
struct OWN_CACHE_LINES printer
{
  struct buffer record;
  struct arena row_memory;
};

struct options
{
  struct group_options group;
  char const *output;
  struct stat_list list;
  struct column *columns;
  size_t column_count;
  bool leads; /* Some column looks at the next record.  */

  size_t sampled_width; /* Binding, if there is a header or -a.  */
  _Atomic size_t width;
  struct printer *printers;
};

static void
take_option (void *target, int key, char const *argument)
{
  struct options *o = target;
  if (key == 'o')
    group_take_items (&o->output, argument);
  else
    o->list.places = (int)cli_number (argument, 0, DECIMAL_DIGITS_MAX,
                                      "number of places");
}

static bool
reads_number (struct column const *c)
{
  return !c->is_statistic && window_reads_numbers (&c->item);
}

static size_t
parse (struct batch *b)
{
  struct options *o = (struct options *)b->context;
  size_t good = stats_parse (&o->list, b, NULL);
  for (size_t i = 0; i < o->column_count; i++)
    if (!o->columns[i].is_statistic
        && o->columns[i].item.function == WINDOW_RANK)
      good = window_check_ranked (&o->columns[i].item, b, good,
                                  o->list.measure_count + i);
  size_t const limit = o->sampled_width ? o->sampled_width : SIZE_MAX;
  size_t widest = 0;
  for (size_t i = 0; i < good; i++)
    {
      size_t count;
      b->extras[i] = fields_fit (row_line (b->rows[i]), limit,
                                 b->format.separator, &count);
      if (unlikely (limit < count))
        {
          b->fault = records_width_fault (&o->group.heading, b->extras[i]);
          return i;
        }
      widest = MAX (widest, count);
    }
  atomic_raise (&o->width, widest);
  return good;
}

/* A record is kept as its place in the input, then each number that
   a window reads, then what follows its key.  */
static size_t
add (struct batch *b)
{
  struct options const *o = b->context;
  struct stat_columns const *parsed = b->parsed;
  struct buffer *value = b->work;
  stats_add (&o->list, b);
  for (size_t i = 0; i < b->count; i++)
    {
      stat_value_start (&o->list, o->list.list_count - 1, value);
      batch_put_order (b, i, value);
      for (struct column const *c = o->columns;
           c < o->columns + o->column_count; c++)
        if (reads_number (c))
          window_put_number (value, parsed->numbers[c->measure][b->first + i]);
      buffer_put (value, span_after (b->extras[i], b->rows[i].key_len));
      values_add (b->states[i], buffer_since (value, 0), b->store);
    }
  return b->count;
}

static void
merge (void const *context, void *into, void const *from, struct arena *arena)
{
  struct options const *o = context;
  stats_merge (&o->list, into, from, arena);
}

static void
move (void const *context, void *state, struct mover *mover)
{
  struct options const *o = context;
  stats_move (&o->list, state, mover);
}

/* A kept record, taken apart.  */
struct record
{
  struct span numbers, rest;
};

INLINE struct record
record_of (struct options const *o, struct span value, struct arena *arena)
{
  struct record r;
  r.numbers = r.rest = span_after (value, ORDER_SIZE);
  for (size_t i = 0; i < o->column_count; i++)
    if (reads_number (&o->columns[i]))
      window_take_number (&r.rest, arena);
  return r;
}

/* FIELD, from 0, of the record that has R's key and then REST.  */
static struct span
field_at (struct result const *r, struct span rest, size_t field)
{
  char const separator = r->format.separator;
  size_t const key_fields
      = r->format.fields ? fields_count (r->key, separator) : 0;
  if (field < key_fields)
    rest = r->key;
  else if (key_fields)
    field -= key_fields - 1; /* REST starts with a separator.  */
  for (; field && rest.ptr; field--)
    fields_next (&rest, separator);
  return rest.ptr ? fields_next (&rest, separator) : blob_span (NULL);
}

/* What is the same for all of a key's records.  */
struct key_printer
{
  struct result *result;
  struct figure const *figures;
  struct window *windows;
  struct window_output output;
  size_t lacking; /* The fields of a full record, less those of the key.  */
};

/* Print RECORD, which is the NUMBERth, and is followed by NEXT unless null. */
static void
print_record (struct key_printer const *k, uint64_t number,
              struct record record, struct span next)
{
  struct result *r = k->result;
  struct options const *o = r->context;
  char const separator = r->format.separator;
  buffer_put (r->out, r->key);
  buffer_put (r->out, record.rest);
  fields_pad (r->out, k->lacking - (fields_count (record.rest, separator) - 1),
              separator);
  for (size_t i = 0; i < o->column_count; i++)
    {
      struct column const *c = &o->columns[i];
      for (size_t j = c->first; j < c->end; j++)
        {
          buffer_put_byte (r->out, separator);
          figure_print (r->out, &k->figures[j]);
        }
      if (c->is_statistic)
        continue;
      struct window_row row = { number, .next = blob_span (NULL) };
      if (reads_number (c))
        row.number
            = window_take_number (&record.numbers, k->output.row_memory);
      else if (c->item.function == WINDOW_LEAD && next.ptr)
        row.next = field_at (r, record_of (o, next, k->output.row_memory).rest,
                             c->item.field);
      else if (c->item.function != WINDOW_ROW)
        row.field = field_at (r, record.rest, c->item.field);
      buffer_put_byte (r->out, separator);
      window_step (&c->item, &k->windows[i], &row, &k->output);
    }
  buffer_put_byte (r->out, '\n');
}

/* The key's statistics, spelled out once for all its records.  */
static struct figure *
spelled_figures (struct value_lists *values, struct buffer *text)
{
  struct figure *figures = stats_figures (values);
  for (size_t i = 0; i < values->list->count; i++)
    {
      struct blob *copy = NULL;
      text->len = 0;
      figure_print (text, &figures[i]);
      blob_assign (&copy, buffer_since (text, 0), values->result->scratch);
      figures[i].text = blob_span (copy);
    }
  return figures;
}

static void
print (struct result *r)
{
  struct options const *o = r->context;
  struct printer *p = &o->printers[r->thread];
  struct value_lists values = value_lists_open (&o->list, r);
  size_t const size = o->column_count * sizeof (struct window);
  struct key_printer const k
      = { r,
          spelled_figures (&values, &p->record),
          memset (arena_alloc (r->scratch, size), 0, size),
          { r->out, o->list.places, o->group.numbers.decimal_mark, r->scratch,
            &p->row_memory },
          o->width - fields_count (r->key, r->format.separator) };

  int const list = o->list.list_count - 1;
  struct span value;
  for (uint64_t number = 1; (value = value_lists_peek (&values, list)).ptr;
       number++)
    {
      /* A value lasts only until the next is taken.  */
      struct span next = { 0 };
      if (o->leads)
        {
          p->record.len = 0;
          buffer_put (&p->record, value);
          value = buffer_since (&p->record, 0);
          value_lists_advance (&values);
          next = value_lists_peek (&values, list);
        }
      print_record (&k, number, record_of (o, value, &p->row_memory), next);
      arena_reset (&p->row_memory);
      if (!o->leads)
        value_lists_advance (&values);
    }
}

static void
bind_columns (struct options *o)
{
  struct heading const *h = &o->group.heading;
  size_t const first_value = o->group.format.fields;
  size_t origins[STAT_ITEMS_MAX];
  stat_list_bind (&o->list, h, first_value, origins);
  struct column *const end = o->columns + o->column_count;
  size_t item = 0;
  for (struct column *c = o->columns; c < end; c++)
    if (c->is_statistic)
      {
        for (c->first = item;
             item < o->list.count && origins[item] == origins[c->first];)
          item++;
        c->end = item;
      }
    else
      {
        c->item.field = c->item.operand.ptr
                            ? heading_field (h, c->item.operand)
                            : first_value;
        o->leads |= c->item.function == WINDOW_LEAD;
        if (reads_number (c))
          stat_list_want_numbers (&o->list, c->item.field);
      }
  stat_list_lay_out (&o->list, 1);
  group_check_statistics (&o->list, &o->group);
  for (struct column *c = o->columns; c < end; c++)
    if (reads_number (c))
      c->measure = stat_list_measure (&o->list, c->item.field);
}

/* Is C one of several moving means of its field?  */
static bool
has_namesake (struct options const *o, struct column const *c)
{
  for (struct column const *other = o->columns;
       other < o->columns + o->column_count; other++)
    if (other != c && !other->is_statistic && c->item.function == WINDOW_MOVING
        && other->item.function == WINDOW_MOVING
        && other->item.field == c->item.field)
      return true;
  return false;
}

static void
put_header (struct options const *o, struct buffer *out)
{
  struct heading const *h = &o->group.heading;
  char const separator = o->group.format.separator;
  buffer_put (out, h->line);
  fields_pad (out, o->width - h->names.width, separator);
  for (struct column const *c = o->columns; c < o->columns + o->column_count;
       c++)
    {
      for (size_t j = c->first; j < c->end; j++)
        {
          buffer_put_byte (out, separator);
          stat_item_put_name (&o->list.items[j], h, out);
        }
      if (c->is_statistic)
        continue;
      buffer_put_byte (out, separator);
      buffer_put (out, c->item.name);
      if (c->item.function != WINDOW_ROW)
        {
          buffer_put_byte (out, '_');
          buffer_append (out, heading_name (h, c->item.field));
        }
      if (has_namesake (o, c))
        {
          buffer_put_byte (out, '_');
          print_count (out, c->item.size);
        }
    }
  buffer_put_byte (out, '\n');
}

static struct reducer
prepare (void *context, struct buffer *header)
{
  struct options *o = context;
  o->width = MAX (o->sampled_width, o->group.format.fields);
  if (header)
    {
      bind_columns (o);
      put_header (o, header);
    }
  o->printers = parallel_calloc (o->group.input.threads, sizeof *o->printers);
  return (struct reducer){ o->list.state_size, o,
                           .bare_keys = true,  .has_values = true,
                           .parse = parse,     .add = add,
                           .merge = merge,     .move = move,
                           .print = print };
}

static void
parse_columns (struct options *o)
{
  struct span rest = span_keep (span_of_string (o->output));
  o->columns = xcalloc (rest.len + 1, sizeof *o->columns);
  while (rest.ptr)
    {
      struct span text = list_next (&rest, ",");
      struct column *c = &o->columns[o->column_count++];
      c->is_statistic = !window_item_parse (text, &c->item);
      if (!c->is_statistic)
        heading_expect (&o->group.heading, c->item.operand);
      else if (!stat_list_add (&o->list, text, &o->group.heading))
        die_usage ("unknown item %s; choose from row, rank, lag, lead, fill, "
                   "cumsum, moving, " STAT_NAMES,
                   shown (text));
    }
}

int
main (int argc, char **argv)
{
  static struct options o = { .group.format = { 1, '\t', .short_keys = true },
                              .list.places = PLACES_DEFAULT };
  group_parse (argc, argv, &tool,
               (struct cli_group){ option_table, take_option, &o },
               READS_NUMBERS, &o.group);
  if (!o.output)
    die_usage ("give the columns to append with -o");
  parse_columns (&o);
  if (!o.group.heading.wanted)
    bind_columns (&o);
  if (o.group.heading.wanted || o.group.adjacent)
    o.group.width = &o.sampled_width;
  o.group.suspects = o.group.format.fields ? "\t;,|" : NULL;
  group_declare ((struct role){ ROLE_KEYED, .ordered = true, .pads = true },
                 &o.group);
  return group_run (&o.group, prepare, &o);
}
