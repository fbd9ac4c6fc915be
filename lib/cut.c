/* Print the wanted fields of the rows that pass the tests.
   SPDX-License-Identifier: GPL-3.0-or-later

   Three ways of finding a row's fields, two by vector and one by csv_split,
   feed cut_row.  Stretches of rows that need only copying bypass it.  */

#include <config.h>

#include "cut.h"

#include <stdio.h>

#include "c-strcase.h"
#include "csv.h"
#include "fold.h"
#include "minmax.h"
#include "number.h"
#include "row.h"

enum
{
  COLUMNS_MAX = 512 /* That copy_rows takes.  */
};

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
      if (c->request->folder)
        {
          c->folded.len = 0;
          if (fold (c->request->folder, value, &c->folded))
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

/* Does S select only whole fields, of a row that has COUNT?  Set *LAST to the
   last of them.  */
INLINE bool
is_plain (struct selector const *s, size_t count, size_t *last)
{
  *last = s->last == SELECT_TO_END ? count : s->last;
  return s->first - 1 < *last && *last <= count && !s->from;
}

/* Might the row that starts at P be blank, or repeat the header?  */
INLINE bool
is_suspect (struct plan const *plan, char const *p)
{
  return unlikely (plan->suspect[(unsigned char)p[0]])
         && (p[0] != '"' || plan->suspect[(unsigned char)p[1]]);
}

static void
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
      if (!v->dirty && !request->folder && is_plain (s, v->count, &last))
        for (size_t i = s->first - 1; i < last; i++)
          buffer_put_field (out, value_at (c, v, i), '\t');
      else if (!put_selected (c, v, s, start))
        return;
    }
  out->data[out->len - 1] = '\n';
}

/* If a clean row of COUNT fields needs nothing but copying, list in COLUMNS
   the fields to copy, from 0.  Return how many, or else 0.  */
static size_t
list_columns (struct cutter *c, size_t count, uint32_t columns[COLUMNS_MAX])
{
  struct request const *request = c->request;
  if (request->test_count || request->folder
      || (c->plan->name_count && count != c->plan->name_count))
    return 0;
  size_t n = 0;
  for (size_t i = 0, last; i < request->field_count; i++)
    {
      struct selector const *s = &c->plan->fields[i];
      if (!is_plain (s, count, &last) || COLUMNS_MAX - n <= last - s->first)
        return 0;
      for (size_t column = s->first - 1; column < last; column++)
        columns[n++] = column;
    }
  return n;
}

/* Copy N COLUMNS of the rows like V from V on, up to the one whose last bound
   is at LAST, or one that is suspect or reaches the offset DIRT.  Return the
   bounds of the row after those copied.  */
INLINE uint32_t const *
copy_rows (struct cutter *c, struct view v, uint32_t const *last,
           uint32_t dirt, uint32_t const *columns, size_t n)
{
  struct plan const *plan = c->plan;
  struct pen pen = pen_open (&c->block->worker->out);
  for (; v.at < last && v.at[v.count] < dirt
         && likely (!is_suspect (plan, v.base + (uint32_t)(v.at[0] + 1)));
       v.at += v.count)
    {
      for (size_t i = 0; i < n; i++)
        pen_put_field (&pen, value_at (c, &v, columns[i]), '\t');
      pen.next[-1] = '\n';
    }
  pen_close (pen);
  return v.at;
}

/* Let the compiler specialise copy_rows for the usual cases.  */
static uint32_t const *
copy_plain_rows (struct cutter *c, struct view const *like,
                 uint32_t const *last, uint32_t dirt, uint32_t const *columns,
                 size_t n)
{
  struct view const v
      = { .base = like->base, like->at, like->count, 1, 1, like->quotes };
  return (n == 1   ? copy_rows (c, v, last, dirt, columns, 1)
          : n == 2 ? copy_rows (c, v, last, dirt, columns, 2)
                   : copy_rows (c, v, last, dirt, columns, n));
}

