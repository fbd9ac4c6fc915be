/* Sort texts as unsigned bytes.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/sort.h"

#include "minmax.h"

enum
{
  FEW = 24, /* Up to here, insertion is quicker than a radix pass.  */
  CACHED = 32 * 1024, /* So many items and their spares fit in the cache.  */
  DIGIT_BITS = 11,
  DIGIT_PARTS = 3,
  LOOK_AHEAD = 16
};

/* Text uses few of each byte's bits: a decimal digit only four.  So a radix
   digit is put together from the leading bits that do vary.  */
struct digit
{
  size_t values;
  int shift[DIGIT_PARTS];
  uint32_t mask[DIGIT_PARTS];
};

/* Take a digit of at most BITS bits off the top of *VARYING.  */
static struct digit
take_digit (uint64_t *varying, int bits)
{
  struct digit digit = { 0 };
  int room = bits;
  for (int i = 0; i < DIGIT_PARTS && *varying && room; i++)
    {
      int top = 64 - __builtin_clzll (*varying);
      int bottom = MAX ((top - 1) & ~7, top - room);
      room -= top - bottom;
      digit.shift[i] = bottom - room;
      digit.mask[i] = ((1U << (top - bottom)) - 1) << room;
      *varying &= (UINT64_C (1) << bottom) - 1;
    }
  digit.values = (size_t)1 << (bits - room);
  for (int i = 0; i < DIGIT_PARTS && digit.mask[i]; i++)
    {
      digit.shift[i] += room;
      digit.mask[i] >>= room;
    }
  return digit;
}

INLINE uint32_t
digit_of (struct digit const *digit, uint64_t digest)
{
  return ((digest >> digit->shift[0] & digit->mask[0])
          | (digest >> digit->shift[1] & digit->mask[1])
          | (digest >> digit->shift[2] & digit->mask[2]));
}

INLINE void
insertion_sort (struct item *items, size_t count)
{
  for (size_t i = 1; i < count; i++)
    {
      struct item item = items[i];
      size_t j = i;
      for (; j && item.digest < items[j - 1].digest; j--)
        items[j] = items[j - 1];
      items[j] = item;
    }
}

/* Copy FROM to TO in order of DIGIT, keeping the order of those that agree in
   it.  Set ENDS to where each value's items end.  */
static void
distribute (struct item *restrict to, struct item const *restrict from,
            size_t count, struct digit const digit, size_t *restrict ends)
{
  memset (ends, 0, digit.values * sizeof *ends);
  for (size_t i = 0; i < count; i++)
    ends[digit_of (&digit, from[i].digest)]++;
  for (size_t i = 0, start = 0; i < digit.values; i++)
    {
      size_t size = ends[i];
      ends[i] = start;
      start += size;
    }
  for (size_t i = 0; i < count; i++)
    to[ends[digit_of (&digit, from[i].digest)]++] = from[i];
}

/* Sort by digest alone.  Each level takes at least five varying bits out of
   play, or three bytes, so the recursion is shallow.  */
static void
sort_digests (struct item *items, struct item *spare, size_t count)
{
  if (count <= FEW)
    {
      insertion_sort (items, count);
      return;
    }
  uint64_t varying = 0;
  bool sorted = true;
  for (size_t i = 1; i < count; i++)
    {
      varying |= items[i].digest ^ items[i - 1].digest;
      sorted &= items[i - 1].digest <= items[i].digest;
    }
  if (sorted)
    return;

  size_t ends[1 << DIGIT_BITS];
  int bits = MIN (DIGIT_BITS, 64 - __builtin_clzll (count));
  struct digit const first = take_digit (&varying, bits);
  if (CACHED < count)
    {
      /* Split the work into parts that the cache can hold.  */
      distribute (spare, items, count, first, ends);
      for (size_t i = 0, start = 0; i < first.values; start = ends[i++])
        {
          size_t size = ends[i] - start;
          memcpy (items + start, spare + start, size * sizeof *items);
          sort_digests (items + start, spare, size);
        }
      return;
    }

  /* Two passes, which take no branches, leave few items undecided.  */
  distribute (spare, items, count, take_digit (&varying, bits), ends);
  distribute (items, spare, count, first, ends);
  if (!varying)
    return;
  int const rest = 64 - __builtin_clzll (varying);
  for (size_t i = 0; i + FEW < count; i++)
    if (!((items[i].digest ^ items[i + FEW].digest) >> rest))
      {
        size_t end = i + FEW;
        while (end < count && !((items[i].digest ^ items[end].digest) >> rest))
          end++;
        sort_digests (items + i, spare, end - i);
        i = end - 1;
      }
  insertion_sort (items, count);
}

/* Give ITEMS, whose texts agree before DEPTH, their digests from there on.  */
static void
load_digests (struct item *items, size_t count, size_t depth)
{
  for (size_t i = 0; i < count; i++)
    {
      if (i + LOOK_AHEAD < count)
        __builtin_prefetch (items[i + LOOK_AHEAD].text->bytes + depth);
      items[i].digest = text_digest (items[i].text, depth);
    }
}

