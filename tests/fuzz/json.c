/* Fuzz the reader of JSON Lines.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fuzz.h"

#include "../unit/model-fields.h"

void
fuzz (MAYBE_UNUSED unsigned char setting, struct span text)
{
  check_json (text);
}
