/* Hash functions.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_HASH_H
#define KV_HASH_H

#include "base/bytes.h"

/* XXH3: the same on every CPU and in every release.  S need not be padded.  */
uint64_t hash_stable (struct span s, uint64_t seed);

/* A seed that nobody can foresee.  */
uint64_t hash_random_seed (void);

/* SplitMix64: the Nth of a stream of random numbers.  */
INLINE uint64_t
hash_number (uint64_t seed, uint64_t n)
{
  uint64_t x = seed + n * 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

#endif