/* How far, from DEPTH on, all the texts are sure to agree.  */
static size_t
shared_depth (struct item const *items, size_t count, size_t depth)
{
  struct text const *first = items[0].text;
  size_t shared = first->len;
  for (size_t i = 1; i < count && depth < shared; i++)
    {
      if (i + LOOK_AHEAD < count)
        __builtin_prefetch (items[i + LOOK_AHEAD].text->bytes + depth);
      struct text const *text = items[i].text;
      size_t end = MIN (shared, text->len);
      uint64_t differ = 0;
      for (shared = depth; shared < end && !differ; shared += 8)
        differ = load_word (first->bytes + shared)
                 ^ load_word (text->bytes + shared);
      if (differ)
        shared -= 8 - __builtin_ctzll (differ) / 8;
      shared = MIN (shared, end);
    }
  return shared;
}

/* The end of the run of undecided items that starts at I.  */
INLINE size_t
end_of_tie (struct item const *items, size_t i, size_t count)
{
  uint64_t digest = items[i++].digest;
  if (digest_is_partial (digest))
    while (i < count && items[i].digest == digest)
      i++;
  return i;
}

/* A tie of more than half of the items is dealt with by the loop, which bounds
   the recursion.  */
void
sort_items_from (struct item *items, struct item *spare, size_t count,
                 size_t depth)
{
  while (1 < count)
    {
      sort_digests (items, spare, count);
      depth += DIGEST_BYTES;

      struct item *majority = items;
      size_t majority_count = 0;
      for (size_t i = 0, end = 0, fetched = 0; i < count; i = end)
        {
          end = end_of_tie (items, i, count);
          if (end - i == 1)
            continue;
          for (fetched = MAX (fetched, i);
               fetched < MIN (count, i + 2 * LOOK_AHEAD); fetched++)
            __builtin_prefetch (items[fetched].text->bytes + depth);
          if (count / 2 < end - i)
            {
              majority = items + i;
              majority_count = end - i;
              continue;
            }
          load_digests (items + i, end - i, depth);
          sort_items_from (items + i, spare, end - i, depth);
        }

      if (majority_count == count)
        depth = shared_depth (items, count, depth);
      items = majority;
      count = majority_count;
      load_digests (items, count, depth);
    }
}

void
sort_items (struct item *items, struct item *spare, size_t count)
{
  sort_items_from (items, spare, count, 0);
}

/* Move the items whose digests are below LIMIT to the front, without a branch,
   and return how many they are.  */
static size_t
part_items (struct item *restrict items, struct item *restrict spare,
            size_t count, uint64_t limit)
{
  size_t below = 0;
  for (size_t i = 0; i < count; i++)
    {
      struct item const item = items[i];
      spare[i - below] = item;
      items[below] = item;
      below += item.digest < limit;
    }
  memcpy (items + below, spare, (count - below) * sizeof *items);
  return below;
}

/* Do the digests of COUNT ITEMS show that all their texts are equal?  */
static bool
are_equal (struct item const *items, size_t count)
{
  for (size_t i = 1; i < count; i++)
    if (items[i].digest != items[0].digest)
      return false;
  return !digest_is_partial (items[0].digest);
}

/* This is quickselect, which leaves to the radix sort what it cannot divide
   well; so no input makes it slow.  */
void
select_items (struct item *items, struct item *spare, size_t count,
              size_t first, size_t last)
{
  for (int poor_cuts = 0; FEW < count && poor_cuts < 3;)
    {
      if (are_equal (items, count))
        return;
      struct item some[]
          = { items[count / 6], items[count / 2], items[count - count / 6] };
      insertion_sort (some, countof (some));
      size_t const below = part_items (items, spare, count, some[1].digest);
      size_t const before = count;
      if (last < below)
        count = below;
      else
        {
          if (first < below)
            select_items (items, spare, below, first, below - 1);
          first = MAX (first, below) - below;
          last -= below;
          items += below;
          count -= below;
        }
      poor_cuts += before - count < before / 16;
    }
  sort_items (items, spare, count);
  for (size_t i = 0; i < count; i++)
    items[i] = item_of (items[i].text);
}

static bool
is_after (struct item a, struct item b)
{
  return 0 < span_compare (span_of_text (a.text), span_of_text (b.text));
}

/* How many of COUNT sorted ITEMS do not come after LIMIT.  */
static size_t
gallop (struct item const *items, size_t count, struct item limit)
{
  size_t low = 0;
  size_t step = 1;
  for (; step <= count - low && !is_after (items[low + step - 1], limit);
       step *= 2)
    low += step;
  while (step /= 2)
    if (step <= count - low && !is_after (items[low + step - 1], limit))
      low += step;
  return low;
}

void
merge_items (struct item *items, struct item *spare, size_t first,
             size_t count)
{
  if (first == 0 || first == count)
    return;
  struct item const *next[] = { spare, items + first };
  size_t left[] = { first, count - first };
  memcpy (spare, items, first * sizeof *items);
  for (int side = 0; left[0]; side = !side)
    {
      size_t n = (left[!side] ? gallop (next[side], left[side], *next[!side])
                              : left[side]);
      memmove (items, next[side], n * sizeof *items);
      items += n;
      next[side] += n;
      left[side] -= n;
    }
}
