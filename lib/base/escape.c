/* Backslash escapes that keep any bytes on one line, or in one field.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/escape.h"

void
escape_put (struct buffer *b, struct span text, enum escapes escapes)
{
  static char const letters[256]
      = { ['\\'] = '\\', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't' };
  char *out = buffer_reserve (b, 2 * text.len);
  for (char const *p = text.ptr; p < span_end (text); p++)
    {
      char letter = letters[(unsigned char)*p];
      if (likely (!letter) || (letter == 't' && escapes == ESCAPE_LINE))
        *out++ = *p;
      else
        {
          *out++ = '\\';
          *out++ = letter;
        }
    }
  buffer_commit (b, out);
}

void
unescape_put (struct buffer *b, struct span text)
{
  char *out = buffer_reserve (b, text.len);
  for (char const *p = text.ptr; p < span_end (text); p++)
    if (likely (*p != '\\') || p + 1 == span_end (text))
      *out++ = *p;
    else
      {
        p++;
        *out++ = *p == 'n' ? '\n' : *p == 'r' ? '\r' : *p == 't' ? '\t' : *p;
      }
  buffer_commit (b, out);
}
