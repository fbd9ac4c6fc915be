/* The kernel that finds fields, with or without CSV rules.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "scan/scan-chunk.h"

/* What the fields kernel knows of one chunk.  */
struct marks
{
  uint64_t separators, ends; /* Outside quotes.  */
  uint64_t quoted;           /* From an opening quote up to its closing.  */
  uint64_t closings, blanks;
  uint64_t leading; /* Blanks before the text of a field.  */
  uint64_t padding, coded, irregular;
};

KERNEL uint64_t
field_starts (struct marks const *now, struct marks const *last, size_t width)
{
  return after (now->separators, last->separators, width)
         | after (now->ends, last->ends, 1);
}

/* Note the blanks around fields.  Return where the text of each starts.  */
KERNEL uint64_t
pass_padding (struct marks *now, struct marks const *last, size_t width)
{
  uint64_t starts = field_starts (now, last, width) | last->leading >> 63;

  /* A carry runs from a field's start through the blanks there.  */
  uint64_t passed = ((starts & now->blanks) + now->blanks) ^ now->blanks;
  now->leading = passed & now->blanks;
  now->padding = now->leading
                 | ((now->separators | now->ends)
                    & after (now->blanks, last->blanks, 1));
  return starts | passed;
}

/* Apply the CSV rules to NOW, which has QUOTES and follows LAST.  A quote
   opens a field, closes one, is doubled inside one, or is a stray.  */
KERNEL void
apply_quotes (struct marks *now, struct marks const *last, uint64_t quotes,
              size_t width)
{
  uint64_t const separators = now->separators;
  uint64_t const ends = now->ends;
  for (;;)
    {
      now->quoted = running_parity (quotes) ^ -(last->quoted >> 63);
      now->closings = quotes & ~now->quoted;
      now->separators = separators & ~now->quoted;
      now->ends = ends & ~now->quoted;
      uint64_t closed = after (now->closings, last->closings, 1);
      uint64_t strays
          = quotes & now->quoted & ~(pass_padding (now, last, width) | closed);
      if (likely (!strays))
        {
          now->irregular = closed & ~(now->separators | now->ends | quotes);
          now->coded = (ends & now->quoted) | (closed & quotes);
          return;
        }

      /* Only the first is sure to be one.  */
      quotes ^= strays & -strays;
    }
}

/* Leave it to others to tell which separators, line ends and quotes a
   backslash has disarmed.  */
KERNEL uint64_t
may_disarm (char const *p, struct dialect d)
{
  struct chunk next = chunk_at (p + 1);
  return mask_of (both (is (chunk_at (p), '\\'),
                        either (is (next, d.separator.ptr[0]),
                                either (is (next, '\n'), is (next, '"')))));
}

KERNEL struct marks
mark_chunk (char const *p, struct marks const *last, struct dialect d)
{
  struct chunk c = chunk_at (p);
  size_t const width = d.separator.len;
  struct marks now = { .separators = mask_of (starts (p, d.separator)),
                       .ends = mask_of (is (c, '\n')) };
  uint64_t const quotes = mask_of (is (c, '"'));
  uint64_t const tabs = mask_of (is (c, '\t'));
  if (d.quotes)
    {
      now.blanks = (tabs | mask_of (is (c, ' '))) & ~now.separators;
      if (quotes | (last->quoted | last->closings) >> 63)
        apply_quotes (&now, last, quotes, width);
      else
        pass_padding (&now, last, width);
    }
  else if (d.loose_width)
    now.coded = quotes & field_starts (&now, last, width);
  now.coded |= tabs & ~now.separators;
  if (d.escape || d.backslash)
    now.coded |= mask_of (either (is (c, '\\'), is (c, '\r')));
  if (d.backslash)
    now.irregular |= may_disarm (p, d);
  for (size_t n = 1; n < width; n++)
    now.irregular
        |= now.separators & after (now.separators, last->separators, n);
  return now;
}

KERNEL void
index_fields (struct span text, struct dialect d, struct field_index *index)
{
  uint32_t *bound = index->bounds.at + 1;
  uint32_t *coded = index->coded.at;
  size_t rows = 0;
  uint64_t quoted = 0;
  uint64_t padding = 0;
  struct marks last = { .ends = UINT64_C (1) << 63 };
  for (size_t i = 0; i < text.len; i += 64)
    {
      struct marks now = mark_chunk (text.ptr + i, &last, d);
      uint64_t valid = within (text, i);
      if (unlikely (now.irregular | now.coded))
        {
          valid &= (now.irregular - 1) & ~now.irregular;
          coded = flatten (coded, now.coded & valid, i);
          if (now.irregular || index->coded.at + SCAN_LIMIT <= coded)
            text.len = 0;
        }
      bound = flatten (bound, (now.separators | now.ends) & valid, i);
      rows += __builtin_popcountll (now.ends & valid);
      quoted |= now.quoted;
      padding |= now.padding;
      last = now;
      if (unlikely (index->bounds.at + 2 * SCAN_BATCH <= bound)
          && (rows || index->bounds.at + SCAN_LIMIT <= bound))
        break;
    }
  index->bounds.count = bound - index->bounds.at;
  index->rows = rows;
  index->quoted = quoted;
  index->padded = padding;
  index->coded.count = coded - index->coded.at;
}

TARGET static void
fields (struct span text, struct dialect const *d, struct field_index *index)
{
  /* Let the compiler specialise the loop for the usual dialects.  */
  char const byte = d->separator.ptr[0];
  struct span const one = { &byte, 1 };
  if (d->separator.len != 1 || d->escape || d->backslash)
    index_fields (text, *d, index);
  else if (d->quotes)
    index_fields (text, (struct dialect){ one, .quotes = true }, index);
  else if (d->loose_width)
    index_fields (text, (struct dialect){ one, .loose_width = 1 }, index);
  else
    index_fields (text, (struct dialect){ one }, index);
}
