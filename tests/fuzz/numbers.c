/* Fuzz the reading, printing and encoding of numbers.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fuzz.h"

#include "io/row.h"

void
fuzz (unsigned char setting, struct span text)
{
  struct span fields[20];
  size_t count = 0;
  while (text.ptr && count < countof (fields))
    fields[count++] = fields_next (&text, (char)setting);
  check_numbers (fields, count);
}
