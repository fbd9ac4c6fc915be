/* kvgroup -- gather the values of each key on one line.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/message.h"
#include "cli/group-options.h"
#include "group/tally.h"

enum
{
  PARTIAL = CLI_LONG_ONLY,

  /* Let the engine spill after so many values of one line.  */
  VALUES_AT_ONCE = 4096
};

static struct cli_tool const tool = {
  .summary = "Print each key followed by all its values.",
  .notes
  = "The values are the non-empty fields after the key, by default in"
    " order of\narrival.  The input may be in any order, and one key may"
    " have more values than\nfit in memory.  -j and -c finish a result,"
    " so they cannot be used in a combiner.",
};

static struct cli_option const option_table[]
    = { { 's', "sort", NULL, "sort each key's values as bytes" },
        { 'u', "unique", NULL, "sort them, and drop repeats" },
        { 'j', "join", "SEP", "join them with SEP, as one field" },
        { 'c', "count", NULL, "print only their number" },
        { PARTIAL, "partial", NULL,
          "leave out -j and -c, as a combiner must" },
        { 0 } };

struct options
{
  struct group_options group;
  bool sort, unique, count, partial;
  struct span joint;
};

static void
take_option (void *target, int key, char const *argument)
{
  struct options *o = target;
  o->partial |= key == PARTIAL;
  o->sort |= key == 's' || key == 'u';
  o->unique |= key == 'u';
  o->count |= key == 'c';
  if (key == 'j')
    o->joint = (*argument ? cli_separator (argument)
                          : span_keep (span_of_string ("")));
}

/* Take the next value off *FIELDS, or return an empty one at their end.  */
INLINE struct span
next_value (struct span *fields, char separator)
{
  struct span value = { 0 };
  while (fields->ptr && !value.len)
    value = fields_next (fields, separator);
  return value;
}

/* Print VALUE, after the key unless the line has STARTED.  */
INLINE void
print_value (struct result *r, struct span value, bool *started)
{
  struct options const *o = r->context;
  if (*started)
    buffer_put (r->out, o->joint);
  else
    result_start_line (r);
  *started = true;
  buffer_put (r->out, value);
}

static void
print_fields (struct result *r, struct span fields, bool *started)
{
  for (struct span v; (v = next_value (&fields, r->format.separator)).len;)
    print_value (r, v, started);
}

static void
end_line (struct result *r, bool started)
{
  if (started)
    buffer_put_byte (r->out, '\n');
  else
    result_print_empty (r);
}

/* With -s or -u, each field is a value in the key's list.  */

static size_t
find_fields (struct batch *b)
{
  for (size_t i = 0; i < b->count; i++)
    b->extras[i] = batch_rest (b, i);
  return b->count;
}

static size_t
add_sorted (struct batch *b)
{
  struct batch const in = *b;
  struct options const *o = in.context;
  values_prefetch (in.states, in.count);
  for (size_t i = 0, added = 0; i < in.count; i++)
    for (struct span v;
         (v = next_value (&in.extras[i], in.format.separator)).len;)
      {
        if (o->unique)
          batch_add_value (&in, i, v);
        else
          values_add (in.states[i], v, in.store);
        if (unlikely (++added == VALUES_AT_ONCE))
          return i;
      }
  return in.count;
}

static void
print_sorted (struct result *r)
{
  bool started = false;
  for (struct text const *value; (value = result_next_value (r));)
    print_value (r, span_of_text (value), &started);
  end_line (r, started);
}

static void
print_distinct_count (struct result *r)
{
  uint64_t count = 0;
  while (result_next_value (r))
    count++;
  struct result counted = *r;
  counted.state = &count;
  tally_reducer.print (&counted);
}

/* Otherwise all the fields of a row make one value.  Values sort by their
   bytes, so each starts with its place in the input.  */

static size_t
add_arrivals (struct batch *b)
{
  values_prefetch (b->states, b->count);
  for (size_t i = 0; i < b->count; i++)
    {
      struct span rest = batch_rest (b, i);
      char *value = buffer_reserve (b->work, ORDER_SIZE + rest.len);
      store_sortable (value, batch_order (b, i) << 8);
      char *end = copy_padded (value + ORDER_SIZE, rest);
      values_add (b->states[i], span_between (value, end), b->store);
    }
  return b->count;
}

static void
print_arrivals (struct result *r)
{
  bool started = false;
  for (struct text const *value; (value = result_next_value (r));)
    print_fields (r, span_after (span_of_text (value), ORDER_SIZE), &started);
  end_line (r, started);
}

/* With -a they need not even be kept.  The state is whether any came.  */

static size_t
print_at_once (struct batch *b)
{
  struct result r = { b->context, .key = row_key (b->rows[0]),
                      .format = b->format, .out = &b->block->worker->out };
  for (size_t i = 0; i < b->count; i++)
    print_fields (&r, batch_rest (b, i), b->states[i]);
  return b->count;
}

static void
end_at_once (struct result *r)
{
  end_line (r, *(bool *)r->state);
}

/* Nor need they be with -c alone.  */

static size_t
add_counts (struct batch *b)
{
  for (size_t i = 0; i < b->count; i++)
    for (struct span rest = batch_rest (b, i);
         next_value (&rest, b->format.separator).len;)
      ++*(uint64_t *)b->states[i];
  return b->count;
}

static struct reducer
choose_reducer (struct options const *o)
{
  if (o->count && !o->unique)
    return (struct reducer){ sizeof (uint64_t), .add = add_counts,
                             .merge = tally_reducer.merge,
                             .print = tally_reducer.print };
  if (o->sort)
    return (struct reducer){ sizeof (struct values),
                             .has_values = true,
                             .ignores_order = true,
                             .distinct_values = o->unique,
                             .parse = find_fields,
                             .add = add_sorted,
                             .print = o->count ? print_distinct_count
                                               : print_sorted };
  if (o->group.adjacent)
    return (struct reducer){ sizeof (bool), .add = print_at_once,
                             .print = end_at_once };
  return (struct reducer){ sizeof (struct values), .has_values = true,
                           .add = add_arrivals, .print = print_arrivals };
}

static struct reducer
prepare (void *context, struct buffer *header)
{
  struct options *o = context;
  struct key_format const format = o->group.format;
  if (header && (o->count || o->joint.ptr))
    {
      struct heading const *h = &o->group.heading;
      heading_put_names (h, format.fields, format.separator, header);
      buffer_append (header, o->count ? span_of_string ("count")
                                      : heading_name (h, format.fields));
      buffer_put_byte (header, '\n');
    }
  else if (header)
    buffer_put_field (header, o->group.heading.line, '\n');
  if (!o->joint.ptr)
    o->joint = span_keep ((struct span){ &format.separator, 1 });
  struct reducer reducer = choose_reducer (o);
  reducer.context = o;
  return reducer;
}

int
main (int argc, char **argv)
{
  static struct options o = { .group.format = { 1, '\t' } };
  group_parse (argc, argv, &tool,
               (struct cli_group){ option_table, take_option, &o }, READS_TEXT,
               &o.group);
  if (o.count && o.joint.ptr)
    die_usage ("only one of -c and -j can be given");
  if (o.partial)
    {
      o.count = false;
      o.joint.ptr = NULL;
    }
  bool final = o.count || o.joint.ptr;
  char const *values = o.unique ? "sets" : "lists";
  group_declare ((struct role){ ROLE_KEYED, .keeps_order = !o.sort && !o.count,
                                .partial = final ? "--partial" : "",
                                .gives = final ? NULL : values,
                                .takes = values },
                 &o.group);
  return group_run (&o.group, prepare, &o);
}
