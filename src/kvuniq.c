/* kvuniq -- print each distinct line, or each key's first record.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "cli/group-options.h"
#include "group/census.h"
#include "group/tally.h"
#include "minmax.h"
#include "num/stats.h"

enum
{
  PARTIAL = CLI_LONG_ONLY,
  MERGE
};

static struct cli_tool const tool = {
  .summary
  = "Print each distinct line once, or with -k each key's first record.",
  .notes
  = "The input may be in any order.  Blank lines are data; trailing empty"
    " fields\nare not.  -c, -d and -u finish a result, so they cannot be"
    " used in a combiner.",
};

static struct cli_option const option_table[]
    = { { 'c', "count", NULL, "print each key and its number of records" },
        { 'd', "repeated", NULL, "print only keys with more than one record" },
        { 'u', "unique", NULL, "print only keys with just one record" },
        { PARTIAL, "partial", NULL,
          "print rows for --merge, each with its count last: the mapper's "
          "half of -c, -d or -u" },
        { MERGE, "merge", NULL, "read such rows: the reducer's half" },
        { ',',
          .instead = "-t sets the separator; for CSV, use kvsplit first" },
        { 'i', "ignore-case",
          .instead = "kvsplit -l puts the lines in lower case first" },
        { 'w', "check-chars",
          .instead = "kvsplit -f 0:1-N keeps the first N bytes" },
        { 0 } };

struct options
{
  struct group_options group;
  bool count, repeated, unique, partial, merge;
  bool records;         /* Keys are printed with their first records.  */
  struct census census; /* Of whole lines, so that their counts line up.  */
};

/* A state holds only as much of this as the options need.  */
struct seen
{
  uint64_t count; /* First, for tally_reducer.  */
  uint64_t order;
  struct blob *rest; /* Of the first record, after its key.  */
};

static void
take_option (void *target, int key, MAYBE_UNUSED char const *argument)
{
  struct options *o = target;
  o->count |= key == 'c';
  o->repeated |= key == 'd';
  o->unique |= key == 'u';
  o->partial |= key == PARTIAL;
  o->merge |= key == MERGE;
}

/* The record in a row of --partial.  Set *COUNT to the field after it.  */
static struct span
counted_record (struct row row, char separator, struct span *count)
{
  struct span line = fields_trim (row_line (row), separator);
  char const *last = memrchr (line.ptr, separator, line.len);
  *count = span_between (last ? last + 1 : span_end (line), span_end (line));
  return fields_trim (span_between (line.ptr, last ? last : line.ptr),
                      separator);
}

static void
drop_counts_from_keys (void const *context, struct rows *rows)
{
  struct options const *o = context;
  for (struct row *row = rows->at; row < rows->at + rows->count; row++)
    {
      struct span count;
      size_t len
          = counted_record (*row, o->group.format.separator, &count).len;
      row->key_len = MIN (row->key_len, len);
    }
}

/* Are whole lines counted?  Under -a they are printed too soon to line up.  */
static bool
lines_up (struct options const *o)
{
  return (o->count || o->partial) && o->group.format.fields == KEY_WHOLE_LINE
         && (!o->group.adjacent || o->group.heading.wanted);
}

/* Look at the widths of lines that are to be counted whole.  */
static size_t
measure_lines (struct batch *b)
{
  struct options *o = (struct options *)b->context;
  if (o->group.heading.wanted)
    return batch_count_narrow (b, o->group.heading.names.width);
  census_add_rows (&o->census, b->rows, b->count, b->format.separator);
  return b->count;
}

/* The width to which R's key is padded, or 0.  */
static size_t
width_for (struct result const *r)
{
  struct options const *o = r->context;
  size_t const width = census_width (&o->census, o->partial);
  return width ? width : r->format.width;
}

static size_t
parse_counts (struct batch *b)
{
  struct options *o = (struct options *)b->context;
  for (size_t i = 0; i < b->count; i++)
    {
      struct span count;
      struct decimal *n = &b->numbers[i];
      b->extras[i] = counted_record (b->rows[i], b->format.separator, &count);
      if (!number_parse (count, n, b->scratch) || !decimal_is_count (*n)
          || !decimal_digits (*n))
        {
          b->fault = (struct fault){ "not a row from kvuniq --partial",
                                     row_line (b->rows[i]) };
          return i;
        }
      struct span const line
          = { b->rows[i].line, count.ptr - 1 - b->rows[i].line };
      if (lines_up (o) && !o->group.heading.wanted)
        census_add_line (&o->census, line, b->format.separator);
      if (unlikely (*count.ptr == '+'))
        o->census.filled = true;
    }
  return b->count;
}

