/* Growing byte buffers.
   SPDX-License-Identifier: GPL-3.0-or-later

   A zeroed buffer is empty.  It owns its data, which is padded and may move
   whenever room is reserved.  */

#ifndef KV_BUFFER_H
#define KV_BUFFER_H

#include "base/bytes.h"

struct buffer
{
  char *data;
  size_t len;
  size_t size; /* Allocated, padding included.  */
};

void buffer_grow (struct buffer *, size_t room);
void buffer_release (struct buffer *);

/* Append S, which need not be padded.  */
void buffer_append (struct buffer *, struct span s);

/* A padded copy of S that lasts as long as the program.  */
struct span span_keep (struct span s);

/* Make ROOM bytes writable at the end, and return their address.  */
INLINE char *
buffer_reserve (struct buffer *b, size_t room)
{
  if (unlikely (b->size - b->len < room + PADDING))
    buffer_grow (b, room);
  return b->data + b->len;
}

/* Keep the reserved bytes before END.  */
INLINE void
buffer_commit (struct buffer *b, char const *end)
{
  b->len = end - b->data;
}

/* Append S, which is padded.  */
INLINE void
buffer_put (struct buffer *b, struct span s)
{
  buffer_commit (b, copy_padded (buffer_reserve (b, s.len), s));
}

INLINE void
buffer_put_byte (struct buffer *b, char c)
{
  char *p = buffer_reserve (b, 1);
  b->len++;
  *p = c;
}

/* The contents from offset START on: padded and not null, even if empty.  */
INLINE struct span
buffer_since (struct buffer *b, size_t start)
{
  buffer_reserve (b, 0);
  return (struct span){ b->data + start, b->len - start };
}

/* A hot loop appends through a pen, which the compiler can keep in registers.
   The buffer itself must be left alone until the pen is closed.  */
struct pen
{
  char *next, *limit;
  struct buffer *buffer;
};

INLINE struct pen
pen_open (struct buffer *b)
{
  char *next = buffer_reserve (b, 0);
  return (struct pen){ next, b->data + b->size - PADDING, b };
}

INLINE void
pen_close (struct pen pen)
{
  buffer_commit (pen.buffer, pen.next);
}

/* Make ROOM bytes writable at NEXT.  */
INLINE void
pen_reserve (struct pen *pen, size_t room)
{
  if (unlikely ((size_t)(pen->limit - pen->next) < room))
    {
      pen_close (*pen);
      buffer_grow (pen->buffer, room);
      *pen = pen_open (pen->buffer);
    }
}

/* Append padded S and the byte END.  */
INLINE void
pen_put_field (struct pen *pen, struct span s, char end)
{
  pen_reserve (pen, s.len + 1);
  pen->next = copy_padded (pen->next, s);
  *pen->next++ = end;
}

INLINE void
buffer_put_field (struct buffer *b, struct span s, char end)
{
  char *p = copy_padded (buffer_reserve (b, s.len + 1), s);
  buffer_commit (b, p + 1);
  *p = end;
}

INLINE void
buffer_swap (struct buffer *a, struct buffer *b)
{
  struct buffer saved = *a;
  *a = *b;
  *b = saved;
}

#endif
