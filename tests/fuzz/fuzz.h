/* What the libFuzzer targets share.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_FUZZ_H
#define KV_FUZZ_H

#include "../unit/model.h"

/* Each target defines this.  SETTING is the input's first byte, and padded
   TEXT is the rest.  */
void fuzz (unsigned char setting, struct span text);

#endif
