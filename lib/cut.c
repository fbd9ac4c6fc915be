/* Print the wanted fields of the rows that pass the tests.
   SPDX-License-Identifier: GPL-3.0-or-later

   Three ways of finding a row's fields, two by vector and one by csv_split,
   feed one body, cut_row, which is inlined into each.  */

#include <config.h>

#include "cut.h"

#include <stdio.h>

#include "c-strcase.h"
#include "csv.h"
#include "fold.h"
#include "minmax.h"
#include "number.h"
#include "row.h"

struct OWN_CACHE_LINES cutter
{
  struct request const *request;
  struct plan const *plan;
  struct block const *block;
  uintmax_t missing;
  struct tester tester;
  struct arena values;
  struct buffer bounds, folded;
  struct field_index index;
};

/* A row.  Field I, from 0, starts GAP after AT[I * STRIDE], and ends at the
   next offset.  */
struct view
{
  struct span line;
  char const *base;
  uint32_t const *at;
  size_t count;
  uint32_t stride, gap;
  bool quotes; /* A field may be in quotes...  */
  bool dirty;  /* ...and may need more than their removal.  */
};

struct cutter *
cutter_new (struct request const *request)
{
  struct cutter *c = parallel_calloc (1, sizeof *c);
  c->request = request;
  return c;
}

/* The value of field I, from 0.  */
INLINE struct span
value_at (struct cutter *c, struct view const *v, size_t i)
{
  uint32_t const *at = v->at + i * v->stride;
  struct span field
      = span_between (v->base + (uint32_t)(at[0] + v->gap), v->base + at[1]);
  if (v->dirty)
    return csv_value (field, &c->plan->dialect, &c->values);
  size_t quoted = v->quotes && *field.ptr == '"';
  return (struct span){ field.ptr + quoted, field.len - 2 * quoted };
}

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

static bool __attribute__ ((noinline))
is_blank_or_header (struct cutter *c, struct view v)
{
  size_t i = 0;
  while (i < v.count && !span_trim (value_at (c, &v, i)).len)
    i++;
  return i == v.count || repeats_header (c, &v);
}

/* The row's width is not the header's.  Return what it is without trailing
   empty fields, or 0 if the row is bad even so.  */
