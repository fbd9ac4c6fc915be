/* Runs: entries in key order, in memory or in a spill file.
   SPDX-License-Identifier: GPL-3.0-or-later

   A spill file has no name, so nothing is left behind however the program
   ends.  One thread appends runs to it; any number may then read them.  */

#ifndef KV_RUN_H
#define KV_RUN_H

#include "group/reducer.h"
#include "group/table.h"

/* How a table's entries are laid out for a reducer.  */
struct shape
{
  struct reducer const *reducer;
  size_t lead; /* Bytes ahead of the reducer's state, for the arrival order. */
  size_t size; /* Of both.  */
};

/* A place where reading can start, just after the entry with KEY; so a huge
   entry is never read only to be skipped.  In a file, KEY may be cut short. */
struct mark
{
  struct text *key;
  uint64_t position;
};

/* The data between two marks, unless they have been thinned out.  */
#define MARK_SPACING (4 * KiB)

struct spill_file
{
  char const *folder;
  int fd; /* 0 until the first run.  */
  uint64_t size;
  size_t largest; /* The most that a cursor has to hold at once.  */
  size_t mark_memory;
  int thinnings; /* Each has doubled the marks' spacing.  */
};

/* A run owns its items and its marks, but not the entries.  */
struct run
{
  struct item *items; /* Null if it is in a file.  */
  struct spill_file *file;
  uint64_t start, end; /* Indices in ITEMS, or offsets in the file.  */
  struct buffer marks, mark_keys;
  int level; /* How many merges its entries have been through.  */
};

/* Sort TABLE, whose entries and their parts take BYTES, into a run.  */
struct run run_from_table (struct table *table, size_t bytes);

/* Drop the marks that are closer than the spacing of the run's file.  */
void run_thin_marks (struct run *);

void run_release (struct run *);

/* Release a run in a file that is still in use, and give back its space.  */
void run_discard (struct run *);

INLINE size_t
run_mark_count (struct run const *run)
{
  return run->marks.len / sizeof (struct mark);
}

INLINE struct mark *
run_marks (struct run const *run)
{
  return (void *)run->marks.data;
}

/* Writes one run.  An entry is a length, what the table held, and its blobs;
   then, if the reducer has values, those, and a length of VALUES_END.  Entries
   start at multiples of 8.  */
struct run_writer
{
  struct run run;
  struct shape const *shape;
  struct buffer pending;
  uint64_t next_mark;
};

#define VALUES_END UINT32_MAX

void run_writer_init (struct run_writer *, struct spill_file *,
                      struct shape const *);
/* Write KEY, and the ENTRY that goes ahead of it: its lead and its state.  */
void run_write_entry (struct run_writer *, char *entry,
                      struct text const *key);

/* Write a VALUE of the latest entry, or if it is null end them.  */
void run_write_value (struct run_writer *, struct text const *value);

/* Call this after each entry and its values.  */
void run_end_entry (struct run_writer *, struct text const *key);

struct run run_writer_finish (struct run_writer *);

void spill_file_close (struct spill_file *);

#endif
