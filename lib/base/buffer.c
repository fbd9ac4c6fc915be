/* Growing byte buffers.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/buffer.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/pages.h"
#include "minmax.h"
#include "xalloc.h"

void
buffer_grow (struct buffer *b, size_t room)
{
  b->size = MAX (b->len + room + PADDING, b->size + b->size / 2);
  b->data = xrealloc (b->data, b->size);
  if (4 * HUGE_PAGE < b->size)
    pages_advise (b->data, b->size);
}

void
buffer_release (struct buffer *b)
{
  free (b->data);
  *b = (struct buffer){ 0 };
}

void
buffer_append (struct buffer *b, struct span s)
{
  buffer_commit (b, mempcpy (buffer_reserve (b, s.len), s.ptr, s.len));
}

struct span
span_keep (struct span s)
{
  /* The copies are chained, so that leak checkers see them as in use.  */
  static void *_Atomic newest;
  void **kept = xzalloc (sizeof *kept + s.len + PADDING);
  *kept = atomic_exchange (&newest, kept);
  return (struct span){ memcpy (kept + 1, s.ptr, s.len), s.len };
}
