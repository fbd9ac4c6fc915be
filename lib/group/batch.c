/* Records on their way into a table, as a reducer sees them.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/batch.h"

size_t
batch_read_numbers (struct batch const *b)
{
  bool all
      = scan->numbers (b->rows, b->count, b->format.fields != 0, b->numbers);
  memset (b->extras, 0, b->count * sizeof *b->extras);
  return all ? b->count : 0;
}

struct cells
batch_find_cells (struct batch *b, size_t first, size_t most)
{
  size_t const ends_size = align8 (ROW_BATCH * sizeof (uint32_t));
  struct buffer *memory = &b->cell_memory;
  for (size_t wanted = 64 * KiB;; wanted = 2 * memory->size)
    {
      char *data = buffer_reserve (memory, wanted);
      size_t room = (memory->size - PADDING - ends_size)
                    / (sizeof (struct row) + sizeof (struct decimal));
      struct cells cells
          = { (void *)(data + ends_size), .ends = (void *)data };
      cells.numbers = (void *)(cells.at + room);
      struct cell_rules rules
          = { b->format.fields != 0, most, room, b->format.separator };
      if (scan->cells (b->rows + first, b->count - first, rules, cells.at,
                       cells.ends))
        return cells;
    }
}
