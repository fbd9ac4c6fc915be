/* Hash and compare padded keys.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_KEY_H
#define KV_KEY_H

#include "io/row.h"

/* A hash function that no input can foresee, for scan->hash.  Threads may
   share it.  */
struct hasher hasher_make (void);

/* The rows whose keys differ from the one before.  */
struct changes
{
  size_t count;
  uint16_t rows[ROW_BATCH + 1];
  uint16_t up_to[ROW_BATCH]; /* How many there are up to each row.  */
};

/* Find them among COUNT ROWS, before which came the key LAST, if any.  */
void find_changes (struct row const *rows, size_t count,
                   struct text const *last, struct changes *);

/* Which of COUNT partitions has the key with HASH?  Tables go by its other
   bits.  */
INLINE size_t
hash_partition (uint64_t hash, size_t count)
{
  return (uint16_t)(hash >> 16) * count >> 16;
}

#endif
