/* The kernels that hash keys and look them up.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include "scan/key-index.h"
#include "scan/scan-chunk.h"
#include "minmax.h"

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

#ifndef OWN_ABSORB
typedef two_words hash_state;

KERNEL uint64_t
squeeze (hash_state x)
{
  return x[0];
}

/* Scramble into X the first LEN of the 32 bytes at P.  */
KERNEL hash_state
absorb (hash_state x, char const *p, size_t len, struct hasher const *h)
{
  char const *mask = prefix_mask (len);
  x = scramble (x ^ (two_words)(sixteen_at (p) & sixteen_at (mask)), h);
  return scramble (
      x ^ (two_words)(sixteen_at (p + 16) & sixteen_at (mask + 16)), h);
}
#endif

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
      hash_state x = { 0 };
      for (; unlikely (32 < key.len); key = span_after (key, 32))
        x = absorb (x, key.ptr, 32, &h);
      hashes[i] = squeeze (absorb (x, key.ptr, key.len, &h));
    }
}

/* Is KEY the text OTHER?  Most keys have at most WIDTH bytes.  */
KERNEL bool
is_key (struct row key, struct text const *other, size_t width)
{
#ifdef OWN_AGREEING
  if (likely (key.key_len <= width))
    return (key.key_len == other->len)
           & agree (key.line, other->bytes, key.key_len, width);
#endif
  return span_same ((struct span){ key.line, key.key_len },
                    span_of_text (other), width);
}

/* Each stage has a loop of its own, so that its cache misses overlap.  */
KERNEL size_t
search_in_stages (struct key_index const x, struct lookup const s, bool cached,
                  size_t width, void **states, uint16_t *wrong)
{
  for (size_t i = 0; !cached && i < s.count; i++)
    __builtin_prefetch (home_of (&x, s.hashes[i]));
#pragma GCC unroll 2
  for (size_t i = 0; i < s.count; i++)
    {
      struct bucket const *b = home_of (&x, s.hashes[i]);
      struct text *key = key_in (&x, b, bucket_matches (b, s.hashes[i]));
      states[i] = (char *)key - s.state_size;
      if (cached)
        continue;
      __builtin_prefetch (states[i]);
      __builtin_prefetch (key->bytes + width - 1);
    }
  for (size_t at = 64; !cached && at < MIN (s.state_size, 256); at += 64)
    for (size_t i = 0; i < s.count; i++)
      __builtin_prefetch ((char *)states[i] + at);

  size_t count = 0;
#pragma GCC unroll 2
  for (size_t i = 0; i < s.count; i++)
    {
      bool const right = is_key (
          s.rows[i], (struct text *)((char *)states[i] + s.state_size), width);
      if (!cached || unlikely (!right))
        {
          wrong[count] = i;
          count += !right;
        }
    }
  return count;
}

TARGET static size_t
search (struct key_index const *x, struct lookup const *s, void **states,
        uint16_t *wrong)
{
  if (s->cached)
    return s->short_keys ? search_in_stages (*x, *s, true, 16, states, wrong)
                         : search_in_stages (*x, *s, true, 32, states, wrong);
  return s->short_keys ? search_in_stages (*x, *s, false, 16, states, wrong)
                       : search_in_stages (*x, *s, false, 32, states, wrong);
}
