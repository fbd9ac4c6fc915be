/* Sort texts as unsigned bytes.
   SPDX-License-Identifier: GPL-3.0-or-later

   This is a radix sort on a few bytes of each text, kept beside its address.
   The texts themselves, which must be padded, are read only to break ties.
   It is not stable.  */

#ifndef KV_SORT_H
#define KV_SORT_H

#include "base/bytes.h"

struct item
{
  uint64_t digest; /* Sorts first.  A low byte of 0 leaves no more to say.  */
  struct text *text;
};

/* Bytes from DEPTH on, as a number that sorts as they do: seven of them, then
   how many there are, up to eight.  */
INLINE uint64_t
text_digest (struct text const *text, size_t depth)
{
  size_t len = text->len - depth < 8 ? text->len - depth : 8;
  uint64_t word
      = load_word (text->bytes + depth) & load_word (prefix_mask (len));
  return (bswap_64 (word) & ~UINT64_C (0xff)) | len;
}

INLINE struct item
item_of (struct text *text)
{
  return (struct item){ text_digest (text, 0), text };
}

/* Sort COUNT ITEMS using as many SPARE ones.  */
void sort_items (struct item *items, struct item *spare, size_t count);

#endif
