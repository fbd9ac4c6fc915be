/* kvjoin's table, while it fits in memory.
   SPDX-License-Identifier: GPL-3.0-or-later

   Threads add rows side by side; then the table is built, and from then on is
   read-only.  The rows of a bucket lie side by side in the order of the input,
   so the table takes the size of its text and at most a third more.  */

#ifndef KV_JOIN_TABLE_H
#define KV_JOIN_TABLE_H

#include "group/key.h"
#include "io/input.h"

/* A row as the table holds it.  */
struct pair
{
  struct span key, values;
};

struct join_table *join_table_new (int threads);
void join_table_free (struct join_table *);

/* Add COUNT rows of BLOCK, whose VALUES are padded.  Rows are in the table
   only once their block has been ended.  */
void join_table_add (struct join_table *, struct block const *block,
                     struct row const *rows, struct span const *values,
                     size_t count);
void join_table_end_block (struct join_table *, struct block const *);

/* Can it be built within BUDGET?  */
bool join_table_fits (struct join_table const *, size_t budget);

/* Before it is built: pass its rows to TAKE, each with a number that grows
   with its place in the input, and give up their memory.  */
void join_table_drain (struct join_table *,
                       void (*take) (void *context, struct pair,
                                     uint64_t order),
                       void *context);

void join_table_build (struct join_table *);

struct match
{
  struct span values; /* Of the first row that has the key; or null.  */
  struct span more;   /* Rows for bucket_next, if any others have it.  */
};

/* Set MATCHES to those of the keys of COUNT ROWS.  */
void join_table_find (struct join_table const *, struct row const *rows,
                      size_t count, struct match *matches);

/* A length is a byte, or this byte and then a word.  */
#define LONG_LENGTH 0xff

INLINE size_t
take_length (char const **p)
{
  size_t len = (unsigned char)*(*p)++;
  if (unlikely (len == LONG_LENGTH))
    {
      len = load_word (*p);
      *p += sizeof (uint64_t);
    }
  return len;
}

/* Take the first row off *BUCKET, which is not empty.  */
INLINE struct pair
bucket_next (struct span *bucket)
{
  char const *p = bucket->ptr;
  size_t key_len = take_length (&p);
  size_t values_len = take_length (&p);
  *bucket = span_between (p + key_len + values_len, span_end (*bucket));
  return (struct pair){ { p, key_len }, { p + key_len, values_len } };
}

#endif
