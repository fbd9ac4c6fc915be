/* Files for what does not fit in memory.
   SPDX-License-Identifier: GPL-3.0-or-later

   A spill file has no name, so nothing is left behind however the program
   ends.  One thread appends to it, and any may read what it has written.  Any
   failure ends the program.  */

#ifndef KV_SPILL_FILE_H
#define KV_SPILL_FILE_H

#include "base/buffer.h"

/* Zeroed but for FOLDER, it is empty.  */
struct spill_file
{
  char const *folder;
  int fd; /* 0 until the first append.  */
  uint64_t size;
};

/* Write and empty DATA.  */
void spill_file_append (struct spill_file *, struct buffer *data);

/* Likewise if DATA has grown long, but leave some of it there.  The system
   works least for writes that end on a multiple of this size.  */
#define SPILL_WRITE_SIZE (256 * KiB)
void spill_file_append_most (struct spill_file *, struct buffer *data);

INLINE void
spill_file_relieve (struct spill_file *file, struct buffer *data)
{
  if (unlikely (SPILL_WRITE_SIZE <= data->len))
    spill_file_append_most (file, data);
}

/* Append to OUT the LEN bytes at OFFSET.  */
void spill_file_read (struct spill_file const *, uint64_t offset, size_t len,
                      struct buffer *out);

/* Give back the space of a part that is no longer needed.  */
void spill_file_discard (struct spill_file const *, uint64_t start,
                         uint64_t end);

/* Make COUNT FILES empty again.  That is slow, so each gets a thread.  */
void spill_files_close (struct spill_file *files, int count);

#endif
