/* Keep the lines with the lowest tickets.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each is stored as its ticket, its bytes and its place in the input.  */

#include <config.h>

#include "sample/reservoir.h"

#include "sys/output.h"
#include "minmax.h"

enum
{
  /* What sorting a line takes, beside the line.  */
  SORT_OVERHEAD = 2 * sizeof (struct item)
};

void
reservoir_init (struct reservoir *r, uint64_t size, struct limits limits)
{
  /* One thread at a time adds, and one counts the lines that come back.  */
  limits.threads = 1;
  limits.budget = MAX (limits.budget / 2, 1);
  *r = (struct reservoir){ size, limits, size ? UINT64_MAX : 0,
                           PTHREAD_MUTEX_INITIALIZER,
                           .last_ticket = UINT64_MAX };
}

static uint64_t
place_of (struct span entry)
{
  return load_sortable (span_end (entry) - 8);
}

static void
print_entry (struct reservoir const *r, struct buffer *out, struct span entry)
{
  r->print (r->context, out, load_sortable (entry.ptr),
            (struct span){ entry.ptr + 8, entry.len - 16 });
}

static void
print_placed (struct result *result)
{
  print_entry (result->context, result->out, span_after (result->key, 8));
}

/* Take the next of the spilled entries, which come by ticket.  */
static void
take_spilled (struct result *result)
{
  struct reservoir *r = (struct reservoir *)result->context;
  if (r->size <= r->count)
    return;
  if (++r->count == r->size)
    r->last_ticket = load_sortable (result->key.ptr);
  if (r->by_ticket)
    {
      print_entry (r, result->out, result->key);
      return;
    }
  store_sortable (buffer_reserve (&r->scratch, 8), place_of (result->key));
  r->scratch.len = 8;
  buffer_put (&r->scratch, result->key);
  sorter_add (r->by_place, 0, buffer_since (&r->scratch, 0));
  r->scratch.len = 0;
}

static void
spill (struct reservoir *r)
{
  r->spilled = sorter_new (r->limits, take_spilled, r);
  r->scratch.len = 0;
  values_gather (&r->lines, &r->scratch);
  struct item const *items = (void *)r->scratch.data;
  for (size_t i = 0; i < r->count; i++)
    sorter_add (r->spilled, 0, span_of_text (items[i].text));
  value_store_release (&r->store);
  buffer_release (&r->scratch);
  r->lines = (struct values){ 0 };
}

void
reservoir_add (struct reservoir *r, uint64_t ticket, uint64_t order,
               struct span line)
{
  if (r->limit < ticket || !r->size)
    return;
  r->scratch.len = 0;
  char *entry = buffer_reserve (&r->scratch, line.len + 16);
  store_sortable (entry, ticket);
  store_sortable (copy_padded (entry + 8, line), order);
  if (r->spilled)
    {
      sorter_add (r->spilled, 0, (struct span){ entry, line.len + 16 });
      return;
    }
  values_add (&r->lines, (struct span){ entry, line.len + 16 }, &r->store);
  if (r->size <= ++r->count / 2)
    {
      r->limit = load_sortable (
          values_keep_least (&r->lines, r->size, &r->store, &r->scratch).ptr);
      r->count = r->size;
    }
  if (r->limits.budget
      < arena_used (&r->store.arena) + r->count * SORT_OVERHEAD)
    spill (r);
}

static void
finish_spilled (struct reservoir *r)
{
  r->by_place = r->by_ticket ? NULL : sorter_new (r->limits, print_placed, r);
  r->count = 0;
  r->scratch.len = 0;
  sorter_finish (r->spilled);
  if (r->by_place)
    sorter_finish (r->by_place);
}

void
reservoir_finish (struct reservoir *r)
{
  if (r->spilled)
    {
      finish_spilled (r);
      return;
    }
  r->scratch.len = 0;
  values_gather (&r->lines, &r->scratch);
  struct item const *kept = values_sort (&r->scratch).next;
  size_t count = MIN (r->count, r->size);
  if (count && count == r->size)
    r->last_ticket = load_sortable (kept[count - 1].text->bytes);
  if (!r->by_ticket)
    {
      struct item *items = (void *)r->scratch.data;
      for (size_t i = 0; i < count; i++)
        items[i].digest = place_of (span_of_text (items[i].text)) << 8;
      sort_items (items, items + count, count);
    }

  struct buffer out = { 0 };
  for (size_t i = 0; i < count; i++)
    {
      print_entry (r, &out, span_of_text (kept[i].text));
      if (INPUT_BLOCK_SIZE < out.len || i + 1 == count)
        output_flush (&out);
    }
  buffer_release (&out);
}
