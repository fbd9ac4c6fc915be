/* Numbers as they are written; for the modules that read them.
   SPDX-License-Identifier: GPL-3.0-or-later

   All text must be padded.  */

#ifndef KV_NUMERAL_H
#define KV_NUMERAL_H

#include "num/decimal.h"

/* The number whose digits are the bytes of WORD.  */
INLINE uint64_t
word_value (uint64_t word)
{
  word = word * (10 << 8 | 1) >> 8 & 0x00ff00ff00ff00ff;
  word = word * (100 << 16 | 1) >> 16 & 0x0000ffff0000ffff;
  return word * (UINT64_C (10000) << 32 | 1) >> 32;
}

/* Take the digits off the front of *S, eight at a time, adding them to the
   end of *VALUE, which wraps if there are more than 19 in all.  */
INLINE struct span
take_digits (struct span *s, uint64_t *value)
{
  char const *start = s->ptr;
  size_t count;
  do
    {
      uint64_t word = load_word (s->ptr) ^ every_byte ('0');
      uint64_t others = non_digits (word);
      count = others ? __builtin_ctzll (others) / 8 : 8;
      count = count < s->len ? count : s->len;
      word = word << (32 - 4 * count) << (32 - 4 * count);
      *value = *value * decimal_powers[count] + word_value (word);
      *s = span_after (*s, count);
    }
  while (count == 8);
  return span_between (start, s->ptr);
}

INLINE bool
take_byte (struct span *s, char c)
{
  bool found = (s->len != 0) & (s->ptr[0] == c);
  *s = span_after (*s, found);
  return found;
}

enum
{
  NUMERAL_WORD_DIGITS = 19
};

struct numeral
{
  bool negative;
  struct span whole, fraction;
  uint64_t digits; /* Of both, if there are at most NUMERAL_WORD_DIGITS.  */
  int64_t exponent;
};

/* Take a minus sign and digits, with at most one MARK, off the front of *S. */
INLINE struct numeral
take_numeral (struct span *s, char mark)
{
  struct numeral n = { .negative = take_byte (s, '-') };
  n.whole = take_digits (s, &n.digits);
  n.fraction.ptr = s->ptr;
  if (s->len && s->ptr[0] == mark)
    {
      *s = span_after (*s, 1);
      n.fraction = take_digits (s, &n.digits);
    }
  return n;
}

INLINE int128
numeral_digits (struct numeral const *n)
{
  int128 sign = -(int128)n->negative;
  return (n->digits ^ sign) - sign;
}

/* Could the mark in N divide thousands as well as it could be a point?  */
INLINE bool
numeral_is_doubtful (struct numeral const *n)
{
  return n->fraction.len == 3 && n->whole.len - 1 < 3
         && n->whole.ptr[0] != '0';
}

/* Take an exponent, if there is one, off the front of *S.  */
int64_t take_exponent (struct span *s);

/* Set *D to N.  Return false if it is over the limit.  */
bool numeral_convert (struct numeral const *n, struct decimal *d,
                      struct arena *);

/* A number as people save it: saved.c.  */
struct saved_number
{
  struct numeral numeral;
  char mark;         /* The decimal mark that it shows or implies, or 0.  */
  bool doubtful;     /* That mark might divide thousands instead.  */
  bool like_fields;  /* It might be several numbers with separators.  */
  uint64_t currency; /* The bytes of its symbol or code, or 0.  */
  char whole[64];    /* The digits that had marks between them.  */
};

/* Read FIELD, taking a doubtful mark as decimal unless DECIMAL_MARK is the
   other one.  Return false if it is no number.  */
bool saved_number_read (struct span field, char decimal_mark,
                        struct saved_number *);

#endif
