/* Fuzz the reading, printing and encoding of numbers.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fuzz.h"

#include "row.h"

void
fuzz (unsigned char setting, struct span text)
{
  while (text.ptr)
    check_number (padded (fields_next (&text, (char)setting)));
}
