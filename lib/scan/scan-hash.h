/* The kernel that hashes keys.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include "scan/scan-chunk.h"
#include "scan/sixteen.h"

#ifndef OWN_SCRAMBLE
KERNEL two_words
scramble (two_words x, struct hasher const *h)
{
  x ^= h->seeds[0];
  uint128 const product = (uint128)x[0] * x[1];
  uint64_t const folded = (uint64_t)product ^ (uint64_t)(product >> 64);
  return (two_words){ folded * 0x9e3779b97f4a7c15, h->seeds[1][0] };
}
#endif

/* Scramble into X the first LEN of the 32 bytes at P.  */
KERNEL two_words
absorb (two_words x, char const *p, size_t len, struct hasher const *h)
{
  char const *mask = prefix_mask (len);
  x = scramble (x ^ (two_words)(sixteen_at (p) & sixteen_at (mask)), h);
  return scramble (
      x ^ (two_words)(sixteen_at (p + 16) & sixteen_at (mask + 16)), h);
}

/* Only a few keys can differ just in their last NULs, so they may collide.  */
TARGET static void
hash (struct hasher const *hasher, struct row const *rows, size_t count,
      uint64_t *hashes)
{
  struct hasher const h = *hasher;
#pragma GCC unroll 2
  for (size_t i = 0; i < count; i++)
    {
      struct span key = { rows[i].line, rows[i].key_len };
      two_words x = { 0 };
      for (; unlikely (32 < key.len); key = span_after (key, 32))
        x = absorb (x, key.ptr, 32, &h);
      hashes[i] = absorb (x, key.ptr, key.len, &h)[0];
    }
}
