/* Make a regular expression report its progress.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "text/callouts.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

#include "xalloc.h"

struct repeats
{
  struct span pattern;
  bool *ends_at; /* By offset in the pattern.  */
};

static int
note_item (pcre2_callout_enumerate_block *item, void *context)
{
  struct repeats const *r = context;
  char const *start = r->pattern.ptr + item->pattern_position;
  size_t const len = item->next_item_length;
  for (size_t i = 1; i < len && *start != '('; i++)
    if (start[i] == '*' || start[i] == '+' || start[i] == '{')
      r->ends_at[item->pattern_position + len] = true;
  return 0;
}

bool
add_callouts (struct buffer *out, struct span pattern, uint32_t flags)
{
  /* After \Q, a callout would be mere text.  */
  if (memmem (pattern.ptr, pattern.len, "\\Q", 2))
    return false;
  int status;
  PCRE2_SIZE offset;
  pcre2_code *items
      = pcre2_compile ((PCRE2_SPTR)pattern.ptr, pattern.len,
                       flags | PCRE2_AUTO_CALLOUT, &status, &offset, NULL);
  if (!items)
    return false;
  struct repeats r = { pattern, xzalloc (pattern.len + 1) };
  pcre2_callout_enumerate (items, note_item, &r);
  for (size_t i = 0; i < pattern.len; i++)
    {
      buffer_append (out, (struct span){ pattern.ptr + i, 1 });
      if (r.ends_at[i + 1])
        buffer_append (out, span_of_string ("(?C)"));
    }
  free (r.ends_at);
  pcre2_code_free (items);
  return true;
}
