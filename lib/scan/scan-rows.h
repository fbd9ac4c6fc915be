/* The kernels that find records, and the fields of those.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "scan/scan-lanes.h"
#include "minmax.h"

KERNEL bool
find_rows (struct span text, char separator, size_t n, struct offsets *found)
{
  uint32_t *out = found->at;
  uint64_t seeking[SCAN_NTH_MAX] = { 0 }; /* Is the line after that one?  */
  uint64_t last_ends = UINT64_C (1) << 63;
  uint64_t last_separators = 0;
  uint64_t odd = 0;
  seeking[0] = 1;
  for (size_t i = 0; i < text.len && out < found->at + SCAN_BATCH; i += 64)
    {
      struct chunk c = chunk_at (text.ptr + i);
      uint64_t const valid = within (text, i);
      uint64_t const ends = mask_of (is (c, '\n'));
      uint64_t const separators = mask_of (is (c, separator));
      uint64_t const stops = ends | separators;
      uint64_t faults = after (ends, last_ends, 1)
                        & (separators | mask_of (is_between (c, 0, ' ')));
      if (!n)
        faults |= ends & after (separators, last_separators, 1);

      /* Subtracting a field's start borrows from the first stop after it.  */
      uint64_t marks = ends;
#pragma GCC unroll 2
      for (size_t k = 0; k < n; k++)
        {
          uint64_t rest;
          seeking[k]
              = __builtin_sub_overflow (stops, marks << 1 | seeking[k], &rest)
                | marks >> 63;
          faults |= ends & ~rest;
          marks = separators & ~ends & ~rest;
        }
      marks = (marks | ends) & valid;
      odd |= faults & valid;
      last_ends = ends;
      last_separators = separators;
      out = is_sparse (out - found->at, i) ? flatten_sparse (out, marks, i)
                                           : flatten (out, marks, i);
    }
  found->count = out - found->at;
  return !odd;
}

/* Let the compiler specialise the loop for the usual keys.  */
TARGET static bool
rows (struct span text, char separator, size_t n, struct offsets *found)
{
  return (n == 0   ? find_rows (text, separator, 0, found)
          : n == 1 ? find_rows (text, separator, 1, found)
          : n == 2 ? find_rows (text, separator, 2, found)
                   : find_rows (text, separator, n, found));
}

TARGET static bool
quotes (struct span text, struct offsets *found)
{
  uint32_t *out = found->at;
  uint64_t odd = 0;
  for (size_t i = 0; i < text.len; i += 64)
    {
      struct chunk const c = chunk_at (text.ptr + i);
      uint64_t const ends = mask_of (is (c, '\n'));
      uint64_t const valid = within (text, i);
      odd |= mask_of (either (is (c, '\\'), is_between (c, 0, '\r'))) ^ ends;
      if (likely (out < found->at + SCAN_BATCH))
        out = flatten_sparse (out, (ends | mask_of (is (c, '"'))) & valid, i);
      else if (ends)
        {
          *out++ = i + __builtin_ctzll (ends);
          break;
        }
    }
  found->count = out - found->at;
  return odd;
}

/* How many of the bytes from I to LEN of LINE, up to 64, are SEPARATOR.  */
KERNEL size_t
count_in_chunk (char const *line, size_t i, size_t len, char separator)
{
  uint64_t const found = mask_of (is (chunk_at (line + i), separator));
  uint64_t const beyond = -(uint64_t)(len - i < 64) << ((len - i) & 63);
  return __builtin_popcountll (found & ~beyond);
}

TARGET static void
widths (struct row const *rows, size_t count, char separator, uint32_t *widths)
{
  for (size_t r = 0; r < count; r++)
    {
      size_t const len = MAX (rows[r].len, rows[r].key_len);
      size_t width = 1 + count_in_chunk (rows[r].line, 0, len, separator);
      for (size_t i = 64; i < len; i += 64)
        width += count_in_chunk (rows[r].line, i, len, separator);
      widths[r] = width;
    }
}

/* The fields of one row that have not been taken.  */
struct unread
{
  struct span line;
  size_t start; /* Of the first.  */
  size_t chunk;
  uint64_t stops; /* Their ends, in the chunk at that offset.  */
};

KERNEL uint64_t
stops_at (struct span line, size_t i, char separator)
{
  uint64_t const valid = within (line, i);
  return (mask_of (is (chunk_at (line.ptr + i), separator)) & valid)
         | (valid + 1);
}

KERNEL struct unread
unread_of (struct row row, struct cell_rules rules)
{
  struct unread u = { { row.line, row.len }, row.key_len + rules.gap };
  u.chunk = u.start;
  u.stops = likely (u.start <= row.len)
                ? stops_at (u.line, u.chunk, rules.separator)
                : 0;
  return u;
}

