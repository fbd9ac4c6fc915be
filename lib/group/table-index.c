/* The hash index of a table.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/table-parts.h"

#include "minmax.h"

enum
{
  SLOTS = 7,
  LOAD_MAX = 4,     /* Keys to a bucket, on average.  */
  CACHED_BITS = 11, /* An index this small needs no prefetching.  */
  STRIDE = 64       /* Keys that pass through a stage of a lookup together.  */
};

/* The index is an array of buckets, each one cache line.  A tag is seven bits
   of a key's hash, so one test on a word finds a key's slot, without a branch.
   A full bucket overflows into the next.  */
struct bucket
{
  char tags[SLOTS];
  uint8_t count;
  uintptr_t keys[SLOTS]; /* Their distance from NOBODY.  */
};

/* What a free slot points to: a key that equals no other.  */
static struct
{
  uint32_t len;
  char padding[PADDING];
} const nobody = { UINT32_MAX };

static size_t
index_size (int bits)
{
  return sizeof (struct bucket) << bits;
}

void
index_drop (struct table *t)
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

/* Mark, by their top bits, the tags in B that match HASH.  Some after the
   first may be false, and so may those of free slots.  */
INLINE uint64_t
matches (struct bucket const *b, uint64_t hash)
{
  uint64_t differences
      = load_word ((char const *)b) ^ every_byte (hash & 0x7f);
  return (differences - every_byte (1)) & every_byte (0x80) >> 8;
}

INLINE struct bucket *
next_bucket (struct table const *t, struct bucket *b)
{
  return t->buckets + ((b + 1 - t->buckets) & (((size_t)1 << t->bits) - 1));
}

/* The key in the first of the slots MARKED, or if there is none the last.  */
INLINE struct text *
key_in (struct bucket const *b, uint64_t marked)
{
  unsigned int bit
      = __builtin_ctzll (marked | UINT64_C (1) << (8 * SLOTS - 1));
  uintptr_t distance;
  memcpy (&distance, (char const *)b->keys + bit - 7, sizeof distance);
  return (struct text *)((uintptr_t)&nobody + distance);
}

