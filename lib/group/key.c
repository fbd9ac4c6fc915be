/* Hash and compare padded keys, which are mostly short.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/key.h"

#include "base/blob.h"
#include "minmax.h"

struct hasher
hasher_make (void)
{
  struct hasher h;
  uint64_t seed = hash_random_seed ();
  for (size_t i = 0; i < countof (h.seed); i++)
    h.seed[i] = hash_number (seed, i);
  h.zeros_mixed = mix_words (h.seed, blob_span (NULL), 2);
  return h;
}

bool
keys_are_short (struct row const *rows, size_t count)
{
  size_t longer = 0;
  for (size_t i = 0; i < MIN (count, 32); i++)
    longer += SHORT_KEY < rows[i].key_len;
  return longer <= 5;
}

void
hash_keys (struct hasher const *hasher, struct row const *rows, size_t count,
           uint64_t *hashes)
{
  struct hasher const h = *hasher;
  if (keys_are_short (rows, count))
    for (size_t i = 0; i < count; i++)
      hashes[i] = hash_key (&h, row_key (rows[i]), true);
  else
    for (size_t i = 0; i < count; i++)
      hashes[i] = hash_key (&h, row_key (rows[i]), false);
}
