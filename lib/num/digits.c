/* Write whole numbers in decimal digits, eight at a time.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "num/digits.h"

char *
put_digits (char *out, uint128 n)
{
  uint32_t groups[SMALL_DIGITS_MAX / 8];
  int count = 0;
  for (; n >> 64; n /= GROUP)
    groups[count++] = n % GROUP;
  uint64_t rest = n;
  for (; GROUP <= rest; rest /= GROUP)
    groups[count++] = rest % GROUP;
  out = put_group (out, rest, 1);
  while (count)
    out = put_group (out, groups[--count], 8);
  return out;
}
