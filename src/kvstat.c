/* kvstat -- print exact statistics of each key's values.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <unistd.h>

#include "base/message.h"
#include "c-ctype.h"
#include "cli/group-options.h"
#include "group/stat-result.h"
#include "group/stat-rows.h"

enum
{
  PARTIAL = CLI_LONG_ONLY
};

static struct cli_tool const tool = {
  .summary
  = "Print each key with the count, sum, min, max and mean of its values.",
  .notes
  = "LIST is items with commas between.  An item is STAT or STAT:FIELD, "
    "where\n"
    "FIELD is a number, a range or a name; the default is the first value.\n\n"
    "  rows                    the number of records\n"
    "  count, distinct         the number of values, and of different ones\n"
    "  sum, min, max, mean     as their names say\n"
    "  var, sd, psd            variance and deviation of a sample; of a "
    "population\n"
    "  median, pNN             percentiles, interpolated\n"
    "  corr:FIELD:FIELD        Pearson's correlation\n"
    "  mode, first, last       the commonest value; the first and last to "
    "arrive\n\n"
    "The input may be in any order, and may include rows that kvstat has "
    "printed\n"
    "with --partial or without -o.",
};

static struct cli_option const option_table[] = {
  { 'o', "output", "LIST", "print these statistics; may be repeated" },
  STAT_PLACES_OPTION,
  { PARTIAL, "partial", NULL,
    "print rows that kvstat with the same -o can merge, as a combiner must" },
  { 0 }
};

struct options
{
  struct group_options group;
  char const *output;
  bool partial;
  struct stat_list list;
  struct span tag; /* Of partial rows.  */
};

static void
take_option (void *target, int key, char const *argument)
{
  struct options *o = target;
  o->partial |= key == PARTIAL;
  if (key == 'o')
    group_take_items (&o->output, argument);
  if (key == 'p')
    o->list.places = (int)cli_number (argument, 0, DECIMAL_DIGITS_MAX,
                                      "number of places");
}

/* Does a summary row hold all that LIST needs?  */
static bool
summary_will_do (struct stat_list const *list)
{
  return !list->counts_rows
         && !(list->measures->keeps & ~(KEEP_NUMBERS | KEEP_SUM | KEEP_RANGE));
}

static bool
holds_text (struct batch const *b, struct span fields)
{
  struct decimal d;
  while (fields.ptr)
    if (!number_parse (fields_next (&fields, b->format.separator), &d,
                       b->scratch))
      return true;
  return false;
}

/* Read the several FIELDS after a key, when no item says which to take.  They
   are a summary row, or else a record of which -o takes the first value.  */
static bool
parse_wide_row (struct batch *b, struct span fields, struct stored *stored)
{
  struct options const *o = b->context;
  struct stat_list const *list = &o->list;
  char const separator = b->format.separator;
  size_t const count = fields_count (fields, separator);
  if (count == 1
      || (o->output && (count != SUMMARY_FIELDS || holds_text (b, fields))))
    return true;
  struct summary s;
  if (!summary_parse (fields, separator, &s, b->scratch))
    {
      b->fault
          = (struct fault){ "neither one value nor a kvstat row", fields,
                            "say which field is meant, as in -o mean:2, or"
                            " widen the key with -k" };
      return !list->measure_count;
    }
  if (!summary_will_do (list))
    {
      b->fault = (struct fault){
        "these statistics need raw values, not a summary", fields,
        "give the kvstat before this one --partial and the same -o;"
        " or, if this is a record, name its field, as in sd:2"
      };
      return false;
    }
  stored->state = arena_alloc (b->scratch, sizeof s);
  *(struct summary *)stored->state = s;
  return true;
}

