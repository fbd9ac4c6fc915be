/* Parcels: how the lines of a pipeline travel through a shuffle.
   SPDX-License-Identifier: GPL-3.0-or-later

   A parcel is a line of three fields with TABs between:

     ADDRESS  a number that Hadoop's KeyFieldBasedPartitioner hashes to the
   reducer ORDER    the kind of parcel, the sender's place in the stream, a
   serial number TEXT     lines, with backslash, LF and CR escaped

   The engine partitions by the first field and sorts by the first two.  So
   each reducer gets its lines byte for byte and in the order of the pipe, at
   the cost of sorting only one record for many of them.  Every sender
   addresses every reducer, because Hadoop discards the output of one that gets
   no input.  */

#ifndef KV_PARCEL_H
#define KV_PARCEL_H

#include "io/input.h"
#include "io/row.h"

struct deal
{
  size_t reducers;
  struct key_format key;
  char const *place; /* Of this task's input; all places are equally long.  */
  bool header;       /* Each file starts with one, for every reducer.  */
  bool table;        /* The lines are the rows of a join's table.  */
  bool widths;       /* They are to arrive padded to the widest of all.  */
  bool measure;      /* They are to arrive behind a line with that width.  */

  /* If not null, each line is behind a code and a TAB, and this file holds a
     sample of the codes.  The reducers then get consecutive ranges.  */
  char const *sample;
};

/* Print the lines of INPUT as parcels.  */
void parcels_deal (struct deal const *, struct input *);

/* Print standard input as parcels for one reducer, whatever its bytes.  */
void parcels_wrap (char const *place);

/* Print the lines in the sorted parcels on standard input: those of the TABLE,
   or else the others.  */
void parcels_gather (bool table);

/* The hash by which Hadoop's partitioners pick a reducer.  */
uint32_t java_hash (struct span, uint32_t start);

/* The first COUNT fields of LINE, or as many as it has.  */
struct span first_fields (struct span line, size_t count, char separator);

#endif
