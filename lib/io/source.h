/* Read a list of files as numbered pieces of text.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each piece is one step of a crew.  Threads read a plain, regular file side
   by side, and anything else in turn.  While one unpacks a file, the others
   work on its pieces, or else unpack the files after it.  */

#ifndef KV_SOURCE_H
#define KV_SOURCE_H

#include "io/stream.h"
#include "sys/parallel.h"

/* Room ahead of a piece's data, for the start of its first line.  */
#define PIECE_HEADROOM (32 * KiB)

struct piece
{
  char const *file;
  char *data; /* Padded, with room for two more bytes.  */
  size_t len;
  size_t taken; /* How much of the file it stands for.  */
  bool last;    /* Of its file; it is empty, and may tell of trouble.  */
  struct trouble trouble;

  int fd; /* The source's own, as is the rest.  */
  struct piece *next;
};

struct source_options
{
  char const *const *files; /* Or if there are none, standard input.  */
  size_t file_count;
  char const *encoding; /* May be null.  */
  size_t piece_size;
  int threads;
};

struct source *source_new (struct source_options const *);
void source_free (struct source *);

/* Give back the piece DONE, unless it is null.  Begin a step of WORKER and
   return its piece; or after the last file, begin nothing and return null. */
struct piece *source_read (struct source *, struct worker *,
                           struct piece *done);

/* Call this for each piece, in order.  */
void source_close (struct piece const *);

/* Exit, naming each of the COUNT FILES that cannot be read or is the output.
   Return their size in all, or 0 if that cannot be known.  */
uint64_t source_check (char const *const *files, size_t count);

#endif
