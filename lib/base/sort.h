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

enum
{
  DIGEST_BYTES = 7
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

/* Does the text go on beyond DIGEST?  */
INLINE bool
digest_is_partial (uint64_t digest)
{
  return (unsigned char)digest == 8;
}

INLINE struct item
item_of (struct text *text)
{
  return (struct item){ text_digest (text, 0), text };
}

/* Sort COUNT ITEMS using as many SPARE ones.  */
void sort_items (struct item *items, struct item *spare, size_t count);

/* Likewise, if all their texts agree before DEPTH and their digests are from
   there on.  */
void sort_items_from (struct item *items, struct item *spare, size_t count,
                      size_t depth);

/* As sort_items, but only the places FIRST to LAST need get their items.  The
   digests stay as they are, so this may be called again.  */
void select_items (struct item *items, struct item *spare, size_t count,
                   size_t first, size_t last);

/* Sort ITEMS, of which the FIRST few are in order, and so are the rest.  This
   is quick if the two seldom take turns.  Digests are not used.  */
void merge_items (struct item *items, struct item *spare, size_t first,
                  size_t count);

#endif
