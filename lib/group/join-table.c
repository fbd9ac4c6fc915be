/* kvjoin's table, while it fits in memory.
   SPDX-License-Identifier: GPL-3.0-or-later

   Rows are first staged by partition.  Then each partition is counted and
   scattered into its buckets, and gives up its staged rows.  */

#include <config.h>

#include "group/join-table.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/values.h"
#include "minmax.h"
#include "xalloc.h"

enum
{
  PARTITIONS = 32,
  BUILDERS_MAX = 4,      /* Each holds a partition twice over.  */
  BYTES_PER_BUCKET = 12, /* At least, on average, in a large table.  */
  SPARSE_BUCKETS = 16384 /* What any partition can afford.  */
};

/* The rows that one block has for one partition.  */
struct segment
{
  struct segment *previous;
  uint64_t position;
  uint32_t len;
  char rows[];
};

static struct text *
rows_of (struct segment *s)
{
  return (struct text *)&s->len;
}

struct OWN_CACHE_LINES part
{
  pthread_mutex_t lock;
  struct arena staged;
  struct segment *newest;
  size_t size, count; /* Of its rows.  */
};

/* A partition once it is built.  */
struct buckets
{
  char *rows;
  uint32_t *starts; /* Of each in ROWS, and the end of the last.  */
  size_t count;
};

/* One thread's rows from its current block.  */
struct OWN_CACHE_LINES pending
{
  struct buffer rows[PARTITIONS];
  size_t counts[PARTITIONS];
};

struct join_table
{
  struct part parts[PARTITIONS];
  struct buckets buckets[PARTITIONS];
  struct hasher hasher;
  int threads;
  struct pending *pending;
  _Atomic size_t size;
  _Atomic bool skewed; /* A partition is too large for its offsets.  */
  char *memory;
  size_t memory_size;
};

struct join_table *
join_table_new (int threads)
{
  struct join_table *t = parallel_calloc (1, sizeof *t);
  t->hasher = hasher_make ();
  t->threads = threads;
  t->pending = parallel_calloc (threads, sizeof *t->pending);
  for (int i = 0; i < PARTITIONS; i++)
    pthread_mutex_init (&t->parts[i].lock, NULL);
  return t;
}

void
join_table_free (struct join_table *t)
{
  for (int i = 0; i < t->threads; i++)
    for (int j = 0; j < PARTITIONS; j++)
      buffer_release (&t->pending[i].rows[j]);
  pages_free (t->memory, t->memory_size);
  free (t->pending);
  free (t);
}

INLINE char *
put_length (char *out, size_t len)
{
  *out++ = (char)MIN (len, LONG_LENGTH);
  if (likely (len < LONG_LENGTH))
    return out;
  store_word (out, len);
  return out + sizeof (uint64_t);
}

void
join_table_add (struct join_table *t, struct block const *block,
                struct row const *rows, struct span const *values,
                size_t count)
{
  struct pending *pending = &t->pending[block->worker->id];
  uint64_t hashes[ROW_BATCH];
  scan->hash (&t->hasher, rows, count, hashes);
  for (size_t i = 0; i < count; i++)
    {
      size_t part = hash_partition (hashes[i], PARTITIONS);
      struct buffer *b = &pending->rows[part];
      char *out = buffer_reserve (b, rows[i].key_len + values[i].len);
      out = put_length (put_length (out, rows[i].key_len), values[i].len);
      buffer_commit (
          b, copy_padded (copy_padded (out, row_key (rows[i])), values[i]));
      pending->counts[part]++;
    }
}

