/* Recognise input that is packed or encoded, so as to refuse it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_MAGIC_H
#define KV_MAGIC_H

#include "base/bytes.h"

struct magic
{
  struct span bytes; /* No line end among them.  */
  char const *format;
  char const *command; /* Turns the format into text.  */
  size_t offset;       /* Of BYTES.  */
};

/* The format of a file that starts with START, or null for plain text.  */
struct magic const *magic_of (struct span start);

#endif
