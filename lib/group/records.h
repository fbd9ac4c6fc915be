/* Read files of records, and take their headers off.
   SPDX-License-Identifier: GPL-3.0-or-later

   Every tool that reads records does so through this module.  It also refuses
   CSV that would otherwise pass for records.  */

#ifndef KV_RECORDS_H
#define KV_RECORDS_H

#include "group/heading.h"
#include "io/input.h"

struct records
{
  struct input *input;
  struct heading *heading;
  struct key_format format;

  /* If not null, records have several fields; so first lines that all lack the
     separator, and all hold one of these, are in another format.  */
  char const *suspects;

  /* If not null, receives the number of fields in the header, or else in the
     widest of the first lines.  */
  size_t *width;

  /* Called once, when the header is known and before CONSUME is.  What it
     appends to OUT is printed first.  May be null.  */
  void (*begin) (void *context, struct buffer *out);

  void (*consume) (void *context, struct block const *);
  void *context;

  /* Whether a shuffle may have put a TAB after lines that had none.  */
  bool reduces;
};

/* Say what is wrong with LINE, which has more fields than that width.  */
struct fault records_width_fault (struct heading const *, struct span line);

/* Return whether BEGIN was called, as it is unless the input is blank.  */
bool records_read (struct records const *);

#endif
