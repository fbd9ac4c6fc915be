/* Codes whose bytes sort as numbers or texts do.
   SPDX-License-Identifier: GPL-3.0-or-later

   No code is a prefix of another, so codes can be strung together.  Under
   DESCENDING they sort in reverse.  */

#ifndef KV_CODE_H
#define KV_CODE_H

#include "num/decimal.h"

/* Append the code of D's value.  It has seven bytes, which is what a sort
   keeps at hand, unless D has over 14 significant digits or is beyond 1e±60.
   A missing D comes last, even under DESCENDING.  */
void code_put_number (struct buffer *, struct decimal d, bool descending);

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
