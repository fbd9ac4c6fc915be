/* Sort the entries of several tables, a range of keys at a time.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/ranges.h"

#include <stdlib.h>

#include "group/bounds.h"
#include "group/table-parts.h"
#include "sys/parallel.h"
#include "minmax.h"
#include "xalloc.h"

/* What a range should take, with the items that sort it.  */
#define RANGE_SIZE (640 * KiB)

enum
{
  RANGES_MAX = 1024, /* More would cut a slab into crumbs.  */
  SAMPLES_EACH = 12,
  SAMPLE_STRIDE_MAX = 16,
  PIECES_AHEAD = 6
};

/* One slab of entries.  */
struct shelf
{
  struct table const *table;
  char *data;
  size_t size;
};

/* One thread's memory for arranging shelves.  */
struct OWN_CACHE_LINES bench
{
  struct buffer items, ranges, copy;
};

struct ranges
{
  struct bounds bounds;
  struct shelf *shelves; /* Those of unsorted tables come first.  */
  size_t shelf_count;
  uint32_t *starts; /* On each shelf, of each range but the first.  */
  struct bench *benches;
};

size_t
ranges_count (struct ranges const *r)
{
  return r->bounds.count + 1;
}

INLINE struct text *
key_at (struct shelf const *s, size_t offset)
{
  return (struct text *)(s->data + offset + s->table->state_size);
}

/* Append to SAMPLES about WANTED of the keys of S.  Entries can only be found
   one after another, so few are passed over.  */
static void
sample_shelf (struct shelf const *s, size_t wanted, struct buffer *samples)
{
  struct table const *t = s->table;
  size_t const count = 1 + s->size * t->count / (arena_used (&t->entries) + 1);
  struct text *key = key_at (s, 0);
  for (size_t i = 0, passed = 0; i < wanted; i++)
    {
      for (; passed < MIN (i * count / wanted, i * SAMPLE_STRIDE_MAX)
             && key_after (t, key) < key_at (s, s->size);
           passed++)
        key = key_after (t, key);
      struct item item = item_of (key);
      buffer_append (samples, (struct span){ (char *)&item, sizeof item });
    }
}

static size_t
weight_of (struct weighed_table w)
{
  return w.bytes + 2 * w.table->count * sizeof (struct item);
}

/* List the shelves of W, and sample a key for each SPACING of its weight.  */
static void
add_shelves (struct ranges *r, struct weighed_table w, size_t spacing,
             struct buffer *samples)
{
  struct arena const *entries = &w.table->entries;
  double const rate
      = (double)weight_of (w) / (double)spacing / (double)arena_used (entries);
  double due = 0;
  for (struct slab *slab = entries->first; slab; slab = slab->next)
    {
      struct shelf const s = { w.table, slab->data,
                               arena_slab_end (entries, slab) - slab->data };
      if (!s.size)
        continue;
      r->shelves[r->shelf_count++] = s;
      size_t const wanted = (size_t)(due += rate * (double)s.size);
      sample_shelf (&s, wanted, samples);
      due -= (double)wanted;
    }
}

/* Append an item for each entry of S from offset START to END, with its digest
   from DEPTH on.  */
INLINE void
list_entries (struct shelf const *s, size_t start, size_t end, size_t depth,
              struct buffer *items)
{
  struct table const table = { .state_size = s->table->state_size };
  size_t const most = MIN (end - start, POOL_SLAB) / 8;
  struct item *item = (void *)buffer_reserve (items, most * sizeof *item);
  for (struct text *key = key_at (s, start), *last = key_at (s, end);
       key < last; key = key_after (&table, key))
    *item++ = (struct item){ text_digest (key, depth), key };
  buffer_commit (items, (char *)item);
}

/* Copy SIZE bytes, a multiple of 8, and leave those after them alone.  */
INLINE void
copy_entry (char *to, char const *from, size_t size)
{
  if (unlikely (64 < size || size < 16))
    {
      memcpy (to, from, size);
      return;
    }
#pragma GCC unroll 4
  for (size_t i = 0; i < 64; i += 16)
    memcpy (to + MIN (i, size - 16), from + MIN (i, size - 16), 16);
}

