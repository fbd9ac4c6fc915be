/* Join each N words in a row.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "text/ngrams.h"

#include "minmax.h"
#include "xalloc.h"

void
ngrams_add (struct ngrams *g, char const *base, struct offsets const *words)
{
  if (!words->count)
    return;
  size_t room = words->at[words->count - 1] - words->at[0] + 1;
  if (UINT32_MAX < g->text.len + room)
    xalloc_die ();
  char *out = buffer_reserve (&g->text, room);
  char const *const text = g->text.data;
  uint32_t *found = g->found.at + g->found.count;
  size_t const n = g->n;
  size_t count = g->words;
  for (uint32_t const *at = words->at, *end = at + words->count; at < end;
       at += 2)
    {
      g->starts[count++ % NGRAM_MAX] = out - text;
      out = copy_padded (out, span_between (base + at[0], base + at[1]));
      found[0] = g->starts[(count - n) % NGRAM_MAX];
      found[1] = out - text;
      found += n <= count ? 2 : 0;
      *out++ = ' ';
    }
  g->words = count;
  g->found.count = found - g->found.at;
  buffer_commit (&g->text, out);
}

void
ngrams_drop_found (struct ngrams *g)
{
  size_t first = g->words - MIN (g->words, g->n - 1);
  size_t dropped
      = first < g->words ? g->starts[first % NGRAM_MAX] : g->text.len;
  struct span kept = buffer_since (&g->text, dropped);
  memmove (g->text.data, kept.ptr, kept.len);
  g->text.len = kept.len;
  for (size_t i = first; i < g->words; i++)
    g->starts[i % NGRAM_MAX] -= dropped;
  g->found.count = 0;
}

void
ngrams_hand_over (struct ngrams *to, struct ngrams *from)
{
  buffer_swap (&to->text, &from->text);
  memcpy (to->starts, from->starts, sizeof to->starts);
  to->words = from->words;
  from->words = from->text.len = 0;
}
