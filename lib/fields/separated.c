/* Rows whose fields have a separator or blanks between them.
   SPDX-License-Identifier: GPL-3.0-or-later

   Kernels index the regular rows.  Any other is divided a byte at a time, and
   the kernel starts again after it.  */

#include <config.h>

#include "fields/formats.h"

#include "fields/framing.h"
#include "fields/sieve.h"
#include "fields/tsv.h"
#include "c-ctype.h"
#include "minmax.h"

static struct dialect const *
dialect_of (struct field_rows const *r)
{
  return &r->layout->schema.dialect;
}

/* Might the row that starts at P be blank, or a comment?  */
INLINE bool
is_suspect (struct layout const *l, char const *p)
{
  return l->suspect[(unsigned char)p[*p == '"']];
}

/* How many fields ROW has without the blank ones at its end, but at least
   LEAST.  */
static size_t
trimmed_count (struct field_rows *r, struct field_row row, size_t least)
{
  while (least < row.count
         && !span_trim (rows_value (r, row, row.count - 1)).len)
    row.count--;
  return row.count;
}

/* Has ROW only blank values?  A NULL, written \N, is none.  */
static bool
is_blank_row (struct field_rows *r, struct field_row row)
{
  struct span const separator = dialect_of (r)->separator;
  struct span const line = rows_line (r, row);
  for (char const *p = line.ptr; p < span_end (line); p++)
    if (!is_blank (*p) && *p != '"'
        && span_find (separator, *p) == span_end (separator))
      return false;
  return !trimmed_count (r, row, 0);
}

/* Has LINE, outside quotes, a comma as text has them, or as 1,234 has?  */
static bool
has_inner_comma (struct span line)
{
  bool quoted = *line.ptr == '"';
  for (char const *p = line.ptr + 1; p < span_end (line); p++)
    if (*p == '"')
      quoted = !quoted;
    else if (*p == ',' && !quoted
             && (p[1] == ' '
                 || (c_isdigit (p[-1]) && c_isdigit (p[1]) && c_isdigit (p[2])
                     && c_isdigit (p[3]) && !c_isalnum (p[4]))))
      return true;
  return false;
}

/* Add ROW unless it is blank, if its width is the header's.  */
static void
add_with_care (struct field_rows *r, struct field_row row, bool suspect)
{
  struct names const *names = &r->layout->schema.names;
  if (suspect && is_blank_row (r, row))
    return;
  size_t const count
      = names->count ? trimmed_count (r, row, names->count) : row.count;

  /* An unquoted comma can push an empty last field past the header's end.  */
  bool const shifted = r->layout->schema.flush && names->width < row.count
                       && has_inner_comma (rows_line (r, row));
  if (names->count
      && (count < names->count || names->width < count || shifted))
    {
      struct span line = rows_line (r, row);
      rows_reject (r, line,
                   rows_width_fault (r, line, row.count, "the header has",
                                     names->count));
      return;
    }
  row.count = count;
  rows_add (r, row);
}

static void
reject_quotes (struct field_rows *r, struct span line, enum csv_status status)
{
  bool escaped
      = !dialect_of (r)->backslash && memmem (line.ptr, line.len, "\\\"", 2);
  rows_reject (r, line,
               (struct fault){
                   status == CSV_UNCLOSED ? "unclosed quote"
                                          : "text after a closing quote",
                   line,
                   escaped ? "\\\" is not CSV; read it with --backslash"
                           : "within quotes, a quote is written twice; if"
                             " quotes are ordinary bytes here, use --raw" });
}

/* Is the first line of TEXT a comment, or PostgreSQL's end of data?  */
static bool
is_no_row (struct span text, struct dialect const *d)
{
  return csv_is_comment (text, d)
         || (d->backslash
             && span_starts_with (text, span_of_string ("\\.\n")));
}

