/* Keys that divide all keys into ranges.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/bounds.h"

#include "minmax.h"

static struct text *
copy_start (struct text const *key, struct arena *arena)
{
  struct span const start = { key->bytes, MIN (key->len, BOUND_MAX) };
  struct text *copy = arena_alloc (arena, sizeof *copy + start.len);
  copy->len = start.len;
  copy_padded (copy->bytes, start);
  return copy;
}

struct bounds
bounds_choose (struct buffer *samples, size_t step, bool repeats)
{
  struct value_range const sorted = values_sort (samples);
  size_t const total = sorted.end - sorted.next;
  struct bounds b = { .reach = 1 };
  b.keys = arena_alloc (&b.memory, total / step * sizeof (struct text *));
  for (size_t i = step; i < total; i += step)
    {
      b.keys[b.count] = copy_start (sorted.next[i].text, &b.memory);
      b.count += repeats || !b.count
                 || !span_equal (span_of_text (b.keys[b.count]),
                                 span_of_text (b.keys[b.count - 1]));
    }
  while (b.reach <= b.count)
    b.reach *= 2;
  b.digests = arena_alloc (&b.memory, b.reach * sizeof *b.digests);
  for (size_t i = 0; i < b.reach; i++)
    b.digests[i] = i < b.count ? text_digest (b.keys[i], 0) : UINT64_MAX;
  b.ties = arena_alloc (&b.memory, b.count * sizeof *b.ties);
  for (size_t i = b.count; i--;)
    b.ties[i] = b.digests[i] == b.digests[i + 1] ? b.ties[i + 1] + 1 : 1;
  return b;
}

struct text const *
bounds_from (struct bounds const *b, size_t i)
{
  return i ? b->keys[i - 1] : NULL;
}

struct text const *
bounds_to (struct bounds const *b, size_t i)
{
  return i < b->count ? b->keys[i] : NULL;
}

size_t
bounds_shared (struct bounds const *b, size_t i)
{
  struct text const *from = bounds_from (b, i);
  struct text const *to = bounds_to (b, i);
  size_t len = 0;
  while (from && to && len < MIN (from->len, to->len)
         && from->bytes[len] == to->bytes[len])
    len++;
  return len;
}

/* How many of the COUNT KEYS, which agree before DEPTH, have a digest from
   there that is below LIMIT.  COUNT is not 0.  */
INLINE size_t
count_below (struct text *const *keys, size_t count, size_t depth,
             uint64_t limit)
{
  size_t low = 0;
  for (size_t half; (half = count / 2); count -= half)
    low += half & -(size_t)(text_digest (keys[low + half], depth) < limit);
  return low + (text_digest (keys[low], depth) < limit);
}

/* The range of ITEM, whose digest is that of the bounds from FIRST on.  TURN
   varies from one item to the next.  */
static size_t
break_tie (struct bounds const *b, struct item item, size_t first, size_t turn)
{
  size_t count = b->ties[first];
  for (size_t depth = DIGEST_BYTES; digest_is_partial (item.digest);
       depth += DIGEST_BYTES)
    {
      item.digest = text_digest (item.text, depth);
      size_t below = count_below (b->keys + first, count, depth, item.digest);
      first += below;
      count -= below;
      if (!count || text_digest (b->keys[first], depth) != item.digest)
        return first;
      if (text_digest (b->keys[first + count - 1], depth) != item.digest)
        count = count_below (b->keys + first, count, depth, item.digest + 1);
    }
  return first + 1 + turn % count;
}

void
bounds_place (struct bounds const *b, struct item const *items, size_t count,
              uint16_t *ranges)
{
  /* Several searches at a time keep the CPU busy.  */
  enum
  {
    ABREAST = 6
  };
  uint64_t const *const digests = b->digests;
  for (size_t i = 0; i < count; i += ABREAST)
    {
      size_t low[ABREAST] = { 0 };
      for (size_t half = b->reach / 2; half; half /= 2)
#pragma GCC unroll 6
        for (size_t j = 0; j < ABREAST; j++)
          low[j]
              += half
                 & -(size_t)(digests[low[j] + half - 1] < items[i + j].digest);
#pragma GCC unroll 6
      for (size_t j = 0; j < ABREAST; j++)
        ranges[i + j] = low[j];
    }
  for (size_t i = 0; i < count; i++)
    if (unlikely (digests[ranges[i]] == items[i].digest))
      ranges[i] = break_tie (b, items[i], ranges[i], i);
}