/* The number of fields that each of ROWS has, or 0 if they differ.  Their
   bounds follow AT, up to LAST.  */
static size_t
common_width (char const *base, uint32_t const *at, uint32_t const *last,
              size_t rows)
{
  size_t width = (last - at) / rows;
  int differ = width * rows != (size_t)(last - at);
  for (size_t i = 1; i <= rows; i++)
    differ |= base[at[i * width]] ^ '\n';
  return differ ? 0 : width;
}

/* Cut the leading rows of TEXT that scan->fields takes, and return their
   length.  */
static size_t
cut_separated (struct cutter *c, struct span text)
{
  struct dialect const *d = &c->plan->dialect;
  struct field_index *index = &c->index;
  scan->fields (text, d, index);
  if (!index->rows)
    return 0;
  uint32_t *const bounds = index->bounds.at;
  uint32_t const *last = bounds + index->bounds.count - 1;
  while (text.ptr[*last] != '\n')
    last--;
  uint32_t const *dirt = index->dirt.at;
  index->dirt.at[index->dirt.count] = UINT32_MAX;
  bounds[0] = -1;

  size_t const width = common_width (text.ptr, bounds, last, index->rows);
  uint32_t columns[COLUMNS_MAX];
  size_t const n
      = width && d->separator.len == 1 ? list_columns (c, width, columns) : 0;
  struct view v = {
    .base = text.ptr, bounds, width, 1, d->separator.len, index->quoted
  };
  for (; v.at < last; v.at += v.count)
    {
      if (n
          && (v.at = copy_plain_rows (c, &v, last, *dirt, columns, n)) == last)
        break;
      for (v.count = width ? width : 1; text.ptr[v.at[v.count]] != '\n';)
        v.count++;
      uint32_t start = v.at[0] + 1;
      uint32_t end = v.at[v.count];
      bounds[v.at - bounds] = start - v.gap;
      v.line = span_between (text.ptr + start, text.ptr + end);
      for (v.dirty = false; *dirt <= end; dirt++)
        v.dirty = true;
      cut_row (c, &v);
    }
  return *last + 1;
}

/* Likewise for fields between blanks.  */
static size_t
cut_blank_separated (struct cutter *c, struct span text)
{
  struct offsets *words = &c->index.bounds;
  struct span rest = { text.ptr, scan->words (text, WORDS_NOT_BLANK, words) };
  words->at[words->count] = UINT32_MAX;
  struct view v = { .base = text.ptr, words->at, .stride = 2 };
  for (char const *end; (end = memchr (rest.ptr, '\n', rest.len));
       rest = span_between (end + 1, span_end (rest)), v.at += 2 * v.count)
    {
      v.line = span_between (rest.ptr, end);
      for (v.count = 0; v.at[2 * v.count] < end - text.ptr;)
        v.count++;
      cut_row (c, &v);
    }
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
          cut_row (c, &(struct view){ { text.ptr, len - 1 },
                                      text.ptr,
                                      (void *)c->bounds.data,
                                      c->bounds.len / (2 * sizeof (uint32_t)),
                                      2,
                                      .dirty = true });
          text = span_after (text, len);
          continue;
        }
      struct span line = fields_next (&text, '\n');
      block_reject (c->block, line.ptr,
                    (struct fault){
                        status == CSV_UNCLOSED || line.len + 1 < len
                            ? "unclosed quote"
                            : "text after a closing quote",
                        line,
                        memmem (line.ptr, line.len, "\\\"", 2)
                            ? "\\\" is not CSV; change it first with sed "
                              "'s/\\\\\"/\"\"/g'"
                            : "within quotes, a quote is written twice; if"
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
        len = cut_separated (c, text);
      text = span_after (text, len ? len : cut_irregular (c, text));
      arena_reset (&c->values);
      worker_limit_output (b->worker);
    }
  b->input->missing += c->missing;
  c->missing = 0;
}
