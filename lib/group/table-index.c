/* The hash index of a table.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/table-parts.h"

#include "minmax.h"

enum
{
  LOAD_MAX = 8,     /* Keys to a bucket, on average.  */
  CACHED_BITS = 11, /* An index this small needs no prefetching.  */
  BUILD_BATCH = 256
};

static size_t
index_size (int bits)
{
  return sizeof (struct bucket) << bits;
}

void
table_close (struct table *t)
{
  pages_free (t->index.buckets, index_size (t->index.bits));
  t->index.buckets = NULL;
  t->index.bits = 0;
}

INLINE struct bucket *
next_bucket (struct table const *t, struct bucket *b)
{
  return t->index.buckets
         + ((b + 1 - t->index.buckets) & (((size_t)1 << t->index.bits) - 1));
}

/* Put KEY in the first free slot from bucket B on.  */
INLINE void
place (struct table const *t, struct bucket *b, uint64_t hash, key_number key)
{
  while (unlikely (b->count == SLOTS))
    b = next_bucket (t, b);
  size_t slot = b->count++;
  b->tags[slot] = (uint8_t)hash;
  b->keys[slot] = key;
}

/* The size of index for COUNT keys.  While that is cheap, it grows fourfold,
   to be rebuilt less often.  */
static int
bits_for (struct table const *t, size_t count)
{
  int bits = 64 - __builtin_clzll ((count - t->forgotten) / LOAD_MAX | 0x1f);
  bits = MAX (bits, t->least_bits);
  return index_size (bits | 1) <= t->cheap ? bits | 1 : bits;
}

/* Build an index with room for COUNT keys.  */
static void
build_index (struct table *t, size_t count)
{
  table_close (t);
  t->index.bits = bits_for (t, count);
  t->index.buckets = pages_alloc (index_size (t->index.bits));

  struct table const table = *t;
  struct walk walk = table.others;
  if (walk.current)
    walk_find_end (&table, &walk);
  for (size_t left = table.count - table.forgotten, n; left; left -= n)
    {
      struct row rows[BUILD_BATCH];
      key_number numbers[countof (rows)];
      uint64_t hashes[countof (rows)];
      n = MIN (left, countof (rows));
      for (size_t i = 0; i < n; i++)
        {
          struct text *key = walk_next (&table, &walk);
          rows[i] = (struct row){ key->bytes, key->len };
          numbers[i] = number_of_key (&table, walk.slab, key);
        }
      scan->hash (table.hasher, rows, n, hashes);
      for (size_t i = 0; i < n; i++)
        __builtin_prefetch (home_of (&table.index, hashes[i]));
      for (size_t i = 0; i < n; i++)
        place (&table, home_of (&table.index, hashes[i]), hashes[i],
               numbers[i]);
    }
}

void
table_forget (struct table *t)
{
  if (!t->index.buckets || !t->count)
    return;
  memset (t->index.buckets, 0, index_size (t->index.bits));
  t->forgotten = t->count;
  t->others = (struct walk){ t->entries.last, t->slab_count - 1,
                             key_after (t, t->last) };
}

void
table_expect_as_many (struct table *t, size_t limit)
{
  t->least_bits = index_size (t->index.bits) <= limit ? t->index.bits : 0;
}

/* Look for KEY in earnest.  If it is absent, add it to ADD_TO, which is T,
   unless that is null.  Return its state, if any.  */
INLINE void *
probe (struct table const *t, struct table *add_to, struct span key,
       uint64_t hash)
{
  struct bucket *b = home_of (&t->index, hash);
  for (;; b = next_bucket (t, b))
    {
      for (uint32_t marked = bucket_matches (b, hash); marked;
           marked &= marked - 1)
        if (span_same (key, span_of_text (key_in (&t->index, b, marked)), 16))
          return table_state (t, key_in (&t->index, b, marked));
      if (likely (b->count < SLOTS))
        break;
    }
  if (!add_to)
    return NULL;
  struct text *added = add_entry (add_to, key);
  place (t, b, hash, number_of_key (t, t->slab_count - 1, added));
  return table_state (t, added);
}

/* Probe for the COUNT keys at INDICES, whose guesses were wrong.  Most are
   new; for the others, first fetch where they are next most likely to be.  */
static void
retry (struct table const *t, struct table *add_to, struct keys keys,
       uint16_t const *indices, size_t count)
{
  uint16_t crowded[ROW_BATCH];
  size_t crowded_count = 0;
  for (size_t i = 0; i < count; i++)
    {
      uint64_t hash = keys.hashes[indices[i]];
      struct bucket *b = home_of (&t->index, hash);
      crowded[crowded_count] = indices[i];
      if (likely (!bucket_matches (b, hash) && b->count < SLOTS))
        keys.states[indices[i]]
            = probe (t, add_to, row_key (keys.rows[indices[i]]), hash);
      else
        {
          uint32_t marked = bucket_matches (b, hash);
          __builtin_prefetch (key_in (&t->index, b, marked & (marked - 1)));
          __builtin_prefetch (b->count == SLOTS ? next_bucket (t, b) : b);
          crowded_count++;
        }
    }
  for (size_t i = 0; i < crowded_count; i++)
    {
      uint64_t hash = keys.hashes[crowded[i]];
      struct bucket *b = home_of (&t->index, hash);
      b = b->count == SLOTS ? next_bucket (t, b) : b;
      __builtin_prefetch (key_in (&t->index, b, bucket_matches (b, hash)));
    }
  for (size_t i = 0; i < crowded_count; i++)
    keys.states[crowded[i]] = probe (
        t, add_to, row_key (keys.rows[crowded[i]]), keys.hashes[crowded[i]]);
}

/* Do nearly all of KEYS seem to have at most 16 bytes?  */
static bool
are_short (struct keys keys)
{
  size_t longer = 0;
  for (size_t i = 0; i < MIN (keys.count, 32); i++)
    longer += 16 < keys.rows[i].key_len;
  return longer == 0;
}

size_t
table_guess (struct table const *t, struct keys keys, uint16_t *wrong)
{
  struct lookup const lookup
      = { keys.rows,
          keys.hashes,
          keys.count,
          t->state_size,
          .cached = t->front && t->index.bits <= CACHED_BITS,
          .short_keys = are_short (keys) };
  return scan->search (&t->index, &lookup, keys.states, wrong);
}

static void
look_up (struct table const *t, struct table *add_to, struct keys keys)
{
  uint64_t hashes[ROW_BATCH];
  if (!keys.hashes)
    scan->hash (t->hasher, keys.rows, keys.count, hashes);
  keys.hashes = keys.hashes ? keys.hashes : hashes;
  uint16_t wrong[ROW_BATCH];
  retry (t, add_to, keys, wrong, table_guess (t, keys, wrong));
}

void
table_intern (struct table *t, struct keys keys)
{
  t->unsorted = true;
  if (!t->slab_count)
    table_add_slab (t, 0);
  if (t->index.bits < bits_for (t, t->count + keys.count))
    build_index (t, t->count + keys.count);
  look_up (t, t, keys);
}

void
table_find (struct table const *t, struct keys keys)
{
  look_up (t, NULL, keys);
}

size_t
index_size_for (struct table const *t, size_t count)
{
  return index_size (bits_for (t, count));
}
