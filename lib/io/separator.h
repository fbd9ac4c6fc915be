/* Advice for a line that seems to have another separator.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_SEPARATOR_H
#define KV_SEPARATOR_H

#include "base/bytes.h"

enum advice
{
  ADVISE_KVSPLIT, /* To a tool that reads records.  */
  ADVISE_OPTION   /* To one that has -d and -w itself.  */
};

/* What to do if LINE holds a usual separator that is none of the bytes in
   INNOCENT; or else null.  */
char const *separator_advice (struct span line, struct span innocent,
                              enum advice);

#endif
