/* Add a backlog's rows to tables, a bucket at a time.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/backlog-parts.h"

#include <stdlib.h>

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

void
backlog_replay (struct backlog const *b, struct input *input,
                struct key_format format, char decimal_mark)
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

  /* An index will hold one bucket, many of whose keys are new to it.  */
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
