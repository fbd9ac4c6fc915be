/* Keep the least of any number of byte strings, in memory for those.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/top.h"

#include <stdlib.h>

#include "group/sorter.h"
#include "minmax.h"
#include "xalloc.h"

/* Strings pile up to twice the number wanted, and are then thinned.  */
struct OWN_CACHE_LINES shortlist
{
  struct values list;
  uint64_t count;
  struct value_store store;
  struct buffer scratch;
  bool has_bar;
  struct buffer bar; /* What a string must be less than.  */
};

struct top
{
  uint64_t count, printed;
  void (*print) (struct result *);
  void const *context;
  int threads;
  size_t share;
  struct shortlist *lists;
  pthread_mutex_t lock; /* Guards the sorter, which has one thread.  */
  struct sorter *sorter;
};

static void
print_first (struct result *r)
{
  struct top *t = (struct top *)r->context;
  struct result passed = *r;
  passed.context = t->context;
  if (t->printed++ < t->count)
    t->print (&passed);
}

struct top *
top_new (struct limits limits, uint64_t count, void (*print) (struct result *),
         void const *context)
{
  struct top *t = xmalloc (sizeof *t);
  *t = (struct top){
    count,
    0,
    print,
    context,
    limits.threads,
    .share = limits.budget / 4 / limits.threads,
    .lists = parallel_calloc (limits.threads, sizeof *t->lists),
    .lock = PTHREAD_MUTEX_INITIALIZER,
    .sorter
    = sorter_new ((struct limits){ 1, limits.budget / 2, limits.folder },
                  print_first, t),
  };
  return t;
}

bool
top_may_keep (struct top const *t, int thread, struct span prefix)
{
  struct shortlist const *s = &t->lists[thread];
  if (!s->has_bar)
    return t->count;
  struct span bar = { s->bar.data, s->bar.len };
  uint128 rank = span_rank (prefix);
  return rank != span_rank (bar) ? rank < span_rank (bar)
                                 : span_compare (prefix, bar) < 0;
}

static void
hand_over (struct top *t, struct shortlist *s)
{
  s->scratch.len = 0;
  values_gather (&s->list, &s->scratch);
  struct item const *items = (void *)s->scratch.data;
  pthread_mutex_lock (&t->lock);
  for (size_t i = 0; i < s->count; i++)
    sorter_add (t->sorter, 0, span_of_text (items[i].text));
  pthread_mutex_unlock (&t->lock);
  s->list = (struct values){ 0 };
  s->count = 0;
  value_store_clear (&s->store);
}

void
top_add (struct top *t, int thread, struct span string)
{
  struct shortlist *s = &t->lists[thread];
  if (!top_may_keep (t, thread, string))
    return;
  values_add (&s->list, string, &s->store);
  if (MAX (t->count, 64) <= ++s->count / 2)
    {
      s->bar.len = 0;
      buffer_put (&s->bar, values_keep_least (&s->list, t->count, &s->store,
                                              &s->scratch));
      s->has_bar = true;
      s->count = t->count;
    }
  if (t->share < value_store_footprint (&s->store))
    hand_over (t, s);
}

void
top_finish (struct top *t)
{
  for (struct shortlist *s = t->lists; s < t->lists + t->threads; s++)
    {
      hand_over (t, s);
      value_store_release (&s->store);
      buffer_release (&s->scratch);
      buffer_release (&s->bar);
    }
  sorter_finish (t->sorter);
  free (t->lists);
  free (t);
}
