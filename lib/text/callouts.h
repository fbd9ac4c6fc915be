/* Make a regular expression report its progress.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_CALLOUTS_H
#define KV_CALLOUTS_H

#include "base/buffer.h"

/* Append to OUT the valid PATTERN, which has PCRE2's FLAGS, with a callout
   after each repeat.  PCRE2_AUTO_CALLOUT puts one before it too, which would
   undo the optimization that keeps such patterns as \w+@ linear.  Return
   false, and append nothing, if the repeats cannot be found.  */
bool add_callouts (struct buffer *out, struct span pattern, uint32_t flags);

#endif
