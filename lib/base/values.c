/* Lists of byte strings that can grow without bound.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/values.h"

#include "minmax.h"

enum
{
  FIRST_SIZE = 64,
  /* An array at least this large is a link's data.  */
  LINK_SIZE = FIRST_SIZE << ARRAY_SIZES,
  LONG_LIST = 8192 /* So many values make a list long.  */
};

struct link
{
  struct link *previous;
  size_t previous_len;
  size_t earlier; /* The number of values in the links before this one.  */
  struct value_range sealed;
  char data[];
};

static struct link *
link_of (struct values const *list)
{
  return (list->len + list->room < LINK_SIZE
              ? NULL
              : (void *)(list->data - offsetof (struct link, data)));
}

INLINE char *
next_text (char *text)
{
  return text + sizeof (struct text) + ((struct text *)text)->len;
}

/* The place in STORE for the free arrays of SIZE.  */
static void **
outgrown (struct value_store *store, size_t size)
{
  return &store->outgrown[__builtin_ctzll (size / FIRST_SIZE)];
}

/* A small array starts a cache line, so that the least takes only one.  */
static char *
array_new (size_t size, struct value_store *store)
{
  void **array = *outgrown (store, size);
  if (!array)
    return arena_alloc_lines (&store->arena, size);
  *outgrown (store, size) = *array;
  return (char *)array;
}

static struct link *
link_new (size_t size, struct value_store *store)
{
  struct link *link = store->spare;
  if (link && size == LINK_SIZE)
    store->spare = link->previous;
  else
    link = arena_alloc (&store->arena, sizeof *link + size);
  *link = (struct link){ 0 };
  return link;
}

/* Note that LIST's full links, which had BEFORE values, now have NOW.  */
static void
count_long_list (struct value_store *store, struct values *list, size_t before,
                 size_t now)
{
  if (before < LONG_LIST && LONG_LIST <= now)
    buffer_append (&store->long_lists,
                   (struct span){ (char *)&list, sizeof (void *) });
  store->long_values
      += (LONG_LIST <= now ? now : 0) - (LONG_LIST <= before ? before : 0);
  store->most_values = MAX (store->most_values, LONG_LIST <= now ? now : 0);
}

void
values_grow (struct values *list, size_t room, struct value_store *store)
{
  struct link *full = link_of (list);
  if (full)
    {
      size_t size = MAX (room, LINK_SIZE);
      struct link *link = link_new (size, store);
      link->previous = full;
      link->previous_len = list->len;
      link->earlier = full->earlier + list->count;
      count_long_list (store, list, full->earlier, link->earlier);
      *list = (struct values){ link->data, .room = size - room };
      return;
    }

  size_t const old_size = list->len + list->room;
  size_t size = MAX (2 * old_size, FIRST_SIZE);
  while (size < MIN (list->len + room, LINK_SIZE))
    size *= 2;
  size = MAX (size, list->len + room);
  char *data = (size < LINK_SIZE ? array_new (size, store)
                                 : link_new (size, store)->data);
  if (list->data)
    {
      for (size_t i = 0; i < old_size; i += FIRST_SIZE)
        memcpy (data + i, list->data + i, FIRST_SIZE);
      memcpy (list->data, outgrown (store, old_size), sizeof (void *));
      *outgrown (store, old_size) = list->data;
    }
  list->data = data;
  list->room = size - list->len - room;
}

INLINE void
make_items (struct item *item, char *data, size_t len)
{
  for (char *p = data; p < data + len; p = next_text (p))
    *item++ = item_of ((struct text *)p);
}

INLINE void
fetch_link (struct link const *link)
{
  for (size_t i = 0; link && i < sizeof *link + LINK_SIZE; i += 64)
    __builtin_prefetch ((char const *)link + i);
}

/* Set ITEMS to the values of LIST, and return their size.  */
INLINE size_t
list_items (struct values const *list, struct item *items)
{
  struct link const *link = link_of (list);
  size_t size = list->len;
  if (link)
    fetch_link (link->previous);
  make_items (items + (link ? link->earlier : 0), list->data, list->len);
  for (; link && link->previous; link = link->previous)
    {
      fetch_link (link->previous->previous);
      make_items (items + link->previous->earlier, link->previous->data,
                  link->previous_len);
      size += link->previous_len;
    }
  return size;
}

static size_t
count_values (struct values const *list)
{
  struct link const *link = link_of (list);
  return (link ? link->earlier : 0) + list->count;
}

size_t
values_gather (struct values const *list, struct buffer *items)
{
  if (!list->data)
    return 0;
  size_t const len = count_values (list) * sizeof (struct item);
  struct item *first = (void *)buffer_reserve (items, len);
  items->len += len;
  return list_items (list, first);
}

struct value_range
values_sort (struct buffer *items)
{
  struct item *spare = (void *)buffer_reserve (items, items->len);
  struct item *first = (void *)items->data;
  sort_items (first, spare, spare - first);
  return (struct value_range){ first, spare };
}

struct span
values_keep_least (struct values *list, size_t count,
                   struct value_store *store, struct buffer *scratch)
{
  scratch->len = 0;
  values_gather (list, scratch);
  values_sort (scratch);
  size_t const kept = scratch->len;
  for (size_t i = 0; i < count; i++)
    {
      struct item const *items = (void *)scratch->data;
      char *text = (char *)items[i].text;
      buffer_put (scratch, span_between (text, next_text (text)));
    }

  struct link *link = link_of (list);
  if (link)
    count_long_list (store, list, link->earlier, 0);
  for (struct link *old = link ? link->previous : NULL; old;)
    {
      struct link *freed = old;
      old = old->previous;
      freed->previous = store->spare;
      store->spare = freed;
    }
  if (link)
    *link = (struct link){ 0 };
  list->room = MIN (list->len + list->room, UINT16_MAX);
  list->len = list->count = 0;

  struct span value = { 0 };
  for (char *p = scratch->data + kept; count--; p = next_text (p))
    {
      value = span_of_text ((struct text *)p);
      values_add (list, value, store);
    }
  return (struct span){ list->data + list->len - value.len, value.len };
}

struct value_range const *
values_sealed (struct values const *list)
{
  struct link const *link = link_of (list);
  return link && link->sealed.next ? &link->sealed : NULL;
}

void
value_store_seal (struct value_store *store)
{
  struct values **long_lists = (void *)store->long_lists.data;
  for (size_t i = 0; i < store->long_lists.len / sizeof (void *); i++)
    {
      struct link *link = link_of (long_lists[i]);
      if (!link || link->sealed.next || link->earlier < LONG_LIST)
        continue;
      size_t size = count_values (long_lists[i]) * sizeof (struct item);
      struct item *items = arena_alloc (&store->arena, size);
      struct item *end = items + count_values (long_lists[i]);
      list_items (long_lists[i], items);
      struct item *spare = pages_alloc (size);
      sort_items (items, spare, end - items);
      pages_free (spare, size);
      link->sealed = (struct value_range){ items, end };
    }
  store->long_lists.len = store->long_values = store->most_values = 0;
}

size_t
value_store_footprint (struct value_store const *store)
{
  return arena_used (&store->arena)
         + (store->long_values + store->most_values) * sizeof (struct item);
}

void
value_store_clear (struct value_store *store)
{
  arena_reset (&store->arena);
  memset (store->outgrown, 0, sizeof store->outgrown);
  store->spare = NULL;
  store->long_lists.len = store->long_values = store->most_values = 0;
}

void
value_store_release (struct value_store *store)
{
  arena_release (&store->arena);
  buffer_release (&store->long_lists);
  *store = (struct value_store){ 0 };
}
