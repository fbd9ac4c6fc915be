/* A table from keys to states of a fixed size.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "table.h"

#include "hash.h"
#include "minmax.h"
#include "xalloc.h"

/* A slot is 0, or a key's address below 16 bits of its hash.  */
enum
{
  ADDRESS_BITS = 48,
  SHORT_KEY = 16,
  MEDIUM_KEY = 32,
  CACHED_BITS = 15, /* An index this small needs no prefetching.  */
  STRIDE = 256      /* Keys hashed and prefetched together.  */
};

void
table_init (struct table *t, size_t state_size)
{
  *t = (struct table){ .state_size = align8 (state_size) };
}

static size_t
index_size (int bits)
{
  return sizeof (uint64_t) << bits;
}

static void
drop_index (struct table *t)
{
  pages_free (t->slots, index_size (t->bits));
  t->slots = NULL;
  t->bits = 0;
}

void
table_clear (struct table *t)
{
  if (t->slots)
    drop_index (t);
  arena_reset (&t->entries);
  t->count = 0;
  t->last = NULL;
  t->unsorted = false;
}

void
table_release (struct table *t)
{
  table_clear (t);
  arena_release (&t->entries);
}

INLINE size_t
entry_size (struct table const *t, size_t key_len)
{
  return t->state_size + align8 (sizeof (struct text) + key_len);
}

INLINE struct text *
add_entry (struct table *t, struct span key)
{
  char *state = arena_alloc (&t->entries, entry_size (t, key.len));
  if (likely (t->state_size <= 32))
    memset (state, 0, 32);
  else
    memset (state, 0, t->state_size);
  struct text *text = (struct text *)(state + t->state_size);
  text->len = key.len;
  copy_padded (text->bytes, key);
  t->count++;
  return t->last = text;
}

void *
table_append (struct table *t, struct span key)
{
  t->unsorted = true;
  return table_state (t, add_entry (t, key));
}

/* A walk through the keys in order of arrival.  */
struct walk
{
  struct slab *slab;
  char *entry, *end;
};

/* There must be another key.  */
INLINE struct text *
walk_next (struct table const *t, struct walk *w)
{
  while (unlikely (w->entry == w->end))
    {
      w->slab = w->slab ? w->slab->next : t->entries.first;
      w->entry = w->slab->data;
      w->end = arena_slab_end (&t->entries, w->slab);
    }
  struct text *key = (struct text *)(w->entry + t->state_size);
  w->entry += entry_size (t, key->len);
  return key;
}

/* Word I of KEY, which has at most 32 bytes, with zeros past its end.  */
INLINE uint64_t
key_word (struct span key, size_t i)
{
  return load_word (key.ptr + 8 * i)
         & load_word (prefix_mask (key.len) + 8 * i);
}

