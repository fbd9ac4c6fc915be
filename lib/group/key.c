/* Hash and compare padded keys.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/key.h"

#include "base/hash.h"

struct hasher
hasher_make (void)
{
  uint64_t const seed = hash_random_seed ();
  return (struct hasher){ {
      { hash_number (seed, 0), hash_number (seed, 1) },
      { hash_number (seed, 2), hash_number (seed, 3) },
  } };
}

void
find_changes (struct row const *rows, size_t count, struct text const *last,
              struct changes *c)
{
  struct span before = (last ? span_of_text (last)
                             : (struct span){ prefix_mask (0), SIZE_MAX });
  size_t n = 0;
  for (size_t i = 0; i < count; before = row_key (rows[i++]))
    {
      c->rows[n] = i;
      c->up_to[i] = n += !span_same (row_key (rows[i]), before, 32);
    }
  c->count = n;
}
