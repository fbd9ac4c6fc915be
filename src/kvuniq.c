/* kvuniq -- print each distinct line, or each key's first record.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "cli/group-options.h"
#include "group/tally.h"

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
        { 0 } };

static struct
{
  bool count, repeated, unique;
  bool records; /* Keys are printed with their first records.  */
} options;

/* A state holds only as much of this as the options need.  */
struct seen
{
  uint64_t count; /* First, for tally_reducer.  */
  uint64_t order;
  struct blob *rest; /* Of the first record, after its key.  */
};

static void
take_option (MAYBE_UNUSED void *target, int key,
             MAYBE_UNUSED char const *argument)
{
  options.count |= key == 'c';
  options.repeated |= key == 'd';
  options.unique |= key == 'u';
}

static size_t
add_records (struct batch *b)
{
  for (size_t i = 0; i < b->count; i++)
    {
      struct seen *seen = b->states[i];
      if (seen->count++)
        continue;
      struct span record = row_record (b->rows[i], b->format.separator);
      seen->order = batch_order (b, i);
      blob_assign (&seen->rest, span_after (record, b->rows[i].key_len),
                   b->heap);
    }
  return b->count;
}

static void
merge_records (void *into, void const *from, struct arena *arena)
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
move_record (void *state, struct mover *mover)
{
  blob_move (&((struct seen *)state)->rest, mover);
}

static void
print (struct result *r)
{
  if ((options.repeated && *(uint64_t *)r->state == 1)
      || (options.unique && *(uint64_t *)r->state != 1))
    return;
  if (options.count)
    tally_reducer.print (r);
  else if (options.records)
    {
      buffer_put (r->out, r->key);
      buffer_put_field (r->out, blob_span (((struct seen *)r->state)->rest),
                        '\n');
    }
  else
    buffer_put_field (r->out, r->key, '\n');
}

int
main (int argc, char **argv)
{
  struct group_options group
      = { .format
          = { KEY_WHOLE_LINE, '\t', .keep_blank = true, .short_keys = true } };
  group_parse (argc, argv, &tool,
               &(struct cli_group){ option_table, take_option }, &group);
  bool counts = options.count || options.repeated || options.unique;
  if (counts)
    cli_refuse_as_combiner (argv, "-c, -d or -u");
  options.records = group.format.fields != KEY_WHOLE_LINE && !options.count;

  struct reducer reducer = { 0 };
  if (options.records)
    reducer = (struct reducer){ sizeof (struct seen), .add = add_records,
                                .merge = merge_records, .move = move_record };
  else if (counts)
    reducer = tally_reducer;
  reducer.bare_keys = true;
  reducer.print = print;
  return group_run (&group, &reducer);
}
