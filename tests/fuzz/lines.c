/* Fuzz the line reader and the kernels under it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fuzz.h"

void
fuzz (unsigned char setting, struct span text)
{
  check_scan (text, (char)setting);
  check_input (text, 1 + setting + text.len / 32, 1);
}
