/* Rows and fields, read forward a byte at a time.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model.h"

#include "fields/csv.h"
#include "fields/cut.h"

static struct
{
  char const *separator;
  bool quotes, escape;
} const dialects[DIALECT_COUNT] = {
  { ",", true },
  { ",", true, true },
  { ",", false },
  { "\t", false },
  { "\t", false, true },
  { "\t", true },
  { " ", true },
  { "", false },
  { "", true },
  { ", ", true },
  { "||", true },
  { "||", false },
  { "\xef\xbc\x8c", true },
  { "-=-=-=-=-=-=-=-=|", true },
};

struct model_row
{
  size_t len; /* With its line end; 0 if it has none.  */
  enum csv_status status;
  size_t count;
  struct span *values;
};

static bool
at_line_end (struct span text)
{
  return !text.len || *text.ptr == '\n' || *text.ptr == '\r';
}

static bool
at_field_end (struct span text, struct dialect const *d)
{
  return at_line_end (text)
         || (d->separator.len ? span_starts_with (text, d->separator)
                              : is_blank (*text.ptr));
}

static void
skip_blanks (struct span *text, struct dialect const *d)
{
  while (!at_field_end (*text, d) && is_blank (*text->ptr))
    *text = span_after (*text, 1);
}

/* Move the quoted part at the front of *TEXT to the end of *OUT.  */
static enum csv_status
take_quoted (struct span *text, struct dialect const *d, char **out)
{
  for (*text = span_after (*text, 1); text->len; *text = span_after (*text, 1))
    {
      if (*text->ptr == '"')
        {
          *text = span_after (*text, 1);
          if (!span_starts_with (*text, S ("\"")))
            {
              skip_blanks (text, d);
              return at_field_end (*text, d) ? CSV_OK : CSV_AFTER_QUOTE;
            }
        }
      *(*out)++ = *text->ptr;
    }
  return CSV_UNCLOSED;
}

/* Move a field from *TEXT to ROW, with its value at *OUT.  */
static void
take_field (struct span *text, struct dialect const *d, struct model_row *row,
            char **out)
{
  char const *start = *out;
  if (d->quotes)
    skip_blanks (text, d);
  bool quoted = d->quotes && span_starts_with (*text, S ("\""));
  enum csv_status status = quoted ? take_quoted (text, d, out) : CSV_OK;
  row->status = status ? status : row->status;
  for (; !at_field_end (*text, d); *text = span_after (*text, 1))
    *(*out)++ = *text->ptr;
  struct span value = span_between (start, *out);
  row->values[row->count++] = d->quotes && !quoted ? span_trim (value) : value;
}

/* The first row of TEXT, which lasts until the next call.  */
static struct model_row
model_row (struct span text, struct dialect const *d)
{
  static struct buffer values, bytes;
  char const *start = text.ptr;
  char *out = buffer_reserve (&bytes, text.len);
  struct model_row row = { 0 };
  row.values
      = (void *)buffer_reserve (&values, (text.len + 1) * sizeof *row.values);
  while (span_starts_with (text, BOM))
    text = span_after (text, BOM.len);
  for (;; text = span_after (text, d->separator.len))
    {
      while (!d->separator.len && text.len && is_blank (*text.ptr))
        text = span_after (text, 1);
      if (d->separator.len || !at_line_end (text))
        take_field (&text, d, &row, &out);
      if (at_line_end (text))
        break;
    }
  row.len = text.len ? text.ptr + 1 - start : 0;
  return row;
}

static void
check_whole_rows (struct span text, struct dialect const *d)
{
  size_t whole = 0;
  for (size_t len; (len = model_row (span_after (text, whole), d).len);)
    whole += len;
  assert_int_equal (csv_whole_rows (text, d), whole);
}

static void
check_split (struct span text, struct dialect const *d)
{
  static struct buffer bounds;
  static struct arena arena;
  for (size_t len; text.len; text = span_after (text, len))
    {
      struct model_row row = model_row (text, d);
      assert_int_equal (csv_split (text, d, &bounds, &len), row.status);
      assert_int_equal (len, row.len ? row.len : text.len);
      if (row.status)
        continue;
      uint32_t const *at = (void *)bounds.data;
      assert_int_equal (bounds.len, 2 * row.count * sizeof *at);
      for (size_t i = 0; i < row.count; i++, at += 2)
        assert_span_equal (
            csv_value (span_between (text.ptr + at[0], text.ptr + at[1]), d,
                       &arena),
            row.values[i]);
      arena_reset (&arena);
    }
}