/* Read the first row of TEXT, whatever it is like, and return its length.  */
static size_t
read_irregular (struct field_rows *r, struct span text, char const **doom)
{
  struct dialect const *d = dialect_of (r);
  if (is_no_row (text, d))
    return csv_first_line (text, d);

  size_t const start = r->listed.len;
  size_t const first = start / sizeof (struct span);
  size_t len;
  enum csv_status status = CSV_OK;
  csv_add_field (&r->listed, text);
  if (d->loose_width)
    tsv_split (text, d, &r->listed, &r->values, &len);
  else
    status = framing_take_row (text, d, &r->listed, &len, doom);
  struct span const line = { text.ptr, len - 1 };
  if (status != CSV_OK)
    {
      r->listed.len = start;
      reject_quotes (r, line, status);
      return len;
    }

  struct span *spans = rows_listed (r) + first;
  size_t const count = (r->listed.len - start) / sizeof *spans - 1;
  spans[0] = line;
  for (size_t i = 1; i <= count && !d->loose_width; i++)
    spans[i] = csv_value (spans[i], d, &r->values);
  add_with_care (r, (struct field_row){ first, count, ROW_LISTED }, true);
  return len;
}

/* The number of fields that each indexed row has, up to the bound LAST; or 0
   if they differ.  Set *SUSPECT if some may be.  */
static size_t
common_width (struct field_rows const *r, size_t last, bool *suspect)
{
  size_t const width = last / r->index.rows;
  if (width * r->index.rows != last)
    return 0;
  struct layout const *layout = r->layout;
  char const *base = r->bounds.base;
  uint32_t const *at = r->bounds.at;
  int differ = 0;
  int found = is_suspect (layout, base);
  if (r->bounds.quoted)
    for (size_t i = width; i < last; i += width)
      {
        differ |= base[at[i]] ^ '\n';
        found |= is_suspect (layout, base + at[i] + 1);
      }
  else
    for (size_t i = width; i < last; i += width)
      {
        uint64_t const bytes = load_word (base + at[i]);
        differ |= (unsigned char)bytes ^ '\n';
        found |= layout->suspect[(unsigned char)(bytes >> 8)];
      }
  *suspect = found;
  return differ ? 0 : width;
}

/* Is no wanted field coded, in the indexed rows up to the bound LAST?  They
   all have WIDTH fields.  */
static bool
only_others_are_coded (struct field_rows const *r, size_t last, size_t width)
{
  struct dialect const *d = dialect_of (r);
  char const *base = r->bounds.base;
  uint32_t const *at = r->bounds.at;
  size_t unwanted = SIZE_MAX;
  for (uint32_t const *coded = r->index.coded.at; *coded < at[last];)
    {
      size_t before = 0; /* The last bound that precedes it.  */
      for (size_t left = last; 1 < left; left -= left / 2)
        before += at[before + left / 2] < *coded ? left / 2 : 0;
      size_t const field = before % width;
      if (field != unwanted
          && layout_wants (r->layout, r->request->wanted_count, field + 1))
        return false;
      unwanted = field;
      if (d->loose_width
          && !tsv_is_simple (
              span_between (base + *coded, base + at[before + 1] + 1), d))
        return false;
      while (*coded < at[before + 1])
        coded++;
    }
  return true;
}

/* Hand over the indexed rows, which have WIDTH fields, and no wanted one that
   is coded.  */
static void
add_even_rows (struct field_rows *r, size_t width)
{
  rows_flush (r);
  for (size_t done = 0; done < r->index.rows; done += FIELD_BATCH_ROWS)
    {
      r->even = (struct field_row){ done * width, width, ROW_PLAIN };
      r->batch.count = MIN (r->index.rows - done, FIELD_BATCH_ROWS);
      rows_flush (r);
    }
}

/* Add the rows of WIDTH fields from the bound FIRST on, up to the bound LAST,
   or to one that is suspect or reaches the offset CODED.  Return the first
   bound of the next.  */
static size_t
add_plain_rows (struct field_rows *r, size_t first, size_t last, size_t width,
                uint32_t coded)
{
  struct layout const *layout = r->layout;
  char const *base = r->bounds.base;
  uint32_t const *at = r->bounds.at;
  size_t count = r->batch.count;
  for (; first < last && count < FIELD_BATCH_ROWS - 1
         && at[first + width] < coded
         && likely (!is_suspect (layout, base + (uint32_t)(at[first] + 1)));
       first += width)
    r->at[count++] = (struct field_row){ first, width, ROW_PLAIN };
  r->batch.count = count;
  return first;
}

/* Add the rows of TEXT that have been indexed, up to the bound LAST.  Return
   the length of those taken.  */
