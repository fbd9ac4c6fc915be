/* Rows and fields, read forward a byte at a time.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model.h"
#include "model-fields.h"

#include "fields/framing.h"
#include "fields/schema.h"
#include "io/input.h"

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
  size_t len; /* With its line end, or a bad row's first line; 0 if none.  */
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
  row->status = status;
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
      if (row.status || at_line_end (text))
        break;
    }
  if (row.status)
    for (text = span_between (start, span_end (text)); !at_line_end (text);)
      text = span_after (text, 1);
  row.len = text.len ? text.ptr + 1 - start : 0;
  return row;
}

static void
check_whole_rows (struct span text, struct dialect const *d)
{
  struct span rest = { text.ptr, input_whole_lines (text) };
  for (struct model_row row;
       (row = model_row (rest, d)).len && row.status != CSV_UNCLOSED;)
    rest = span_after (rest, row.len);
  size_t whole = framing_whole_rows (text, d);
  assert_int_equal (whole, rest.ptr - text.ptr);
}

static void
check_split (struct span text, struct dialect const *d)
{
  static struct buffer fields;
  static struct arena arena;
  char const *doom = NULL;
  for (size_t len; text.len; text = span_after (text, len))
    {
      struct model_row row = model_row (text, d);
      fields.len = 0;
      enum csv_status status
          = framing_take_row (text, d, &fields, &len, &doom);
      assert_int_equal (!status, !row.status);
      assert_int_equal (len, row.len);
      if (row.status)
        continue;
      struct span const *at = (void *)fields.data;
      assert_int_equal (fields.len, row.count * sizeof *at);
      for (size_t i = 0; i < row.count; i++)
        assert_span_equal (csv_value (at[i], d, &arena), row.values[i]);
      arena_reset (&arena);
    }
}

/* Hold the kernel to csv_split.  Return the length of the rows it took.  */
static size_t
check_kernel (struct span text, struct dialect const *d)
{
  static struct field_index index, portable;
  static struct buffer fields;
  scan->fields (text, d, &index);
  scan_portable.fields (text, d, &portable);
  assert_int_equal (index.rows, portable.rows);
  assert_int_equal (index.coded.count, portable.coded.count);
  for (size_t i = 0; i < index.coded.count; i++)
    assert_int_equal (index.coded.at[i], portable.coded.at[i]);

  size_t start = 0;
  for (size_t i = 0, bound = 1, len; i < index.rows; i++, start += len)
    {
      fields.len = 0;
      assert_int_equal (csv_split (span_after (text, start), d, &fields, &len),
                        CSV_OK);
      struct span const *at = (void *)fields.data;
      for (size_t j = 0; j < fields.len / sizeof *at; j++)
        assert_int_equal (index.bounds.at[bound++],
                          span_end (at[j]) - text.ptr);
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

/* What kvsplit --skip-bad prints.  Count the bad lines in *BAD.  */
static struct span
model_print (struct span text, struct dialect const *d, size_t *bad)
{
  struct buffer out = { 0 };
  for (struct model_row row; text.len; text = span_after (text, row.len))
    {
      row = model_row (text, d);
      *bad += row.status != CSV_OK;
      size_t start = out.len;
      bool blank = true;
      for (size_t i = 0; i < row.count && !row.status; i++)
        {
          blank &= !span_trim (row.values[i]).len;
          put_value (&out, row.values[i], d->escape);
          buffer_put_byte (&out, i + 1 < row.count ? '\t' : '\n');
        }
      out.len = blank ? start : out.len;
    }
  return take_buffer (&out);
}

void
check_csv (struct span text, unsigned int dialect)
{
  dialect %= DIALECT_COUNT;
  struct field_request request = {
    .escape = dialects[dialect].escape,
    .quoting = dialects[dialect].quotes ? QUOTES_ON : QUOTES_OFF,
    .wanted = &(struct selector){ 1, SELECT_TO_END },
    .wanted_count = 1,
  };
  struct schema const schema = schema_bare (
      &request, padded (span_of_string (dialects[dialect].separator)));
  struct dialect const *d = &schema.dialect;
  if (d->quotes)
    check_whole_rows (text, d);
  text = model_lines (text);
  check_split (text, d);

  size_t bad = 0;
  struct span const wanted = model_print (text, d, &bad);
  bool has_kernel = d->separator.len && d->separator.len <= SCAN_SEPARATOR_MAX;
  EACH_VARIANT ()
    {
      for (size_t at = 0, len = has_kernel; len && at < text.len; at += len)
        len = check_kernel (span_after (text, at), d);
      size_t skipped;
      assert_span_equal (read_fields (text, &request, &schema, &skipped),
                         wanted);
      assert_int_equal (skipped, bad);
    }
}

void
check_csv_amid (struct span text, size_t offset, unsigned int dialect)
{
  char const *separator = dialects[dialect % DIALECT_COUNT].separator;
  char const row[] = { 'a', *separator ? *separator : ' ', 'b', '\n' };
  struct buffer all = { 0 };
  for (size_t i = 0; i < offset + 1600; i++)
    {
      if (i == offset)
        buffer_append (&all, text);
      buffer_put_byte (&all, row[i % sizeof row]);
    }
  check_csv (take_buffer (&all), dialect);
}