/* Hold the kernel to csv_split.  Return the length of the rows it took.  */
static size_t
check_kernel (struct span text, struct dialect const *d)
{
  static struct field_index index, portable;
  static struct buffer bounds;
  scan->fields (text, d, &index);
  scan_portable.fields (text, d, &portable);
  assert_int_equal (index.rows, portable.rows);
  assert_int_equal (index.dirt.count, portable.dirt.count);
  for (size_t i = 0; i < index.dirt.count; i++)
    assert_int_equal (index.dirt.at[i], portable.dirt.at[i]);

  size_t start = 0;
  for (size_t i = 0, bound = 1, len; i < index.rows; i++, start += len)
    {
      assert_int_equal (csv_split (span_after (text, start), d, &bounds, &len),
                        CSV_OK);
      uint32_t const *at = (void *)bounds.data;
      for (size_t j = 1; j < bounds.len / sizeof *at; j += 2)
        assert_int_equal (index.bounds.at[bound++], start + at[j]);
      assert_true (bound <= index.bounds.count);
    }
  return start;
}

static void
put_value (struct buffer *out, struct span value, bool escape)
{
  for (size_t i = 0; i < value.len; i++)
    {
      char c = value.ptr[i];
      if (c != '\t' && c != '\n' && (c != '\\' || !escape))
        buffer_put_byte (out, c);
      else
        buffer_append (out, !escape     ? S (" ")
                            : c == '\t' ? S ("\\t")
                            : c == '\n' ? S ("\\n")
                                        : S ("\\\\"));
    }
}

/* What kvsplit prints for the rows before the first bad one.  Set *GOOD to
   whether that is all of them.  */
static struct span
model_cut (struct span text, struct dialect const *d, bool *good)
{
  struct buffer out = { 0 };
  for (struct model_row row; text.len && !(row = model_row (text, d)).status;
       text = span_after (text, row.len))
    {
      size_t start = out.len;
      bool blank = true;
      for (size_t i = 0; i < row.count; i++)
        {
          blank &= !span_trim (row.values[i]).len;
          put_value (&out, row.values[i], d->escape);
          buffer_put_byte (&out, i + 1 < row.count ? '\t' : '\n');
        }
      out.len = blank ? start : out.len;
    }
  *good = !text.len;
  return take_buffer (&out);
}

/* kvsplit's state for printing all the fields in one dialect.  */
struct splitter
{
  struct request request;
  struct plan const *plan;
  struct cutter *cutter;
};

static struct splitter const *
splitter_for (size_t i)
{
  static struct selector all = { 1, SELECT_TO_END };
  static struct test no_tests[1];
  static struct splitter splitters[DIALECT_COUNT];
  struct splitter *s = &splitters[i];
  if (s->plan)
    return s;
  s->request = (struct request){
    .separator = span_keep (span_of_string (dialects[i].separator)),
    .blanks = !*dialects[i].separator,
    .escape = dialects[i].escape,
    .quoting = dialects[i].quotes ? QUOTES_ON : QUOTES_OFF,
    .fields = &all,
    .field_count = 1,
    .tests = no_tests,
  };
  s->plan = plan_for (&s->request,
                      &(struct block){ padded (S ("")), .last = true }, NULL);
  s->cutter = cutter_new (&s->request);
  return s;
}

static void
check_cut (struct span text, struct splitter const *s)
{
  struct worker worker = { 0 };
  struct input input = { .skip_bad = true };
  cut_block (s->cutter, &(struct block){ text, .note = s->plan,
                                         .worker = &worker, .input = &input });
  struct span got = take_buffer (&worker.out);
  bool good;
  struct span wanted = model_cut (text, &s->plan->dialect, &good);
  assert_int_equal (!input.skipped, good);
  if (!good && wanted.len < got.len)
    got.len = wanted.len;
  assert_span_equal (got, wanted);
}

void
check_csv (struct span text, unsigned int dialect)
{
  struct splitter const *s = splitter_for (dialect % DIALECT_COUNT);
  struct dialect const *d = &s->plan->dialect;
  if (d->quotes)
    check_whole_rows (text, d);
  text = model_lines (text);
  check_split (text, d);

  bool has_kernel = d->separator.len && d->separator.len <= SCAN_SEPARATOR_MAX;
  EACH_VARIANT ()
    {
      for (size_t at = 0, len = has_kernel; len && at < text.len; at += len)
        len = check_kernel (span_after (text, at), d);
      if (text.len)
        check_cut (text, s);
    }
}
