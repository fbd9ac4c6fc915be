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

char *
decimal_put (char *out, struct decimal d)
{
  int places = decimal_places (d);
  if (unlikely (!decimal_is_word (d) || 19 < places))
    return NULL;
  uint64_t n = decimal_magnitude (d);
  *out = '-';
  out += d.bits < 0;
  if (!places)
    return n < GROUP ? put_group (out, n, 1) : put_digits (out, n);
  if (places < 8)
    {
      /* The last eight digits hold the point, so convert those just once.  */
      uint64_t group = split_group (n % GROUP);
      if (GROUP <= n)
        out = put_digits (out, n / GROUP);
      out = put_split_group (out, group, GROUP <= n ? 8 : places + 1) - places;
      *out++ = '.';
      return put_split_group (out, group & UINT64_MAX << (64 - 8 * places),
                              places);
    }
  uint64_t whole = n / decimal_powers[places];
  n %= decimal_powers[places];
  out = whole < GROUP ? put_group (out, whole, 1) : put_digits (out, whole);
  *out++ = '.';
  if (16 < places)
    out = put_group (out, n / GROUP / GROUP, places - 16);
  if (8 < places)
    out = put_group (out, n / GROUP % GROUP, MIN (places - 8, 8));
  return put_group (out, n % GROUP, 8);
}

void
decimal_print (struct buffer *b, struct decimal d, int places)
{
  if (decimal_is_missing (d))
    return;
  if (decimal_places (d) < places)
    d = decimal_widen (d, places);
  char *end = (decimal_places (d) < places
                   ? NULL
                   : decimal_put (buffer_reserve (b, DECIMAL_SHORT_MAX), d));
  if (likely (end))
    buffer_commit (b, end);
  else
    print_long (b, d, MAX (places, decimal_places (d)));
}
