/* What a command line asks of the field reader.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/request.h"

#include "xalloc.h"

size_t
field_want (struct field_request *r, struct selector selector)
{
  r->wanted
      = xreallocarray (r->wanted, r->wanted_count + 1, sizeof *r->wanted);
  r->wanted[r->wanted_count] = selector;
  return r->wanted_count++;
}

bool
field_request_has_names (struct field_request const *r)
{
  for (size_t i = 0; i < r->wanted_count; i++)
    if (r->wanted[i].name.len)
      return true;
  return false;
}
