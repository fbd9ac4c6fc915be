/* Hash functions.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/hash.h"

#include <errno.h>
#include <sys/random.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/message.h"

uint64_t
hash_stable (struct span s, uint64_t seed)
{
  return XXH3_64bits_withSeed (s.ptr, s.len, seed);
}

uint64_t
hash_random_seed (void)
{
  uint64_t seed;
  while (getrandom (&seed, sizeof seed, 0) != sizeof seed)
    if (errno != EINTR)
      die (errno, "cannot get a random seed");
  return seed;
}
