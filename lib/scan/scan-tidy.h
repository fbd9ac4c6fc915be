/* Find the fields of tidy text, for the fields and sieve kernels.
   SPDX-License-Identifier: GPL-3.0-or-later

   Text is tidy if no field has blanks around it, and every quote is in its
   place.  That is checked for a stretch of chunks at a time, with their masks
   side by side in lanes, which takes a quarter of the work of following every
   rule.  */

#ifndef KV_SCAN_TIDY_H
#define KV_SCAN_TIDY_H

#include "scan/scan-lanes.h"
#include "minmax.h"

enum
{
  ENOUGH = 4 * SCAN_BATCH, /* Bounds for one call.  */
  TIDY_CHUNKS = 32
};

/* What the fields kernel knows of one chunk.  */
struct marks
{
  uint64_t separators, ends; /* Outside quotes.  */
  uint64_t quoted;           /* From an opening quote up to its closing.  */
  uint64_t closings, blanks;
  uint64_t leading;  /* Blanks before the text of a field.  */
  uint64_t trailing; /* Blanks after its closing quote.  */
  uint64_t padding, coded, irregular;
};

/* How far the indexing has come.  */
struct tally
{
  size_t i;
  uint32_t *bound, *coded;
  size_t rows;
  uint64_t quoted;
  struct marks last;
};

/* A mask of each kind for each chunk of a stretch.  */
struct masks
{
  uint64_t ends[TIDY_CHUNKS];
  uint64_t bounds[TIDY_CHUNKS]; /* Those, and the separators.  */
  uint64_t quotes[TIDY_CHUNKS];
  uint64_t blanks[TIDY_CHUNKS];
  uint64_t quoted[TIDY_CHUNKS];
  uint64_t coded[TIDY_CHUNKS];
  size_t count; /* Whole lanes of them.  */
  bool has_quoted, has_coded;
};

/* Set all of M but QUOTED for the text at P, as if it had no quotes, and with
   TABs for CODED.  */
KERNEL void
find_masks (char const *p, char separator, struct masks *m)
{
  for (size_t i = 0; i < m->count; i++)
    {
      struct chunk const c = chunk_at (p + 64 * i);
      m->ends[i] = mask_of (is (c, '\n'));
      m->bounds[i] = m->ends[i] | mask_of (is (c, separator));
      m->quotes[i] = mask_of (is (c, '"'));
      m->coded[i] = mask_of (is (c, '\t'));
      m->blanks[i] = m->coded[i] | mask_of (is (c, ' '));
    }
}

/* Set QUOTED, from the state after LAST, if ASKED.  Return whether any of it
   may be set.  */
KERNEL bool
find_quoted (struct masks *m, struct marks const *last, bool asked)
{
  lane64 quotes = { 0 };
  for (size_t i = 0; i < m->count; i += LANE_WORDS)
    quotes |= load_lane (m->quotes + i);
  uint64_t inside = -(last->quoted >> 63);
  if (!asked || !(inside | any_bits (quotes)))
    return false;
  for (size_t i = 0; i < m->count; i++)
    {
      m->quoted[i] = running_parity (m->quotes[i]) ^ inside;
      inside = -(m->quoted[i] >> 63);
    }
  return true;
}

/* As after, by one byte, for a lane of masks; which replace *PREVIOUS.  */
KERNEL lane64
lane_after (lane64 masks, lane64 *previous)
{
  lane64 const earlier = PICK (*previous, masks, EARLIER_WORDS);
  *previous = masks;
  return masks << 1 | earlier >> 63;
}

KERNEL void
store_lane (uint64_t *p, lane64 words)
{
  memcpy (p, &words, sizeof words);
}

/* Let the quotes of M have their effect on it.  If it is tidy, move LAST past
   it and return true.  */
