/* Keys that divide all keys into ranges.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/bounds.h"

#include "scan/sixteen.h"
#include "minmax.h"

/* A way to choose among COUNT bounds from FIRST on, which agree before DEPTH:
   by their digests from there, and then by a further fork for each digest.  */
struct fork
{
  size_t first, count, depth;
  size_t reach;       /* The least power of two above COUNT.  */
  uint64_t *digests;  /* So many.  */
  struct fork **next; /* Set at the first bound that has each digest.  */
};

static struct text *
copy_start (struct text const *key, struct arena *arena)
{
  struct span const start = { key->bytes, MIN (key->len, BOUND_MAX) };
  struct text *copy = arena_alloc (arena, sizeof *copy + start.len);
  copy->len = start.len;
  copy_padded (copy->bytes, start);
  return copy;
}

static size_t
shared_by (struct text const *a, struct text const *b)
{
  return span_shared (span_of_text (a), span_of_text (b));
}

/* Bounds that are all equal get a fork with no digests.  */
/* NOLINTBEGIN(misc-no-recursion): BOUND_MAX bounds it.  */
static struct fork *
fork_new (struct bounds *b, size_t first, size_t count, size_t depth)
{
  struct text *const *keys = b->keys + first;
  struct fork *f = arena_alloc (&b->memory, sizeof *f);
  *f = (struct fork){ first, count, depth, .reach = 1 };
  while (f->reach <= count)
    f->reach *= 2;
  f->digests = arena_alloc (&b->memory, f->reach * sizeof *f->digests);
  f->next = arena_alloc (&b->memory, count * sizeof (struct fork *));
  for (size_t i = 0; i < f->reach; i++)
    f->digests[i] = i < count ? text_digest (keys[i], depth) : UINT64_MAX;

  for (size_t i = 0, end = 0; i < count; i = end)
    {
      while (f->digests[end] == f->digests[i])
        end++;
      if (digest_is_partial (f->digests[i]))
        f->next[i] = fork_new (b, first + i, end - i,
                               shared_by (keys[i], keys[end - 1]));
      else
        {
          f->next[i] = arena_alloc (&b->memory, sizeof *f);
          *f->next[i] = (struct fork){ first + i, end - i };
        }
    }
  return f;
}
/* NOLINTEND(misc-no-recursion) */

struct bounds
bounds_choose (struct buffer *samples, size_t step, bool repeats)
{
  struct value_range const sorted = values_sort (samples);
  size_t const total = sorted.end - sorted.next;
  struct bounds b = { 0 };
  b.keys = arena_alloc (&b.memory, total / step * sizeof (struct text *));
  for (size_t i = step; i < total; i += step)
    {
      b.keys[b.count] = copy_start (sorted.next[i].text, &b.memory);
      b.count += repeats || !b.count
                 || !span_equal (span_of_text (b.keys[b.count]),
                                 span_of_text (b.keys[b.count - 1]));
    }
  b.root = fork_new (&b, 0, b.count, 0);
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
  return 0 < i && i < b->count ? shared_by (b->keys[i - 1], b->keys[i]) : 0;
}

/* One step of a search, without a branch, for the first of DIGESTS that is not
   below DIGEST.  That is among twice HALF of them from LOW on.  */
INLINE size_t
narrow (uint64_t const *digests, size_t low, size_t half, uint64_t digest)
{
  return low + (half & -(size_t)(digests[low + half - 1] < digest));
}

/* The range of KEY, whose digest has led to F.  TURN varies from one key to
   the next.  */
static size_t
follow (struct bounds const *b, struct fork const *f, struct text const *key,
        size_t turn)
{
  while (f->digests)
    {
      struct span const shared = { b->keys[f->first]->bytes, f->depth };
      if (span_shared (span_of_text (key), shared) < f->depth)
        return f->first
               + (span_before (shared, span_of_text (key)) ? f->count : 0);
      uint64_t const digest = text_digest (key, f->depth);
      size_t i = 0;
      for (size_t half = f->reach / 2; half; half /= 2)
        i = narrow (f->digests, i, half, digest);
      if (f->digests[i] != digest)
        return f->first + i;
      f = f->next[i];
    }
  return f->first + 1 + turn % f->count;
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
  uint64_t const *const digests = b->root->digests;
  for (size_t i = 0; i < count; i += ABREAST)
    {
      size_t low[ABREAST] = { 0 };
      for (size_t half = b->root->reach / 2; half; half /= 2)
        {
#pragma GCC unroll 6
          for (size_t j = 0; j < ABREAST; j++)
            low[j] = narrow (digests, low[j], half, items[i + j].digest);
        }
#pragma GCC unroll 6
      for (size_t j = 0; j < ABREAST; j++)
        ranges[i + j] = low[j];
    }
  for (size_t i = 0; i < count; i++)
    if (unlikely (digests[ranges[i]] == items[i].digest))
      ranges[i] = follow (b, b->root->next[ranges[i]], items[i].text, i);
}
