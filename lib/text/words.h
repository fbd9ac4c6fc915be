/* Find the words in text.
   SPDX-License-Identifier: GPL-3.0-or-later

   Text is first rewritten, where it needs to be, so that ASCII bytes alone
   part its words.  One vector kernel then serves every language and rule.  */

#ifndef KV_WORDS_H
#define KV_WORDS_H

#include "base/buffer.h"
#include "scan/scan.h"

struct word_rules
{
  bool letters, lower;   /* wordtok's -w and -l.  */
  struct span separator; /* Its -d, or empty.  */
  /* Set by word_rules_init.  */
  struct fold_table *folding;
  struct word_class class;
};

void word_rules_init (struct word_rules *);

/* A length of TEXT, part of a long line, after which it can be cut without
   changing its words; or 0.  */
size_t words_cut (struct word_rules const *, struct span text);

/* One thread's state.  Zeroed but for RULES, it is ready.  */
struct tokenizer
{
  struct word_rules const *rules;
  struct span rest;
  bool untrimmed; /* Its tags may have blanks around them.  */
  struct buffer copy, folded;
  struct offsets words; /* The start and the end of each.  */
};

/* Start on padded TEXT.  Return null, or if it must be UTF-8 and is not, the
   address of a bad byte: the words then end before that byte's line.  */
char const *tokenizer_start (struct tokenizer *, struct span text);

/* Find more WORDS, and return the address from which their offsets count; or
   null at the end.  They last until the next start.  */
char const *tokenizer_next (struct tokenizer *);

#endif
