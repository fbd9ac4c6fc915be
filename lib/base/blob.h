/* The parts of a key's state whose size varies.
   SPDX-License-Identifier: GPL-3.0-or-later

   A blob lives in an arena, and one pointer owns it; null is the empty blob.
   Its data is padded and aligned to 8 bytes, and may point to more blobs.  */

#ifndef KV_BLOB_H
#define KV_BLOB_H

#include "base/arena.h"

struct blob
{
  uint32_t len;
  uint32_t size;
  char data[];
};

/* Give *BLOB the length LEN, keeping its data, and return that data.  */
void *blob_resize (struct blob **blob, size_t len, struct arena *);

/* Make *BLOB a copy of padded S.  */
void blob_assign (struct blob **blob, struct span s, struct arena *);

INLINE struct span
blob_span (struct blob const *blob)
{
  return blob ? (struct span){ blob->data, blob->len }
              : (struct span){ prefix_mask (0), 0 };
}

/* Start fetching the start of BLOB into the cache.  */
INLINE void
blob_fetch (struct blob const *blob)
{
  if (!blob)
    return;
  __builtin_prefetch (blob);
  __builtin_prefetch (blob->data + 47);
}

/* Carries blobs to or from a spill file.  One function that names a state's
   blobs, each before those that it points to, serves both ways.  */
struct mover
{
  struct buffer *save_to; /* If null, loading.  */
  char *load_from;
};

/* Save *BLOB, or point it at the copy that was read back.  */
void blob_move (struct blob **blob, struct mover *);

#endif