/* Set *CELL to the next, or return false if there is none.  */
KERNEL bool
take_cell (struct unread *u, char separator, struct row *cell)
{
  while (unlikely (!u->stops))
    {
      if (u->line.len < u->start)
        return false;
      u->stops = stops_at (u->line, u->chunk += 64, separator);
    }
  size_t const end = u->chunk + __builtin_ctzll (u->stops);
  *cell = (struct row){ u->line.ptr, u->start, end };
  u->stops &= u->stops - 1;
  u->start = end + 1;
  return true;
}

TARGET static bool
cells (struct row const *rows, size_t count, struct cell_rules rules,
       struct row *cells, uint32_t *ends)
{
  size_t n = 0;
  for (size_t r = 0; r < count; r++)
    {
      struct unread u = unread_of (rows[r], rules);
      size_t const last = MIN (n + rules.most, rules.room);
      while (n < last && take_cell (&u, rules.separator, &cells[n]))
        n++;
      if (unlikely (n == rules.room))
        return false;
      ends[r] = n;
    }
  return true;
}

/* Do as columns does for row R alone.  */
KERNEL void
pick_cells (struct row const *rows, size_t r, struct cell_rules rules,
            size_t const *fields, struct row *const *columns)
{
  struct unread u = unread_of (rows[r], rules);
  size_t j = 0;
  for (size_t field = 0;
       j < rules.most && take_cell (&u, rules.separator, &columns[j][r]);
       field++)
    j += field == fields[j];
  for (; unlikely (j < rules.most); j++)
    columns[j][r] = (struct row){ u.line.ptr };
}

/* The same of a lane of rows, with the stops of no more than two chunks.  */
struct unread_lane
{
  lane64 lines, starts, chunks, stops, later;
};

/* As stops_at, for chunks that have SEPARATORS, and in which rows have LEFT
   bytes; or less than none.  */
KERNEL lane64
lane_stops (uint64_t const *separators, lane64 left)
{
  lane64 const end = (negatives (left - 64) & 1) << (left & 63);
  return ((load_lane (separators) & (end - 1)) | end) & ~negatives (left);
}

/* Start on so many LANES of ROWS, with their second chunks too if FAR.  */
KERNEL void
start_lanes (struct row const *rows, size_t lanes, struct cell_rules rules,
             bool far, struct unread_lane *unread)
{
  uint64_t first[STRETCH];
  uint64_t second[STRETCH];
#pragma GCC unroll 4
  for (size_t r = 0; r < lanes * LANE_WORDS; r++)
    {
      size_t const start = rows[r].key_len + rules.gap;
      first[r]
          = mask_of (is (chunk_at (rows[r].line + start), rules.separator));
      if (far)
        second[r] = mask_of (
            is (chunk_at (rows[r].line + MIN (start + 64, rows[r].len)),
                rules.separator));
    }
  for (size_t i = 0; i < lanes; i++)
    {
      struct row_lane const row = load_rows (rows + i * LANE_WORDS);
      lane64 const start = row.key_lens + rules.gap;
      lane64 const left = row.lens - start;
      unread[i].lines = row.lines;
      unread[i].starts = unread[i].chunks = start;
      unread[i].stops = lane_stops (first + i * LANE_WORDS, left);
      if (far)
        unread[i].later = lane_stops (second + i * LANE_WORDS, left - 64);
    }
}

/* Do as columns does from row R on, a stretch at a time, until some row lacks
   one of FIELDS, or has it beyond those chunks.  Return the next row.  */
KERNEL size_t
pick_cells_in_lanes (struct row const *rows, size_t r, size_t count, bool far,
                     struct cell_rules rules, size_t const *fields,
                     struct row *const *columns)
{
  for (size_t lanes; (lanes = MIN (count - r, STRETCH) / LANE_WORDS);
       r += lanes * LANE_WORDS)
    {
      struct unread_lane unread[STRETCH / LANE_WORDS];
      start_lanes (rows + r, lanes, rules, far, unread);
      lane64 lacking = { 0 };
      for (size_t j = 0, field = 0; j < rules.most; j += field++ == fields[j])
        for (size_t i = 0; i < lanes; i++)
          {
            struct unread_lane *u = &unread[i];
            if (far)
              {
                lane64 const spent = (lane64)(u->stops == 0);
                u->stops |= u->later & spent;
                u->later &= ~spent;
                u->chunks += 64 & spent;
              }
            lane64 const before = (u->stops - 1) & ~u->stops;
            lane64 const end = u->chunks + count_bits (before);
            store_rows (columns[j] + r + i * LANE_WORDS,
                        (struct row_lane){ u->lines, u->starts, end });
            lacking |= before;
            u->stops &= u->stops - 1;
            u->starts = end + 1;
          }
      if (any_bits (lacking) >> 63)
        break;
    }
  return r;
}

TARGET static void
columns (struct row const *rows, size_t count, struct cell_rules rules,
         size_t const *fields, struct row *const *columns)
{
  size_t r = 0;
  if (count && rows->len < rows->key_len + 64)
    r = pick_cells_in_lanes (rows, r, count, false, rules, fields, columns);
  r = pick_cells_in_lanes (rows, r, count, true, rules, fields, columns);
  for (; r < count; r++)
    pick_cells (rows, r, rules, fields, columns);
}
