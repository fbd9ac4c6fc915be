/* Write users' text so that it stays text.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "print/cell.h"

#include <stdio.h>
#include <unistr.h>
#include <uniwidth.h>

#include "base/message.h"
#include "c-ctype.h"
#include "minmax.h"
#include "num/number.h"
#include "num/numeral.h"
#include "scan/sixteen.h"

/* Take one of the one or two bytes in SET off the front of *S, if it has one.
 */
INLINE bool
take_one (struct span *s, char const *set)
{
  bool found = s->len && (*s->ptr == set[0] || (set[1] && *s->ptr == set[1]));
  *s = span_after (*s, found);
  return found;
}

INLINE bool
take_some_digits (struct span *s)
{
  return take_digits (s, &(uint64_t){ 0 }).len;
}

/* Is S an exponent, or nothing?  */
INLINE bool
ends_number (struct span s)
{
  if (!take_one (&s, "eE"))
    return !s.len;
  take_one (&s, "+-");
  return take_some_digits (&s) && !s.len;
}

bool
cell_is_json_number (struct span s)
{
  take_one (&s, "-");
  return (take_one (&s, "0") || take_some_digits (&s))
         && (!take_one (&s, ".") || take_some_digits (&s)) && ends_number (s);
}

static bool
is_plain_number (struct span s)
{
  take_one (&s, "+-");
  bool digits = take_some_digits (&s);
  if (take_one (&s, "."))
    digits |= take_some_digits (&s);
  return digits && ends_number (s);
}

bool
cell_is_numeric (struct span s)
{
  s = span_trim (s);
  s.len -= span_ends_with (s, span_of_string ("%"));
  return is_plain_number (s) || number_is_possible (s);
}

/* The length of the character that starts TEXT, or 0 if it needs escapes.  Set
 *WIDTH to its columns.  */
static size_t
measure (struct span text, size_t *width)
{
  *width = 1;
  if (c_isprint (*text.ptr))
    return 1;
  ucs4_t c = 0;
  int len = u8_mbtoucr (&c, (uint8_t const *)text.ptr, text.len);

  /* Joiners and wide spaces are part of ordinary writing.  */
  bool hidden = character_is_unseen (c) && c != 0xa0 && c != 0x202f
                && c != 0x200c && c != 0x200d;
  int columns = len < 1 || hidden ? -1 : uc_width (c, "UTF-8");
  *width = MAX (columns, 0);
  return columns < 0 ? 0 : len;
}

size_t
cell_put_visible (struct buffer *out, struct span text)
{
  size_t total = 0;
  char *p = buffer_reserve (out, 4 * text.len);
  while (text.len)
    {
      size_t width;
      size_t len = measure (text, &width);
      if (len)
        p = copy_padded (p, (struct span){ text.ptr, len });
      else
        p += width = sprintf (p, "\\x%02x", (unsigned char)*text.ptr);
      total += width;
      text = span_after (text, MAX (len, 1));
    }
  buffer_commit (out, p);
  return total;
}

struct span
cell_cut (struct span text, size_t *width)
{
  struct span rest = text;
  size_t total = 0;
  for (size_t own; rest.len; total += own)
    {
      size_t len = measure (rest, &own);
      if (*width < total + own)
        break;
      rest = span_after (rest, len);
    }
  *width = total;
  return span_between (text.ptr, rest.ptr);
}

/* Is TEXT an amount, such as -$5.00?  Letters could name a cell.  */
static bool
is_amount (struct span text)
{
  for (size_t i = 0; i < text.len; i++)
    if (c_isalpha (text.ptr[i]))
      return is_plain_number (text);
  return cell_is_numeric (text);
}

/* Spreadsheets look past blanks, and take wide forms for the plain ones.  */
static bool
is_formula (struct span text)
{
  static char const *const starts[]
      = { "=", "+", "-", "@", "＝", "＋", "－", "＠" };
  if (text.len && *text.ptr == '\t')
    return true;
  text = span_trim (text);
  if (!text.len || c_isalnum (*text.ptr) || is_amount (text)
      || span_equal (text, span_of_string ("-")))
    return false;
  for (size_t i = 0; i < countof (starts); i++)
    if (span_starts_with (text, span_of_string (starts[i])))
      return true;
  return false;
}

void
cell_put_csv (struct buffer *out, struct span text, bool guarded)
{
  guarded = guarded && is_formula (text);
  bool quoted
      = span_trim (text).len < text.len || span_has (text, ',', '"', 0);
  char *p = buffer_reserve (out, 2 * text.len + 3);
  if (quoted)
    *p++ = '"';
  if (guarded)
    *p++ = '\'';
  if (!quoted)
    p = copy_padded (p, text);
  for (size_t i = 0; quoted && i < text.len; i++)
    {
      *p++ = text.ptr[i];
      if (text.ptr[i] == '"')
        *p++ = '"';
    }
  if (quoted)
    *p++ = '"';
  buffer_commit (out, p);
}

void
cell_put_json_string (struct buffer *out, struct span text)
{
  char *p = buffer_reserve (out, 6 * text.len + 2);
  *p++ = '"';
  bool const plain
      = !span_has (text, '"', '\\', ' ') && !span_has (text, 0x7f, 0x7f, 0);
  if (plain)
    p = copy_padded (p, text);
  for (size_t i = 0; !plain && i < text.len; i++)
    {
      unsigned char c = text.ptr[i];
      if (c == '"' || c == '\\')
        *p++ = '\\';
      if (unlikely (c_iscntrl (c)))
        p += sprintf (p, "\\u%04x", c);
      else
        *p++ = (char)c;
    }
  *p++ = '"';
  buffer_commit (out, p);
}

void
cell_put_markdown (struct buffer *out, struct span text)
{
  /* Make the text visible at the end of OUT, then escape it from the back.  */
  static char const special[] = "\\`*_[]<>|~&$";
  size_t const start = out->len;
  cell_put_visible (out, text);
  size_t extra = 0;
  for (size_t i = start; i < out->len; i++)
    extra += !c_isalnum (out->data[i]) && strchr (special, out->data[i]);
  char *from = buffer_reserve (out, extra);
  out->len += extra;
  for (char *to = from + extra; from < to;)
    {
      *--to = *--from;
      if (strchr (special, *to))
        *--to = '\\';
    }
}
