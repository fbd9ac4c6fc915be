/* Find out whether all lines have as many fields, and so make a table.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/census.h"

#include <stdatomic.h>

/* Add a line of WIDTH fields, whose last one may be FILLED.  */
INLINE void
add (struct census *c, size_t width, bool filled)
{
  size_t none = 0;
  if (unlikely (!c->width))
    atomic_compare_exchange_strong (&c->width, &none, width);
  if (unlikely (c->width != width && !c->ragged))
    c->ragged = true;
  _Atomic bool *seen = filled ? &c->filled : &c->hollow;
  if (unlikely (!*seen))
    *seen = true;
}

void
census_add_line (struct census *c, struct span line, char separator)
{
  if (line.len)
    add (c, fields_count (line, separator), span_end (line)[-1] != separator);
}

void
census_add_rows (struct census *c, struct row const *rows, size_t count,
                 char separator)
{
  if (c->ragged)
    return;
  uint32_t widths[ROW_BATCH];
  scan->widths (rows, count, separator, widths);

  /* Most lines have no empty last field, and are like the one before.  */
  size_t known = 0;
  for (size_t i = 0; i < count; i++)
    {
      bool const filled = rows[i].line[rows[i].key_len] == '\n';
      if (likely (filled && widths[i] == known))
        continue;
      census_add_line (c, row_line (rows[i]), separator);
      known = filled && rows[i].key_len ? widths[i] : known;
    }
}

size_t
census_width (struct census const *c, bool follow)
{
  return !c->ragged && c->hollow && (c->filled || follow) ? c->width : 0;
}
