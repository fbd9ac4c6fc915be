/* Rows that are put off until the input has ended.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/backlog.h"

#include <stdlib.h>

#include "minmax.h"
#include "xalloc.h"

enum
{
  BUCKETS = 256,
  PAGE_MIN = 2 * KiB,
  PAGE_MAX = 32 * KiB,
  FIRST_ALLOWANCE = 16 /* Times a thread's share of the budget.  */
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

struct backlog *
backlog_new (struct partitions *set)
{
  size_t const memory = set->limits.budget / set->limits.threads / 4;
  size_t const size = MIN (MAX (memory / BUCKETS, PAGE_MIN), PAGE_MAX) & -KiB;
  bool const ordered = set->layout.lead || !set->layout.reducer->ignores_order;
  struct backlog *b = xmalloc (sizeof *b);

  /* An odd number of cache lines keeps the pages from sharing sets.  */
  *b = (struct backlog){
    set,
    parallel_calloc (set->limits.threads, sizeof *b->piles),
    xcalloc (set->limits.threads, sizeof *b->files),
    size,
    size + PADDING + 64,
    sizeof (struct saved_row) + 1 + (ordered ? sizeof (uint32_t) : 0),
    MIN (memory, size * BUCKETS)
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
  struct limits const *limits = &b->set->limits;
  p->limit = MAX (4 * p->file->size, (uint64_t)FIRST_ALLOWANCE
                                         * (limits->budget / limits->threads));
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

/* One thread's means of adding the rows.  */
struct OWN_CACHE_LINES replayer
{
  struct feeder *feeder;
  struct buffer page;
  struct number_reader numbers;
};

struct replay
{
  struct backlog const *backlog;
  struct replayer *replayers;
  struct input *input;
};

/* Add a batch from the front of *TEXT to the partition of THREAD.  */
static void
replay_rows (struct backlog const *b, int thread, struct feeder *f,
             struct span *text)
{
  struct partitions *const set = b->set;
  size_t const overhead = b->overhead;
  struct row rows[ROW_BATCH];
  uint32_t offsets[ROW_BATCH];
  size_t count = 0;
  char const *next = text->ptr;
  for (; next < span_end (*text) && count < ROW_BATCH; count++)
    {
      struct saved_row const *saved = (void const *)next;
      rows[count] = (struct row){ saved->line, saved->key_len & (BARE - 1),
                                  saved->key_len & BARE ? 0 : saved->len };
      memcpy (&offsets[count], saved->line + saved->len + 1, sizeof *offsets);
      next += overhead + saved->len;
    }
  *text = span_between (next, span_end (*text));

  f->batch.offsets = offsets;
  feeder_parse (f, rows, count, false);
  partition_enter (&set->at[thread]);
  feeder_fill (f, set, &set->at[thread], NULL, count, false);
  partition_leave (set, &set->at[thread], thread);
  f->batch.offsets = NULL;
}

static void
replay_pages (struct replay const *r, struct worker *w, struct pile const *p)
{
  struct replayer *own = &r->replayers[w->id];
  for (struct place at = p->newest[w->step]; at.len;)
    {
      own->page.len = 0;
      spill_file_read (p->file, at.offset, at.len, &own->page);
      struct page const *page = (void *)own->page.data;
      struct block const block
          = { buffer_since (&own->page, sizeof *page), .position = page->base,
              .worker = w, .input = r->input };
      own->feeder->batch.block = &block;
      for (struct span text = block.text; text.len;)
        replay_rows (r->backlog, w->id, own->feeder, &text);
      feeder_end_block (own->feeder);
      at = page->previous;
    }
}

/* A table takes buckets for as long as another is likely to fit.  The steps
   past the last bucket let each thread spill without waiting for the rest.  */
static void
replay_bucket (struct worker *w, void *context)
{
  struct replay const *r = context;
  struct partitions *set = r->backlog->set;
  struct partition *p = &set->at[w->id];
  size_t const before = p->charged;
  bool const ended = BUCKETS <= w->step;
  for (int i = 0; !ended && i < set->limits.threads; i++)
    replay_pages (r, w, &r->backlog->piles[i]);

  partition_enter (p);
  table_forget (&p->table);
  size_t const now = partition_footprint (p);
  if (p->table.count
      && (ended || now < before
          || set->limits.budget / set->limits.threads < 2 * now - before))
    partition_spill (set, p, w->id);
  partition_leave (set, p, w->id);
}

static void
replay (struct backlog const *b, struct input *input, struct key_format format,
        char decimal_mark)
{
  int const threads = b->set->limits.threads;
  struct replay r
      = { b, parallel_calloc (threads, sizeof *r.replayers), input };
  for (struct replayer *p = r.replayers; p < r.replayers + threads; p++)
    {
      /* These numbers have been judged already.  */
      p->numbers = (struct number_reader){ decimal_mark, .aside = true };
      p->feeder = feeder_new (&b->set->layout, format, &p->numbers);
    }
  partitions_spill_all (b->set);
  for (int i = 0; i < threads; i++)
    {
      b->set->at[i].table.least_bits = 0;
      b->set->at[i].table.front = false;
    }
  parallel_for (threads, BUCKETS + threads, replay_bucket, &r);
  for (struct replayer *p = r.replayers; p < r.replayers + threads; p++)
    {
      feeder_free (p->feeder);
      buffer_release (&p->page);
    }
  free (r.replayers);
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
    replay (b, input, format, decimal_mark);
  spill_files_close (b->files, b->set->limits.threads);
  free (b->files);
  free (b->piles);
  free (b);
}
