/* The hash index of a table.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/table-parts.h"

#include "scan/sixteen.h"
#include "minmax.h"

enum
{
  SLOTS = 12,
  LOAD_MAX = 8,     /* Keys to a bucket, on average.  */
  CACHED_BITS = 11, /* An index this small needs no prefetching.  */
  STRIDE = 32       /* Keys that pass through a stage of a lookup together.  */
};

/* The index is an array of buckets, each one cache line.  A tag is a byte of a
   key's hash, so one test finds a key's slot, without a branch.  A full bucket
   overflows into the next.  */
struct bucket
{
  uint8_t tags[SLOTS];
  uint32_t count;
  key_number keys[SLOTS]; /* 0 if free.  */
};

static size_t
index_size (int bits)
{
  return sizeof (struct bucket) << bits;
}

void
table_close (struct table *t)
{
  pages_free (t->buckets, index_size (t->bits));
  t->buckets = NULL;
  t->bits = 0;
}

/* The top bits of a hash pick the bucket.  */
INLINE struct bucket *
home_of (struct table const *t, uint64_t hash)
{
  return t->buckets + (hash >> (64 - t->bits));
}

/* A bit for each slot of B whose tag matches HASH.  Some may be free.  */
INLINE uint32_t
matches (struct bucket const *b, uint64_t hash)
{
  return sixteen_find (b->tags, (uint8_t)hash) & ((1 << SLOTS) - 1);
}

INLINE struct bucket *
next_bucket (struct table const *t, struct bucket *b)
{
  return t->buckets + ((b + 1 - t->buckets) & (((size_t)1 << t->bits) - 1));
}

/* The key in the first of the slots MARKED, or if there is none the last.  */
INLINE struct text *
key_in (struct table const *t, struct bucket const *b, uint32_t marked)
{
  return numbered_key (t, b->keys[__builtin_ctz (marked | 1 << (SLOTS - 1))]);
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
  int bits = 64 - __builtin_clzll (count / LOAD_MAX | 0x1f);
  bits = MAX (bits, t->least_bits);
  return index_size (bits | 1) <= t->cheap ? bits | 1 : bits;
}

/* Build an index with room for COUNT keys.  */
static void
build_index (struct table *t, size_t count)
{
  table_close (t);
  t->bits = bits_for (t, count);
  t->buckets = pages_alloc (index_size (t->bits));

  struct table const table = *t;
  struct walk walk = { 0 };
  for (size_t left = table.count, n; left; left -= n)
    {
      struct row rows[8 * STRIDE];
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
        __builtin_prefetch (home_of (&table, hashes[i]));
      for (size_t i = 0; i < n; i++)
        place (&table, home_of (&table, hashes[i]), hashes[i], numbers[i]);
    }
}

void
table_expect_as_many (struct table *t, size_t limit)
{
  t->least_bits = index_size (t->bits) <= limit ? t->bits : 0;
}

/* Look for KEY in earnest.  If it is absent, add it to ADD_TO, which is T,
   unless that is null.  Return its state, if any.  */
INLINE void *
probe (struct table const *t, struct table *add_to, struct span key,
       uint64_t hash)
{
  struct bucket *b = home_of (t, hash);
  for (;; b = next_bucket (t, b))
    {
      for (uint32_t marked = matches (b, hash); marked; marked &= marked - 1)
        if (span_same (key, span_of_text (key_in (t, b, marked)), 16))
          return table_state (t, key_in (t, b, marked));
      if (likely (b->count < SLOTS))
        break;
    }
  if (!add_to)
    return NULL;
  struct text *added = add_entry (add_to, key);
  place (t, b, hash, number_of_key (t, t->slab_count - 1, added));
  return table_state (t, added);
}