/* Mix words I and I + 1 of KEY with one multiplication.  */
INLINE uint64_t
mix_words (uint64_t const *seed, struct span key, size_t i)
{
  uint128 product = (uint128)(key_word (key, i) ^ seed[i])
                    * (key_word (key, i + 1) ^ seed[i + 1]);
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

INLINE uint64_t
hash_key (uint64_t const *seed, struct span key)
{
  uint64_t mixed;
  if (likely (key.len <= SHORT_KEY))
    mixed = mix_words (seed, key, 0);
  else if (key.len <= MEDIUM_KEY)
    mixed = mix_words (seed, key, 0) + mix_words (seed, key, 2);
  else
    return hash_stable (key, seed[0]);
  return (mixed + key.len) * 0x9e3779b97f4a7c15;
}

/* The bits in which words I and I + 1 of KEY and TEXT differ.  */
INLINE uint64_t
differ_words (struct span key, char const *text, size_t i)
{
  char const *mask = prefix_mask (key.len);
  i *= 8;
  return (
      ((load_word (key.ptr + i) ^ load_word (text + i)) & load_word (mask + i))
      | ((load_word (key.ptr + i + 8) ^ load_word (text + i + 8))
         & load_word (mask + i + 8)));
}

INLINE bool
key_equals (struct span key, struct text const *text)
{
  if (unlikely (key.len != text->len))
    return false;
  if (likely (key.len <= SHORT_KEY))
    return !differ_words (key, text->bytes, 0);
  if (key.len <= MEDIUM_KEY)
    return !(differ_words (key, text->bytes, 0)
             | differ_words (key, text->bytes, 2));
  return memcmp (key.ptr, text->bytes, key.len) == 0;
}

INLINE struct text *
slot_key (uint64_t slot)
{
  /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
  return (struct text *)(slot & ((UINT64_C (1) << ADDRESS_BITS) - 1));
}

/* The top bits of a hash pick the slot, and these go into it.  */
INLINE uint64_t
hash_tag (uint64_t hash)
{
  return (uint16_t)(hash >> 16);
}

INLINE uint64_t
make_slot (uint64_t hash, struct text const *key)
{
  if (unlikely ((uintptr_t)key >> ADDRESS_BITS))
    xalloc_die ();
  return hash_tag (hash) << ADDRESS_BITS | (uintptr_t)key;
}

/* The size of index for COUNT keys.  Collisions cost mispredicted branches,
   so it is kept sparse while that is cheap, and half empty after that.  */
static int
bits_for (size_t count)
{
  int dense = 64 - __builtin_clzll (2 * count | 0xff);
  return MAX (dense, MIN (dense + 2, CACHED_BITS));
}

/* Build an index with room for COUNT keys.  The keys that came first, which
   are likely the commonest, get the first choice of slots.  */
static void
build_index (struct table *t, size_t count)
{
  if (!t->seed[0])
    for (uint64_t i = 0, seed = hash_random_seed (); i < countof (t->seed);
         i++)
      t->seed[i] = hash_number (seed, i);
  drop_index (t);
  t->bits = bits_for (count);
  uint64_t *slots = t->slots = pages_alloc (index_size (t->bits));
  int const shift = 64 - t->bits;
  size_t const mask = SIZE_MAX >> shift;

  struct walk walk = { 0 };
  for (size_t left = t->count, n = 0; left; left -= n)
    {
      struct text *keys[STRIDE];
      uint64_t hashes[STRIDE];
      n = MIN (left, STRIDE);
      for (size_t i = 0; i < n; i++)
        {
          keys[i] = walk_next (t, &walk);
          hashes[i] = hash_key (t->seed, span_of_text (keys[i]));
          __builtin_prefetch (&slots[hashes[i] >> shift]);
        }
      for (size_t i = 0; i < n; i++)
        {
          size_t at = hashes[i] >> shift;
          while (slots[at])
            at = (at + 1) & mask;
          slots[at] = make_slot (hashes[i], keys[i]);
        }
    }
}

void
table_index (struct table *t)
{
  if (!t->slots)
    build_index (t, t->count);
}

/* Look up at most STRIDE keys in T.  Add the absent ones to ADD_TO, which is
   T, unless it is null.  */
INLINE void
look_up (struct table const *t, struct table *add_to, struct row const *rows,
         size_t count, void **states)
{
  uint64_t *const slots = t->slots;
  size_t const state_size = t->state_size;
  int const shift = 64 - t->bits;
  uint64_t const seed[] = { t->seed[0], t->seed[1], t->seed[2], t->seed[3] };
  uint64_t hashes[STRIDE];
  for (size_t i = 0; i < count; i++)
    {
      hashes[i] = hash_key (seed, row_key (rows[i]));
      __builtin_prefetch (&slots[hashes[i] >> shift]);
    }

  if (CACHED_BITS < t->bits)
    for (size_t i = 0; i < count; i++)
      {
        /* Guess, without a branch, that the key is in one of two slots.  */
        uint64_t const *home = &slots[hashes[i] >> shift];
        uint64_t slot = home[home[0] >> ADDRESS_BITS != hash_tag (hashes[i])
                             && home < slots + (SIZE_MAX >> shift)];
        uintptr_t key = slot >> ADDRESS_BITS == hash_tag (hashes[i])
                            ? (uintptr_t)slot_key (slot)
                            : (uintptr_t)hashes;
        __builtin_prefetch (slot_key (key - state_size));
        __builtin_prefetch (slot_key (key + 3 + rows[i].key_len));
      }

  for (size_t i = 0; i < count; i++)
    {
      struct span const key = row_key (rows[i]);
      size_t at = hashes[i] >> shift;
      uint64_t slot;
      while ((slot = slots[at])
             && unlikely (slot >> ADDRESS_BITS != hash_tag (hashes[i])
                          || !key_equals (key, slot_key (slot))))
        at = (at + 1) & SIZE_MAX >> shift;
      if (!slot && add_to)
        slot = slots[at] = make_slot (hashes[i], add_entry (add_to, key));
      states[i] = slot ? (char *)slot_key (slot) - state_size : NULL;
    }
}

/* Intern keys for as long as they ascend, and return how many did.  */
static size_t
intern_ascending (struct table *t, struct row const *rows, size_t count,
                  void **states)
{
  uint128 last_rank = t->last ? span_rank (span_of_text (t->last)) : 0;
  for (size_t i = 0; i < count; i++)
    {
      struct span key = row_key (rows[i]);
      uint128 rank = span_rank (key);
      int order = rank < last_rank ? -1 : rank != last_rank || !t->last;
      if (rank_is_partial (rank) && !order)
        order = span_compare (key, span_of_text (t->last));
      if (order < 0)
        return i;
      if (order)
        add_entry (t, key);
      last_rank = rank;
      states[i] = table_state (t, t->last);
    }
  return count;
}

void
table_intern (struct table *t, struct row const *rows, size_t count,
              void **states)
{
  size_t i = t->unsorted ? 0 : intern_ascending (t, rows, count, states);
  if (i == count)
    return;
  t->unsorted = true;
  if (t->bits < bits_for (t->count + count))
    build_index (t, t->count + count);
  for (; i < count; i += STRIDE)
    look_up (t, t, rows + i, MIN (count - i, STRIDE), states + i);
}

void
table_find (struct table const *t, struct row const *rows, size_t count,
            void **states)
{
  for (size_t i = 0; i < count; i += STRIDE)
    look_up (t, NULL, rows + i, MIN (count - i, STRIDE), states + i);
}

size_t
table_size (struct table const *t)
{
  return arena_used (&t->entries)
         + index_size (bits_for (t->count + ROW_BATCH));
}

size_t
table_footprint (struct table const *t)
{
  /* The index has two slots a key at least, so it can be the sort's spare.  */
  return table_size (t) + t->count * sizeof (struct item);
}

struct item *
table_sort (struct table *t)
{
  struct item *items = pages_alloc (t->count * sizeof *items);
  struct walk walk = { 0 };
  for (size_t i = 0; i < t->count; i++)
    items[i] = item_of (walk_next (t, &walk));
  if (t->unsorted)
    {
      if (!t->slots)
        {
          t->bits = bits_for (t->count);
          t->slots = pages_alloc (index_size (t->bits));
        }
      sort_items (items, (struct item *)t->slots, t->count);
    }
  drop_index (t);
  return items;
}
