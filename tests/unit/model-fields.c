/* The field reader's formats, against plain models and against themselves.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model-fields.h"

#include "fields/formats.h"
#include "fields/framing.h"
#include "fields/schema.h"
#include "c-ctype.h"

static void
print_all (void *context, struct field_batch const *batch)
{
  struct field_consumer const *consumer = context;
  uint16_t rows[FIELD_BATCH_ROWS];
  for (size_t i = 0; i < batch->count; i++)
    rows[i] = i;
  field_print (batch, consumer->printed, consumer->printed_count, rows,
               batch->count);
}

/* As read_fields, but print only the first COUNT of the wanted columns.  */
static struct span
read_some (struct span text, struct field_request *request, size_t count,
           struct schema const *schema, size_t *bad)
{
  static struct field_rows rows;
  struct layouts layouts = { request };
  struct worker worker = { .out_limit = SIZE_MAX };
  struct input input = { .skip_bad = true };
  rows.batch = (struct field_batch){
    0, &(struct block){ text, .worker = &worker, .input = &input }, &rows
  };
  rows.request = request;
  size_t *columns = scratch (request->wanted_count * sizeof *columns);
  for (size_t i = 0; i < request->wanted_count; i++)
    columns[i] = i;
  struct field_consumer consumer
      = { print_all, .context = &consumer, columns, count };
  rows.consumer = &consumer;
  rows.layout = layout_for (&layouts, schema);
  formats_read (&rows, text);
  layouts_release (&layouts);
  *bad = input.skipped;
  return take_buffer (&worker.out);
}

struct span
read_fields (struct span text, struct field_request *request,
             struct schema const *schema, size_t *bad)
{
  return read_some (text, request, request->wanted_count, schema, bad);
}

static struct field_request
request_for (struct selector *wanted, size_t count)
{
  return (struct field_request){ .escape = true,
                                 .wanted = wanted,
                                 .wanted_count = count };
}

/* Append to OUT what is printed of TEXT, which is whole rows.  */
static size_t
print_part (struct span text, struct schema const *h, struct buffer *out)
{
  struct field_request request
      = request_for (&(struct selector){ 1, SELECT_TO_END }, 1);
  char *clean = scratch (1 + text.len + PADDING);
  *clean++ = '\n';
  size_t bad;
  buffer_put (
      out, read_fields (
               span_between (clean, framing_clean (clean, text, &h->dialect)),
               &request, h, &bad));
  return bad;
}

void
check_framing (struct span text, unsigned int number)
{
  struct span const tab = padded (S ("\t"));
  struct span const comma = padded (S (","));
  struct span const hash = padded (S ("#"));
  struct dialect const dialects[FRAMING_COUNT] = {
    { tab, .loose_width = 1 },
    { tab, .loose_width = 2 },
    { tab, .loose_width = 3, .comment = hash },
    { tab, .quotes = true, .loose_width = 2 },
    { tab, .backslash = true },
    { comma, .quotes = true, .backslash = true },
    { comma, .quotes = true, .comment = hash },
  };
  struct schema h = { .dialect = dialects[number % FRAMING_COUNT] };
  h.dialect.escape = true;

  struct buffer ended = { 0 };
  buffer_put_field (&ended, text, '\n');
  text = take_buffer (&ended);
  struct buffer whole = { 0 };
  size_t const bad = print_part (text, &h, &whole);
  struct span const wanted = take_buffer (&whole);
  EACH_VARIANT ()
    {
      struct buffer parts = { 0 };
      size_t skipped = 0;
      struct span rest = text;
      for (size_t seen = 0; (seen += 1 + variant * 3) < rest.len;)
        {
          size_t len = framing_whole_rows (
              padded ((struct span){ rest.ptr, seen }), &h.dialect);
          len += len && rest.ptr[len - 1] == '\r' && rest.ptr[len] == '\n';
          skipped += print_part ((struct span){ rest.ptr, len }, &h, &parts);
          rest = span_after (rest, len);
          seen = len ? 0 : seen + seen / 8;
        }
      skipped += print_part (rest, &h, &parts);
      assert_span_equal (take_buffer (&parts), wanted);
      assert_int_equal (skipped, bad);
    }
}

/* Append rows of WIDTH FIELDS, until TEXT has LEN bytes.  */
static void
put_rows (struct buffer *text, size_t len, size_t width, char separator,
          char const *const fields[4])
{
  for (size_t i = 0; text->len < len || i % width; i++)
    {
      buffer_append (text,
                     span_of_string (i % width ? fields[i / 3 % 4] : "k"));
      buffer_put_byte (text, (i + 1) % width ? separator : '\n');
    }
}

