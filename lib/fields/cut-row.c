/* Check one row, test it, and print what is wanted of it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/cut-row.h"

#include <stdio.h>

#include "num/number.h"
#include "text/fold.h"
#include "c-strcase.h"
#include "minmax.h"

/* Reject the row, which has the wrong number of fields.  */
COLD static void
reject_width (struct cutter *c, struct view v, char const *expectation,
              size_t wanted)
{
  char problem[128];
  sprintf (problem, "row has %zu field%s, but %s %zu", v.count,
           v.count == 1 ? "" : "s", expectation, wanted);
  char const *cure
      = (c->plan->name_count
             ? "is a separator unquoted, or is there a title above"
               " the header? column names in -f skip titles"
             : "to pass over such rows, use --skip-bad");
  char guess[64];
  for (char const *s = " |,;\t"; v.count == 1 && *s; s++)
    if (memchr (v.line.ptr, *s, v.line.len))
      {
        sprintf (guess, "is the separator '%c'? use -d'%c'", *s, *s);
        cure = (*s == ' '    ? "are the fields separated by blanks? use -w"
                : *s == '\t' ? "is the separator a TAB? leave out -d"
                             : guess);
      }
  block_reject (c->block, v.line.ptr, (struct fault){ problem, v.line, cure });
}

static bool
repeats_header (struct cutter *c, struct view const *v)
{
  struct plan const *plan = c->plan;
  bool same = plan->name_count && plan->name_count <= v->count;
  for (size_t i = 0; same && i < v->count; i++)
    {
      struct span value = value_at (c, v, i);
      struct span name = i < plan->name_count ? plan->names[i]
                                              : span_after (value, value.len);
      if (plan->any_case)
        value = span_trim (value);
      same = (value.len == name.len
              && (plan->any_case
                      ? c_strncasecmp (value.ptr, name.ptr, name.len) == 0
                      : span_equal (value, name)));
    }
  return same;
}

static bool
is_blank_or_header (struct cutter *c, struct view const *v)
{
  size_t i = 0;
  while (i < v->count && !span_trim (value_at (c, v, i)).len)
    i++;
  return i == v->count || repeats_header (c, v);
}

/* The row's width is not the header's.  Drop its trailing empty fields, and
   return false if it is bad even so.  */
static bool
reconcile_width (struct cutter *c, struct view *v)
{
  struct view trimmed = *v;
  while (c->plan->name_count < trimmed.count
         && !span_trim (value_at (c, v, trimmed.count - 1)).len)
    trimmed.count--;
  if (trimmed.count < c->plan->name_count || c->plan->width < trimmed.count)
    {
      reject_width (c, *v, "the header has", c->plan->name_count);
      return false;
    }
  *v = trimmed;
  return true;
}

/* Set *VALUE to what S makes of field NUMBER, from 1, or of the line.  Return
   false if the row is bad for it.  */
INLINE bool
select_value (struct cutter *c, struct view const *v, struct selector const *s,
              size_t number, struct span *value)
{
  if (unlikely (v->count < number))
    {
      reject_width (c, *v, "the command needs field", number);
      return false;
    }
  *value = number ? value_at (c, v, number - 1) : v->line;
  if (!s->from || !value->len)
    return true;
  if (unlikely (value->len < s->from))
    {
      block_reject (c->block, v->line.ptr,
                    (struct fault){ "too short for the slice", *value });
      return false;
    }
  value->len = MIN (value->len, s->to);
  *value = span_after (*value, s->from - 1);
  return true;
}

COLD static void
reject_untestable (struct cutter *c, struct span line, struct span value,
                   enum verdict verdict)
{
  bool first = block_starts_file (c->block, line.ptr);
  block_reject (
      c->block, line.ptr,
      verdict == NOT_A_NUMBER
          ? number_fault (value, first)
          : (struct fault){ "the regular expression takes too long", value });
}

