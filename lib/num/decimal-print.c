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

INLINE bool
fits_slot (struct decimal d)
{
  return decimal_is_word (d) && decimal_magnitude (d) < (uint64_t)GROUP * GROUP
         && decimal_places (d) <= 22;
}

/* Give D, whose 16 digits end SLOT, its point and its sign.  */
INLINE struct span
punctuate (char *slot, struct decimal d)
{
  char *const end = slot + DECIMAL_SLOT;
  int const places = decimal_places (d);
  char *const point = end - places - (places != 0);
  if (unlikely (16 <= places))
    memset (slot, '0', 16);
  else
    memmove (point - 16, end - places - 16, 16);
  if (places)
    *point = '.';
  int const whole = decimal_count_digits (decimal_magnitude (d)) - places;
  char *start = point - MAX (whole, 1);
  start[-1] = '-';
  return span_between (start - (d.bits < 0), end);
}

/* Two short loops overlap better than one.  */
bool
decimals_write (struct decimal const *numbers, size_t count, char *slots,
                struct span *texts)
{
  for (size_t i = 0; i < count; i++)
    {
      uint64_t const n = decimal_magnitude (numbers[i]);
      char *end = slots + (i + 1) * DECIMAL_SLOT;
      store_word (end - 16, split_group (n / GROUP) | every_byte ('0'));
      store_word (end - 8, split_group (n % GROUP) | every_byte ('0'));
    }
  bool all = true;
  for (size_t i = 0; i < count; i++)
    if (likely (fits_slot (numbers[i])))
      texts[i] = punctuate (slots + i * DECIMAL_SLOT, numbers[i]);
    else
      {
        texts[i] = (struct span){ 0 };
        all = false;
      }
  return all;
}

/* Write D, whose digits and the zero before its point make one group.  */
INLINE char *
put_short (char *out, struct decimal d)
{
  int const places = decimal_places (d);
  uint64_t const digits = split_group (decimal_magnitude (d));
  *out = '-';
  out = put_split_group (out + (d.bits < 0), digits, places + 1);
  out[-places] = '.';
  store_word (out - places + 1,
              (digits | every_byte ('0')) >> (-8 * places & 63));
  return out + (places != 0);
}

void
decimal_print (struct buffer *b, struct decimal d, int places)
{
  if (decimal_is_missing (d))
    return;
  if (decimal_places (d) < places)
    d = decimal_widen (d, places);
  char slot[DECIMAL_SLOT + PADDING];
  struct span text;
  if (unlikely (decimal_places (d) < places || !fits_slot (d)))
    print_long (b, d, MAX (places, decimal_places (d)));
  else if (decimal_magnitude (d) < GROUP && decimal_places (d) < 8)
    buffer_commit (b, put_short (buffer_reserve (b, DECIMAL_SLOT), d));
  else if (decimals_write (&d, 1, slot, &text))
    buffer_put (b, text);
}
