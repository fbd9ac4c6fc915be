/* The strings and words of JSON.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_JSON_TEXT_H
#define KV_JSON_TEXT_H

#include "base/arena.h"

/* What TEXT, the inside of a string with valid escapes, stands for; perhaps
   in ARENA.  Half a surrogate pair becomes U+FFFD.  */
struct span json_unescape (struct span text, struct arena *);

/* The end of the number, true, false or null at P; or else null.  */
INLINE char const *
json_skip_word (char const *p)
{
  if ('9' < *p)
    return (memcmp (p, "true", 4) == 0 || memcmp (p, "null", 4) == 0 ? p + 4
            : memcmp (p, "false", 5) == 0                            ? p + 5
                                                                     : NULL);
  p += *p == '-';
  char const *end = skip_digits (p);
  if (unlikely ((end == p) | ((*p == '0') & (p + 1 < end))))
    return NULL;
  if (*end == '.')
    end = skip_digits (p = end + 1);
  if (unlikely (p < end && (*end | 0x20) == 'e'))
    end = skip_digits (p = end + 1 + (end[1] == '+' || end[1] == '-'));
  return p < end ? end : NULL;
}

#endif