void
join_table_end_block (struct join_table *t, struct block const *block)
{
  struct pending *pending = &t->pending[block->worker->id];
  for (int i = 0; i < PARTITIONS; i++)
    {
      struct buffer *rows = &pending->rows[i];
      struct part *part = &t->parts[i];
      if (!rows->len)
        continue;
      pthread_mutex_lock (&part->lock);
      struct segment *s = arena_alloc (&part->staged, sizeof *s + rows->len);
      *s = (struct segment){ part->newest, block->position, rows->len };
      memcpy (s->rows, rows->data, rows->len);
      part->newest = s;
      part->size += rows->len;
      part->count += pending->counts[i];
      if (UINT32_MAX < part->size)
        t->skewed = true;
      pthread_mutex_unlock (&part->lock);
      t->size += rows->len;
      rows->len = pending->counts[i] = 0;
      if (MiB < rows->size)
        buffer_release (rows);
    }
}

bool
join_table_fits (struct join_table const *t, size_t budget)
{
  return t->size + t->size / 2 <= budget && !t->skewed;
}

static void
unstage (struct part *part)
{
  arena_release (&part->staged);
  part->newest = NULL;
  pool_trim (0);
}

void
join_table_drain (struct join_table *t,
                  void (*take) (void *context, struct pair, uint64_t order),
                  void *context)
{
  for (struct part *part = t->parts; part < t->parts + PARTITIONS; part++)
    {
      pthread_mutex_lock (&part->lock);
      for (struct segment *s = part->newest; s; s = s->previous)
        {
          uint64_t order = s->position;
          for (struct span rows = span_of_text (rows_of (s)); rows.len;)
            take (context, bucket_next (&rows), order++);
        }
      unstage (part);
      pthread_mutex_unlock (&part->lock);
    }
}

INLINE uint32_t *
bucket_for (struct buckets const *b, uint64_t hash)
{
  return b->starts + ((hash >> 32) * b->count >> 32);
}

/* Add the size of each of ROWS to the entry after its bucket's.  If PLACE,
   first copy it to the offset that this entry holds.  */
INLINE void
scatter (struct join_table const *t, struct buckets const *b, struct span rows,
         bool place)
{
  enum
  {
    AHEAD = 64
  };
  while (rows.len)
    {
      char const *bounds[AHEAD + 1] = { rows.ptr };
      struct row keys[AHEAD];
      uint64_t hashes[AHEAD];
      uint32_t *entries[AHEAD];
      size_t n = 0;
      for (; rows.len && n < AHEAD; bounds[++n] = rows.ptr)
        {
          struct span key = bucket_next (&rows).key;
          keys[n] = (struct row){ key.ptr, key.len };
        }
      scan->hash (&t->hasher, keys, n, hashes);
      for (size_t i = 0; i < n; i++)
        __builtin_prefetch (entries[i] = bucket_for (b, hashes[i]) + 1);
      for (size_t i = 0; place && i < n; i++)
        __builtin_prefetch (b->rows + *entries[i]);
      for (size_t i = 0; i < n; i++)
        {
          size_t size = bounds[i + 1] - bounds[i];
          if (place)
            memcpy (b->rows + *entries[i], bounds[i], size);
          *entries[i] += size;
        }
    }
}

static void
build_step (struct worker *w, void *context)
{
  struct join_table *t = context;
  struct part *part = &t->parts[w->step];
  struct buckets const *b = &t->buckets[w->step];
  struct buffer segments = { 0 };
  for (struct segment *s = part->newest; s; s = s->previous)
    {
      struct item item = { s->position << 8, rows_of (s) };
      buffer_append (&segments, (struct span){ (char *)&item, sizeof item });
      scatter (t, b, span_of_text (rows_of (s)), false);
    }
  for (size_t i = 1, start = 0; i <= b->count; i++)
    {
      size_t size = b->starts[i];
      b->starts[i] = start;
      start += size;
    }
  for (struct value_range in_order = values_sort (&segments);
       in_order.next < in_order.end; in_order.next++)
    scatter (t, b, span_of_text (in_order.next->text), true);
  buffer_release (&segments);
  unstage (part);
}

/* A bucket with several keys takes several rounds, so a table that
   fits the cache has many more buckets than rows.  */
static size_t
bucket_count (struct part const *part)
{
  size_t dense = MIN (2 * part->count, part->size / BYTES_PER_BUCKET);
  size_t sparse = MIN (32 * part->count, SPARSE_BUCKETS);
  return 1 + MAX (dense, sparse);
}

