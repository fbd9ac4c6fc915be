/* The parts of a key's state whose size varies.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/blob.h"

#include "minmax.h"
#include "xalloc.h"

void *
blob_resize (struct blob **blob, size_t len, struct arena *arena)
{
  struct blob *old = *blob;
  if (!old || old->size < len)
    {
      if (INT32_MAX < len)
        xalloc_die ();
      size_t size = align8 (old ? MAX (len, old->size + old->size / 2) : len);
      *blob = arena_alloc (arena, sizeof **blob + size);
      (*blob)->size = size;
      if (old)
        memcpy ((*blob)->data, old->data, old->len);
    }
  (*blob)->len = len;
  return (*blob)->data;
}

void
blob_assign (struct blob **blob, struct span s, struct arena *arena)
{
  if (*blob)
    (*blob)->len = 0;
  if (s.len)
    memcpy (blob_resize (blob, s.len, arena), s.ptr, s.len);
}

void
blob_move (struct blob **blob, struct mover *mover)
{
  if (!*blob)
    return;
  if (mover->save_to)
    {
      struct blob head = { (*blob)->len, align8 ((*blob)->len) };
      buffer_append (mover->save_to,
                     (struct span){ (char *)&head, sizeof head });
      buffer_put (mover->save_to, (struct span){ (*blob)->data, head.size });
    }
  else
    {
      *blob = (void *)mover->load_from;
      mover->load_from += sizeof **blob + (*blob)->size;
    }
}
