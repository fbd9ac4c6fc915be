/* Lists of byte strings that can grow without bound.
   SPDX-License-Identifier: GPL-3.0-or-later

   A zeroed list is empty.  A small list is one array of texts, moved when it
   grows; a larger one is a chain of such arrays.  The memory comes from a
   store, which many lists share and which one thread at a time may use.  */

#ifndef KV_VALUES_H
#define KV_VALUES_H

#include "base/arena.h"
#include "base/sort.h"

struct values
{
  char *data; /* The newest array.  */
  uint32_t len;
  uint16_t room, count; /* The bytes left in that, and its values.  */
};

/* Small arrays come in so many sizes, each twice the last.  */
#define ARRAY_SIZES 4

/* A zeroed store is empty.  */
struct value_store
{
  struct arena arena;
  void *outgrown[ARRAY_SIZES]; /* Each starts with the next one's address. */
  struct link *spare;          /* Links that values_keep_least has freed.  */
  struct buffer
      long_lists; /* The addresses of lists too long to sort at ease.  */
  size_t long_values, most_values; /* In all of those, and in the longest.  */
};

/* Items in order, not yet read.  */
struct value_range
{
  struct item const *next, *end;
};

/* Take ROOM for a value, which the newest array lacks.  */
void values_grow (struct values *, size_t room, struct value_store *);

/* Add a value of LEN bytes, and return their address.  Another list may follow
   this one, so they have no padding.  A chain must not move afterwards.  */
INLINE char *
values_extend (struct values *list, size_t len, struct value_store *store)
{
  size_t const size = sizeof (struct text) + len;
  if (likely (size <= list->room))
    list->room -= size;
  else
    values_grow (list, size, store);
  struct text *text = (struct text *)(list->data + list->len);
  list->len += size;
  list->count++;
  text->len = len;
  return text->bytes;
}

/* Add a copy of padded VALUE.  */
INLINE void
values_add (struct values *list, struct span value, struct value_store *store)
{
  char *bytes = values_extend (list, value.len, store);
  if (unlikely (16 < value.len))
    {
      memcpy (bytes, value.ptr, value.len);
      return;
    }

  /* Write 16 bytes, of which those past the value stay as they are.  */
  uint64_t __attribute__ ((vector_size (16))) own, old, mask;
  memcpy (&own, value.ptr, sizeof own);
  memcpy (&old, bytes, sizeof old);
  memcpy (&mask, prefix_mask (value.len), sizeof mask);
  own = (own & mask) | (old & ~mask);
  memcpy (bytes, &own, sizeof own);
}

/* Start fetching the memory that adding to COUNT LISTS will touch.  */
INLINE void
values_prefetch (void *const *lists, size_t count)
{
  for (size_t i = 0; i < count; i++)
    {
      struct values const *list = lists[i];
      if (!list->data)
        continue;
      char const *end = list->data + list->len;
      __builtin_prefetch (list->room < 20 ? list->data : end);
      __builtin_prefetch (end);
      __builtin_prefetch (end + 19);
    }
}

/* Append an item for each value of LIST to ITEMS, oldest first.  Return how
   many bytes they take.  */
size_t values_gather (struct values const *list, struct buffer *items);

/* Sort the gathered ITEMS.  The result lasts until ITEMS changes.  */
struct value_range values_sort (struct buffer *items);

/* Drop all but the COUNT least values of LIST, which has at least so many.
   Return the greatest of those, which lasts until LIST changes.  */
struct span values_keep_least (struct values *list, size_t count,
                               struct value_store *, struct buffer *scratch);

/* Sort the long lists ahead of need.  None may change afterwards.  */
void value_store_seal (struct value_store *);

/* LIST's values if value_store_seal has sorted them, else null.  */
struct value_range const *values_sealed (struct values const *list);

/* The memory in use, and what sealing would add.  */
size_t value_store_footprint (struct value_store const *);

/* Drop all lists.  Of their memory, clear keeps a little.  */
void value_store_clear (struct value_store *);
void value_store_release (struct value_store *);

#endif