static size_t
add_records (struct batch *b)
{
  struct options const *o = b->context;
  for (size_t i = 0; i < b->count; i++)
    {
      struct seen *seen = b->states[i];
      if (o->records && (!seen->count || batch_order (b, i) < seen->order))
        {
          struct span record
              = o->merge ? b->extras[i]
                         : row_record (b->rows[i], b->format.separator);
          seen->order = batch_order (b, i);
          blob_assign (&seen->rest, span_after (record, b->rows[i].key_len),
                       b->heap);
        }
      count_add (&seen->count, o->merge ? decimal_digits (b->numbers[i]) : 1);
    }
  return b->count;
}

static void
merge_records (MAYBE_UNUSED void const *context, void *into, void const *from,
               struct arena *arena)
{
  struct seen *seen = into;
  struct seen const *other = from;
  if (other->count && (!seen->count || other->order < seen->order))
    {
      seen->order = other->order;
      blob_assign (&seen->rest, blob_span (other->rest), arena);
    }
  seen->count += other->count;
}

static void
move_record (MAYBE_UNUSED void const *context, void *state,
             struct mover *mover)
{
  blob_move (&((struct seen *)state)->rest, mover);
}

static void
fetch_record (MAYBE_UNUSED void const *context, void const *state)
{
  blob_fetch (((struct seen const *)state)->rest);
}

static void
print_record (struct result *r)
{
  struct options const *o = r->context;
  buffer_put (r->out, r->key);
  if (o->records)
    buffer_put (r->out, blob_span (((struct seen *)r->state)->rest));
}

static void
print_with_count (struct result *r)
{
  size_t start = r->out->len;
  print_record (r);
  size_t const own
      = fields_count (buffer_since (r->out, start), r->format.separator);
  size_t fields = own;
  size_t const width
      = r->format.fields == KEY_WHOLE_LINE ? width_for (r) : r->format.fields;
  do
    buffer_put_byte (r->out, r->format.separator);
  while (fields++ < width);

  /* Tell a reducer that gets only padded rows that their column is real.  */
  struct options const *o = r->context;
  if (o->partial && o->census.filled && own < census_width (&o->census, true))
    buffer_put_byte (r->out, '+');
  print_count (r->out, *(uint64_t *)r->state);
  buffer_put_byte (r->out, '\n');
}

static void
print (struct result *r)
{
  struct options const *o = r->context;
  if ((o->repeated && *(uint64_t *)r->state == 1)
      || (o->unique && *(uint64_t *)r->state != 1))
    return;
  size_t const start = r->out->len;
  if (!o->count)
    {
      print_record (r);
      result_end_fields (r, start, '\n');
    }
  else if (width_for (r))
    print_with_count (r);
  else
    tally_reducer.print (r);
}

static struct reducer
prepare (void *context, struct buffer *header)
{
  struct options *o = context;
  struct key_format const format = o->group.format;
  if (!o->count || format.fields == KEY_WHOLE_LINE)
    o->group.format.width = o->group.heading.names.count;
  if (header && o->count && !o->partial)
    {
      heading_put_names (&o->group.heading, format.fields, format.separator,
                         header);
      buffer_append (header, span_of_string ("count\n"));
    }
  else if (header)
    buffer_put_field (header, o->group.heading.line, '\n');

  struct reducer reducer = { 0 };
  if (o->records)
    reducer = (struct reducer){ sizeof (struct seen), .add = add_records,
                                .merge = merge_records, .move = move_record,
                                .fetch = fetch_record };
  else if (o->count || o->repeated || o->unique || o->partial || o->merge)
    reducer = tally_reducer;
  if (lines_up (o))
    reducer.parse = measure_lines;
  if (o->merge)
    {
      reducer.rekey = drop_counts_from_keys;
      reducer.parse = parse_counts;
      reducer.add = add_records;
    }
  reducer.context = o;
  reducer.bare_keys = true;
  reducer.print = o->partial ? print_with_count : print;
  return reducer;
}

static struct role
role_of (struct options const *o)
{
  struct role role = { ROLE_KEYED, .ordered = o->records };
  if (!o->count && !o->repeated && !o->unique && !o->partial && !o->merge)
    {
      role.partial = "";
      role.gives = role.takes = "distinct lines";
      return role;
    }
  role.partial = o->merge ? NULL : "--partial";
  role.merge = "--merge";
  role.takes = o->merge ? "counted lines" : NULL;
  role.gives = (o->partial                               ? "counted lines"
                : o->count && !o->repeated && !o->unique ? "sums"
                                                         : NULL);
  return role;
}

int
main (int argc, char **argv)
{
  static struct options o
      = { .group.format
          = { KEY_WHOLE_LINE, '\t', .keep_blank = true, .short_keys = true } };
  group_parse (argc, argv, &tool,
               (struct cli_group){ option_table, take_option, &o }, READS_TEXT,
               &o.group);
  size_t const fields = o.group.format.fields;
  o.records = fields != KEY_WHOLE_LINE && !o.count;
  o.group.suspects = fields && fields != KEY_WHOLE_LINE ? "\t;,|" : NULL;
  group_declare (role_of (&o), &o.group);
  return group_run (&o.group, prepare, &o);
}