static size_t
add_indexed (struct field_rows *r, struct span text, size_t last)
{
  struct dialect const *d = dialect_of (r);
  uint32_t const *at = r->bounds.at;
  uint32_t const *coded = r->index.coded.at;
  size_t const named = r->layout->schema.names.count;
  bool suspects = true;
  size_t const width = common_width (r, last, &suspects);
  bool const uniform = width && (!named || width == named);
  if (uniform && !suspects && only_others_are_coded (r, last, width))
    {
      add_even_rows (r, width);
      size_t const len = at[last] + 1;
      return len + sieve_print (r, width, span_after (text, len));
    }
  for (size_t first = 0, count; first < last; first += count)
    {
      if (uniform
          && (first = add_plain_rows (r, first, last, width, *coded)) == last)
        break;
      for (count = width ? width : 1; text.ptr[at[first + count]] != '\n';)
        count++;
      struct field_row row = { first, count, ROW_PLAIN };
      uint32_t const start = at[first] + 1;
      uint32_t const end = at[first + count] + 1;
      bool simple = true;
      for (; *coded < end; coded++)
        {
          row.kind = ROW_CODED;
          simple = simple && d->loose_width
                   && tsv_is_simple (
                       span_between (text.ptr + *coded, text.ptr + end), d);
        }

      struct span const rest = span_after (text, start);
      bool const suspect = is_suspect (r->layout, rest.ptr);
      if ((suspect && is_no_row (rest, d))
          || (d->loose_width && (!simple || count < named)))
        {
          /* The index still holds if it has a row that starts after this.  */
          size_t const next
              = start + read_irregular (r, rest, &(char const *){ NULL });
          while (first + count < last && at[first + count] + 1 < next)
            count++;
          if (at[first + count] + 1 != next)
            return next;
          while (*coded < next)
            coded++;
        }
      else if (suspect || (named && count != named))
        add_with_care (r, row, suspect);
      else
        rows_add (r, row);
    }
  return at[last] + 1;
}

/* Read the leading rows of TEXT that scan->fields takes, and return their
   length.  */
static size_t
read_regular (struct field_rows *r, struct span text)
{
  struct dialect const *d = dialect_of (r);
  struct field_index *index = &r->index;
  scan->fields (text, d, index);
  if (!index->rows)
    return 0;
  uint32_t *at = index->bounds.at;
  size_t last = index->bounds.count - 1;
  while (text.ptr[at[last]] != '\n')
    last--;
  at[0] = -1;
  index->coded.at[index->coded.count] = UINT32_MAX;
  r->bounds = (struct bounds){ text.ptr,
                               at,
                               .stride = 1,
                               .line_gap = 1,
                               .gap = MAX (d->separator.len, 1),
                               index->quoted,
                               index->padded };
  size_t len = add_indexed (r, text, last);
  rows_flush (r);
  return len;
}

/* Likewise for fields between blanks.  */
static size_t
read_words (struct field_rows *r, struct span text)
{
  struct offsets *words = &r->index.bounds;
  struct span rest = { text.ptr, scan->words (text, WORDS_NOT_BLANK, words) };
  words->at[words->count] = UINT32_MAX;
  r->bounds = (struct bounds){ text.ptr, words->at, .stride = 2 };
  size_t const named = r->layout->schema.names.count;
  struct field_row row = { .kind = ROW_PLAIN };
  for (char const *end; (end = memchr (rest.ptr, '\n', rest.len));
       rest = span_between (end + 1, span_end (rest)),
       row.first += 2 * row.count)
    {
      for (row.count = 0;
           words->at[row.first + 2 * row.count] < end - text.ptr;)
        row.count++;
      if (!row.count || csv_is_comment (rest, dialect_of (r)))
        continue;
      if (named && row.count != named)
        add_with_care (r, row, false);
      else
        rows_add (r, row);
    }
  rows_flush (r);
  return rest.ptr - text.ptr;
}

void
separated_read (struct field_rows *r, struct span text)
{
  struct dialect const *d = dialect_of (r);
  bool const words
      = !d->separator.len && !d->quotes && !d->escape && !d->backslash;
  bool const regular = d->separator.len <= SCAN_SEPARATOR_MAX;
  for (char const *doom = NULL; text.len;)
    {
      size_t len = 0;
      if (words)
        len = read_words (r, text);
      else if (regular && !(doom && text.ptr < doom))
        len = read_regular (r, text);
      text = span_after (text, len ? len : read_irregular (r, text, &doom));
    }
}
