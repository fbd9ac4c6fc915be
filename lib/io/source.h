/* Read a list of files as numbered chunks of raw bytes.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each chunk is one step of a crew.  Threads read a regular file side by
   side, and anything else in turn.  */

#ifndef KV_SOURCE_H
#define KV_SOURCE_H

#include <pthread.h>
#include <sys/types.h>

#include "sys/parallel.h"

struct source
{
  char const *const *files; /* Those not yet opened; "-" is standard input.  */
  size_t file_count;
  size_t chunk_size;

  pthread_mutex_t lock;
  char const *name; /* Of the open file, or null.  */
  int fd;
  off_t offset, size; /* OFFSET < SIZE only in a regular file.  */
  uint64_t total;     /* Bytes handed out.  */
};

struct source_chunk
{
  char const *file;
  size_t len;
  bool last; /* Of its file.  */
  int error; /* An errno value, or one of those below.  */
  int fd;
};

enum
{
  SOURCE_SHRANK = -1,
  SOURCE_IS_OUTPUT = -2
};

INLINE bool
is_standard_input (char const *name)
{
  return strcmp (name, "-") == 0;
}

void source_init (struct source *, char const *const *files, size_t count,
                  size_t chunk_size);

/* Begin a step of WORKER, and read its chunk into DATA.  At the end of the
   last file, begin nothing and return false.  */
bool source_read (struct source *, struct worker *, char *data,
                  struct source_chunk *);

/* Call this for each chunk, in order.  */
void source_done (struct source_chunk const *);

/* The bytes in the files not yet opened, or 0 if that cannot be known.  */
uint64_t source_size (struct source const *);

#endif
