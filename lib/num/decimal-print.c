/* Write decimals as text.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "num/decimal-big.h"

#include "num/digits.h"
#include "minmax.h"

/* Append the digits of D, without sign or point.  Return whether D < 0.  */
static bool
append_digits (struct buffer *b, struct decimal d)
{
  if (decimal_is_big (d))
    {
      char room[BIG_DIGITS_MAX];
      buffer_append (b, big_digits (d, room));
      return decimal_sign (d) < 0;
    }
  int128 digits = decimal_digits (d);
  buffer_commit (b, put_digits (buffer_reserve (b, SMALL_DIGITS_MAX),
                                digits < 0 ? -digits : digits));
  return digits < 0;
}

/* Insert COUNT copies of C at OFFSET.  */
static void
insert (struct buffer *b, size_t offset, char c, size_t count)
{
  buffer_reserve (b, count);
  memmove (b->data + offset + count, b->data + offset, b->len - offset);
  memset (b->data + offset, c, count);
  b->len += count;
}

static void
print_long (struct buffer *b, struct decimal d, size_t places)
{
  size_t start = b->len;
  bool negative = append_digits (b, d);
  size_t own_places = decimal_places (d);
  if (b->len - start <= own_places)
    insert (b, start, '0', own_places + 1 - (b->len - start));
  if (own_places < places)
    insert (b, b->len, '0', places - own_places);
  if (places)
    insert (b, b->len - places, '.', 1);
  if (negative)
    insert (b, start, '-', 1);
}

void
decimal_print (struct buffer *b, struct decimal d, int places)
{
  if (decimal_is_missing (d))
    return;
  if (decimal_places (d) < places)
    d = decimal_widen (d, places);
  char slot[DECIMAL_SLOT + PADDING];
  struct span text = decimal_write (slot, d);
  if (likely (text.ptr && places <= decimal_places (d)))
    buffer_put (b, text);
  else
    print_long (b, d, MAX (places, decimal_places (d)));
}
