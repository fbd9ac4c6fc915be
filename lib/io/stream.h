/* One file, read from start to end as text.
   SPDX-License-Identifier: GPL-3.0-or-later

   A stream is a stack of layers: the file, and a codec for each format that
   the layer below turns out to have.  One thread at a time may use it.  */

#ifndef KV_STREAM_H
#define KV_STREAM_H

#include <sys/types.h>

#include "io/magic.h"

enum trouble_kind
{
  TROUBLE_NONE,
  TROUBLE_OPEN,
  TROUBLE_READ,
  TROUBLE_SHRANK,
  TROUBLE_REFUSED,
  TROUBLE_NESTED,
  TROUBLE_NO_CONVERTER,
  TROUBLE_DAMAGED,
  TROUBLE_CUT,
  TROUBLE_TOO_BIG
};

struct trouble
{
  enum trouble_kind kind;
  int error;           /* The system's reason, or 0.  */
  struct magic format; /* That is to blame, if any.  */
};

struct stream
{
  int fd;
  bool regular, pipe;
  bool decodes; /* There is a codec.  */

  /* If OFFSET < SIZE, those bytes of the file are text as they stand, and may
     be read side by side.  Whoever does so moves OFFSET on.  */
  off_t offset, size;

  uint64_t taken; /* From the file, by stream_read.  */
  struct trouble trouble;
  struct layer *top;
};

/* Open FILE, where "-" is standard input, and find out what it holds.  Its
   text is in ENCODING unless that is null.  This may end in trouble.  */
void stream_open (struct stream *, char const *file, char const *encoding);

/* Read up to SIZE bytes, waiting only until there are some.  Return 0 at the
   end, or once all that precedes some trouble has been read.  */
size_t stream_read (struct stream *, char *dest, size_t size);

/* Read all LEN bytes at OFFSET of the file FD, on any thread.  */
struct trouble stream_read_at (int fd, char *dest, size_t len, off_t offset);

/* Release it.  Unless it decodes, FD stays open for stream_read_at.  */
void stream_release (struct stream *);

/* Exit with TROUBLE, which struck FILE in its line LINE.  */
_Noreturn void trouble_report (struct trouble const *, char const *file,
                               uintmax_t line);

INLINE bool
is_standard_input (char const *file)
{
  return strcmp (file, "-") == 0;
}

/* What messages call FILE.  */
char const *stream_name (char const *file);

#endif