/* The key that most likely has HASH, going by tags alone.  */
INLINE struct text *
guess (struct table const *t, uint64_t hash)
{
  struct bucket const *b = home_of (t, hash);
  return key_in (t, b, matches (b, hash));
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
      struct bucket *b = home_of (t, hash);
      crowded[crowded_count] = indices[i];
      if (likely (!matches (b, hash) && b->count < SLOTS))
        keys.states[indices[i]]
            = probe (t, add_to, row_key (keys.rows[indices[i]]), hash);
      else
        {
          uint32_t marked = matches (b, hash);
          __builtin_prefetch (key_in (t, b, marked & (marked - 1)));
          __builtin_prefetch (b->count == SLOTS ? next_bucket (t, b) : b);
          crowded_count++;
        }
    }
  for (size_t i = 0; i < crowded_count; i++)
    {
      uint64_t hash = keys.hashes[crowded[i]];
      struct bucket *b = home_of (t, hash);
      b = b->count == SLOTS ? next_bucket (t, b) : b;
      __builtin_prefetch (key_in (t, b, matches (b, hash)));
    }
  for (size_t i = 0; i < crowded_count; i++)
    keys.states[crowded[i]] = probe (
        t, add_to, row_key (keys.rows[crowded[i]]), keys.hashes[crowded[i]]);
}

/* Set the state of key I to that of KEY, and return whether that is right.  */
INLINE bool
confirm (struct table const *t, struct keys keys, size_t i, struct text *key,
         size_t width)
{
  keys.states[i] = table_state (t, key);
  return span_same (row_key (keys.rows[i]), span_of_text (key), width);
}

/* Guess the states of KEYS.  List in WRONG those that need another look, and
   return how many they are.  */
static size_t
guess_in_cache (struct table const *t, struct keys keys, uint16_t *wrong)
{
  struct table const table = *t;
  size_t count = 0;
  for (size_t i = 0; i < keys.count; i++)
    keys.states[i] = guess (&table, keys.hashes[i]);
  for (size_t i = 0; i < keys.count; i++)
    if (unlikely (!confirm (&table, keys, i, keys.states[i], 32)))
      wrong[count++] = i;
  return count;
}

/* Likewise in three stages: fetch the bucket, guess the key, confirm it.  They
   run a stride apart, so that each key's memory is fetched while others are
   worked on.  Most keys have at most WIDTH bytes.  */
INLINE size_t
guess_in_stages (struct table const *t, struct keys keys, uint16_t *wrong,
                 size_t width)
{
  struct table const table = *t;
  size_t count = 0;
  size_t fetched = 0;
  size_t guessed = 0;
  for (size_t i = 0; i < keys.count;)
    {
      size_t const ready = guessed;
      for (; guessed < fetched; guessed++)
        {
          struct text *key = keys.states[guessed]
              = guess (&table, keys.hashes[guessed]);
          __builtin_prefetch (table_state (&table, key));
          __builtin_prefetch (key->bytes + width - 1);
        }
      for (size_t end = MIN (keys.count, fetched + STRIDE); fetched < end;
           fetched++)
        __builtin_prefetch (home_of (&table, keys.hashes[fetched]));
      for (; i < ready; i++)
        {
          wrong[count] = i;
          count += !confirm (&table, keys, i, keys.states[i], width);
        }
    }
  return count;
}

/* Do nearly all of KEYS seem to have at most 16 bytes?  */
static bool
are_short (struct keys keys)
{
  size_t longer = 0;
  for (size_t i = 0; i < MIN (keys.count, 32); i++)
    longer += 16 < keys.rows[i].key_len;
  return longer <= 2;
}

static void
look_up (struct table const *t, struct table *add_to, struct keys keys)
{
  uint64_t hashes[ROW_BATCH];
  if (!keys.hashes)
    scan->hash (t->hasher, keys.rows, keys.count, hashes);
  keys.hashes = keys.hashes ? keys.hashes : hashes;
  uint16_t wrong[ROW_BATCH];
  size_t const count
      = (t->front && t->bits <= CACHED_BITS ? guess_in_cache (t, keys, wrong)
         : are_short (keys) ? guess_in_stages (t, keys, wrong, 16)
                            : guess_in_stages (t, keys, wrong, 32));
  retry (t, add_to, keys, wrong, count);
}

void
table_intern (struct table *t, struct keys keys)
{
  t->unsorted = true;
  if (!t->slab_count)
    table_add_slab (t, 0);
  if (t->bits < bits_for (t, t->count + keys.count))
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