/* Set *STORED if row I is no record.  Return false if it is bad.  */
INLINE bool
parse_stored (struct batch *b, size_t i, struct stored *stored)
{
  struct options const *o = b->context;
  char const separator = b->format.separator;
  struct span const rest = batch_rest (b, i);
  size_t const width = heading_width_limit (&o->group.heading);
  if (unlikely (*rest.ptr == '#')
      && span_starts_with (rest, span_of_string (PARTIAL_MARK)))
    return partial_parse (&o->list, o->tag, b, i, stored);
  if (o->list.names_fields)
    return !width || !batch_is_too_wide (b, i, width);
  return span_find (rest, separator) == span_end (rest)
         || parse_wide_row (b, fields_trim (rest, separator), stored);
}

static bool
may_have_partial_rows (struct batch const *b)
{
  size_t const gap = b->format.fields != 0;
  bool found = b->format.short_keys;
  for (size_t i = 0; i < b->count; i++)
    found |= b->rows[i].line[b->rows[i].key_len + gap] == *PARTIAL_MARK;
  return found;
}

/* Does B start a file, with a row of --partial whose key has another width?
   If so, set its fault.  */
static bool
starts_with_stray_tag (struct batch *b)
{
  if (!b->block->first || b->rows->line != b->block->text.ptr)
    return false;
  struct span const line = row_line (*b->rows);
  size_t field = 0;
  for (struct span rest = line;
       !span_starts_with (fields_next (&rest, b->format.separator),
                          span_of_string (PARTIAL_VERSION));
       field++)
    if (!rest.ptr)
      return false;
  b->fault
      = (struct fault){ "a row of --partial with a key of another width", line,
                        "give the same -o and -k as when it was written" };
  return field != b->format.fields;
}

static size_t
find_stored (struct batch *b, struct stored **found)
{
  struct options const *o = b->context;
  if (starts_with_stray_tag (b))
    return 0;
  if (!may_have_partial_rows (b))
    {
      if (o->list.names_fields)
        return batch_count_narrow (b, heading_width_limit (&o->group.heading));
      if (batch_count_narrow (b, b->format.fields + 1) == b->count)
        return b->count;
    }
  for (size_t i = 0; i < b->count; i++)
    {
      if (!b->rows[i].len)
        continue;
      struct stored stored = { 0 };
      if (!parse_stored (b, i, &stored))
        return i;
      if (!stored.state && !stored.values.len)
        continue;
      size_t size = b->count * sizeof stored;
      if (!*found)
        *found = memset (arena_alloc (b->scratch, size), 0, size);
      (*found)[i] = stored;
    }
  return b->count;
}

static size_t
parse (struct batch *b)
{
  struct options const *o = b->context;
  return stats_parse (&o->list, b, find_stored);
}

