/* Backslash escapes that keep any bytes on one line, or in one field.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_ESCAPE_H
#define KV_ESCAPE_H

#include "base/buffer.h"

enum escapes
{
  ESCAPE_LINE, /* \\, \n and \r.  */
  ESCAPE_FIELD /* And \t.  */
};

/* Append TEXT, which need not be padded, with those escapes; or undo them.  */
void escape_put (struct buffer *, struct span text, enum escapes);
void unescape_put (struct buffer *, struct span text);

#endif
