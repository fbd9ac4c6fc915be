/* The scanning kernels, a byte at a time.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model.h"

#include <unictype.h>
#include <unistr.h>

#include "c-ctype.h"

struct span
model_clean (struct span text)
{
  struct buffer out = { 0 };
  bool line_start = true;
  while (text.len)
    if (line_start && span_starts_with (text, BOM))
      text = span_after (text, BOM.len);
    else
      {
        line_start = *text.ptr == '\n' || *text.ptr == '\r';
        buffer_put_byte (&out, line_start ? '\n' : *text.ptr);
        text = span_after (text, span_starts_with (text, S ("\r\n")) ? 2 : 1);
      }
  return take_buffer (&out);
}

struct span
model_lines (struct span text)
{
  struct buffer out = { 0 };
  buffer_append (&out, model_clean (text));
  if (out.len && out.data[out.len - 1] != '\n')
    buffer_put_byte (&out, '\n');
  return take_buffer (&out);
}

static void
check_count_and_clean (struct span text)
{
  struct span clean = model_clean (text);
  char *dest = scratch (1 + text.len + PADDING);
  *dest++ = '\n';
  assert_span_equal (span_between (dest, scan->clean (dest, text)), clean);

  if (text.len && span_starts_with (span_after (text, text.len - 1), S ("\r"))
      && *span_end (text) == '\n')
    return;
  size_t lines = 0;
  for (size_t i = 0; i < clean.len; i++)
    lines += clean.ptr[i] == '\n';
  struct line_count count = scan->count_lines (text);
  assert_int_equal (count.line_ends, lines);
  assert_true (count.unclean || span_equal (text, clean));
  assert_int_equal (count.unclean, scan_portable.count_lines (text).unclean);
}

static void
check_skip_lines (struct span text)
{
  assert_int_equal (scan->skip_lines (text, 0), 0);
  for (size_t i = 0, count = 0; i < text.len; i++)
    if (text.ptr[i] == '\n' && (++count < 70 || count % 61 == 0))
      assert_int_equal (scan->skip_lines (text, count), i + 1);
}

static void
check_rows (struct span text, char separator, size_t n)
{
  static struct offsets found;
  bool const regular = scan->rows (text, separator, n, &found);
  bool odd = false;
  size_t count = 0;
  size_t separators = 0;
  for (size_t i = 0; i < text.len; i++)
    {
      char const c = text.ptr[i];
      if (i % 64 == 0 && SCAN_BATCH <= count)
        break;
      if (i == 0 || text.ptr[i - 1] == '\n')
        odd |= (unsigned char)c <= ' ' || c == separator;
      if (c == '\n')
        odd |= n ? separators < n : i && text.ptr[i - 1] == separator;
      if (c == '\n' || (c == separator && ++separators == n))
        assert_int_equal (found.at[count++], i);
      separators = c == '\n' ? 0 : separators;
    }
  assert_int_equal (found.count, count);
  assert_int_equal (regular, !odd);
}

static bool
is_word_byte (char c, struct word_class class)
{
  if (class.alphanumeric)
    return c_isalnum (c) || c == '_' || !c_isascii (c);
  return c != class.separator && (c < '	' || class.last_control < c);
}

/* Check one batch, and return the text that is left.  */
static struct span
check_batch_of_words (struct span text, struct word_class class)
{
  static struct offsets found;
  size_t len = scan->words (text, class, &found);
  assert_in_range (len, 1, text.len);
  assert_true (len == text.len || !is_word_byte (text.ptr[len - 1], class)
               || !is_word_byte (text.ptr[len], class));
  size_t count = 0;
  for (size_t i = 0; i <= len; i++)
    if ((i < len && is_word_byte (text.ptr[i], class)) != (count % 2 == 1))
      assert_int_equal (found.at[count++], i);
  assert_int_equal (found.count, count);
  return span_after (text, len);
}

static void
check_wide_space (struct span text)
{
  size_t found = scan->wide_space (text);
  assert_in_range (found, 0, text.len);
  assert_int_equal (found, scan_portable.wide_space (text));
  for (size_t i = 0; i < found; i++)
    {
      ucs4_t c;
      if (1 < u8_mbtoucr (&c, (uint8_t const *)text.ptr + i, text.len - i))
        assert_false (c == 0xfeff || uc_is_property_white_space (c));
    }
}

