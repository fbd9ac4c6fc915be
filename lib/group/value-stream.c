/* The values of one key in order, merged from all its entries.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/value-stream.h"

#include "minmax.h"

/* Values that take no more than this are few.  */
#define FEW_SIZE (256 * KiB)

void
value_stream_release (struct value_stream *v)
{
  buffer_release (&v->pooled);
  buffer_release (&v->previous);
}

void
value_stream_add_list (struct value_stream *v, struct values const *list)
{
  struct value_range const *sealed = values_sealed (list);
  if (sealed)
    v->sources[v->count++] = (struct value_source){ NULL, *sealed };
  else
    v->pooled_size += values_gather (list, &v->pooled);
}

void
value_stream_add_cursor (struct value_stream *v, struct cursor *c)
{
  size_t const used = c->used;
  if (cursor_gather_values (c, &v->pooled))
    v->pooled_size += c->used - used;
  else
    v->sources[v->count++] = (struct value_source){ c };
}

INLINE struct text const *
source_next (struct value_source *s)
{
  if (s->cursor)
    return cursor_next_value (s->cursor);
  if (unlikely (16 < s->range.end - s->range.next))
    __builtin_prefetch (s->range.next[16].text);
  return s->range.next < s->range.end ? s->range.next++->text : NULL;
}

/* All the values that are wanted, when they are all in the pool.  */
static struct value_range
take_pool (struct value_stream *v)
{
  struct value_range const all = values_sort (&v->pooled);
  struct item *const items = (void *)v->pooled.data;
  size_t count = all.end - all.next;
  if (v->reducer->distinct_values && count)
    {
      count = 1;
      for (struct item const *p = items + 1; p < all.end; p++)
        {
          bool const same
              = span_same (span_of_text (p->text),
                           span_of_text (items[count - 1].text), 16);
          items[count] = *p;
          count += !same;
        }
    }
  if (v->reducer->value_limit)
    count = MIN (count, v->reducer->value_limit);
  return (struct value_range){ items, items + count };
}

static void
start_merging (struct value_stream *v)
{
  if (v->pooled.len)
    v->sources[v->count++]
        = (struct value_source){ NULL, values_sort (&v->pooled) };
  if (v->count == 1)
    return;
  tournament_init (&v->tournament, v->count, v->scratch);
  for (size_t i = 0; i < v->count; i++)
    tournament_set (&v->tournament, i,
                    player_of (source_next (&v->sources[i])));
}

/* The next value, repeats included.  FIRST says that none has been read.  */
INLINE struct text const *
merge_next (struct value_stream *v, bool first)
{
  if (v->count == 1)
    return source_next (v->sources);
  struct tournament const *t = &v->tournament;
  if (!first)
    tournament_set (
        t, tournament_winner (t),
        player_of (source_next (&v->sources[tournament_winner (t)])));
  return t->players[tournament_winner (t)].text;
}

struct text const *
value_stream_next (struct value_stream *v, struct value_range *rest)
{
  if (!v->count && v->pooled_size <= FEW_SIZE)
    {
      v->ended = true;
      *rest = take_pool (v);
      return rest->next < rest->end ? rest->next++->text : NULL;
    }
  if (!v->started)
    start_merging (v);
  v->started = true;
  if (v->taken && v->taken == v->reducer->value_limit)
    return NULL;

  struct text const *value = merge_next (v, !v->taken);
  if (v->reducer->distinct_values)
    {
      while (
          value && v->taken
          && span_equal (span_of_text (value), buffer_since (&v->previous, 0)))
        value = merge_next (v, false);
      v->previous.len = 0;
      if (value)
        buffer_put (&v->previous, span_of_text (value));
    }
  v->taken += value != NULL;
  return value;
}
