/* A backlog's files, for the modules that write and read them.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_BACKLOG_PARTS_H
#define KV_BACKLOG_PARTS_H

#include "group/backlog.h"

enum
{
  BUCKETS = 256
};

/* Where a page lies in a file.  A bucket's pages make a chain there, from the
   newest back to one of length 0.  */
struct place
{
  uint64_t offset, len;
};

/* Some rows of one bucket.  */
struct page
{
  struct place previous;
  uint64_t base; /* A place in the input, which none of them comes before.  */
  char rows[];
};

/* An LF follows the line.  If order matters, so does the distance from the
   page's base to the row's place in the input.  */
struct __attribute__ ((packed)) saved_row
{
  uint16_t key_len; /* Plus BARE if nothing follows the key.  */
  uint16_t len;
  char line[];
};

#define BARE 0x8000

/* What one thread has put off.  */
struct OWN_CACHE_LINES pile
{
  struct spill_file *file;
  struct buffer pending; /* Full pages, yet to be written.  */
  char *pages;           /* One for each bucket; null while it is closed.  */
  uint32_t used[BUCKETS];
  struct place newest[BUCKETS];
  uint64_t base;
  uint64_t limit;     /* The size of FILE at which to close.  */
  size_t poor_spills; /* As many as the set had had by the last closing.  */
};

struct backlog
{
  struct partitions *set;
  struct pile *piles;
  struct spill_file *files; /* Theirs.  */
  size_t page_size, stride;
  size_t overhead; /* Of a saved row.  */
  size_t charge;   /* To the budget, for an open pile.  */
};

/* As backlog_finish, once every page has been written.  */
void backlog_replay (struct backlog const *, struct input *, struct key_format,
                     char decimal_mark);

#endif
