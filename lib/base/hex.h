/* Hexadecimal escapes.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_HEX_H
#define KV_HEX_H

#include <stdlib.h>

#include "c-ctype.h"

/* Does the string DIGITS start with two of them?  If so, set *BYTE.  */
static inline bool
hex_byte (char const *digits, char *byte)
{
  if (!c_isxdigit (digits[0]) || !c_isxdigit (digits[1]))
    return false;
  *byte = strtol ((char[]){ digits[0], digits[1], '\0' }, NULL, 16);
  return true;
}

#endif
