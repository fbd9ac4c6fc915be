/* Count and step over characters in text that is mostly UTF-8.
   SPDX-License-Identifier: GPL-3.0-or-later

   A byte that is no part of a valid character is one by itself.  */

#ifndef KV_UTF8_H
#define KV_UTF8_H

#include <unistr.h>

#include "base/buffer.h"

/* S must be padded.  */
INLINE bool
is_ascii (struct span s)
{
  uint64_t all = 0;
  for (; unlikely (16 < s.len); s = span_after (s, 16))
    all |= load_word (s.ptr) | load_word (s.ptr + 8);
  char const *mask = prefix_mask (s.len);
  all |= (load_word (s.ptr) & load_word (mask))
         | (load_word (s.ptr + 8) & load_word (mask + 8));
  return !(all & every_byte (0x80));
}

/* Is padded S all valid?  Its ASCII is passed over quickly.  */
INLINE bool
is_utf8 (struct span s)
{
  for (ucs4_t c; s.len;)
    {
      uint64_t const wide = load_word (s.ptr) & every_byte (0x80);
      size_t const ascii = wide ? __builtin_ctzll (wide) / 8 : 8;
      if (s.len <= ascii)
        break;
      s = span_after (s, ascii);
      int const len
          = wide ? u8_mbtoucr (&c, (uint8_t const *)s.ptr, s.len) : 0;
      if (len < 0)
        return false;
      s = span_after (s, len);
    }
  return true;
}

/* WORD with the other case of the 26 letters from FIRST on, up to its first
   byte beyond ASCII.  */
INLINE uint64_t
flip_letters (uint64_t word, char first)
{
  uint64_t letters = (word + every_byte (0x80 - first))
                     & ~(word + every_byte (0x80 - first - 26));
  return word ^ (letters & every_byte (0x80)) >> 2;
}

/* Set *C to the first character of S, which is not empty, and return its
   length.  */
INLINE size_t
utf8_first (struct span s, ucs4_t *c)
{
  *c = (unsigned char)s.ptr[0];
  if (*c < 0x80)
    return 1;
  ucs4_t wide;
  int len = u8_mbtoucr (&wide, (uint8_t const *)s.ptr, s.len);
  if (len < 0)
    return 1;
  *c = wide;
  return len;
}

/* S without its first COUNT characters.  */
INLINE struct span
utf8_after (struct span s, size_t count)
{
  for (ucs4_t c; count && s.len; count--)
    s = span_after (s, utf8_first (s, &c));
  return s;
}

INLINE size_t
utf8_length (struct span s)
{
  size_t count = 0;
  for (; s.len; count++)
    s = utf8_after (s, 1);
  return count;
}

#endif
