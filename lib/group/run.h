/* Runs: entries in key order, in memory or in a spill file.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_RUN_H
#define KV_RUN_H

#include "group/reducer.h"
#include "group/spill-file.h"
#include "group/table.h"

/* How a table's entries are laid out for a reducer.  */
struct layout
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

/* A run owns its items and its marks, but not the entries.  */
struct run
{
  struct item *items; /* Null if it is in a file.  */
  struct spill_file *file;
  uint64_t start, end; /* Indices in ITEMS, or offsets in the file.  */
  struct buffer marks, mark_keys;
  size_t unit;    /* The bytes that one step from START to END stands for.  */
  size_t largest; /* The most that a cursor in its file must hold at once.  */
  int level;      /* How many merges its entries have been through.  */
};

/* Sort TABLE, whose entries and their parts take BYTES, into a run.  */
struct run run_from_table (struct table *table, size_t bytes);

/* Drop the marks that are closer than SPACING from a run in a file.  */
void run_thin_marks (struct run *, size_t spacing);

void run_release (struct run *);

/* Release a run in a file that is still in use, and give back its space.  */
void run_discard (struct run *);

INLINE size_t
run_mark_memory (struct run const *run)
{
  return run->marks.size + run->mark_keys.size;
}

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
  struct layout const *layout;
  struct buffer pending;
  size_t mark_spacing;
  uint64_t next_mark;
};

#define VALUES_END UINT32_MAX

void run_writer_init (struct run_writer *, struct spill_file *,
                      struct layout const *, size_t mark_spacing);

/* Write KEY, and the ENTRY that goes ahead of it: its lead and its state.  */
void run_write_entry (struct run_writer *, char *entry,
                      struct text const *key);

/* Write a VALUE of the latest entry, or if it is null end them.  */
void run_write_value (struct run_writer *, struct text const *value);

/* Call this after each entry and its values.  */
void run_end_entry (struct run_writer *, struct text const *key);

struct run run_writer_finish (struct run_writer *);

#endif
