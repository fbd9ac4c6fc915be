/* A hash table's index, as the kernel that searches it sees it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_KEY_INDEX_H
#define KV_KEY_INDEX_H

#include "base/pages.h"
#include "scan/sixteen.h"

/* Half the size of an address: the index of a key's slab, and how many words
   it lies beyond that slab's first key.  Number 0 equals no key.  */
typedef uint32_t key_number;

enum
{
  SLAB_WORDS = POOL_SLAB / 8,
  SLOTS = 12
};

/* An index is an array of buckets, each one cache line.  A tag is a byte of a
   key's hash, so one test finds a key's slot, without a branch.  A full bucket
   overflows into the next.  */
struct bucket
{
  uint8_t tags[SLOTS];
  uint32_t count;
  key_number keys[SLOTS]; /* 0 if free.  */
};

struct key_index
{
  struct bucket *buckets; /* Null, or 1 << BITS of them.  */
  int bits;
  char **slabs; /* The first key of each, from number 1.  */
};

INLINE struct text *
numbered_key (struct key_index const *x, key_number n)
{
  return (struct text *)(x->slabs[n / SLAB_WORDS]
                         + (size_t)(n % SLAB_WORDS) * 8);
}

/* The top bits of a hash pick the bucket.  */
INLINE struct bucket *
home_of (struct key_index const *x, uint64_t hash)
{
  return x->buckets + (hash >> (64 - x->bits));
}

/* A bit for each slot of B whose tag matches HASH.  Some may be free.  */
INLINE uint32_t
bucket_matches (struct bucket const *b, uint64_t hash)
{
  return sixteen_find (b->tags, (uint8_t)hash) & ((1 << SLOTS) - 1);
}

/* The key in the first of the slots MARKED, or if there is none the last.  */
INLINE struct text *
key_in (struct key_index const *x, struct bucket const *b, uint32_t marked)
{
  return numbered_key (x, b->keys[__builtin_ctz (marked | 1 << (SLOTS - 1))]);
}

#endif
