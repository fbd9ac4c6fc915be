/* Hash and compare padded keys, which are mostly short.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_KEY_H
#define KV_KEY_H

#include "base/hash.h"
#include "io/row.h"

enum
{
  SHORT_KEY = 16,
  MEDIUM_KEY = 32
};

/* A hash function that no input can foresee.  Threads may share it.  */
struct hasher
{
  uint64_t seed[4];
  uint64_t zeros_mixed; /* What the second half of a short key adds.  */
};

struct hasher hasher_make (void);

/* Set HASHES to those of the keys of COUNT ROWS.  */
void hash_keys (struct hasher const *, struct row const *rows, size_t count,
                uint64_t *hashes);

/* Do nearly all of COUNT ROWS seem to have short keys?  */
bool keys_are_short (struct row const *rows, size_t count);

/* Which of COUNT partitions has the key with HASH?  Tables go by its other
   bits.  */
INLINE size_t
hash_partition (uint64_t hash, size_t count)
{
  return (uint16_t)(hash >> 16) * count >> 16;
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
hash_key (struct hasher const *h, struct span key, bool short_keys)
{
  uint64_t mixed;
  if (short_keys && likely (key.len <= SHORT_KEY))
    mixed = mix_words (h->seed, key, 0) + h->zeros_mixed;
  else if (likely (key.len <= MEDIUM_KEY))
    mixed = mix_words (h->seed, key, 0) + mix_words (h->seed, key, 2);
  else
    return hash_stable (key, h->seed[0]);
  return (mixed + key.len) * 0x9e3779b97f4a7c15;
}

typedef uint64_t word_pair __attribute__ ((vector_size (16)));

/* The bits in which 16 bytes of KEY and OTHER differ, from OFFSET on.  */
INLINE word_pair
differ (struct span key, char const *other, size_t offset)
{
  word_pair a;
  word_pair b;
  word_pair mask;
  memcpy (&a, key.ptr + offset, sizeof a);
  memcpy (&b, other + offset, sizeof b);
  memcpy (&mask, prefix_mask (key.len) + offset, sizeof mask);
  return (a ^ b) & mask;
}

INLINE bool
key_equals (struct span key, struct span other, bool short_keys)
{
  word_pair bits;
  if (short_keys && likely (key.len <= SHORT_KEY))
    bits = differ (key, other.ptr, 0);
  else if (likely (key.len <= MEDIUM_KEY))
    bits = differ (key, other.ptr, 0) | differ (key, other.ptr, 16);
  else
    return span_equal (key, other);
  return !(bits[0] | bits[1] | (key.len ^ other.len));
}

#endif