void
check_sieve (struct span flaw, unsigned int number)
{
  static char const *const fields[][4]
      = { { "", "1", "ab", "" },
          { "\"q\"", "c d", "\"\"", "\"a,b\"" },
          { "1", "\"a\"\"b\"", "\"c\nd\"", "" } };
  static size_t const widths[] = { 1, 2, 3, 4, 7, 64, 70 };
  size_t const width = widths[number % countof (widths)];
  char const separator = number / 7 % 2 ? ',' : '\t';
  struct buffer text = { 0 };
  put_rows (&text, 24000 + number % 2048, width, separator,
            fields[number / 14 % 3]);
  buffer_append (&text, flaw);
  put_rows (&text, text.len + 3000, width, separator, fields[0]);
  struct span const lines = model_lines (take_buffer (&text));

  struct selector wanted[4];
  size_t count = 0;
  for (uint32_t last = 0, bits = number / 42; count < 3 && last < width;
       bits /= 4)
    {
      uint32_t const first = last + 1 + (bits & 1) * (width - last - 1) / 2;
      last = first + (bits & 2 && first < width);
      wanted[count++] = (struct selector){ first, last };
    }
  wanted[count] = (struct selector){ 1, SELECT_TO_END };
  struct field_request request
      = { .wanted = wanted, .wanted_count = count + 1 };
  struct schema const h
      = schema_bare (&request, padded ((struct span){ &separator, 1 }));
  size_t bad;
  scan_init ("portable");
  struct span const printed = read_some (lines, &request, count, &h, &bad);
  request.wanted_count = count;
  scan_init (NULL);
  size_t skipped;
  assert_span_equal (read_fields (lines, &request, &h, &skipped), printed);
  assert_int_equal (skipped, bad);
}

/* Take one of the bytes in SET off the front of the line at *P.  */
static bool
take (char const **p, char const *set)
{
  bool found = **p && strchr (set, **p);
  *p += found;
  return found;
}

static bool
take_many (char const **p, char const *set)
{
  char const *start = *p;
  while (take (p, set))
    continue;
  return start < *p;
}

static bool
take_mark (char const **p, char const *set)
{
  take_many (p, " \t");
  return take (p, set);
}

static bool
take_string (char const **p)
{
  if (!take_mark (p, "\""))
    return false;
  while (!take (p, "\""))
    if (!take (p, "\\"))
      {
        if ((unsigned char)*(*p)++ < ' ')
          return false;
      }
    else if (take (p, "u"))
      {
        for (int i = 0; i < 4; i++)
          if (!c_isxdigit (*(*p)++))
            return false;
      }
    else if (!take (p, "\"\\/bfnrt"))
      return false;
  return true;
}

static bool
take_word (char const **p)
{
  static char const *const words[] = { "true", "false", "null" };
  for (size_t i = 0; i < countof (words); i++)
    if (strncmp (*p, words[i], strlen (words[i])) == 0)
      return *p += strlen (words[i]);
  char const *const digits = "0123456789";
  take (p, "-");
  if ((!take (p, "0") && !take_many (p, digits))
      || (take (p, ".") && !take_many (p, digits)))
    return false;
  if (!take (p, "eE"))
    return true;
  take (p, "+-");
  return take_many (p, digits);
}

static bool
take_value (char const **p, int depth) /* NOLINT(misc-no-recursion) */
{
  bool const object = take_mark (p, "{");
  if (!object && !take (p, "["))
    return **p == '"' ? take_string (p) : take_word (p);
  char const *const close = object ? "}" : "]";
  if (1000 < depth)
    return false;
  if (take_mark (p, close))
    return true;
  do
    if ((object && !(take_string (p) && take_mark (p, ":")))
        || !take_value (p, depth + 1))
      return false;
  while (take_mark (p, ","));
  return take (p, close);
}

void
check_json (struct span text)
{
  text = model_lines (text);
  struct buffer valid = { 0 };
  size_t bad = 0;
  for (char const *line = text.ptr, *end; line < span_end (text);
       line = end + 1)
    {
      end = memchr (line, '\n', span_end (text) - line);
      char const *p = line;
      if (take_value (&p, 1) && take_mark (&p, "\n"))
        buffer_put (&valid, span_between (line, p));
      else
        bad += span_trim (span_between (line, end)).len != 0;
    }

  struct selector wanted[] = { { 0 },
                               { .name = padded (S ("a.0")) },
                               { .name = padded (S ("a.a")) },
                               { .name = padded (S ("b[].a[]")) } };
  struct schema const h = { FORMAT_JSON };
  struct span const good = take_buffer (&valid);
  for (size_t count = 3; count <= countof (wanted); count++)
    {
      struct field_request request = request_for (wanted, count);
      size_t skipped;
      struct span const printed = read_fields (good, &request, &h, &skipped);
      assert_int_equal (skipped, 0);
      EACH_VARIANT ()
        {
          assert_span_equal (read_fields (text, &request, &h, &skipped),
                             printed);
          assert_int_equal (skipped, bad);
        }
    }
}

void
check_log (struct span text)
{
  text = model_lines (text);
  struct schema const h = { FORMAT_LOG };
  struct selector wanted = { 1, SELECT_TO_END };
  struct field_request request = request_for (&wanted, 1);
  size_t bad;
  struct span const all = read_fields (text, &request, &h, &bad);
  for (uint32_t field = 1; field <= 11; field++)
    {
      struct buffer column = { 0 };
      uint32_t number = 1;
      for (char const *p = all.ptr; p < span_end (all); p++)
        {
          if (*p == '\n' || (number == field && *p != '\t'))
            buffer_put_byte (&column, *p);
          number = *p == '\n' ? 1 : number + (*p == '\t');
        }
      size_t skipped;
      wanted = (struct selector){ field, field };
      assert_span_equal (read_fields (text, &request, &h, &skipped),
                         take_buffer (&column));
      assert_int_equal (skipped, bad);
    }
}
