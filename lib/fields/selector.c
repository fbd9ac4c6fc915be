/* What kvsplit's -f and -m can name: fields, slices and constants.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/selector.h"

#include "base/message.h"
#include "c-ctype.h"
#include "minmax.h"
#include "xalloc.h"

/* Take a number off the front of *TEXT.  Return whether there was one.  */
static bool
take_number (struct span *text, uint32_t *number)
{
  char const *start = text->ptr;
  uint64_t n = 0;
  for (; text->len && c_isdigit (*text->ptr); *text = span_after (*text, 1))
    n = MIN (10 * n + (*text->ptr - '0'), SELECT_TO_END);
  *number = n;
  return start < text->ptr;
}

/* Is TEXT, which is part of ITEM, a range: N, N-M, N- or -M?  */
static bool
parse_range (struct span text, struct span item, uint32_t *first,
             uint32_t *last)
{
  bool has_first = take_number (&text, first);
  bool dash = text.len && *text.ptr == '-';
  text = span_after (text, dash);
  bool has_last = take_number (&text, last);
  if (text.len || !(has_first || has_last))
    return false;
  if (*first == SELECT_TO_END || *last == SELECT_TO_END)
    die_usage ("number too large in %s", shown (item));
  *first = has_first ? *first : 1;
  *last = has_last ? *last : dash ? SELECT_TO_END : *first;
  if (*last < *first)
    die_usage ("decreasing range %s", shown (item));
  if (dash && !*first)
    die_usage ("invalid range %s: counting starts at 1", shown (item));
  return true;
}

struct selector
selector_parse (struct span text)
{
  struct selector s = { 0 };
  if (text.len && *text.ptr == '=')
    {
      s.constant = span_after (text, 1);
      return s;
    }

  struct span const item = text = span_trim (text);
  char const *colon = memrchr (text.ptr, ':', text.len);
  if (colon
      && parse_range (span_between (colon + 1, span_end (text)), item, &s.from,
                      &s.to))
    {
      if (!s.from)
        die_usage ("invalid slice %s: counting starts at 1", shown (item));
      text = span_trim (span_between (text.ptr, colon));
    }
  else
    s.from = s.to = 0;

  s.spelling = item;
  if (2 <= text.len && *text.ptr == '{' && text.ptr[text.len - 1] == '}')
    text = span_trim ((struct span){ text.ptr + 1, text.len - 2 });
  else if (parse_range (text, item, &s.first, &s.last))
    return s;
  else if (text.len && *text.ptr == '{')
    die_usage ("no closing brace in %s", shown (item));
  if (!text.len)
    die_usage ("a field is missing from the list or test, at %s",
               shown (item));
  s.first = s.last = 0;
  s.name = text;
  s.spelling.len = s.from ? item.len : 0;
  return s;
}

char const *
selector_end (struct span text, char const *stops)
{
  char const *p
      = text.len && *text.ptr == '{' ? span_find (text, '}') : text.ptr;
  while (p < span_end (text) && !(*p && strchr (stops, *p)))
    p++;
  return p;
}

struct selector *
selector_parse_list (struct span list, size_t *count)
{
  struct selector *selectors = xnmalloc (list.len + 1, sizeof *selectors);
  for (*count = 0;;)
    {
      char const *end = selector_end (list, ",");
      selectors[(*count)++] = selector_parse (span_between (list.ptr, end));
      if (end == span_end (list))
        return selectors;
      list = span_between (end + 1, span_end (list));
    }
}
