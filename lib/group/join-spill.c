/* Join records to a table that does not fit in memory.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/join-spill.h"

#include <stdlib.h>

#include "group/finish.h"
#include "group/sorter.h"
#include "xalloc.h"

/* A value starts with whether it is a record, then its order.  */
#define VALUE_HEAD 8

/* Past this size, the table's rows for one key go to a file.  */
#define MATCHES_SIZE (256 * KiB)

struct OWN_CACHE_LINES joiner
{
  /* Rows on their way to the thread's partition.  */
  struct arena copies;
  struct row keys[ROW_BATCH];
  struct span values[ROW_BATCH];
  size_t count;

  /* The current key's matches, a line each: some in the file, in pieces whose
     sizes are listed, and the rest in memory.  */
  struct spill_file file;
  struct buffer sizes, matches, piece;
  struct buffer line;
};

struct join_spill
{
  struct join_rules rules;
  struct reducer reducer;
  struct partitions set;
  struct joiner *joiners;
  struct sorter *sorter;
};

static void
flush (struct join_spill *s, int thread)
{
  struct joiner *j = &s->joiners[thread];
  struct partition *p = &s->set.at[thread];
  void *lists[ROW_BATCH];
  partition_enter (p);
  table_intern (&p->table, (struct keys){ j->keys, NULL, lists, j->count });
  values_prefetch (lists, j->count);
  for (size_t i = 0; i < j->count; i++)
    values_add (lists[i], j->values[i], &p->store);
  partition_leave (&s->set, p, thread);
  arena_reset (&j->copies);
  j->count = 0;
}

void
join_spill_add (struct join_spill *s, int thread, struct pair row,
                bool is_record, uint64_t order)
{
  struct joiner *j = &s->joiners[thread];
  char *key
      = arena_alloc (&j->copies, row.key.len + VALUE_HEAD + row.values.len);
  char *value = copy_padded (key, row.key);
  store_sortable (value, (uint64_t)is_record << 56 | order);
  j->keys[j->count] = (struct row){ key, row.key.len };
  j->values[j->count++]
      = span_between (value, copy_padded (value + VALUE_HEAD, row.values));
  if (j->count == ROW_BATCH || MATCHES_SIZE < arena_used (&j->copies))
    flush (s, thread);
}

static void
keep_match (struct joiner *j, struct span values)
{
  buffer_put_field (&j->matches, values, '\n');
  if (j->matches.len < MATCHES_SIZE)
    return;
  buffer_append (&j->sizes,
                 (struct span){ (char *)&j->matches.len, sizeof (size_t) });
  spill_file_append (&j->file, &j->matches);
}

/* One record, on its way through its matches.  */
struct joining
{
  struct join_spill const *spill;
  int thread;
  struct span record;
  uint64_t order, part;
};

static void
emit (struct joining *g, struct span values)
{
  struct join_spill const *s = g->spill;
  struct buffer *line = &s->joiners[g->thread].line;
  line->len = 0;
  store_place (buffer_reserve (line, PLACE_SIZE), g->order, g->part++);
  line->len = PLACE_SIZE;
  s->rules.print (s->rules.context, g->record, values, line);
  if (PLACE_SIZE < line->len)
    sorter_add (s->sorter, g->thread, buffer_since (line, 0));
}

static void
emit_each (struct joining *g, struct buffer *matches)
{
  for (struct span rest = buffer_since (matches, 0); rest.len;)
    emit (g, fields_next (&rest, '\n'));
}

static void
join_record (struct joining *g, struct joiner *j)
{
  size_t const *sizes = (void *)j->sizes.data;
  for (uint64_t offset = 0; offset < j->file.size; offset += *sizes++)
    {
      j->piece.len = 0;
      spill_file_read (&j->file, offset, *sizes, &j->piece);
      emit_each (g, &j->piece);
    }
  emit_each (g, &j->matches);
  if (!g->part)
    emit (g, (struct span){ 0 });
}

static void
join_key (struct result *r)
{
  struct join_spill const *s = r->context;
  struct joiner *j = &s->joiners[r->thread];
  bool matched = false;
  for (struct text const *value; (value = result_next_value (r));)
    {
      uint64_t head = load_sortable (value->bytes);
      struct span rest = span_after (span_of_text (value), VALUE_HEAD);
      if (head >> 56)
        join_record (&(struct joining){ s, r->thread, rest, head << 8 >> 8 },
                     j);
      else if (!matched || *s->rules.columns)
        keep_match (j, rest);
      matched = true;
    }
  j->matches.len = j->sizes.len = 0;
  spill_files_close (&j->file, 1);
}

struct join_spill *
join_spill_new (struct limits limits, struct join_rules rules)
{
  /* The two passes share the budget.  */
  limits.budget /= 2;
  struct join_spill *s = xmalloc (sizeof *s);
  s->rules = rules;
  s->reducer = (struct reducer){ sizeof (struct values), s, .has_values = true,
                                 .print = join_key };
  partitions_init (
      &s->set, limits.threads,
      (struct layout){ &s->reducer, .size = sizeof (struct values) }, limits);
  s->sorter = sorter_new (limits, print_after_place, NULL);
  s->joiners = parallel_calloc (limits.threads, sizeof *s->joiners);
  for (int i = 0; i < limits.threads; i++)
    s->joiners[i].file.folder = limits.folder;
  return s;
}

void
join_spill_finish (struct join_spill *s)
{
  int const threads = s->set.limits.threads;
  for (int i = 0; i < threads; i++)
    flush (s, i);
  partitions_finish (&s->set, (struct key_format){ 0 }, NULL, false);
  partitions_release (&s->set);
  sorter_finish (s->sorter);
  for (struct joiner *j = s->joiners; j < s->joiners + threads; j++)
    {
      arena_release (&j->copies);
      buffer_release (&j->sizes);
      buffer_release (&j->matches);
      buffer_release (&j->piece);
      buffer_release (&j->line);
    }
  free (s->joiners);
  free (s);
}
