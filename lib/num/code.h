/* Codes whose bytes sort as numbers or texts do.
   SPDX-License-Identifier: GPL-3.0-or-later

   No code is a prefix of another, so codes can be strung together.  Under
   DESCENDING they sort in reverse.  */

#ifndef KV_CODE_H
#define KV_CODE_H

#include "num/decimal.h"

enum
{
  CODE_SHORT = 7,   /* The length of most numbers' codes.  */
  CODE_DIGITS = 14, /* That those hold.  */
  CODE_ONES = 0xc0, /* The first byte from 1 up to 10.  */
  CODE_ZERO = 0x80
};

/* If that is quickly done, set *WORD to the code of D, for store_sortable, and
   return true.  It has CODE_SHORT bytes.  */
INLINE bool
code_short_number (struct decimal d, bool descending, uint64_t *word)
{
  int64_t const digits = decimal_narrow_digits (d);
  uint64_t const magnitude = digits < 0 ? -digits : digits;
  if (unlikely (!decimal_is_narrow (d)
                || decimal_powers[CODE_DIGITS] <= magnitude))
    return false;
  int count = decimal_count_digits (magnitude);
  uint64_t first
      = magnitude ? CODE_ONES + count - 1 - decimal_places (d) : CODE_ZERO;
  *word = (first << 56 | magnitude * decimal_powers[CODE_DIGITS - count] << 9)
          ^ -(uint64_t)((digits < 0) != descending);
  return true;
}

void code_put_any_number (struct buffer *, struct decimal d, bool descending);

/* Append the code of D's value.  It has seven bytes, which is what a sort
   keeps at hand, unless D has over 14 significant digits or is beyond 1e±60.
   A missing D comes last, even under DESCENDING.  */
INLINE void
code_put_number (struct buffer *b, struct decimal d, bool descending)
{
  uint64_t word;
  if (likely (code_short_number (d, descending, &word)))
    {
      store_sortable (buffer_reserve (b, CODE_SHORT), word);
      b->len += CODE_SHORT;
    }
  else
    code_put_any_number (b, d, descending);
}

size_t code_number_length (char const *code);

/* The number that CODE stands for, with as few places as will do.  */
struct decimal code_number (char const *code, bool descending, struct arena *);

/* Append the code of padded TEXT, which holds no LF: one byte longer.  */
void code_put_text (struct buffer *, struct span text, bool descending);

/* The length of the text's code that padded CODES start with.  */
INLINE size_t
code_text_length (struct span codes, bool descending)
{
  return span_find (codes, descending ? '\xff' : '\0') + 1 - codes.ptr;
}

/* Append the text that padded CODE stands for.  */
void code_decode_text (struct buffer *, struct span code, bool descending);

#endif
