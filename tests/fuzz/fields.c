/* Fuzz kvsplit's lists of fields.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fuzz.h"

#include <inttypes.h>
#include <stdio.h>

#include "fields/selector.h"

static jmp_buf refusal;

/* The linker puts this in the place of die_usage.  */
_Noreturn void refuse (char const *format, ...) __asm__("__wrap_die_usage");

void
refuse (MAYBE_UNUSED char const *format, ...)
{
  longjmp (refusal, 1);
}

static bool
try_parse (struct span item, struct selector *s)
{
  if (setjmp (refusal))
    return false;
  *s = selector_parse (item);
  return true;
}

static void
put_range (struct buffer *out, uint32_t first, uint32_t last)
{
  char *p = buffer_reserve (out, 32);
  p += sprintf (p, first == last ? "%" PRIu32 : "%" PRIu32 "-", first);
  if (first != last && last != SELECT_TO_END)
    p += sprintf (p, "%" PRIu32, last);
  buffer_commit (out, p);
}

/* One spelling for each selector.  */
static struct span
spelling (struct selector s)
{
  struct buffer out = { 0 };
  if (s.constant.ptr)
    {
      buffer_put_byte (&out, '=');
      buffer_put (&out, s.constant);
    }
  else if (s.name.len)
    {
      buffer_put_byte (&out, '{');
      buffer_put_field (&out, span_trim (s.name), '}');
    }
  else
    put_range (&out, s.first, s.last);
  if (s.from)
    {
      buffer_put_byte (&out, ':');
      put_range (&out, s.from, s.to);
    }
  return take_buffer (&out);
}

/* What is accepted must be in order, and mean the same when spelled anew.  */
static void
check_selector (struct selector s)
{
  assert_true (s.first <= s.last && s.first != SELECT_TO_END);
  assert_true (s.first || !s.last);
  assert_true (s.from <= s.to && (s.from || !s.to));
  struct selector again;
  assert_true (try_parse (spelling (s), &again));
  assert_span_equal (spelling (again), spelling (s));
}

/* A list is refused if any item is, and else is just its items.  */
static void
check_list (struct span list)
{
  struct selector *items = scratch ((list.len + 1) * sizeof *items);
  size_t count = 0;
  for (char const *p = list.ptr, *end; p <= span_end (list); p = end + 1)
    {
      end = selector_end (span_between (p, span_end (list)), ",");
      assert_true (end == span_end (list) || *end == ',');
      if (!try_parse (padded (span_between (p, end)), &items[count]))
        return;
      check_selector (items[count++]);
    }

  if (setjmp (refusal))
    fail ();
  size_t parsed;
  struct selector *all = selector_parse_list (list, &parsed);
  assert_int_equal (parsed, count);
  for (size_t i = 0; i < count; i++)
    assert_span_equal (spelling (all[i]), spelling (items[i]));
  free (all);
}

void
fuzz (MAYBE_UNUSED unsigned char setting, struct span text)
{
  check_list (text);
}
