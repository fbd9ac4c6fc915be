/* Join each N words in a row.
   SPDX-License-Identifier: GPL-3.0-or-later

   Words are copied one after another, a space apart, so that N-grams are
   overlapping slices of one text.  Zeroed but for N, the state is ready.  */

#ifndef KV_NGRAMS_H
#define KV_NGRAMS_H

#include "base/buffer.h"
#include "scan/scan.h"

enum
{
  NGRAM_MAX = 256
};

struct ngrams
{
  size_t n;
  struct buffer text;
  size_t words;               /* In the current line.  */
  uint32_t starts[NGRAM_MAX]; /* Of its latest ones, in a ring.  */
  struct offsets found;       /* The start and the end of each N-gram.  */
};

/* Add the WORDS whose offsets count from BASE.  FOUND must have at most
   SCAN_BATCH offsets beforehand.  */
void ngrams_add (struct ngrams *, char const *base,
                 struct offsets const *words);

/* Forget what was found, and keep only the words that later N-grams need.  */
void ngrams_drop_found (struct ngrams *);

/* Move the unfinished line of FROM to TO.  Neither has any N-grams found.  */
void ngrams_hand_over (struct ngrams *to, struct ngrams *from);

INLINE void
ngrams_end_line (struct ngrams *g)
{
  g->words = 0;
}

#endif
