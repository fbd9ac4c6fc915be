/* Turn records of a row, a column and a value into a cross table.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "print/pivot.h"

#include "base/sort.h"
#include "group/table.h"
#include "num/code.h"
#include "num/number.h"
#include "print/grid.h"
#include "xalloc.h"

/* The names of the rows, or of the columns.  A name's state is its index, from
   1, in KEYS.  */
struct axis
{
  struct table table;
  struct buffer keys;
};

struct pivot
{
  char separator;
  size_t row_fields;
  struct hasher hasher;
  struct axis rows, columns;
  struct table cells; /* From two indices to a blob.  */
  struct arena values;
  size_t size;
};

struct pivot *
pivot_new (char separator)
{
  struct pivot *p = xmalloc (sizeof *p);
  *p = (struct pivot){ separator, .hasher = hasher_make () };
  table_init (&p->rows.table, sizeof (uint64_t), &p->hasher);
  table_init (&p->columns.table, sizeof (uint64_t), &p->hasher);
  table_init (&p->cells, sizeof (void *), &p->hasher);
  return p;
}

/* The state of padded KEY.  If it is absent, ADD it or else return null.  */
static void *
look_up (struct table *t, struct span key, bool add)
{
  struct row row = { key.ptr, key.len };
  void *state;
  if (add)
    table_intern (t, (struct keys){ &row, NULL, &state, 1 });
  else
    table_find (t, (struct keys){ &row, NULL, &state, 1 });
  return state;
}

static uint32_t
index_of (struct axis *axis, struct span name)
{
  uint64_t *index = look_up (&axis->table, name, true);
  if (!*index)
    {
      *index = axis->table.count;
      buffer_append (&axis->keys, (struct span){ (char *)&axis->table.last,
                                                 sizeof (void *) });
    }
  return *index - 1;
}

static struct span
name_at (struct axis const *axis, size_t index)
{
  struct text *const *keys = (void *)axis->keys.data;
  return span_of_text (keys[index]);
}

static struct blob **
cell_at (struct pivot *p, uint32_t row, uint32_t column, bool add)
{
  uint32_t const key[2 + PADDING / sizeof row] = { row, column };
  return look_up (&p->cells,
                  (struct span){ (char const *)key, 2 * sizeof row }, add);
}

/* The first COUNT fields of LINE, which has more.  Leave the others in it.  */
static struct span
take_fields (struct span *line, size_t count, char separator)
{
  char const *start = line->ptr;
  while (count--)
    fields_next (line, separator);
  return span_between (start, line->ptr - 1);
}

struct fault
pivot_add (struct pivot *p, struct span line, bool *fatal)
{
  size_t count = fields_count (line, p->separator);
  if (count < 3 || (p->row_fields && count != p->row_fields + 2))
    return (struct fault){ count < 3 ? "not a row, a column and a value"
                                     : "not as many fields as the first line",
                           line, "kvsplit -f picks the three" };
  p->row_fields = count - 2;
  struct span value = line;
  uint32_t row
      = index_of (&p->rows, take_fields (&value, p->row_fields, p->separator));
  uint32_t column = index_of (&p->columns, fields_next (&value, p->separator));
  p->size += line.len;
  *fatal = GRID_SIZE_MAX < p->size
           || GRID_CELLS_MAX < p->rows.table.count * p->columns.table.count;
  if (*fatal)
    return grid_limit_fault (line);

  size_t known = p->cells.count;
  struct blob **cell = cell_at (p, row, column, true);
  if (p->cells.count == known)
    return (struct fault){ "a second value for this row and column", line,
                           "combine them first, as with kvsum -k2" };
  blob_assign (cell, value, &p->values);
  return (struct fault){ 0 };
}

/* The indices of the columns in order, in memory from the pivot's arena.  */
static uint32_t *
sort_columns (struct pivot *p)
{
  size_t const count = p->columns.table.count;
  struct decimal *numbers = arena_alloc (&p->values, count * sizeof *numbers);
  bool numeric = true;
  for (size_t i = 0; i < count && numeric; i++)
    numeric = number_parse (name_at (&p->columns, i), &numbers[i], &p->values);

  /* Sort texts of a code and an index.  */
  struct item *items = arena_alloc (&p->values, 2 * count * sizeof *items);
  struct buffer code = { 0 };
  for (size_t i = 0; i < count; i++)
    {
      code.len = 0;
      if (numeric)
        code_put_number (&code, numbers[i], false);
      code_put_text (&code, name_at (&p->columns, i), false);
      struct text *text
          = arena_alloc (&p->values, sizeof *text + code.len + sizeof i);
      text->len = code.len;
      store_word (mempcpy (text->bytes, code.data, code.len), i);
      items[i] = item_of (text);
    }
  buffer_release (&code);
  sort_items (items, items + count, count);
  uint32_t *order = arena_alloc (&p->values, count * sizeof *order);
  for (size_t i = 0; i < count; i++)
    order[i] = load_word (span_end (span_of_text (items[i].text)));
  return order;
}

void
pivot_emit (struct pivot *p, struct span header,
            void (*take) (void *context, struct span line), void *context)
{
  if (!p->row_fields)
    return;
  uint32_t const *order = sort_columns (p);
  struct buffer line = { 0 };
  if (header.ptr && p->row_fields < fields_count (header, p->separator))
    buffer_put (&line, take_fields (&header, p->row_fields, p->separator));
  else
    fields_pad (&line, p->row_fields - 1, p->separator);
  for (size_t j = 0; j < p->columns.table.count; j++)
    {
      buffer_put_byte (&line, p->separator);
      buffer_put (&line, name_at (&p->columns, order[j]));
    }
  take (context, buffer_since (&line, 0));

  for (size_t i = 0; i < p->rows.table.count; i++)
    {
      line.len = 0;
      buffer_put (&line, name_at (&p->rows, i));
      for (size_t j = 0; j < p->columns.table.count; j++)
        {
          struct blob **cell = cell_at (p, i, order[j], false);
          buffer_put_byte (&line, p->separator);
          buffer_put (&line, blob_span (cell ? *cell : NULL));
        }
      take (context, buffer_since (&line, 0));
    }
  buffer_release (&line);
}
