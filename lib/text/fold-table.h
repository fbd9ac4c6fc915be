/* What each character folds to, remembered; for the fold modules only.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_FOLD_TABLE_H
#define KV_FOLD_TABLE_H

#include <stdatomic.h>
#include <unitypes.h>

#include "text/fold.h"

enum
{
  PAIR_BITS = 14,
  CAPITAL_SIGMA = 0x3a3,
  NON_JOINER = 0x200c,
  JOINER = 0x200d
};

/* Entries are 0 until they are needed, and untouched pages cost nothing.  */
struct fold_table
{
  int flags;
  _Atomic uint64_t pairs[1 << PAIR_BITS];
  _Atomic uint64_t recipes[0x110000];
};

/* A recipe holds the bytes that a character folds to, and then a byte for each
   of these.  It applies unless its FLOOR is below the LEVEL of the character
   before.  For a mark that may follow others, both are its combining class. */
enum
{
  RECIPE_LENGTH = 5,
  RECIPE_FLOOR,
  RECIPE_LEVEL
};

enum
{
  FLOOR_NEVER = 0,     /* It always depends on its neighbours.  */
  FLOOR_IN_WORD = 254, /* It needs only to follow a character of a word.  */
  FLOOR_ALWAYS = 255,
  LEVEL_IN_WORD = 1,
  LEVEL_UNKNOWN = 255
};

INLINE unsigned int
recipe_byte (uint64_t recipe, int which)
{
  return (uint8_t)(recipe >> 8 * which);
}

COLD uint64_t recipe_learn (struct fold_table *, ucs4_t);

INLINE uint64_t
recipe_for (struct fold_table *f, ucs4_t c)
{
  uint64_t recipe
      = atomic_load_explicit (&f->recipes[c], memory_order_relaxed);
  return likely (recipe) ? recipe : recipe_learn (f, c);
}

/* The one character that is the NFC of A and B; or else one of these.  */
enum
{
  PAIR_APART = 1, /* NFC leaves them as they are.  */
  PAIR_TANGLED = 2
};

ucs4_t pair_for (struct fold_table *, ucs4_t a, ucs4_t b);

/* The part that a character plays in FOLD_WORDS.  */
enum character_role
{
  PARTS_WORDS,
  IN_WORD,
  LONE,     /* It is a word by itself.  */
  MARK,     /* It belongs to the character before it, and shares its fate. */
  JOINS,    /* It is part of a word only inside one.  */
  INVISIBLE /* It is dropped, and parts nothing.  */
};

enum character_role role_of (ucs4_t);

/* Might NFC join C to what precedes it, or move it?  */
bool is_combining (ucs4_t c);

enum
{
  FOLDED_MAX = 8
};

/* Store what C by itself folds to, and return how many characters that is. */
size_t fold_alone (struct fold_table const *, ucs4_t c,
                   ucs4_t folded[FOLDED_MAX]);

/* Write C, which is folded, with any spaces that its role calls for.  Return
   the end, at most six bytes on.  */
char *fold_put (struct fold_table const *, char *out, ucs4_t c);

#endif
