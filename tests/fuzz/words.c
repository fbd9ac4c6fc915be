/* Fuzz the tokenizer and folding.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fuzz.h"

#include "text/fold.h"

void
fuzz (unsigned char setting, struct span text)
{
  check_words (text, setting);
  check_fold (text, FOLD_LOWER | FOLD_NFC);
}
