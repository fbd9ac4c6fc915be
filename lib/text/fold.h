/* Bring the spellings of UTF-8 text together, in any locale.
   SPDX-License-Identifier: GPL-3.0-or-later

   gnulib supplies Unicode's rules.  What they make of each character, and of
   each letter with a mark, is remembered; only tangles of marks take the long
   way.  Any number of threads may share a table.  */

#ifndef KV_FOLD_H
#define KV_FOLD_H

#include "base/buffer.h"

enum
{
  FOLD_LOWER = 1,
  FOLD_NFC = 2,

  /* Beyond ASCII, turn what is no part of a word into spaces, put spaces
     around each Han or Hiragana character, and drop what cannot be seen.  This
     needs FOLD_NFC.  */
  FOLD_WORDS = 4,

  FOLD_UPPER = 8 /* Only by itself.  */
};

struct fold_table *fold_table_new (int flags);

/* Append padded TEXT, folded, to OUT, and return null.  If it is not UTF-8,
   return the address of a bad byte instead; OUT then has at least the lines
   before that byte's.  */
char const *fold (struct fold_table *, struct span text, struct buffer *out);

/* Does TEXT start with a character that is a word by itself?  */
bool starts_with_lone_character (struct span text);

/* The cure for text that is not UTF-8.  */
#define FOLD_CURE                                                             \
  "name the input's encoding as iconv does, as in --encoding=GBK or"          \
  " --encoding=LATIN1"

#endif