void
join_table_build (struct join_table *t)
{
  size_t offsets[PARTITIONS];
  for (int i = 0; i < PARTITIONS; i++)
    {
      struct part const *part = &t->parts[i];
      t->buckets[i].count = bucket_count (part);
      offsets[i] = t->memory_size;
      t->memory_size += align8 ((t->buckets[i].count + 1) * sizeof (uint32_t)
                                + part->size + PADDING);
    }
  t->memory = pages_alloc (t->memory_size);
  for (int i = 0; i < PARTITIONS; i++)
    {
      struct buckets *b = &t->buckets[i];
      b->starts = (void *)(t->memory + offsets[i]);
      b->rows = (char *)(b->starts + b->count + 1);
    }
  parallel_for (t->size < MiB ? 1 : MIN (t->threads, BUILDERS_MAX), PARTITIONS,
                build_step, t);
}

/* For each of the COUNT searches that are OPEN, look at one more row of its
   bucket, and return how many stay open.  Neither the length of a bucket nor
   the place of a key in it can be foreseen, so neither decides a branch.  */
static size_t
try_next_rows (struct row const *rows, struct match *matches, uint16_t *open,
               size_t count)
{
  size_t left = 0;
  for (size_t i = 0; i < count; i++)
    {
      struct match *m = &matches[open[i]];
      struct span more = m->more;
      struct pair const row = bucket_next (&more);
      size_t const same = span_same (row_key (rows[open[i]]), row.key, 16);
      if (unlikely (-same & (uintptr_t)m->values.ptr))
        continue;
      m->values.ptr = (char *)((uintptr_t)m->values.ptr
                               | (-same & (uintptr_t)row.values.ptr));
      m->values.len |= -same & row.values.len;
      m->more = more;
      open[left] = open[i];
      left += more.len != 0;
    }
  return left;
}

static void
find_each (struct join_table const *t, struct row const *rows, size_t count,
           struct match *matches)
{
  uint64_t hashes[ROW_BATCH];
  uint16_t open[ROW_BATCH];
  size_t open_count = 0;
  scan->hash (&t->hasher, rows, count, hashes);
  for (size_t i = 0; i < count; i++)
    __builtin_prefetch (bucket_for (
        &t->buckets[hash_partition (hashes[i], PARTITIONS)], hashes[i]));
  for (size_t i = 0; i < count; i++)
    {
      struct buckets const *b
          = &t->buckets[hash_partition (hashes[i], PARTITIONS)];
      uint32_t const *start = bucket_for (b, hashes[i]);
      struct span bucket
          = span_between (b->rows + start[0], b->rows + start[1]);
      matches[i] = (struct match){ .more = bucket };
      __builtin_prefetch (bucket.ptr);
      __builtin_prefetch (span_end (bucket) + 31);
      open[open_count] = i;
      open_count += bucket.len != 0;
    }
  while (open_count)
    open_count = try_next_rows (rows, matches, open, open_count);
}

/* Do enough of COUNT ROWS seem to have the key of the one before?  */
static bool
are_clustered (struct row const *rows, size_t count)
{
  struct changes sample;
  find_changes (rows, MIN (count, 24), NULL, &sample);
  return sample.count < MIN (count, 24) * 2 / 3;
}

void
join_table_find (struct join_table const *t, struct row const *rows,
                 size_t count, struct match *matches)
{
  if (!are_clustered (rows, count))
    {
      find_each (t, rows, count, matches);
      return;
    }
  struct changes changes;
  struct row firsts[ROW_BATCH];
  find_changes (rows, count, NULL, &changes);
  for (size_t j = 0; j < changes.count; j++)
    firsts[j] = rows[changes.rows[j]];
  find_each (t, firsts, changes.count, matches);
  for (size_t i = count; i--;)
    matches[i] = matches[changes.up_to[i] - 1];
}