static size_t __attribute__ ((noinline))
reconcile_width (struct cutter *c, struct view v)
{
  size_t count = v.count;
  while (c->plan->name_count < count
         && !span_trim (value_at (c, &v, count - 1)).len)
    count--;
  if (c->plan->name_count <= count && count <= c->plan->width)
    return count;
  reject_width (c, v, "the header has", c->plan->name_count);
  return 0;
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
static bool __attribute__ ((noinline))
put_selected (struct cutter *c, struct view v, struct selector const *s,
              size_t start)
{
  struct buffer *out = &c->block->worker->out;
  bool const escape = c->plan->dialect.escape;
  if (s->constant.ptr)
    {
      put_safely (out, s->constant, escape);
      return true;
    }
  size_t last = s->last == SELECT_TO_END ? MAX (v.count, s->first) : s->last;
  for (size_t number = s->first; number <= last; number++)
    {
      /* An error writes the output first, which must not hold half a row.  */
      size_t len = out->len;
      out->len = start;
      struct span value;
      if (!select_value (c, &v, s, number, &value))
        return false;
      if (c->request->folder)
        {
          c->folded.len = 0;
          if (fold (c->request->folder, value, &c->folded))
            {
              block_reject (
                  c->block, v.line.ptr,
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

/* Does S select only whole fields, which V has?  Set *LAST to the last.  */
INLINE bool
is_plain (struct selector const *s, struct view const *v, size_t *last)
{
  *last = s->last == SELECT_TO_END ? v->count : s->last;
  return s->first - 1 < *last && *last <= v->count && !s->from;
}

INLINE void
cut_row (struct cutter *c, struct view v, struct pen *pen)
{
  struct plan const *plan = c->plan;
  struct request const *request = c->request;
  unsigned char lead = v.line.ptr[*v.line.ptr == '"'];
  if (unlikely (plan->suspect[lead]) && is_blank_or_header (c, v))
    return;
  pen_close (*pen);
  if (plan->name_count && unlikely (v.count != plan->name_count)
      && !(v.count = reconcile_width (c, v)))
    return;
  if (request->test_count && !passes_tests (c, &v))
    return;

  size_t const start = pen->buffer->len;
  struct selector const *s = plan->fields;
  for (struct selector const *end = s + request->field_count; s < end; s++)
    {
      size_t last;
      if (!v.dirty && likely (!request->folder && is_plain (s, &v, &last)))
        for (size_t i = s->first - 1; i < last; i++)
          pen_put_field (pen, value_at (c, &v, i), '\t');
      else
        {
          pen_close (*pen);
          bool good = put_selected (c, v, s, start);
          *pen = pen_open (pen->buffer);
          if (!good)
            return;
        }
    }
  pen->next[-1] = '\n';
}

static void
cut_dirty_row (struct cutter *c, struct view v)
{
  struct pen pen = pen_open (&c->block->worker->out);
  v.dirty = true;
  cut_row (c, v, &pen);
  pen_close (pen);
  arena_reset (&c->values);
}

/* Cut the leading rows of TEXT that scan->fields takes.  Return their length.
 */
INLINE size_t
cut_separated (struct cutter *c, struct span text, bool quotes)
{
  struct field_index *index = &c->index;
  scan->fields (text, &c->plan->dialect, index);
  index->dirt.at[index->dirt.count] = UINT32_MAX;
  uint32_t const *dirt = index->dirt.at;
  uint32_t *at = index->bounds.at;
  uint32_t const *const bounds_end = at + index->bounds.count;
  uint32_t const gap = c->plan->dialect.separator.len;
  struct pen pen = pen_open (&c->block->worker->out);
  uint32_t start = 0;
  size_t count = 1;
  for (uint32_t const *end = index->ends.at, *last = end + index->ends.count;
       end < last; start = *end++ + 1, at += count)
    {
      /* A row most likely has as many fields as the one before.  */
      if (unlikely (bounds_end <= at + count || at[count] != *end))
        for (count = 1; at[count] != *end;)
          count++;
      at[0] = start - gap;
      struct view v = { span_between (text.ptr + start, text.ptr + *end),
                        text.ptr,
                        at,
                        count,
                        1,
                        gap,
                        quotes };
      if (likely (*end < *dirt))
        {
          cut_row (c, v, &pen);
          continue;
        }
      while (*dirt <= *end)
        dirt++;
      pen_close (pen);
      cut_dirty_row (c, v);
      pen = pen_open (pen.buffer);
    }
  pen_close (pen);
  return start;
}

/* Likewise for fields between blanks.  */
static size_t
cut_blank_separated (struct cutter *c, struct span text)
{
  struct offsets *words = &c->index.bounds;
  struct span rest = { text.ptr, scan->words (text, WORDS_NOT_BLANK, words) };
  words->at[words->count] = UINT32_MAX;
  uint32_t const *at = words->at;
  struct pen pen = pen_open (&c->block->worker->out);
  for (char const *end; (end = memchr (rest.ptr, '\n', rest.len));
       rest = span_between (end + 1, span_end (rest)))
    {
      struct view v = { span_between (rest.ptr, end), text.ptr, at, 0, 2 };
      while (*at < end - text.ptr)
        at += 2;
      v.count = (at - v.at) / 2;
      cut_row (c, v, &pen);
    }
  pen_close (pen);
  return rest.ptr - text.ptr;
}

/* Cut the first row of TEXT, whatever it is like, and return its length.  If
   its quotes are bad, lose only its first line, and go on with the others.  */
static size_t
cut_irregular (struct cutter *c, struct span text)
{
  char const *const first = text.ptr;
  for (bool bounded = false; text.len; bounded = true)
    {
      size_t len;
      enum csv_status status
          = csv_split (text, &c->plan->dialect, &c->bounds, &len);
      text.len = bounded ? text.len : len;
      if (status == CSV_OK)
        {
          cut_dirty_row (
              c, (struct view){ { text.ptr, len - 1 },
                                text.ptr,
                                (void *)c->bounds.data,
                                c->bounds.len / (2 * sizeof (uint32_t)),
                                2 });
          text = span_after (text, len);
          continue;
        }
      struct span line = fields_next (&text, '\n');
      block_reject (
          c->block, line.ptr,
          (struct fault){ status == CSV_UNCLOSED || line.len + 1 < len
                              ? "unclosed quote"
                              : "text after a closing quote",
                          line,
                          "within quotes, a quote is written twice; if"
                          " quotes are ordinary bytes here, use --raw" });
    }
  return text.ptr - first;
}

void
cut_block (struct cutter *c, struct block const *b)
{
  c->block = b;
  c->plan = b->note;
  struct dialect const *d = &c->plan->dialect;
  for (struct span text = b->text; text.len;)
    {
      size_t len = 0;
      if (!d->separator.len)
        len = d->quotes || d->escape ? 0 : cut_blank_separated (c, text);
      else if (d->separator.len <= SCAN_SEPARATOR_MAX)
        len = d->quotes ? cut_separated (c, text, true)
                        : cut_separated (c, text, false);
      text = span_after (text, len ? len : cut_irregular (c, text));
      arena_reset (&c->values);
      worker_limit_output (b->worker);
    }
  b->input->missing += c->missing;
  c->missing = 0;
}
