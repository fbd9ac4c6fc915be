/* The strings and words of JSON.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/json-text.h"

#include <unistr.h>

/* The four hexadecimal digits at P.  */
static ucs4_t
code_unit (char const *p)
{
  ucs4_t unit = 0;
  for (int i = 0; i < 4; i++)
    unit = 16 * unit + (p[i] & 0xf) + (p[i] <= '9' ? 0 : 9);
  return unit;
}

/* Take the character that is written \uXXXX, once or twice, off *TEXT.  */
static ucs4_t
take_character (struct span *text)
{
  size_t const len = strlen ("\\u0000");
  ucs4_t const high = code_unit (text->ptr + 2);
  *text = span_after (*text, len);
  if (high < 0xd800 || 0xe000 <= high)
    return high;
  if (0xdc00 <= high || !span_starts_with (*text, span_of_string ("\\u")))
    return 0xfffd;
  ucs4_t const low = code_unit (text->ptr + 2);
  if (low < 0xdc00 || 0xe000 <= low)
    return 0xfffd;
  *text = span_after (*text, len);
  return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

struct span
json_unescape (struct span text, struct arena *arena)
{
  char const *backslash = span_find (text, '\\');
  if (backslash == span_end (text))
    return text;
  char *const value = arena_alloc (arena, text.len);
  for (char *out = value;; backslash = span_find (text, '\\'))
    {
      out = copy_padded (out, span_between (text.ptr, backslash));
      text = span_between (backslash, span_end (text));
      if (!text.len)
        return span_between (value, out);
      if (text.ptr[1] == 'u')
        out += u8_uctomb ((uint8_t *)out, take_character (&text), 4);
      else
        {
          static char const letters[] = "bfnrt";
          char const *letter = strchr (letters, text.ptr[1]);
          *out++ = letter ? "\b\f\n\r\t"[letter - letters] : text.ptr[1];
          text = span_after (text, 2);
        }
    }
}
