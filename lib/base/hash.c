/* Hash functions.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/hash.h"

#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t
hash_stable (struct span s, uint64_t seed)
{
  return XXH3_64bits_withSeed (s.ptr, s.len, seed);
}

uint64_t
hash_random_seed (void)
{
  /* Where the kernel gives no random bytes, the rest tells runs apart.  */
  uint64_t random = 0;
  if (getrandom (&random, sizeof random, GRND_NONBLOCK) < 0)
    random = (uintptr_t)&random;
  struct timespec now;
  clock_gettime (CLOCK_REALTIME, &now);
  return hash_stable ((struct span){ (char *)&now, sizeof now },
                      hash_number (random, getpid ()));
}
