/* Recognise input that is not plain text by its first bytes.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_MAGIC_H
#define KV_MAGIC_H

#include "io/codec.h"

/* No magic reaches further than this, or past the first line.  */
#define MAGIC_MAX 263

struct magic
{
  struct span bytes; /* A ? stands for any but NUL.  */
  char const *name;
  struct codec const *codec; /* Null if the format is refused...  */
  char const *cure;          /* ...with this advice.  */
  bool encoding;             /* It is text, so --encoding overrules it.  */
  size_t offset;             /* Of BYTES.  */
};

/* The format of a file that starts with START, or null for plain text.  */
struct magic const *magic_of (struct span start);

/* Could more bytes change that?  */
bool magic_needs_more (struct span start);

/* Is it anything but plain text, which alone can be read from the middle?  */
INLINE bool
magic_is_packed (struct span start)
{
  return magic_of (start);
}

#endif