/* Put KEY in the first free slot from bucket B on.  */
INLINE void
place (struct table const *t, struct bucket *b, uint64_t hash,
       struct text const *key)
{
  while (unlikely (b->count == SLOTS))
    b = next_bucket (t, b);
  size_t slot = b->count++;
  b->tags[slot] = (char)(hash & 0x7f);
  b->keys[slot] = (uintptr_t)key - (uintptr_t)&nobody;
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

static void
allocate_index (struct table *t, size_t count)
{
  index_drop (t);
  t->bits = bits_for (t, count);
  t->buckets = pages_alloc (index_size (t->bits));
}

/* Build an index with room for COUNT keys.  */
static void
build_index (struct table *t, size_t count)
{
  allocate_index (t, count);

  /* Each key waits in a ring while its bucket is fetched.  */
  struct table const table = *t;
  struct hasher const hasher = *t->hasher;
  struct text *keys[2 * STRIDE];
  uint64_t hashes[2 * STRIDE];
  struct walk walk = { 0 };
  for (size_t i = 0; i < table.count + countof (keys); i++)
    {
      size_t at = i % countof (keys);
      if (countof (keys) <= i)
        place (&table, home_of (&table, hashes[at]), hashes[at], keys[at]);
      if (i < table.count)
        {
          keys[at] = walk_next (&table, &walk);
          hashes[at] = hash_key (&hasher, span_of_text (keys[at]), false);
          __builtin_prefetch (home_of (&table, hashes[at]));
        }
    }
}

void
table_expect_as_many (struct table *t, size_t limit)
{
  t->least_bits = index_size (t->bits) <= limit ? t->bits : 0;
}

/* Look for KEY in earnest.  If it is absent, add it to ADD_TO, which is T,
   unless that is null.  Return its state, if any.  */
static void *
probe (struct table const *t, struct table *add_to, struct span key,
       uint64_t hash)
{
  struct bucket *b = home_of (t, hash);
  for (;; b = next_bucket (t, b))
    {
      for (uint64_t marked = matches (b, hash); marked; marked &= marked - 1)
        if (key_equals (key, span_of_text (key_in (b, marked)), false))
          return table_state (t, key_in (b, marked));
      if (likely (b->count < SLOTS))
        break;
    }
  if (!add_to)
    return NULL;
  struct text *added = add_entry (add_to, key);
  place (t, b, hash, added);
  return table_state (t, added);
}

/* The key that most likely has HASH, going by tags alone.  */
INLINE struct text *
guess (struct table const *t, uint64_t hash)
{
  struct bucket const *b = home_of (t, hash);
  return key_in (b, matches (b, hash));
}

/* Probe for the COUNT keys at INDICES, whose guesses were wrong.  Most are
   new; for the others, first fetch where they are next most likely to be.  */
static void
retry (struct table const *t, struct table *add_to, struct keys keys,
       uint16_t const *indices, size_t count)
{
  for (size_t i = 0; i < count; i++)
    {
      uint64_t hash = keys.hashes[indices[i]];
      struct bucket *b = home_of (t, hash);
      uint64_t marked = matches (b, hash);
      __builtin_prefetch (key_in (b, marked & (marked - 1)));
      __builtin_prefetch (b->count == SLOTS ? next_bucket (t, b) : b);
    }
  for (size_t i = 0; i < count; i++)
    {
      uint64_t hash = keys.hashes[indices[i]];
      struct bucket *b = home_of (t, hash);
      if (unlikely (b->count == SLOTS))
        __builtin_prefetch (
            key_in (next_bucket (t, b), matches (next_bucket (t, b), hash)));
    }
  for (size_t i = 0; i < count; i++)
    keys.states[indices[i]] = probe (
        t, add_to, row_key (keys.rows[indices[i]]), keys.hashes[indices[i]]);
}

/* Look up COUNT keys, as probe does, in three stages: fetch the bucket, guess
   the key, confirm it.  In a large table those run a stride apart, so that
   each key's memory is fetched while others are worked on.  */
INLINE void
look_up (struct table const *t, struct table *add_to, struct keys keys,
         bool short_keys)
{
  struct table const table = *t;
  uint16_t wrong[ROW_BATCH];
  size_t wrong_count = 0;
  size_t fetched = 0;
  size_t guessed = 0;
  if (t->front && table.bits <= CACHED_BITS)
    for (fetched = keys.count; guessed < fetched; guessed++)
      keys.states[guessed] = guess (&table, keys.hashes[guessed]);
  for (size_t i = 0; i < keys.count;)
    {
      size_t const ready = guessed;
      for (; guessed < fetched; guessed++)
        {
          char *key = keys.states[guessed]
              = guess (&table, keys.hashes[guessed]);
          __builtin_prefetch (key - table.state_size);
          __builtin_prefetch (key + (short_keys ? 19 : 35));
        }
      for (size_t end = MIN (keys.count, fetched + STRIDE); fetched < end;
           fetched++)
        __builtin_prefetch (home_of (&table, keys.hashes[fetched]));
      for (; i < ready; i++)
        {
          struct text *key = keys.states[i];
          keys.states[i] = table_state (&table, key);
          if (unlikely (!key_equals (row_key (keys.rows[i]),
                                     span_of_text (key), short_keys)))
            wrong[wrong_count++] = i;
        }
    }
  retry (t, add_to, keys, wrong, wrong_count);
}

static void
look_up_batch (struct table const *t, struct table *add_to, struct keys keys)
{
  if (keys_are_short (keys.rows, keys.count))
    look_up (t, add_to, keys, true);
  else
    look_up (t, add_to, keys, false);
}

void
table_intern (struct table *t, struct keys keys)
{
  t->unsorted = true;
  if (t->bits < bits_for (t, t->count + keys.count))
    build_index (t, t->count + keys.count);
  look_up_batch (t, t, keys);
}

void
table_find (struct table const *t, struct keys keys)
{
  look_up_batch (t, NULL, keys);
}

size_t
index_size_for (struct table const *t, size_t count)
{
  static_assert (LOAD_MAX * sizeof (struct item) <= sizeof (struct bucket),
                 "the index must serve as spare items");
  return index_size (bits_for (t, count));
}

struct item *
index_as_spare (struct table *t)
{
  if (!t->buckets)
    allocate_index (t, t->count);
  return (void *)t->buckets;
}
