/* Read a field as a decimal.
   SPDX-License-Identifier: GPL-3.0-or-later

   A number is a sign, digits, a point and an exponent, with blanks around.
   Fields must be padded.  */

#ifndef KV_NUMBER_H
#define KV_NUMBER_H

#include "decimal.h"
#include "input.h"

/* Set *D to FIELD's number, or make it missing if FIELD is empty, NA or the
   like.  Return false if it is neither.  */
bool number_parse_any (struct span field, struct decimal *d, struct arena *);

/* FIELD without the blanks around it, no-break spaces among them.  */
struct span number_trim (struct span field);

/* Does FIELD stand for a missing value?  */
bool number_is_missing (struct span field);

/* Say why FIELD is no number.  FIRST_LINE is whether it may be a header.  */
struct fault number_fault (struct span field, bool first_line);

/* Exit if SEPARATOR could be part of a number, and so of a printed result.  */
void number_check_separator (char separator);

/* Are all the bytes of WORD from 0 to 9?  */
INLINE bool
word_is_digits (uint64_t word)
{
  return !((word | (word + every_byte (0x76))) & every_byte (0x80));
}

/* The number whose digits are the bytes of WORD.  */
INLINE uint64_t
word_value (uint64_t word)
{
  word = word * (10 << 8 | 1) >> 8 & 0x00ff00ff00ff00ff;
  word = word * (100 << 16 | 1) >> 16 & 0x0000ffff0000ffff;
  return word * (UINT64_C (10000) << 32 | 1) >> 32;
}

/* Parse FIELD if it is at most eight digits and points after an optional
   minus sign, as most are.  The only branches taken are for other fields.  */
INLINE bool
number_parse_short (struct span field, struct decimal *d)
{
  bool negative = field.ptr[0] == '-';
  size_t len = field.len - negative;
  if (unlikely (8 <= len - 1))
    return false;

  /* Align the digits to the right, then close up the first byte that lacks
     the bit that digits have and a point has not.  */
  uint64_t word = (load_word (field.ptr + negative) ^ every_byte ('0'))
                  << (64 - 8 * len);
  uint64_t point = (word & every_byte (0x10)) >> 4;
  uint64_t before = point - (point != 0);
  word ^= point * ('.' ^ '0');
  bool valid
      = !(point & before) & !(word & point * 0xff) & (1 < len || !point);
  word += (word & before) * 0xff;
  if (unlikely (!(valid & word_is_digits (word))))
    return false;

  int64_t digits = (word_value (word) ^ -(uint64_t)negative) + negative;
  int places = point * 0x0706050403020100 >> 56;
  *d = decimal_make (digits, places);
  return true;
}

INLINE bool
number_parse (struct span field, struct decimal *d, struct arena *arena)
{
  return number_parse_short (field, d) || number_parse_any (field, d, arena);
}

#endif
