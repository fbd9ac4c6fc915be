/* The strings and words of JSON.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_JSON_TEXT_H
#define KV_JSON_TEXT_H

#include "base/arena.h"

/* What TEXT, the inside of a string with valid escapes, stands for; perhaps
   in ARENA.  Half a surrogate pair becomes U+FFFD.  */
struct span json_unescape (struct span text, struct arena *);

/* Pass the digits at P.  */
INLINE char const *
json_skip_digits (char const *p)
{
  for (;; p += 8)
    {
      uint64_t const values = load_word (p) ^ every_byte ('0');
      uint64_t const others
          = ((values + every_byte (0x76)) | values) & every_byte (0x80);
      if (likely (others))
        return p + __builtin_ctzll (others) / 8;
    }
}

/* The end of the number, true, false or null at P; or else null.  */
INLINE char const *
json_skip_word (char const *p)
{
  if ('9' < *p)
    return (memcmp (p, "true", 4) == 0 || memcmp (p, "null", 4) == 0 ? p + 4
            : memcmp (p, "false", 5) == 0                            ? p + 5
                                                                     : NULL);
  p += *p == '-';
  char const *end = json_skip_digits (p);
  if (unlikely ((end == p) | ((*p == '0') & (p + 1 < end))))
    return NULL;
  if (*end == '.')
    end = json_skip_digits (p = end + 1);
  if (unlikely (p < end && (*end | 0x20) == 'e'))
    end = json_skip_digits (p = end + 1 + (end[1] == '+' || end[1] == '-'));
  return p < end ? end : NULL;
}

#endif
