/* An aligned table, perhaps with bars.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "print/grid.h"

#include <math.h>

#include "io/row.h"
#include "minmax.h"
#include "num/number.h"
#include "print/cell.h"
#include "sys/output.h"

enum
{
  GAP = 2,
  NARROWEST = 4 /* That a column is cut to.  */
};

struct cell
{
  uint32_t end, width; /* In the text, and on the screen.  */
};

struct grid_row
{
  size_t count;
  double length;
};

struct column
{
  size_t width;
  size_t numbers, texts;
};

/* Buffers as arrays.  NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define ITEMS(buffer, type) ((type *)(void *)(buffer).data)
#define COUNT(buffer, type) ((buffer).len / sizeof (type))
#define APPEND(buffer, item)                                                  \
  buffer_append (&(buffer), (struct span){ (char *)&(item), sizeof (item) })

bool
grid_add (struct grid *g, struct span line, char separator, double length)
{
  bool const is_header = g->has_header && !g->rows.len;
  struct grid_row row = { .length = length };
  if (GRID_SIZE_MAX < g->text.len + line.len)
    return false;
  for (; line.ptr; row.count++)
    {
      if (GRID_CELLS_MAX <= COUNT (g->cells, struct cell))
        return false;
      struct span field = fields_next (&line, separator);
      size_t width = cell_put_visible (&g->text, field);
      struct cell cell = { g->text.len, width };
      APPEND (g->cells, cell);
      struct column const empty = { 0 };
      if (COUNT (g->columns, struct column) == row.count)
        APPEND (g->columns, empty);

      struct column *column = ITEMS (g->columns, struct column) + row.count;
      column->width = MAX (column->width, width);
      if (!is_header && cell_is_numeric (field))
        column->numbers++;
      else if (!is_header && !number_is_missing (field))
        column->texts++;
    }
  APPEND (g->rows, row);
  return true;
}

struct fault
grid_limit_fault (struct span line)
{
  return (struct fault){
    "the table is over the limit of 64 MiB or 10,000,000 cells", line,
    "kvsort --top shortens it; --csv, --json and --markdown have no limit "
    "without --pivot"
  };
}

static bool
is_numeric (struct column const *column)
{
  return column->numbers && column->texts <= column->numbers;
}

/* Cut the widest columns of text until a third of WIDTH is left, if that can
   be done.  Return what is left.  */
static size_t
make_room (struct grid *g, size_t width)
{
  struct column *const columns = ITEMS (g->columns, struct column);
  struct column *const end = columns + COUNT (g->columns, struct column);
  for (;;)
    {
      size_t used = 0;
      struct column *widest = NULL;
      for (struct column *c = columns; c < end; c++)
        {
          c->width = is_numeric (c) ? c->width : MIN (c->width, width);
          used += c->width + GAP;
          if (!is_numeric (c)
              && (widest ? widest->width : NARROWEST) < c->width)
            widest = c;
        }
      if (used + width / 3 <= width || !widest)
        return MAX (width, used + NARROWEST) - used;
      widest->width--;
    }
}

/* Bars start at a zero, with those below it to its left.  */
struct scale
{
  size_t zero;        /* In columns.  */
  double range, room; /* A bar as long as RANGE takes ROOM columns.  */
};

static struct scale
find_scale (struct grid const *g, size_t room)
{
  double least = 0;
  double greatest = 0;
  for (size_t i = 0; i < COUNT (g->rows, struct grid_row); i++)
    {
      least = fmin (least, ITEMS (g->rows, struct grid_row)[i].length);
      greatest = fmax (greatest, ITEMS (g->rows, struct grid_row)[i].length);
    }
  if (!(least < greatest))
    return (struct scale){ 0 };

  /* The zero is rounded up to a whole column, so keep one in hand.  */
  struct scale s = { .range = greatest - least,
                     (double)(room - (least < 0 && 0 < greatest)) };
  s.zero = (size_t)ceil (-least / s.range * s.room - 1e-9);
  return s;
}

static void
put_repeated (struct buffer *out, char const *text, size_t count)
{
  while (count--)
    buffer_append (out, span_of_string (text));
}

static void
put_bar (struct buffer *out, struct scale scale, double length)
{
  static char const *const ends[] = { "", "▏", "▎", "▍", "▌", "▋", "▊", "▉" };
  if (length < 0)
    {
      /* Fonts have only halves that keep to the right.  */
      size_t halves
          = MIN ((size_t)lround (-length / scale.range * scale.room * 2),
                 2 * scale.zero);
      fields_pad (out, scale.zero - (halves + 1) / 2, ' ');
      put_repeated (out, "▐", halves % 2);
      put_repeated (out, "█", halves / 2);
    }
  else if (0 < length)
    {
      size_t eighths = lround (length / scale.range * scale.room * 8);
      fields_pad (out, scale.zero, ' ');
      put_repeated (out, "█", eighths / 8);
      put_repeated (out, ends[eighths % 8], 1);
    }
}

static void
put_cell (struct buffer *out, struct span text, size_t width,
          struct column const *column)
{
  bool const cut = column->width < width;
  if (cut)
    {
      width = column->width - 1;
      text = cell_cut (text, &width);
      width++;
    }
  size_t const before = is_numeric (column) ? column->width - width : 0;
  fields_pad (out, before, ' ');
  buffer_put (out, text);
  put_repeated (out, "…", cut);
  fields_pad (out, column->width - width - before + GAP, ' ');
}

void
grid_print (struct grid *g, size_t width)
{
  struct scale scale = { 0 };
  if (width && g->rows.len)
    scale = find_scale (g, make_room (g, width));
  char const *const text = buffer_since (&g->text, 0).ptr;
  struct cell const *cell = ITEMS (g->cells, struct cell);
  struct buffer out = { 0 };
  for (size_t i = 0, start = 0; i < COUNT (g->rows, struct grid_row); i++)
    {
      struct grid_row const row = ITEMS (g->rows, struct grid_row)[i];
      struct column const *columns = ITEMS (g->columns, struct column);
      for (size_t j = 0; j < row.count; j++, start = cell++->end)
        put_cell (&out, span_between (text + start, text + cell->end),
                  cell->width, &columns[j]);
      if (width)
        put_bar (&out, scale, row.length);
      while (out.len && out.data[out.len - 1] == ' ')
        out.len--;
      buffer_put_byte (&out, '\n');
      if (256 * KiB < out.len)
        output_flush (&out);
    }
  output_flush (&out);
  buffer_release (&out);
}
