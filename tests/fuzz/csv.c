/* Fuzz the ways of dividing rows into fields.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fuzz.h"

#include "../unit/model-fields.h"

void
fuzz (unsigned char setting, struct span text)
{
  check_csv (text, setting);
  check_csv_amid (text, 500 + setting / DIALECT_COUNT, setting);
  check_sieve (text, setting * 257 + text.len);
}