INLINE bool
passes_tests (struct cutter *c, struct view const *v)
{
  for (size_t i = 0; i < c->request->test_count; i++)
    {
      struct test const *test = &c->plan->tests[i];
      struct span value;
      if (!select_value (c, v, &test->selector, test->selector.first, &value))
        return false;
      enum verdict verdict = test_value (test, value, &c->tester);
      if (verdict == PASSES)
        continue;
      if (verdict == VALUE_MISSING)
        c->missing++;
      else if (unlikely (verdict != FAILS))
        reject_untestable (c, v->line, value, verdict);
      return false;
    }
  return true;
}

/* Append VALUE and a TAB, with nothing in it that would end a field.  */
static void
put_safely (struct buffer *out, struct span value, bool escape)
{
  char *p = buffer_reserve (out, 2 * value.len + 1);
  for (size_t i = 0; i < value.len;)
    {
      /* TAB, LF and CR are among the few bytes below 16.  */
      uint64_t word = load_word (value.ptr + i);
      uint64_t care = word_find (word & every_byte (0xf0), 0)
                      | (escape ? word_find (word, '\\') : 0);
      size_t plain
          = MIN (care ? (size_t)__builtin_ctzll (care) / 8 : 8, value.len - i);
      store_word (p, word);
      p += plain;
      i += plain;
      if (plain == 8 || i == value.len)
        continue;
      char byte = value.ptr[i++];
      char name = byte == '\t'   ? 't'
                  : byte == '\n' ? 'n'
                  : byte == '\r' ? 'r'
                                 : 0;
      if (escape && (name || byte == '\\'))
        *p++ = '\\';
      *p++ = !name ? byte : escape ? name : ' ';
    }
  *p++ = '\t';
  buffer_commit (out, p);
}

/* Append all that S selects, with every care.  Return false if the row is
   bad, having taken OUT back to START.  */
static bool
put_selected (struct cutter *c, struct view const *v, struct selector const *s,
              size_t start)
{
  struct buffer *out = &c->block->worker->out;
  bool const escape = c->plan->dialect.escape;
  if (s->constant.ptr)
    {
      put_safely (out, s->constant, escape);
      return true;
    }
  size_t last = s->last == SELECT_TO_END ? MAX (v->count, s->first) : s->last;
  for (size_t number = s->first; number <= last; number++)
    {
      /* An error writes the output first, which must not hold half a row.  */
      size_t len = out->len;
      out->len = start;
      struct span value;
      if (!select_value (c, v, s, number, &value))
        return false;
      if (c->request->folding)
        {
          c->folded.len = 0;
          if (fold (c->request->folding, value, &c->folded))
            {
              block_reject (
                  c->block, v->line.ptr,
                  (struct fault){ "invalid UTF-8", value, FOLD_CURE });
              return false;
            }
          value = buffer_since (&c->folded, 0);
        }
      out->len = len;
      put_safely (out, value, escape);
    }
  return true;
}

void
cut_row (struct cutter *c, struct view const *v)
{
  struct view trimmed;
  struct plan const *plan = c->plan;
  struct request const *request = c->request;
  if (is_suspect (plan, v->line.ptr) && is_blank_or_header (c, v))
    return;
  if (plan->name_count && v->count != plan->name_count)
    {
      trimmed = *v;
      v = &trimmed;
      if (!reconcile_width (c, &trimmed))
        return;
    }
  if (!passes_tests (c, v))
    return;

  struct buffer *out = &c->block->worker->out;
  size_t const start = out->len;
  struct selector const *s = plan->fields;
  for (struct selector const *end = s + request->field_count; s < end; s++)
    {
      size_t last;
      if (!v->dirty && !request->folding && is_plain (s, v->count, &last))
        for (size_t i = s->first - 1; i < last; i++)
          buffer_put_field (out, value_at (c, v, i), '\t');
      else if (!put_selected (c, v, s, start))
        return;
    }
  out->data[out->len - 1] = '\n';
}
