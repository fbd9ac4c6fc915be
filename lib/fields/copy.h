/* Copy values to the output; for the modules of the reader only.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_COPY_H
#define KV_COPY_H

#include "fields/rows.h"
#include "scan/sixteen.h"
#include "minmax.h"

/* Write TEXT at P, with escapes or spaces for what would end a field.  */
char *write_with_care (char *p, struct span text, bool escape);

/* Likewise and then a TAB, where P has room for twice as much.  Bytes that
   keep their place are done 32 at a time.  */
INLINE char *
write_text (char *p, struct span text, bool escape)
{
  sixteen care = { 0 };
  for (size_t i = 0; i == 0 || i < text.len; i += 32)
#pragma GCC unroll 2
    for (size_t half = 0; half < 32; half += sizeof care)
      {
        sixteen b = sixteen_at (text.ptr + i + half);
        sixteen const valid
            = sixteen_at (prefix_mask (MIN (text.len - i, 32)) + half);
        sixteen const stops = (sixteen)(b - '\t' <= '\n' - '\t');
        care |= valid & (sixteen)(b == '\r');
        if (escape)
          care |= valid & (stops | (sixteen)(b == '\\'));
        b ^= stops & (b ^ ' ');
        memcpy (p + i + half, &b, sizeof b);
      }
  p = (unlikely (sixteen_marks (care)) ? write_with_care (p, text, escape)
                                       : p + text.len);
  *p++ = '\t';
  return p;
}

INLINE void
put_with_care (struct pen *pen, struct span text, bool escape)
{
  pen_reserve (pen, 2 * text.len + 1);
  pen->next = write_text (pen->next, text, escape);
}

/* Does S take whole fields as they stand, and in their order?  */
INLINE bool
is_copied (struct field_rows const *r, struct selector const *s)
{
  return s->first && !s->from && !r->request->folding
         && !r->request->decimal_comma
         && (s->first == s->last || (!r->layout->order && !r->layout->paths));
}

/* Copy the fields FIRST to LAST of the plain ROW.  */
INLINE void
copy_range (struct pen *pen, struct bounds const *b, struct field_row row,
            size_t first, size_t last)
{
  if (b->quoted || b->padded || b->gap != 1)
    {
      for (size_t i = first; i <= last; i++)
        pen_put_field (pen, bounds_value (b, row.first, i), '\t');
      return;
    }

  /* Copy them at once, and then change the separators.  */
  uint32_t const *at = b->at + row.first;
  uint32_t const start = at[first] + 1;
  size_t const len = at[last + 1] - start;
  pen_put_field (pen, (struct span){ b->base + start, len }, '\t');
  char *copy = pen->next - 1 - len;
  for (size_t i = first + 1; i <= last; i++)
    copy[at[i] - start] = '\t';
}

#endif
