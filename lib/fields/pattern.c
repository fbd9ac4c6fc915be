/* Lines whose fields are the captures of a regular expression.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/formats.h"

#include "text/regex.h"

struct names
pattern_names (struct namer *namer, struct regex const *regex)
{
  size_t const count = regex_groups (regex);
  struct span *texts = arena_alloc (&namer->arena, count * sizeof *texts);
  for (size_t i = 0; i < count; i++)
    texts[i] = span_copy (regex_group_name (regex, i + 1), &namer->arena);
  struct names names = names_make (namer, texts, count);
  names.count = count;
  return names;
}

void
pattern_read (struct field_rows *r, struct span text)
{
  size_t const count = regex_groups (r->request->regex);
  if (!r->matcher)
    r->matcher = matcher_new (r->request->regex);
  while (text.len)
    {
      struct span line
          = span_between (text.ptr, memchr (text.ptr, '\n', text.len));
      text = span_after (text, line.len + 1);
      if (rows_is_no_row (r, line))
        continue;
      enum match match = matcher_find (r->matcher, line);
      if (match == MATCH_GAVE_UP)
        {
          rows_flush (r);
          block_fail (r->batch.block, line.ptr, matcher_fault (line));
        }
      if (match == MATCH_NONE)
        {
          rows_reject (
              r, line,
              (struct fault){ "the pattern does not match", line,
                              "to pass over such lines, use --skip-bad" });
          continue;
        }
      struct span *values = rows_open (r, line, count);
      for (size_t i = 0; i < count; i++)
        {
          struct span group = matcher_group (r->matcher, i + 1);
          values[i] = group.len ? group : (struct span){ line.ptr, 0 };
        }
      rows_close (r, count);
    }
}
