/* Find the rows of a block and their fields, and have them cut.
   SPDX-License-Identifier: GPL-3.0-or-later

   Three ways of finding a row's fields, two by vector and one by csv_split,
   feed cut_row.  Stretches of rows that need only copying bypass it.  */

#include <config.h>

#include "fields/cut.h"

#include "fields/cut-row.h"
#include "io/row.h"

enum
{
  COLUMNS_MAX = 512 /* That copy_rows takes.  */
};

struct cutter *
cutter_new (struct request const *request)
{
  struct cutter *c = parallel_calloc (1, sizeof *c);
  c->request = request;
  return c;
}

/* If a clean row of COUNT fields needs nothing but copying, list in COLUMNS
   the fields to copy, from 0.  Return how many, or else 0.  */
static size_t
list_columns (struct cutter *c, size_t count, uint32_t columns[COLUMNS_MAX])
{
  struct request const *request = c->request;
  if (request->test_count || request->folding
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