static void
arrange_shelf (struct worker *w, void *context)
{
  struct ranges const *r = context;
  struct bench *b = &r->benches[w->id];
  struct shelf const s = r->shelves[w->step];
  struct table const table = { .state_size = s.table->state_size };
  b->items.len = 0;
  list_entries (&s, 0, s.size, 0, &b->items);
  struct item const *items = (void *)b->items.data;
  size_t const count = b->items.len / sizeof *items;
  uint16_t *ranges
      = (void *)buffer_reserve (&b->ranges, count * sizeof *ranges);
  bounds_place (&r->bounds, items, count, ranges);

  uint32_t next[RANGES_MAX + 2] = { 0 };
  for (size_t i = 0; i < count; i++)
    next[ranges[i] + 1] += entry_size (&table, items[i].text->len);
  uint32_t *starts = r->starts + w->step * r->bounds.count;
  for (size_t i = 1; i <= r->bounds.count; i++)
    starts[i - 1] = next[i] += next[i - 1];
  if (!s.table->unsorted || count == 1)
    return;

  char *copy = buffer_reserve (&b->copy, s.size);
  for (size_t i = 0; i < count; i++)
    {
      size_t const size = entry_size (&table, items[i].text->len);
      char *to = copy + next[ranges[i]];
      next[ranges[i]] += size;
      copy_entry (to, table_state (&table, items[i].text), size);
    }
  memcpy (s.data, copy, s.size);
}

static void
arrange_shelves (struct ranges *r, int threads)
{
  r->starts = xnmalloc (r->shelf_count, r->bounds.count * sizeof *r->starts);
  r->benches = parallel_calloc (threads, sizeof *r->benches);
  parallel_for (threads, r->shelf_count, arrange_shelf, r);
  for (struct bench *b = r->benches; b < r->benches + threads; b++)
    {
      buffer_release (&b->items);
      buffer_release (&b->ranges);
      buffer_release (&b->copy);
    }
  free (r->benches);
}

struct ranges *
ranges_new (struct weighed_table const *tables, size_t count, bool repeats,
            int threads)
{
  size_t weight = 0;
  size_t slabs = 1;
  for (size_t i = 0; i < count; i++)
    {
      weight += weight_of (tables[i]);
      slabs += tables[i].table->slab_count;
    }
  struct ranges *r = xzalloc (sizeof *r);
  r->shelves = xnmalloc (slabs, sizeof *r->shelves);
  size_t const spacing
      = 1 + MAX (RANGE_SIZE, weight / RANGES_MAX) / SAMPLES_EACH;
  struct buffer samples = { 0 };
  for (int sorted = 0; sorted <= 1; sorted++)
    for (size_t i = 0; i < count; i++)
      if (tables[i].table->count && tables[i].table->unsorted != sorted)
        add_shelves (r, tables[i], spacing, &samples);
  r->bounds = bounds_choose (&samples, SAMPLES_EACH, repeats);
  buffer_release (&samples);
  if (r->bounds.count)
    arrange_shelves (r, threads);
  return r;
}

void
ranges_free (struct ranges *r)
{
  arena_release (&r->bounds.memory);
  free (r->shelves);
  free (r->starts);
  free (r);
}

/* Where RANGE starts on shelf I.  */
INLINE size_t
start_of (struct ranges const *r, size_t i, size_t range)
{
  return (range == 0 ? 0
          : r->bounds.count < range
              ? r->shelves[i].size
              : r->starts[i * r->bounds.count + range - 1]);
}

INLINE void
fetch_piece (struct ranges const *r, size_t i, size_t range)
{
  size_t const start = start_of (r, i, range);
  size_t const end = MIN (start_of (r, i, range + 1), start + KiB);
  for (size_t offset = start; offset < end + 48; offset += 64)
    __builtin_prefetch (r->shelves[i].data + offset);
}

/* Append the items of RANGE on the shelves from FIRST on, whose digests are
   from DEPTH on: all of the unsorted tables, or else one table.  Return the
   next shelf.  */
static size_t
list_pieces (struct ranges const *r, size_t first, size_t range, size_t depth,
             struct buffer *items)
{
  struct table const *t = r->shelves[first].table;
  size_t i = first;
  for (; i < r->shelf_count
         && (t->unsorted ? r->shelves[i].table->unsorted
                         : r->shelves[i].table == t);
       i++)
    {
      if (i + PIECES_AHEAD < r->shelf_count && t->unsorted)
        fetch_piece (r, i + PIECES_AHEAD, range);
      list_entries (&r->shelves[i], start_of (r, i, range),
                    start_of (r, i, range + 1), depth, items);
    }
  return i;
}

struct value_range
ranges_sort (struct ranges const *r, size_t range, struct buffer *items)
{
  size_t const depth = bounds_shared (&r->bounds, range);
  struct item *first = NULL;
  struct item *spare = NULL;
  items->len = 0;
  for (size_t i = 0; i < r->shelf_count;)
    {
      size_t const known = items->len / sizeof *first;
      bool const unsorted = r->shelves[i].table->unsorted;
      i = list_pieces (r, i, range, depth, items);
      spare = (void *)buffer_reserve (items, items->len);
      first = (void *)items->data;
      if (unsorted)
        sort_items_from (first, spare, spare - first, depth);
      else
        merge_items (first, spare, known, spare - first);
    }
  return (struct value_range){ first, spare };
}
