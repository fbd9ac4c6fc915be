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

/* Does LINE start as a JSON object with members does?  */
INLINE bool
is_like_json (struct span line)
{
  return span_starts_with (line, span_of_string ("{\""));
}

/* What to do if LINE holds a usual separator that is none of the bytes in
   INNOCENT, or is JSON; or else null.  */
char const *separator_advice (struct span line, struct span innocent,
                              enum advice);

#endif
