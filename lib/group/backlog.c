/* Rows that are put off until the input has ended.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/backlog-parts.h"

#include <stdlib.h>

#include "minmax.h"
#include "xalloc.h"

/* The memory for a bucket's page, at least and at most.  */
#define ROOM_MIN (2 * KiB)
#define ROOM_MAX (32 * KiB)

/* What a thread may write before it has seen whether tables would do better
   again: 16 times its share of the budget, or twice if that passes this.  */
#define MODEST_FILE (256 * MiB)

struct backlog *
backlog_new (struct partitions *set)
{
  size_t const memory = set->limits.budget / set->limits.threads / 4;
  size_t room = ROOM_MAX;
  while (ROOM_MIN < room && memory < BUCKETS * room)
    room /= 2;
  bool const ordered = set->layout.lead || !set->layout.reducer->ignores_order;
  struct backlog *b = xmalloc (sizeof *b);

  *b = (struct backlog){
    set,
    .piles = parallel_calloc (set->limits.threads, sizeof *b->piles),
    .files = xcalloc (set->limits.threads, sizeof *b->files),
    .page_size = room - 64 - PADDING,
    /* An odd number of cache lines keeps the pages from sharing sets.  */
    .stride = room - 64,
    .overhead
    = sizeof (struct saved_row) + 1 + (ordered ? sizeof (uint32_t) : 0),
    .charge = MIN (memory, BUCKETS * room),
  };
  for (int i = 0; i < set->limits.threads; i++)
    {
      b->files[i].folder = set->limits.folder;
      b->piles[i].file = &b->files[i];
    }
  return b;
}

size_t
backlog_cost (struct backlog const *b, struct row row)
{
  return b->overhead + MAX (row.key_len, row.len);
}

static void
write_page (struct backlog const *b, struct pile *p, size_t bucket)
{
  struct page const head = { p->newest[bucket], p->base };
  if (!p->used[bucket])
    return;
  p->newest[bucket] = (struct place){ p->file->size + p->pending.len,
                                      sizeof head + p->used[bucket] };
  buffer_append (&p->pending, (struct span){ (char *)&head, sizeof head });
  buffer_put (&p->pending,
              (struct span){ p->pages + bucket * b->stride, p->used[bucket] });
  p->used[bucket] = 0;
  spill_file_relieve (p->file, &p->pending);
}

static void
write_pages (struct backlog const *b, struct pile *p)
{
  for (size_t i = 0; i < BUCKETS; i++)
    write_page (b, p, i);
}

static void
open_pile (struct backlog const *b, int thread)
{
  struct pile *p = &b->piles[thread];
  uint64_t const share = b->set->limits.budget / b->set->limits.threads;
  uint64_t const least = MAX (2 * share, MIN (16 * share, MODEST_FILE));
  p->limit = MAX (4 * p->file->size, least);
  b->set->charged += b->charge;

  /* The shared tables will stand idle, so they make the room.  */
  for (size_t i = 0; i < b->set->count; i++)
    {
      struct partition *other = &b->set->at[i];
      if (!partition_try_enter (other))
        continue;
      if (other->rows && other->table.count)
        partition_spill (b->set, other, thread);
      partition_leave (b->set, other, thread);
    }
  p->pages = pages_alloc (BUCKETS * b->stride);
}

static void
close_pile (struct backlog const *b, struct pile *p)
{
  write_pages (b, p);
  if (p->pending.len)
    spill_file_append (p->file, &p->pending);
  buffer_release (&p->pending);
  pages_free (p->pages, BUCKETS * b->stride);
  p->pages = NULL;
  b->set->charged -= b->charge;
  p->poor_spills = b->set->poor_spills;
}

bool
backlog_is_open (struct backlog *b, int thread)
{
  struct pile *p = &b->piles[thread];
  if (p->pages && p->limit < p->file->size)
    close_pile (b, p);
  if (!p->pages && p->poor_spills != b->set->poor_spills)
    open_pile (b, thread);
  return p->pages;
}

size_t
backlog_add (struct backlog *b, struct block const *block, struct row *rows,
             size_t count, bool only_keys)
{
  struct pile *p = &b->piles[block->worker->id];
  if (UINT32_MAX < block->position + block->text.len - p->base)
    {
      write_pages (b, p);
      p->base = block->position;
    }
  uint64_t hashes[ROW_BATCH];
  scan->hash (&b->set->hasher, rows, count, hashes);

  struct backlog const own = *b;
  char *const pages = p->pages;
  uintptr_t const origin
      = (uintptr_t)block->text.ptr - (block->position - p->base);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    {
      struct row const row = rows[i];
      struct span const line = (row.len ? (struct span){ row.line, row.len }
                                : only_keys ? row_key (row)
                                            : row_line (row));
      size_t const size = own.overhead + line.len;
      size_t const bucket = hash_partition (hashes[i], BUCKETS);
      if (unlikely (own.page_size < p->used[bucket] + size))
        {
          if (own.page_size < size)
            {
              rows[kept++] = row;
              continue;
            }
          write_page (b, p, bucket);
        }
      struct saved_row *saved
          = (void *)(pages + bucket * own.stride + p->used[bucket]);
      p->used[bucket] += size;
      __builtin_prefetch (saved->line + 96, 1);
      *saved
          = (struct saved_row){ row.key_len + (row.len ? 0 : BARE), line.len };
      uint32_t const offset = (uintptr_t)row.line - origin;
      char *end = copy_padded (saved->line, line);
      *end = '\n';
      memcpy (end + 1, &offset, sizeof offset);
    }
  return kept;
}

void
backlog_finish (struct backlog *b, struct input *input,
                struct key_format format, char decimal_mark)
{
  struct pile *const end = b->piles + b->set->limits.threads;
  bool any = false;
  for (struct pile *p = b->piles; p < end; p++)
    {
      if (p->pages)
        close_pile (b, p);
      any |= p->file->size != 0;
    }
  if (any)
    backlog_replay (b, input, format, decimal_mark);
  spill_files_close (b->files, b->set->limits.threads);
  free (b->files);
  free (b->piles);
  free (b);
}
