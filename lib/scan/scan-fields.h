/* The kernel that finds fields, with or without CSV rules.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "scan/scan-chunk.h"

/* Each bit of the result is the parity of MASK up to and including it.  */
KERNEL uint64_t
running_parity (uint64_t mask)
{
#pragma GCC unroll 6
  for (int shift = 1; shift < 64; shift *= 2)
    mask ^= mask << shift;
  return mask;
}

/* What the fields kernel knows of one chunk.  */
struct layout
{
  uint64_t separators, ends; /* Outside quotes.  */
  uint64_t quoted;           /* From an opening quote up to its closing.  */
  uint64_t closings, spaces;
  uint64_t dirt, irregular;
};

KERNEL uint64_t
field_starts (struct layout const *now, struct layout const *last,
              size_t width)
{
  return after (now->separators, last->separators, width)
         | after (now->ends, last->ends, 1);
}

/* Apply the CSV rules to NOW, the layout of C, which follows LAST.  Quotes
   are regular if they open a field, close one, or are doubled inside one.  */
KERNEL void
apply_quotes (struct layout *now, struct layout const *last, struct chunk c,
              size_t width)
{
  uint64_t quotes = mask_of (is (c, '"'));
  if (!(quotes | (last->quoted | last->closings) >> 63))
    return;
  now->quoted = running_parity (quotes) ^ -(last->quoted >> 63);
  now->closings = quotes & ~now->quoted;
  now->dirt = now->ends & now->quoted;
  now->separators &= ~now->quoted;
  now->ends &= ~now->quoted;

  uint64_t closed = after (now->closings, last->closings, 1);
  now->irregular
      = (quotes & now->quoted & ~(field_starts (now, last, width) | closed))
        | (closed & ~(now->separators | now->ends | quotes));
  now->dirt |= closed & quotes;
}

/* A TAB in a field is dirt; so, under CSV rules, is a space at its edge.  */
KERNEL void
apply_blanks (struct layout *now, struct layout const *last, struct chunk c,
              struct dialect d)
{
  now->dirt |= mask_of (is (c, '\t')) & ~now->separators;
  if (!d.quotes)
    return;
  now->spaces = mask_of (is (c, ' ')) & ~now->separators;
  now->dirt |= (field_starts (now, last, d.separator.len) & now->spaces)
               | ((now->separators | now->ends)
                  & after (now->spaces, last->spaces, 1));
}

KERNEL struct layout
lay_out (char const *p, struct layout const *last, struct dialect d)
{
  struct chunk c = chunk_at (p);
  struct layout now = { .separators = mask_of (starts (p, d.separator)),
                        .ends = mask_of (is (c, '\n')) };
  if (d.quotes)
    apply_quotes (&now, last, c, d.separator.len);
  if (!d.quotes || mask_of (either (is (c, ' '), is (c, '\t')))
      || last->spaces >> 63)
    apply_blanks (&now, last, c, d);
  if (d.escape)
    now.dirt |= mask_of (either (is (c, '\\'), is (c, '\r')));
  for (size_t n = 1; n < d.separator.len; n++)
    now.irregular
        |= now.separators & after (now.separators, last->separators, n);
  return now;
}

KERNEL void
index_fields (struct span text, struct dialect d, struct field_index *index)
{
  uint32_t *bound = index->bounds.at + 1;
  uint32_t *dirt = index->dirt.at;
  size_t rows = 0;
  uint64_t quoted = 0;
  struct layout last = { .ends = UINT64_C (1) << 63 };
  for (size_t i = 0; i < text.len; i += 64)
    {
      struct layout now = lay_out (text.ptr + i, &last, d);
      uint64_t valid = within (text, i);
      if (unlikely (now.irregular | now.dirt))
        {
          valid &= (now.irregular - 1) & ~now.irregular;
          dirt = flatten (dirt, now.dirt & valid, i);
          if (now.irregular || index->dirt.at + SCAN_LIMIT <= dirt)
            text.len = 0;
        }
      bound = flatten (bound, (now.separators | now.ends) & valid, i);
      rows += __builtin_popcountll (now.ends & valid);
      quoted |= now.quoted;
      last = now;
      if (unlikely (index->bounds.at + 2 * SCAN_BATCH <= bound)
          && (rows || index->bounds.at + SCAN_LIMIT <= bound))
        break;
    }
  index->bounds.count = bound - index->bounds.at;
  index->rows = rows;
  index->quoted = quoted;
  index->dirt.count = dirt - index->dirt.at;
}

TARGET static void
fields (struct span text, struct dialect const *dialect,
        struct field_index *index)
{
  /* Let the compiler specialise the loop for the usual dialects.  */
  char const byte = dialect->separator.ptr[0];
  struct span const one = { &byte, 1 };
  if (dialect->separator.len != 1 || dialect->escape)
    index_fields (text, *dialect, index);
  else if (dialect->quotes)
    index_fields (text, (struct dialect){ one, .quotes = true }, index);
  else
    index_fields (text, (struct dialect){ one }, index);
}
