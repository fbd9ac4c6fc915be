/* Runs: entries in key order, in a spill file.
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
   entry is never read only to be skipped.  KEY may be cut short.  */
struct mark
{
  struct text *key;
  uint64_t position;
};

/* The data between two marks, unless they have been thinned out.  */
#define MARK_SPACING (4 * KiB)

/* A run owns its marks.  */
struct run
{
  struct spill_file *file;
  uint64_t start, end; /* Offsets in the file.  */
  struct buffer marks, mark_keys;
  size_t largest; /* The most that a cursor must hold at once.  */
  int level;      /* How many merges its entries have been through.  */
};

/* Drop the marks that are closer than SPACING.  */
void run_thin_marks (struct run *, size_t spacing);

void run_release (struct run *);

/* Release a run whose file is still in use, and give back its space.  */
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
