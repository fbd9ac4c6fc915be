/* The kernel that finds fields, with or without CSV rules.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "scan/scan-tidy.h"

KERNEL uint64_t
field_starts (struct marks const *now, struct marks const *last, size_t width)
{
  return after (now->separators, last->separators, width)
         | after (now->ends, last->ends, 1);
}

/* Each run of BLANKS that begins at one of STARTS, and the byte after it.  A
   carry runs through them.  */
KERNEL uint64_t
pass_blanks (uint64_t starts, uint64_t blanks)
{
  return ((starts & blanks) + blanks) ^ blanks;
}

/* Note the blanks around fields.  Return where the text of each starts.  */
KERNEL uint64_t
pass_padding (struct marks *now, struct marks const *last, size_t width)
{
  uint64_t starts = field_starts (now, last, width) | last->leading >> 63;
  if (!(now->blanks | last->blanks >> 63))
    return starts;

  uint64_t passed = pass_blanks (starts, now->blanks);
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
          uint64_t beyond = (closed & ~quotes) | last->trailing >> 63;
          beyond |= pass_blanks (beyond, now->blanks);
          now->trailing = beyond & now->blanks;
          now->irregular
              = beyond & ~(now->separators | now->ends | now->blanks);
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
may_disarm (char const *p, char separator)
{
  struct chunk next = chunk_at (p + 1);
  return mask_of (both (is (chunk_at (p), '\\'),
                        either (is (next, separator),
                                either (is (next, '\n'), is (next, '"')))));
}

/* Of the separators at P that overlap, as in "|||", take them from the left.
 */
KERNEL uint64_t
separators_at (char const *p, struct span separator, struct marks const *last)
{
  for (uint64_t found = mask_of (starts (p, separator));;)
    {
      uint64_t overlaps = 0;
      for (size_t n = 1; n < separator.len; n++)
        overlaps |= found & after (found, last->separators, n);
      if (likely (!overlaps))
        return found;
      found ^= overlaps & -overlaps;
    }
}

KERNEL struct marks
mark_chunk (char const *p, struct marks const *last, struct dialect d)
{
  struct chunk c = chunk_at (p);
  struct span const separator
      = d.separator.len ? d.separator : (struct span){ " ", 1 };
  size_t const width = separator.len;
  struct marks now = { .separators = separators_at (p, separator, last),
                       .ends = mask_of (is (c, '\n')) };
  uint64_t const quotes = mask_of (is (c, '"'));
  uint64_t const tabs = mask_of (is (c, '\t'));
  if (d.quotes)
    {
      now.blanks = (tabs | mask_of (is (c, ' '))) & ~now.separators;
      if (quotes | (last->quoted | last->closings | last->trailing) >> 63)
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
    now.irregular |= may_disarm (p, *separator.ptr);

  /* Blanks are regular if each is a single space between two fields.  */
  if (!d.separator.len)
    now.irregular
        |= tabs | (now.separators & field_starts (&now, last, 1))
           | (now.ends & after (now.separators, last->separators, 1));
  return now;
}

/* Go on from T, up to the bound ENOUGH, with chunks of any kind.  */
KERNEL void
index_rest (struct span text, struct dialect d, uint32_t const *enough,
            struct tally t, struct field_index *index)
{
  uint64_t padding = 0;
  for (; t.i < text.len
         && (t.bound < enough
             || (!t.rows && t.bound < index->bounds.at + SCAN_LIMIT));
       t.i += 64)
    {
      struct marks now = mark_chunk (text.ptr + t.i, &t.last, d);
      uint64_t valid = within (text, t.i);
      if (unlikely (now.irregular | now.coded))
        {
          valid &= (now.irregular - 1) & ~now.irregular;
          t.coded = flatten_sparse (t.coded, now.coded & valid, t.i);
          if (now.irregular || index->coded.at + SCAN_LIMIT <= t.coded)
            text.len = 0;
        }
      t.bound = flatten (t.bound, (now.separators | now.ends) & valid, t.i);
      t.rows += __builtin_popcountll (now.ends & valid);
      t.quoted |= now.quoted;
      padding |= now.padding;
      t.last = now;
    }
  index->bounds.count = t.bound - index->bounds.at;
  index->rows = t.rows;
  index->quoted = t.quoted;
  index->padded = padding;
  index->coded.count = t.coded - index->coded.at;
}

TARGET static void
fields (struct span text, struct dialect const *d, struct field_index *index)
{
  uint32_t const *const enough = index->bounds.at + ENOUGH;
  struct tally t = { 0, index->bounds.at + 1, index->coded.at,
                     .last.ends = UINT64_C (1) << 63 };
  if (d->separator.len != 1 || d->escape || d->backslash)
    {
      index_rest (text, *d, enough, t, index);
      return;
    }

  /* Let the compiler specialise the loop for the usual dialects.  */
  index_tidy (text, d, index, &t);
  struct span const one = { &(char){ *d->separator.ptr }, 1 };
  if (d->quotes)
    index_rest (text, (struct dialect){ one, true }, enough, t, index);
  else
    index_rest (text, (struct dialect){ one, .loose_width = d->loose_width },
                enough, t, index);
}
