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

static struct cells
find_cells (struct buffer *memory, struct row const *rows, size_t count,
            struct cell_rules rules)
{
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
      if (scan->cells (rows, count, rules, cells.at, cells.ends))
        return cells;
    }
}

struct cells
batch_find_cells (struct batch *b, size_t first, size_t most)
{
  struct cell_rules rules = { .gap = b->format.fields != 0,
                              .most = most,
                              .separator = b->format.separator };
  return find_cells (&b->cell_memory, b->rows + first, b->count - first,
                     rules);
}

/* Find up to MOST fields of each row, from the start of its line.  */
static struct cells
find_all_cells (struct batch *b, size_t most)
{
  struct row lines[ROW_BATCH];
  for (size_t i = 0; i < b->count; i++)
    lines[i] = (struct row){ b->rows[i].line, 0, row_line (b->rows[i]).len };
  struct cell_rules rules = { .most = most, .separator = b->format.separator };
  return find_cells (&b->cell_memory, lines, b->count, rules);
}

void
batch_pick_fields (struct batch *b, size_t const *fields, size_t count,
                   struct row **columns)
{
  if (!count)
    return;
  size_t const rows = b->count;
  bool const key_trimmed = b->format.short_keys && 1 < b->format.fields;
  size_t const skipped
      = fields[0] < b->format.fields || key_trimmed ? 0 : b->format.fields;
  size_t const most = fields[count - 1] + 1 - skipped;
  struct cells const cells
      = (skipped == b->format.fields ? batch_find_cells (b, 0, most)
                                     : find_all_cells (b, most));
  for (size_t j = 0; j < count; j++)
    {
      struct row *column = columns[j]
          = arena_alloc (b->scratch, rows * sizeof *column);
      size_t const offset = fields[j] - skipped;
      for (size_t i = 0, start = 0; i < rows; start = cells.ends[i++])
        column[i] = (likely (start + offset < cells.ends[i])
                         ? cells.at[start + offset]
                         : (struct row){ b->rows[i].line });
    }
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
