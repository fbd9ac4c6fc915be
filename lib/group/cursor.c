/* Read the entries of a run in order.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/cursor.h"

#include "minmax.h"

static bool
is_below (struct text const *key, struct text const *bound)
{
  return span_compare (span_of_text (key), span_of_text (bound)) < 0;
}

/* The number of RUN's marks whose keys are below BOUND.  A bound is never
   longer than a key that was cut short, so the cut changes nothing.  */
static size_t
marks_below (struct run const *run, struct text const *bound)
{
  size_t low = 0;
  for (size_t high = run_mark_count (run); low < high;)
    {
      size_t middle = low + (high - low) / 2;
      if (is_below (run_marks (run)[middle].key, bound))
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

void
cursor_init (struct cursor *c, struct run const *run,
             struct layout const *layout, struct text const *from,
             struct text const *to)
{
  struct mark const *marks = run_marks (run);
  size_t first = from ? marks_below (run, from) : 0;
  size_t last = to ? marks_below (run, to) : run_mark_count (run);
  *c = (struct cursor){
    .run = run,
    .layout = layout,
    .position = first ? marks[first - 1].position : run->start,
    .end = last < run_mark_count (run) ? marks[last].position : run->end,
  };
  do
    cursor_advance (c);
  while (from && c->key && is_below (c->key, from));
}

void
cursor_release (struct cursor *c)
{
  buffer_release (&c->fetched);
  buffer_release (&c->entry);
}

/* Fetch until SIZE bytes are unused.  Every byte's offset in the buffer
   stays equal, modulo 8, to its offset in the file.  */
static void
fetch (struct cursor *c, size_t size)
{
  struct buffer *b = &c->fetched;
  size_t dropped = c->used & ~(size_t)7;
  if (dropped)
    memmove (b->data, b->data + dropped, b->len - dropped);
  b->len -= dropped;
  c->used -= dropped;

  size_t wanted = MAX (c->used + size, CURSOR_READ_SIZE) - b->len;
  wanted = MIN (wanted, c->end - c->position);
  spill_file_read (c->run->file, c->position, wanted, b);
  c->position += wanted;
}

/* The address of the next SIZE bytes.  */
INLINE char *
peek (struct cursor *c, size_t size)
{
  if (unlikely (c->fetched.len - c->used < size))
    fetch (c, size);
  return c->fetched.data + c->used;
}

struct text const *
cursor_next_value (struct cursor *c)
{
  if (!c->in_values)
    return NULL;
  struct text const *value = (void *)peek (c, sizeof *value);
  if (value->len == VALUES_END)
    {
      peek (c, align8 (c->used + sizeof *value) - c->used);
      c->used = align8 (c->used + sizeof *value);
      c->in_values = false;
      return NULL;
    }
  value = (void *)peek (c, sizeof *value + value->len);
  c->used += sizeof *value + value->len;
  return value;
}

bool
cursor_gather_values (struct cursor *c, struct buffer *items)
{
  enum
  {
    FEW = 16
  };
  struct item *item = (void *)buffer_reserve (items, FEW * sizeof *item);
  size_t used = c->used;
  for (int i = 0;
       i < FEW && align8 (used + sizeof (struct text)) <= c->fetched.len; i++)
    {
      struct text *value = (void *)(c->fetched.data + used);
      used += sizeof *value;
      if (value->len == VALUES_END)
        {
          c->used = align8 (used);
          c->in_values = false;
          buffer_commit (items, (char *)item);
          return true;
        }
      *item++ = item_of (value);
      used += value->len;
    }
  return false;
}

void
cursor_advance (struct cursor *c)
{
  while (c->in_values)
    cursor_next_value (c);
  if (c->used == c->fetched.len && c->position == c->end)
    {
      c->key = NULL;
      return;
    }

  /* A merge reads more runs at once than the CPU can follow by itself.  */
  char const *head = peek (c, 8);
  __builtin_prefetch (head + 192);
  size_t size = load_word (head);
  char *entry = peek (c, 8 + size) + 8;
  c->used += 8 + size;
  struct reducer const *reducer = c->layout->reducer;
  if (reducer->has_values)
    {
      c->entry.len = 0;
      buffer_put (&c->entry, (struct span){ entry, size });
      entry = c->entry.data;
      c->in_values = true;
    }
  c->key = (struct text *)(entry + c->layout->size);
  if (reducer->move)
    {
      char *blobs = (char *)c->key + align8 (sizeof *c->key + c->key->len);
      reducer->move (reducer->context, entry + c->layout->lead,
                     &(struct mover){ .load_from = blobs });
    }
}
