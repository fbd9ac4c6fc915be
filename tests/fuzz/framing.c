/* Fuzz quoted TSV, backslashes and comments.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fuzz.h"

#include "../unit/model-fields.h"

void
fuzz (unsigned char setting, struct span text)
{
  check_framing (text, setting);
}
