/* Merge entries, so that each key comes up once, in order, with all its state.
   SPDX-License-Identifier: GPL-3.0-or-later

   Merges of key ranges that do not overlap may run side by side.  */

#ifndef KV_MERGE_H
#define KV_MERGE_H

#include "group/run.h"

/* Where the results go: one of the first three.  */
struct sink
{
  struct run_writer *writer;
  struct worker *worker; /* Printed, to its output.  */
  struct buffer *out;    /* Printed, and then handed to DRAIN.  */

  /* Empty OUT, which holds PART, from 0, of the result of the key that first
     appeared at ORDER.  */
  void (*drain) (struct sink *, uint64_t order, uint32_t part);
  void *context;
  int thread; /* That DRAIN runs on.  */
};

/* Merge the keys from FROM up to but not including TO; null is no bound.  */
void merge_runs (struct run const *runs, size_t count, struct layout const *,
                 struct key_format, struct text const *from,
                 struct text const *to, struct sink *);

/* Merge the entries of KEYS, which are in memory and in order.  */
void merge_sorted (struct value_range keys, struct layout const *,
                   struct key_format, struct sink *);

/* Memory for printing one key at a time, to be kept between keys.  */
struct merger *merger_new (struct layout const *, struct key_format);
void merger_free (struct merger *);

/* Print the entry of KEY, which is in memory and has no other state.  */
void merger_print (struct merger *, struct text *key, struct worker *);

#endif
