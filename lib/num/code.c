/* Codes whose bytes sort as numbers or texts do.
   SPDX-License-Identifier: GPL-3.0-or-later

   A number's code starts with a byte for the power of ten of its first digit;
   two more follow if that is out of the byte's range.  Then come its digits,
   14 to a group of six bytes whose lowest bit says that another follows. Below
   zero, all bits are inverted.  */

#include <config.h>

#include "num/code.h"

#include <stdlib.h>

#include "minmax.h"
#include "num/digits.h"
#include "num/number.h"

enum
{
  TINY = 0x81,
  VAST = 0xfe,
  MISSING = 0xff,
  EXPONENT_BIAS = 0x8000,
  GROUP_BYTES = 6
};

static char *
put_exponent (char *out, int exponent, uint64_t flip)
{
  int first = MAX (TINY, MIN (CODE_ONES + exponent, VAST));
  store_sortable (
      out, ((uint64_t)first << 56 | (uint64_t)(exponent + EXPONENT_BIAS) << 40)
               ^ flip);
  return out + (first == TINY || first == VAST ? 3 : 1);
}

INLINE char *
put_digit_group (char *out, uint64_t digits, bool more, uint64_t flip)
{
  store_sortable (out, (2 * digits + more) << 16 ^ flip);
  return out + GROUP_BYTES;
}

/* Print D, which is not zero, and turn its digits into the code in place.  */
static void
put_long_number (struct buffer *b, struct decimal d, bool descending)
{
  size_t const start = b->len;
  size_t const lead = 4 * sizeof (uint64_t);
  buffer_commit (b, buffer_reserve (b, lead) + lead);
  decimal_print (b, d, 0);
  char const *p = b->data + start + lead;
  char const *end = b->data + b->len;
  uint64_t const flip = -(uint64_t)((*p == '-') != descending);
  while (*p < '1')
    p++;
  while (end[-1] < '1')
    end--;

  char *out = put_exponent (b->data + start, decimal_exponent (d), flip);
  while (p < end)
    {
      uint64_t digits = 0;
      for (int i = 0; i < CODE_DIGITS; i++)
        {
          p += p < end && *p == '.';
          digits = 10 * digits + (p < end ? *p++ - '0' : 0);
        }
      out = put_digit_group (out, digits, p < end, flip);
    }
  buffer_commit (b, out);
}

void
code_put_any_number (struct buffer *b, struct decimal d, bool descending)
{
  if (unlikely (decimal_is_missing (d)))
    {
      buffer_put_byte (b, (char)MISSING);
      return;
    }
  int64_t digits = (int64_t)decimal_digits (d);
  if (unlikely (decimal_is_big (d) || digits != decimal_digits (d)))
    {
      if (decimal_sign (d))
        {
          put_long_number (b, d, descending);
          return;
        }
      digits = 0;
    }

  uint64_t const flip = -(uint64_t)((digits < 0) != descending);
  uint64_t magnitude = digits < 0 ? -(uint64_t)digits : (uint64_t)digits;
  int count = decimal_count_digits (magnitude);
  int exponent = count - 1 - decimal_places (d);
  char *out = buffer_reserve (b, 3 + 2 * GROUP_BYTES);
  if (magnitude)
    out = put_exponent (out, exponent, flip);
  else
    *out++ = (char)(CODE_ZERO ^ flip);

  uint64_t rest = 0;
  if (likely (count <= CODE_DIGITS))
    magnitude *= decimal_powers[CODE_DIGITS - count];
  else
    {
      uint64_t scale = decimal_powers[count - CODE_DIGITS];
      rest = magnitude % scale * decimal_powers[2 * CODE_DIGITS - count];
      magnitude /= scale;
    }
  out = put_digit_group (out, magnitude, rest, flip);
  buffer_commit (b, rest ? put_digit_group (out, rest, false, flip) : out);
}

/* What CODE's bits have been inverted by.  */
static uint64_t
flip_of (char const *code)
{
  return -(uint64_t)((unsigned char)*code < CODE_ZERO);
}

static size_t
exponent_length (char const *code)
{
  unsigned char first = *code ^ flip_of (code);
  return first == TINY || first == VAST ? 3 : 1;
}

size_t
code_number_length (char const *code)
{
  if ((unsigned char)*code == MISSING)
    return 1;
  size_t len = exponent_length (code) + GROUP_BYTES;
  while ((code[len - 1] ^ flip_of (code)) & 1)
    len += GROUP_BYTES;
  return len;
}

struct decimal
code_number (char const *code, bool descending, struct arena *arena)
{
  uint64_t const flip = flip_of (code);
  uint64_t const head = load_sortable (code) ^ flip;
  size_t const len = code_number_length (code);
  if (head >> 56 == CODE_ZERO)
    return decimal_make (0, 0);
  int exponent
      = (exponent_length (code) == 1 ? (int)(head >> 56) - CODE_ONES
                                     : (uint16_t)(head >> 40) - EXPONENT_BIAS);

  /* Spell the number out, as 0.DIGITSeEXPONENT.  */
  char *const text = arena_alloc (arena, 3 * len + 16);
  char *out = stpcpy (text, !flip != descending ? "." : "-.");
  for (size_t i = exponent_length (code); i < len; i += GROUP_BYTES)
    {
      uint64_t digits = (load_sortable (code + i) ^ flip) >> 17;
      out = put_group (out, digits / GROUP, CODE_DIGITS - 8);
      out = put_group (out, digits % GROUP, 8);
    }
  while (out[-1] == '0')
    out--;
  out = stpcpy (out, exponent + 1 < 0 ? "e-" : "e");
  out = put_group (out, abs (exponent + 1), 1);
  struct decimal d;
  number_parse (span_between (text, out), &d, arena);
  return d;
}

/* A 1 in each byte of WORD that is below LIMIT, which is at most 128.  */
INLINE uint64_t
bytes_below (uint64_t word, unsigned char limit)
{
  uint64_t others
      = ((word & every_byte (0x7f)) + every_byte (0x80 - limit)) | word;
  return ~others >> 7 & every_byte (1);
}

/* The bytes below LF move up by one, which leaves 0 free to end the text.  */

void
code_put_text (struct buffer *b, struct span text, bool descending)
{
  uint64_t const flip = -(uint64_t)descending;
  char *out = buffer_reserve (b, text.len + 1);
  for (size_t i = 0; i < text.len; i += 8)
    {
      uint64_t word = load_word (text.ptr + i);
      store_word (out + i, (word + bytes_below (word, '\n')) ^ flip);
    }
  out[text.len] = (char)flip;
  b->len += text.len + 1;
}

void
code_decode_text (struct buffer *b, struct span code, bool descending)
{
  uint64_t const flip = -(uint64_t)descending;
  char *out = buffer_reserve (b, code.len);
  for (size_t i = 0; i < code.len; i += 8)
    {
      uint64_t word = load_word (code.ptr + i) ^ flip;
      store_word (out + i, word - bytes_below (word, '\n' + 1));
    }
  b->len += code.len - 1;
}
