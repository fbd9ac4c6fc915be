/* What is wrong with a line of input.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_FAULT_H
#define KV_FAULT_H

#include "base/bytes.h"

struct fault
{
  char const *problem;
  struct span text;
  char const *cure, *also; /* Either may be null.  */
};

#endif
