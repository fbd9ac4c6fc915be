/* Merge entries, so that each key comes up once, in order, with all its state.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/merge.h"

#include <stdlib.h>

#include "base/tournament.h"
#include "group/value-stream.h"
#include "scan/sixteen.h"
#include "minmax.h"
#include "xalloc.h"

/* Hand a long result to a drain in parts of this size.  */
#define PART_SIZE (64 * KiB)

/* Entries in memory are fetched so many at a time.  */
#define BURST 32

struct OWN_CACHE_LINES merger
{
  struct result result; /* Must be first.  */
  struct layout const *layout;
  struct sink *sink;
  uint64_t order;
  uint32_t part;
  struct value_stream values;
  struct arena scratch;
  char *combined; /* Room for an entry, less its key.  */
};

struct merger *
merger_new (struct layout const *layout, struct key_format format)
{
  struct merger *m = parallel_calloc (1, sizeof *m);
  m->result = (struct result){ layout->reducer->context, .format = format,
                               .scratch = &m->scratch };
  m->layout = layout;
  m->values.reducer = layout->reducer;
  m->combined = parallel_calloc (layout->size / PADDING + 2, PADDING);
  return m;
}

void
merger_free (struct merger *m)
{
  value_stream_release (&m->values);
  arena_release (&m->scratch);
  free (m->combined);
  free (m);
}

/* The entries of one key.  */
struct equals
{
  struct item const *at;
  size_t count;
  struct cursor *const *cursors; /* That they come from, or null.  */
};

INLINE char *
entry_of (struct layout const *layout, struct item item)
{
  return (char *)item.text - layout->size;
}

INLINE void
open_values (struct merger *m, struct equals e)
{
  struct layout const *layout = m->layout;
  m->result.ready = (struct value_range){ 0 };
  value_stream_open (&m->values, e.count, &m->scratch);
  for (size_t i = 0; i < e.count; i++)
    if (e.cursors)
      value_stream_add_cursor (&m->values, e.cursors[i]);
    else
      value_stream_add_list (
          &m->values, (void *)(entry_of (layout, e.at[i]) + layout->lead));
}

/* Keep the output of a key with very many values within bounds.  */
static void
limit_output (struct merger *m)
{
  if (m->sink->worker)
    worker_limit_output (m->sink->worker);
  else
    m->sink->drain (m->sink, m->order, m->part++);
}

struct text const *
result_fetch_value (struct result *r)
{
  struct merger *m = (void *)r;
  if (unlikely (r->out_limit < r->out->len))
    limit_output (m);
  if (m->values.ended)
    return r->ready.next < r->ready.end ? r->ready.next++->text : NULL;
  return value_stream_next (&m->values, &r->ready);
}

struct buffer *
result_loose_values (struct result *r)
{
  struct value_stream *v = &((struct merger *)(void *)r)->values;
  return v->count ? NULL : &v->pooled;
}

static void
save (struct merger *m, char *entry, struct text const *key)
{
  run_write_entry (m->sink->writer, entry, key);
  if (m->layout->reducer->has_values)
    {
      struct text const *value;
      do
        run_write_value (m->sink->writer,
                         value = result_next_value (&m->result));
      while (value);
    }
  run_end_entry (m->sink->writer, key);
}

/* Merge the entries E into a new one.  They stay as they are, since other
   threads read them as their own keys' padding.  */
INLINE char *
combine (struct merger *m, struct equals e)
{
  struct layout const *layout = m->layout;
  char *entry = m->combined;
  for (size_t i = 0; i < layout->size; i += 32)
    memset (entry + i, 0, 32);
  uint64_t order = UINT64_MAX;
  for (size_t i = 0; i < e.count; i++)
    {
      char const *other = entry_of (layout, e.at[i]);
      if (layout->lead)
        order = MIN (order, *(uint64_t const *)(void const *)other);
      if (layout->reducer->merge)
        layout->reducer->merge (m->result.context, entry + layout->lead,
                                other + layout->lead, &m->scratch);
    }
  if (layout->lead)
    memcpy (entry, &order, sizeof order);
  return entry;
}

/* Send a key to the sink.  */
INLINE void
emit (struct merger *m, struct equals e)
{
  struct layout const *layout = m->layout;
  char *entry
      = (likely (e.count == 1) || !layout->size ? entry_of (layout, *e.at)
                                                : combine (m, e));
  if (layout->reducer->has_values)
    open_values (m, e);

  m->result.key = span_of_text (e.at->text);
  m->result.state = entry + layout->lead;
  if (m->sink->worker)
    {
      layout->reducer->print (&m->result);
      worker_limit_output (m->sink->worker);
    }
  else if (m->sink->writer)
    save (m, entry, e.at->text);
  else
    {
      memcpy (&m->order, entry, sizeof m->order);
      m->part = 0;
      layout->reducer->print (&m->result);
      limit_output (m);
    }
  arena_reset (&m->scratch);
}

