/* The hash index of a table.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/table-parts.h"

#include "base/blob.h"
#include "base/hash.h"
#include "minmax.h"

enum
{
  SLOTS = 7,
  LOAD_MAX = 4, /* Keys to a bucket, on average.  */
  SHORT_KEY = 16,
  MEDIUM_KEY = 32,
  CACHED_BITS = 11, /* An index this small needs no prefetching.  */
  STRIDE = 32       /* Keys that pass through a stage of a lookup together.  */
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

/* Word I of KEY, which has at most 32 bytes, with zeros past its end.  */
INLINE uint64_t
key_word (struct span key, size_t i)
{
  return load_word (key.ptr + 8 * i)
         & load_word (prefix_mask (key.len) + 8 * i);
}

/* Mix words I and I + 1 of KEY with one multiplication.  */
INLINE uint64_t
mix_words (uint64_t const *seed, struct span key, size_t i)
{
  uint128 product = (uint128)(key_word (key, i) ^ seed[i])
                    * (key_word (key, i + 1) ^ seed[i + 1]);
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* If SHORT_KEYS, skip the work that most keys do not need; if not, spare a
   branch that could not be predicted.  The hash is the same.  */
INLINE uint64_t
hash_key (struct table const *t, struct span key, bool short_keys)
{
  uint64_t mixed;
  if (short_keys && likely (key.len <= SHORT_KEY))
    mixed = mix_words (t->seed, key, 0) + t->zeros_mixed;
  else if (likely (key.len <= MEDIUM_KEY))
    mixed = mix_words (t->seed, key, 0) + mix_words (t->seed, key, 2);
  else
    return hash_stable (key, t->seed[0]);
  return (mixed + key.len) * 0x9e3779b97f4a7c15;
}

typedef uint64_t word_pair __attribute__ ((vector_size (16)));

/* The bits in which 16 bytes of KEY and TEXT differ, from OFFSET on.  */
INLINE word_pair
differ (struct span key, struct text const *text, size_t offset)
{
  word_pair a;
  word_pair b;
  word_pair mask;
  memcpy (&a, key.ptr + offset, sizeof a);
  memcpy (&b, text->bytes + offset, sizeof b);
  memcpy (&mask, prefix_mask (key.len) + offset, sizeof mask);
  return (a ^ b) & mask;
}

INLINE bool
key_equals (struct span key, struct text const *text, bool short_keys)
{
  word_pair bits;
  if (short_keys && likely (key.len <= SHORT_KEY))
    bits = differ (key, text, 0);
  else if (likely (key.len <= MEDIUM_KEY))
    bits = differ (key, text, 0) | differ (key, text, 16);
  else
    return span_equal (key, span_of_text (text));
  return !(bits[0] | bits[1] | (key.len ^ text->len));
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
  if (!t->seed[0])
    {
      for (uint64_t i = 0, seed = hash_random_seed (); i < countof (t->seed);
           i++)
        t->seed[i] = hash_number (seed, i);
      t->zeros_mixed = mix_words (t->seed, blob_span (NULL), 2);
    }
  allocate_index (t, count);

  /* Each key waits in a ring while its bucket is fetched.  */
  struct table const table = *t;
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
          hashes[at] = hash_key (&table, span_of_text (keys[at]), false);
          __builtin_prefetch (home_of (&table, hashes[at]));
        }
    }
}

void
table_expect_as_many (struct table *t, size_t limit)
{
  t->least_bits = index_size (t->bits) <= limit ? t->bits : 0;
}

void
table_index (struct table *t)
{
  if (!t->buckets)
    build_index (t, t->count);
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
        if (key_equals (key, key_in (b, marked), false))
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

/* Look up COUNT keys, as probe does, in three stages: hash, guess, confirm.
   In a large table those run a stride apart, so that each key's memory is
   fetched while others are worked on.  */
INLINE void
look_up (struct table const *t, struct table *add_to, struct row const *rows,
         size_t count, void **states, bool short_keys)
{
  struct table const table = *t;
  bool const cached = table.bits <= CACHED_BITS;
  size_t const stride = cached ? count : STRIDE;
  uint64_t hashes[ROW_BATCH];
  for (size_t hashed = 0, guessed = 0, i = 0; i < count;)
    {
      size_t const ready = guessed;
      if (cached)
        for (; guessed < hashed; guessed++)
          states[guessed] = guess (&table, hashes[guessed]);
      for (; guessed < hashed; guessed++)
        {
          char *key = states[guessed] = guess (&table, hashes[guessed]);
          __builtin_prefetch (key - table.state_size);
          __builtin_prefetch (key + (short_keys ? 19 : 35));
        }
      for (size_t end = MIN (count, hashed + stride); hashed < end; hashed++)
        {
          hashes[hashed]
              = hash_key (&table, row_key (rows[hashed]), short_keys);
          if (!cached)
            __builtin_prefetch (home_of (&table, hashes[hashed]));
        }
      for (; i < ready; i++)
        states[i]
            = (likely (key_equals (row_key (rows[i]), states[i], short_keys))
                   ? table_state (&table, states[i])
                   : probe (t, add_to, row_key (rows[i]), hashes[i]));
    }
}

static void
look_up_batch (struct table const *t, struct table *add_to,
               struct row const *rows, size_t count, void **states)
{
  size_t longer = 0;
  for (size_t i = 0; i < MIN (count, 32); i++)
    longer += SHORT_KEY < rows[i].key_len;
  if (longer <= 5)
    look_up (t, add_to, rows, count, states, true);
  else
    look_up (t, add_to, rows, count, states, false);
}

void
index_intern (struct table *t, struct row const *rows, size_t count,
              void **states)
{
  if (t->bits < bits_for (t, t->count + count))
    build_index (t, t->count + count);
  look_up_batch (t, t, rows, count, states);
}

void
table_find (struct table const *t, struct row const *rows, size_t count,
            void **states)
{
  look_up_batch (t, NULL, rows, count, states);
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
