/* What kvsplit's -f and -m can name: fields, slices and constants.
   SPDX-License-Identifier: GPL-3.0-or-later

   The parsers exit on a mistake.  Their text must be padded and must last, as
   selectors point into it.  */

#ifndef KV_SELECTOR_H
#define KV_SELECTOR_H

#include "base/bytes.h"

#define SELECT_TO_END UINT32_MAX

struct selector
{
  uint32_t first, last; /* Fields, from 1; 0 is the line.  */
  uint32_t from, to;    /* Bytes, from 1; FROM is 0 if there is no slice.  */
  struct span name;     /* If not empty, the column that sets the fields.  */
  struct span constant; /* Stands in for all of that, unless PTR is null.  */
  struct span spelling; /* As typed, if that might be a column's name too.  */
  uint32_t rival;       /* If not 0, a field that it is compared with.  */
};

struct selector selector_parse (struct span text);

/* The first byte of TEXT that is in STOPS and not within a leading {NAME}, or
   the end of TEXT.  */
char const *selector_end (struct span text, char const *stops);

/* Parse a list with commas between into a new array of *COUNT selectors.  */
struct selector *selector_parse_list (struct span list, size_t *count);

#endif