static void
set_sink (struct merger *m, struct sink *sink)
{
  m->sink = sink;
  m->result.thread = sink->worker ? sink->worker->id : sink->thread;
  m->result.out = (sink->worker   ? &sink->worker->out
                   : sink->writer ? &sink->writer->pending
                                  : sink->out);
  m->result.out_limit = (sink->worker   ? sink->worker->out_limit
                         : sink->writer ? SIZE_MAX
                                        : PART_SIZE);
}

void
merger_print (struct merger *m, struct text *key, struct worker *w)
{
  struct sink sink = { .worker = w };
  set_sink (m, &sink);
  emit (m, (struct equals){ &(struct item){ .text = key }, 1 });
  m->sink = NULL;
}

/* Start fetching the blobs and first values of COUNT ITEMS, and the entries of
   as many more.  Misses of the TLB overlap only if they come close together.
 */
INLINE void
fetch_burst (struct layout const *layout, struct item const *items,
             size_t count)
{
  for (size_t i = 0; layout->reducer->has_values && i < count; i++)
    {
      struct values const *list
          = (void *)(entry_of (layout, items[i]) + layout->lead);
      for (size_t j = 0; list->data && j < 3; j++)
        __builtin_prefetch (list->data + MIN (64 * j, list->len + 31));
    }
  for (size_t i = 0; layout->reducer->fetch && i < count; i++)
    layout->reducer->fetch (layout->reducer->context,
                            entry_of (layout, items[i]) + layout->lead);
  for (size_t i = count; i < 2 * count; i++)
    {
      __builtin_prefetch (entry_of (layout, items[i]));
      __builtin_prefetch (items[i].text->bytes + 31);
    }
}

void
merge_sorted (struct value_range keys, struct layout const *layout,
              struct key_format format, struct sink *sink)
{
  struct merger *m = merger_new (layout, format);
  set_sink (m, sink);
  bool const repeats = layout->reducer->keeps_repeats;
  struct item const *fetched = keys.next;
  for (struct item const *item = keys.next, *end; item < keys.end; item = end)
    {
      if (unlikely (fetched < item + BURST) && 2 * BURST <= keys.end - fetched)
        {
          fetch_burst (layout, fetched, BURST);
          fetched += BURST;
        }
      for (end = item + 1; !repeats && end < keys.end
                           && span_same (span_of_text (item->text),
                                         span_of_text (end->text), 32);)
        end++;
      emit (m, (struct equals){ item, end - item });
    }
  merger_free (m);
}

void
merge_runs (struct run const *runs, size_t count, struct layout const *layout,
            struct key_format format, struct text const *from,
            struct text const *to, struct sink *sink)
{
  struct merger *m = merger_new (layout, format);
  set_sink (m, sink);
  struct arena memory = { 0 };
  struct tournament t;
  tournament_init (&t, count, &memory);
  uint32_t *ties = arena_alloc (&memory, 2 * t.size * sizeof *ties);
  struct item *keys = arena_alloc (&memory, count * sizeof *keys);
  struct cursor **tied = arena_alloc (&memory, count * sizeof (void *));
  struct cursor *cursors = arena_alloc (&memory, count * sizeof *cursors);
  for (size_t i = 0; i < count; i++)
    {
      cursor_init (&cursors[i], &runs[i], layout, from, to);
      tournament_set (&t, i, player_of (cursors[i].key));
    }

  struct player const end = player_of (to);
  while (player_less (t.players[tournament_winner (&t)], end))
    {
      ties[0] = tournament_winner (&t);
      size_t tie_count
          = layout->reducer->keeps_repeats ? 1 : tournament_ties (&t, ties);
      for (size_t i = 0; i < tie_count; i++)
        keys[i].text = (tied[i] = &cursors[ties[i]])->key;
      emit (m, (struct equals){ keys, tie_count, tied });
      for (size_t i = 0; i < tie_count; i++)
        {
          cursor_advance (&cursors[ties[i]]);
          tournament_set (&t, ties[i], player_of (cursors[ties[i]].key));
        }
    }

  for (size_t i = 0; i < count; i++)
    cursor_release (&cursors[i]);
  arena_release (&memory);
  merger_free (m);
}
