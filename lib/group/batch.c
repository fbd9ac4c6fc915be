/* Records on their way into a table, as a reducer sees them.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/batch.h"

#include "scan/numbers.h"

size_t
batch_read_numbers (struct batch const *b)
{
  bool all = numbers_read (b->reader, b->rows, b->count, b->format.fields != 0,
                           b->numbers);
  memset (b->extras, 0, b->count * sizeof *b->extras);
  return all ? b->count : 0;
}

struct cells
batch_find_cells (struct batch *b, size_t first, size_t most)
{
  struct buffer *memory = &b->cell_memory;
  struct cell_rules rules = { .gap = b->format.fields != 0,
                              .most = most,
                              .separator = b->format.separator };
  size_t const ends_size = align8 (ROW_BATCH * sizeof (uint32_t));
  for (size_t wanted = 64 * KiB;; wanted = 2 * memory->size)
    {
      char *data = buffer_reserve (memory, wanted);
      size_t room = (memory->size - PADDING - ends_size)
                    / (sizeof (struct row) + sizeof (struct decimal));
      struct cells cells
          = { (void *)(data + ends_size), .ends = (void *)data };
      cells.numbers = (void *)(cells.at + room);
      rules.room = room;
      if (scan->cells (b->rows + first, b->count - first, rules, cells.at,
                       cells.ends))
        return cells;
    }
}

void
batch_pick_fields (struct batch *b, size_t const *fields, size_t count,
                   struct row **columns)
{
  if (!count)
    return;
  struct cell_rules rules = { .gap = b->format.fields != 0,
                              .most = count,
                              .separator = b->format.separator };
  struct row const *rows = b->rows;
  size_t skipped = b->format.fields;
  if (fields[0] < skipped || (b->format.short_keys && 1 < skipped))
    {
      /* Count from the start of each line, not from the end of its key.  */
      struct row *lines = arena_alloc (b->scratch, b->count * sizeof *lines);
      for (size_t i = 0; i < b->count; i++)
        lines[i] = (struct row){ rows[i].line, 0, row_line (rows[i]).len };
      rows = lines;
      rules.gap = skipped = 0;
    }
  size_t *places = arena_alloc (b->scratch, count * sizeof *places);
  for (size_t j = 0; j < count; j++)
    {
      places[j] = fields[j] - skipped;
      columns[j] = arena_alloc (b->scratch, b->count * sizeof **columns);
    }
  scan->columns (rows, b->count, rules, places, columns);
}

bool
batch_parse_number (struct batch *b, size_t i, struct span field,
                    size_t column, struct decimal *number)
{
  char const *line = b->rows[i].line;
  if (field.ptr == line && *span_end (field) == '\n')
    column += NUMBER_ALONE;
  if (likely (number_read (b->reader, field, column, number, b->scratch)))
    return true;
  b->fault = number_explain (b->reader, field, column,
                             block_starts_file (b->block, line));
  return false;
}

size_t
batch_parse_column (struct batch *b, struct row const *cells, size_t count,
                    size_t column, struct decimal *numbers)
{
  if (!numbers_read (b->reader, cells, count, 0, numbers))
    for (size_t i = 0; i < count; i++)
      if (decimal_is_missing (numbers[i])
          && !batch_parse_number (b, i, cell_text (cells[i]), column,
                                  &numbers[i]))
        return i;
  return count;
}

bool
batch_is_too_wide (struct batch *b, size_t i, size_t width)
{
  size_t count;
  struct span const line
      = fields_fit (row_line (b->rows[i]), width, b->format.separator, &count);
  if (unlikely (width < count))
    b->fault = (struct fault){ "more fields than the header has", line,
                               "does a value hold a separator? if rows may be"
                               " wider, give -H and pick fields by number" };
  return width < count;
}

size_t
batch_count_narrow (struct batch *b, size_t width)
{
  if (!width)
    return b->count;
  uint32_t widths[ROW_BATCH];
  scan->widths (b->rows, b->count, b->format.separator, widths);
  size_t good = 0;
  while (good < b->count
         && (widths[good] <= width || !batch_is_too_wide (b, good, width)))
    good++;
  return good;
}
