/* The values of kvwindow that depend on a record's neighbours.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/window.h"

#include "base/message.h"
#include "num/digits.h"
#include "num/number.h"

bool
window_item_parse (struct span text, struct window_item *item)
{
  static char const *const names[]
      = { "row", "rank", "lag", "lead", "fill", "cumsum", "moving" };
  struct span rest = text;
  *item = (struct window_item){ .name = list_next (&rest, ":") };
  while (!span_equal (item->name, span_of_string (names[item->function])))
    if (++item->function == countof (names))
      return false;

  if (item->function != WINDOW_MOVING)
    item->operand = span_trim (rest);
  else
    {
      item->operand = rest.ptr ? list_next (&rest, ":") : rest;
      for (size_t i = 0; i < rest.len && item->size <= WINDOW_SIZE_MAX; i++)
        item->size = 10 * item->size + (unsigned char)(rest.ptr[i] - '0');
      if (field_is_named (rest) || !item->size || WINDOW_SIZE_MAX < item->size)
        die_usage (
            "invalid item %s: write moving:FIELD:N, with N from 1 to %d",
            shown (text), WINDOW_SIZE_MAX);
    }
  if (item->operand.ptr && item->function == WINDOW_ROW)
    die_usage ("invalid item %s: row takes no field; rank does", shown (text));
  if (item->operand.ptr && !item->operand.len)
    die_usage ("invalid item %s: a field is missing", shown (text));
  return true;
}

size_t
window_check_ranked (struct window_item const *item, struct batch *b,
                     size_t count, size_t column)
{
  struct row *cells;
  batch_pick_fields (b, &item->field, 1, &cells);
  for (size_t i = 0; i < count; i++)
    {
      struct span field = cell_text (cells[i]);
      struct decimal d;
      if (!number_read (b->reader, field, column, &d, b->scratch)
          && number_is_in_doubt (b->reader, field, column))
        {
          b->fault = number_explain (b->reader, field, column, false);
          return i;
        }
    }
  return count;
}

/* Are A and B the same bytes, or numbers of the same value?  */
static bool
same_value (struct span a, struct span b, struct window_output const *o)
{
  struct number_reader reader = { o->decimal_mark, .aside = true };
  struct decimal x;
  struct decimal y;
  if (span_equal (a, b))
    return true;
  if (!number_read (&reader, a, 0, &x, o->row_memory)
      || !number_read (&reader, b, 0, &y, o->row_memory))
    return false;
  if (decimal_is_missing (x) || decimal_is_missing (y))
    return decimal_is_missing (x) && decimal_is_missing (y);
  return decimal_compare (x, y) == 0;
}

/* A place in the ring.  Big values are copied to one blob, again and again. */
struct slot
{
  struct decimal value, big;
};

static void
step_moving (size_t size, struct window *w, struct window_row const *row,
             struct window_output const *o)
{
  if (row->index <= size)
    {
      struct slot *ring
          = blob_resize (&w->recent, row->index * sizeof *ring, o->key_memory);
      ring[row->index - 1] = (struct slot){ 0 };
    }
  struct slot *oldest
      = (struct slot *)(void *)w->recent->data + (row->index - 1) % size;
  if (!decimal_is_missing (oldest->value))
    {
      decimal_add (
          &w->sum,
          decimal_subtract (decimal_make (0, 0), oldest->value, o->row_memory),
          o->key_memory);
      w->count--;
    }
  decimal_add (&w->sum, row->number, o->key_memory);
  w->count += !decimal_is_missing (row->number);
  oldest->value = row->number;
  if (decimal_is_big (row->number))
    {
      decimal_assign (&oldest->big, row->number, o->key_memory);
      oldest->value = oldest->big;
    }
  if (w->count)
    decimal_print (
        o->out,
        ratio_round (ratio_mean (w->count, w->sum), o->places, o->row_memory),
        0);
}

void
window_step (struct window_item const *item, struct window *w,
             struct window_row const *row, struct window_output const *o)
{
  switch (item->function)
    {
    case WINDOW_ROW:
      print_count (o->out, row->index);
      break;
    case WINDOW_RANK:
      if (!w->rank || !same_value (row->field, blob_span (w->text), o))
        {
          w->rank = row->index;
          blob_assign (&w->text, row->field, o->key_memory);
        }
      print_count (o->out, w->rank);
      break;
    case WINDOW_LAG:
      buffer_put (o->out, blob_span (w->text));
      blob_assign (&w->text, row->field, o->key_memory);
      break;
    case WINDOW_LEAD:
      buffer_put (o->out, row->next);
      break;
    case WINDOW_FILL:
      if (!number_is_missing (row->field))
        blob_assign (&w->text, row->field, o->key_memory);
      buffer_put (o->out, blob_span (w->text));
      break;
    case WINDOW_CUMSUM:
      decimal_add (&w->sum, row->number, o->key_memory);
      decimal_print (o->out, w->sum, 0);
      break;
    case WINDOW_MOVING:
      step_moving (item->size, w, row, o);
      break;
    default:
      break;
    }
}

void
window_put_number (struct buffer *out, struct decimal d)
{
  memcpy (buffer_reserve (out, sizeof d), &d, sizeof d);
  out->len += sizeof d;
  if (decimal_is_big (d))
    {
      decimal_print (out, d, 0);
      buffer_put_byte (out, '\n');
    }
}

struct decimal
window_take_number (struct span *bytes, struct arena *arena)
{
  struct decimal d;
  memcpy (&d, bytes->ptr, sizeof d);
  *bytes = span_after (*bytes, sizeof d);
  if (decimal_is_big (d))
    number_parse (fields_next (bytes, '\n'), &d, arena);
  return d;
}
