/* Find the lines of text that has not been cleaned.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "io/input.h"

#include "scan/scan.h"

size_t
input_whole_lines (struct span text)
{
  char const *lf = memrchr (text.ptr, '\n', text.len);
  struct span rest = lf ? span_between (lf + 1, span_end (text)) : text;
  char const *cr = memrchr (rest.ptr, '\r', rest.len);
  return (cr ? cr + 1 : rest.ptr) - text.ptr;
}

bool
input_at_line_start (struct span text)
{
  text = span_before_boms (text);
  return !text.len || span_end (text)[-1] == '\n'
         || span_end (text)[-1] == '\r';
}

size_t
input_first_lines (struct span text, size_t count)
{
  size_t len = 0;
  for (size_t i = 0; i < text.len && count;)
    {
      /* Pass eight bytes at a time while none is below 16, as LF and CR are.
       */
      uint64_t low
          = text.len - i < 8
                ? 1
                : word_find (load_word (text.ptr + i) & every_byte (0xf0), 0);
      i += low ? __builtin_ctzll (low) / 8 + 1 : 8;
      if (low && (text.ptr[i - 1] == '\n' || text.ptr[i - 1] == '\r'))
        {
          i += span_starts_with (span_after (text, i - 1),
                                 span_of_string ("\r\n"));
          len = i;
          count--;
        }
    }
  return len;
}

struct span
input_clean (struct span text, struct buffer *buffer)
{
  char *dest = buffer_reserve (buffer, text.len + 1);
  *dest++ = '\n';
  return span_between (dest, scan->clean (dest, text));
}