KERNEL bool
is_tidy (struct masks *m, struct dialect const *d, struct marks *last)
{
  lane64 const none = { 0 };
  uint64_t const csv = -(uint64_t)d->quotes;
  uint64_t const loose = -(uint64_t)(d->loose_width && !d->quotes);
  bool const has_quoted = m->has_quoted;
  lane64 last_bounds = none + last->ends;
  lane64 last_blanks = none + last->blanks;
  lane64 last_closings = none + last->closings;
  lane64 quoted = none;
  lane64 untidy = none;
  lane64 any_coded = none;
  for (size_t i = 0, count = m->count; i < count; i += LANE_WORDS)
    {
      quoted = has_quoted ? load_lane (m->quoted + i) : none;
      lane64 const marks = load_lane (m->quotes + i);
      lane64 const ends = load_lane (m->ends + i);
      lane64 const bounds = load_lane (m->bounds + i) & ~quoted;
      lane64 const blanks = load_lane (m->blanks + i) & ~bounds & csv;
      lane64 const starts = lane_after (bounds, &last_bounds);
      lane64 const closed = lane_after (marks & ~quoted & csv, &last_closings);
      lane64 const coded = (load_lane (m->coded + i) & ~bounds)
                           | (ends & quoted)
                           | (marks & (closed | (starts & loose)));
      untidy |= (blanks & starts)
                | (lane_after (blanks, &last_blanks) & bounds)
                | (marks & quoted & ~(starts | closed))
                | (closed & ~(bounds | marks));
      any_coded |= coded;
      store_lane (m->ends + i, ends & bounds);
      store_lane (m->bounds + i, bounds);
      store_lane (m->coded + i, coded);
    }
  if (any_bits (untidy))
    return false;
  m->has_coded = any_bits (any_coded);
  *last = (struct marks){ .ends = last_bounds[LANE_WORDS - 1],
                          .quoted = quoted[LANE_WORDS - 1],
                          .closings = last_closings[LANE_WORDS - 1],
                          .blanks = last_blanks[LANE_WORDS - 1] };
  return true;
}

/* Set M to the next stretch of TEXT from offset I on.  If it is tidy, move
   LAST past it and return true.  */
KERNEL bool
take_tidy (struct span text, size_t i, struct dialect const *d,
           struct masks *m, struct marks *last)
{
  /* Start small, as an untidy stretch is work wasted.  */
  size_t const wanted = MIN (LANE_WORDS + i / 64, TIDY_CHUNKS);
  m->count = MIN ((text.len - i) / 64, wanted) & -LANE_WORDS;
  if (!m->count)
    return false;
  find_masks (text.ptr + i, *d->separator.ptr, m);
  m->has_quoted = find_quoted (m, last, d->quotes);
  return is_tidy (m, d, last);
}

KERNEL void
add_coded (struct masks const *m, struct tally *t)
{
  uint64_t chunks = 0;
  for (size_t i = m->count; i--;)
    chunks = 2 * chunks + (m->coded[i] != 0);
  for (; chunks; chunks &= chunks - 1)
    {
      size_t const i = __builtin_ctzll (chunks);
      t->coded = flatten_sparse (t->coded, m->coded[i], t->i + 64 * i);
    }
}

KERNEL void
add_bounds (struct masks const *m, bool sparse, struct tally *t)
{
  uint32_t *bound = t->bound;
  uint32_t base = t->i;
  size_t rows = t->rows;
  for (size_t i = 0; i < m->count; i++, base += 64)
    {
      bound = sparse ? flatten_sparse (bound, m->bounds[i], base)
                     : flatten (bound, m->bounds[i], base);
      rows += __builtin_popcountll (m->ends[i]);
    }
  t->bound = bound;
  t->rows = rows;
  t->i += 64 * m->count;
}

/* Add TEXT to INDEX for as long as it is tidy.  */
TARGET NOINLINE void
index_tidy (struct span text, struct dialect const *d,
            struct field_index const *index, struct tally *t)
{
  uint32_t const *const first = index->bounds.at;
  struct masks m __attribute__ ((aligned (64)));
  while (t->bound < first + ENOUGH && t->coded < index->coded.at + ENOUGH
         && take_tidy (text, t->i, d, &m, &t->last))
    {
      t->quoted |= m.has_quoted;
      if (m.has_coded)
        add_coded (&m, t);
      if (is_sparse (t->bound - first, t->i))
        add_bounds (&m, true, t);
      else
        add_bounds (&m, false, t);
    }
}

#endif