static size_t
add (struct batch *b)
{
  struct options const *o = b->context;
  stats_add (&o->list, b);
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

static void
fetch (void const *context, void const *state)
{
  struct options const *o = context;
  stats_fetch (&o->list, state);
}

static void
print (struct result *r)
{
  struct options const *o = r->context;
  struct stat_list const *list = &o->list;
  if (o->partial)
    {
      partial_print (list, o->tag, r);
      return;
    }
  if (!list->names_fields && !list->counts_rows
      && !*(uint64_t *)state_part (r->state, list->measures->summary))
    {
      result_print_empty (r);
      return;
    }
  struct value_lists values = value_lists_open (list, r);
  struct figure const *figures = stats_figures (&values);
  result_start_line (r);
  for (size_t i = 0; i < list->count; i++)
    {
      figure_print (r->out, &figures[i]);
      buffer_put_byte (r->out, r->format.separator);
    }
  r->out->data[r->out->len - 1] = '\n';
}

static void
put_header (struct options const *o, struct buffer *out)
{
  struct key_format const format = o->group.format;
  struct heading h = o->group.heading;

  /* The header of summary rows names their values only after "sum_".  */
  struct name value = { heading_name (&h, format.fields + 1) };
  struct span const prefix = span_of_string ("sum_");
  heading_put_names (&h, format.fields, format.separator, out);
  bool summaries = !o->list.names_fields
                   && h.names.count == format.fields + SUMMARY_FIELDS
                   && span_starts_with (value.text, prefix);
  if (summaries)
    h.names.at[format.fields].text = span_after (value.text, prefix.len);
  for (size_t i = 0; i < o->list.count; i++)
    {
      stat_item_put_name (&o->list.items[i], &h, out);
      buffer_put_byte (out, i + 1 < o->list.count ? format.separator : '\n');
    }
}

static struct reducer
prepare (void *context, struct buffer *header)
{
  struct options *o = context;
  struct stat_list *list = &o->list;
  size_t const key_fields = o->group.format.fields;
  if (!list->state_size)
    {
      stat_list_bind (list, &o->group.heading, key_fields, NULL);
      stat_list_lay_out (list, 0);
      group_check_statistics (list, &o->group);
      o->tag = partial_tag (list);
    }
  if (header && o->partial)
    buffer_put_field (header, o->group.heading.line, '\n');
  else if (header)
    put_header (o, header);
  o->group.format.width = header ? key_fields + list->count : 0;

  bool keys_only = !list->measure_count
                   || list->fields[list->measure_count - 1] < key_fields;
  o->group.format.short_keys = keys_only;
  return (struct reducer){ list->state_size,
                           o,
                           .bare_keys = keys_only,
                           .counts_rows = list->counts_rows,
                           .has_values = list->list_count,
                           .parse = parse,
                           .add = add,
                           .merge = merge,
                           .move = move,
                           .fetch = stat_list_is_ordered (list) ? fetch : NULL,
                           .selects_values
                           = !o->partial && stats_can_select (list),
                           .print = print };
}

/* Other programs take their statistics as operands.  */
static void
check_operand (struct input const *input)
{
  static struct stat_list list;
  char const *first = input->file_count ? input->files[0] : "";
  if (*first && !strchr (first, ':') && access (first, F_OK) != 0
      && strcmp (first, "corr") != 0
      && stat_list_add (&list, span_keep (span_of_string (first)),
                        &(struct heading){ 0 }))
    die_usage ("there is no file %s; to choose a statistic, write -o %s:FIELD",
               first, first);
}

int
main (int argc, char **argv)
{
  static struct options o
      = { .group.format = { 1, '\t' }, .list.places = PLACES_DEFAULT };
  group_parse (argc, argv, &tool,
               (struct cli_group){ option_table, take_option, &o },
               READS_NUMBERS, &o.group);
  char const separator = o.group.format.separator;
  if (o.partial
      && (c_isalpha (separator) || separator == '#' || separator == '/'))
    die_usage ("the separator '%c' can be part of the tag of --partial",
               separator);
  check_operand (&o.group.input);
  struct span rest = span_keep (
      span_of_string (o.output ? o.output : "count,sum,min,max,mean"));
  while (rest.ptr)
    {
      struct span item = list_next (&rest, ",");
      if (item.len && !field_is_named (item))
        die_usage ("%s is no statistic; write an item for each field, as in "
                   "mean:3,mean:4, or a range, as in mean:3-4",
                   shown (item));
      if (!stat_list_add (&o.list, item, &o.group.heading))
        die_usage ("unknown statistic %s; choose from " STAT_NAMES,
                   shown (item));
    }
  if (!o.group.heading.wanted)
    prepare (&o, NULL); /* Find mistakes before any input is read.  */

  if (o.group.format.fields && o.list.items->statistic == STAT_ROWS)
    o.group.suspects = "\t;,|";

  /* An item with a field would take a summary row for a record.  */
  char const *rows
      = o.list.names_fields ? "statistics of fields" : "statistics";
  group_declare (
      (struct role){ ROLE_KEYED, .ordered = stat_list_is_ordered (&o.list),
                     .partial = "--partial", .takes = rows,
                     .gives = o.partial || !o.output ? rows : NULL },
      &o.group);
  return group_run (&o.group, prepare, &o);
}