/* Pick a few of the CELLS of two ROWS, which have up to ENDS.  */
/* More than fill a lane.  */
#define CELL_ROWS 11

static void
check_columns (struct row const *rows, struct cell_rules rules,
               struct row const *cells, uint32_t const *ends)
{
  size_t const step = 1 + rows->len / 3 % 3;
  size_t const fields[] = { step - 1, 2 * step - 1, 3 * step - 1 };
  if (rules.most <= fields[2])
    return;
  struct row picked[countof (fields)][CELL_ROWS];
  rules.most = countof (fields);
  scan->columns (rows, CELL_ROWS, rules, fields,
                 (struct row *[]){ picked[0], picked[1], picked[2] });
  for (size_t r = 0; r < CELL_ROWS; r++)
    for (size_t j = 0; j < countof (fields); j++)
      {
        size_t const i = (r ? ends[r - 1] : 0) + fields[j];
        struct row const wanted
            = i < ends[r] ? cells[i] : (struct row){ rows[r].line };
        assert_memory_equal (&picked[j][r], &wanted, sizeof wanted);
      }
}

/* Divide TEXT several times, as rows with keys of different lengths.  */
static void
check_cells (struct span text, char separator, size_t most)
{
  struct cell_rules rules = { .gap = text.len % 2,
                              .most = most,
                              .room = CELL_ROWS * text.len + 99,
                              .separator = separator };
  struct row rows[CELL_ROWS];
  for (size_t r = 0; r < CELL_ROWS; r++)
    rows[r] = (struct row){ text.ptr, r * text.len / 2 / CELL_ROWS, text.len };
  struct row *cells = scratch (rules.room * sizeof *cells);
  uint32_t ends[countof (rows)];
  assert_true (scan->cells (rows, countof (rows), rules, cells, ends));
  size_t count = 0;
  for (size_t r = 0; r < countof (rows); r++)
    {
      size_t start = rows[r].key_len + rules.gap;
      for (size_t i = start, left = most; i <= text.len && left; i++)
        if (i == text.len || text.ptr[i] == separator)
          {
            struct row const cell = { text.ptr, start, i };
            assert_memory_equal (&cells[count++], &cell, sizeof cell);
            start = i + 1;
            left--;
          }
      assert_int_equal (ends[r], count);
    }
  check_columns (rows, rules, cells, ends);
  uint32_t width;
  scan->widths (rows, 1, separator, &width);
  for (size_t i = 0; i < text.len; i++)
    width -= text.ptr[i] == separator;
  assert_int_equal (width, 1);
  rules.room = count - 1;
  assert_false (scan->cells (rows, countof (rows), rules, cells, ends));
}

/* A hash must depend on each byte of a key, and on none after it.  */
static void
check_hash (struct span text)
{
  struct hasher const h = { { { 0x243f6a8885a308d3, 0x13198a2e03707344 },
                              { 0xa4093822299f31d0, 0x082efa98ec4e6c89 } } };
  if (!text.len)
    return;
  char *copy = memcpy (scratch (text.len + PADDING), text.ptr, text.len);
  struct row const rows[] = { { text.ptr, text.len }, { copy, text.len } };
  uint64_t hashes[2];
  scan->hash (&h, rows, 2, hashes);
  assert_int_equal (hashes[0], hashes[1]);
  copy[(unsigned char)*copy * 7 % text.len] ^= 1;
  scan->hash (&h, rows, 2, hashes);
  assert_int_not_equal (hashes[0], hashes[1]);
}

void
check_scan (struct span text, char separator)
{
  struct word_class const classes[] = { WORDS_NOT_SPACE,
                                        WORDS_NOT_BLANK,
                                        WORDS_ALPHANUMERIC,
                                        { false, separator, '\n' } };
  EACH_VARIANT ()
    {
      check_count_and_clean (text);
      check_skip_lines (text);
      for (size_t n = 0; n <= SCAN_NTH_MAX; n += 1 + n / 2)
        check_rows (text, separator, n);
      check_hash (text);
      check_wide_space (text);
      check_cells (text, separator, text.len % 3 ? text.len % 5 + 1 : 9999);
      for (size_t i = 0; i < countof (classes); i++)
        for (struct span rest = text; rest.len;)
          rest = check_batch_of_words (rest, classes[i]);
    }
}
