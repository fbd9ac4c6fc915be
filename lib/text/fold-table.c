/* What each character folds to, by gnulib's rules.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "text/fold-table.h"

#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

#include "c-ctype.h"
#include "xalloc.h"

struct fold_table *
fold_table_new (int flags)
{
  struct fold_table *f = xzalloc (sizeof *f);
  f->flags = flags;
  return f;
}

/* Soft hyphens, marks of direction, the word joiner, variation selectors.  */
static bool
is_invisible (ucs4_t c)
{
  static ucs4_t const ranges[][2]
      = { { 0xad, 0xad },     { 0x61c, 0x61c },   { 0x180b, 0x180f },
          { 0x200e, 0x200f }, { 0x202a, 0x202e }, { 0x2060, 0x2060 },
          { 0x2066, 0x2069 }, { 0xfe00, 0xfe0f }, { 0xe0100, 0xe01ef } };
  for (size_t i = 0; i < countof (ranges) && ranges[i][0] <= c; i++)
    if (c <= ranges[i][1])
      return true;
  return false;
}

enum character_role
role_of (ucs4_t c)
{
  enum
  {
    KEYCAP = 0x20e3,
    FIRST_LONE = 0x2e80
  };
  if (c < 0x80)
    return c_isalnum ((int)c) || c == '_' ? IN_WORD : PARTS_WORDS;
  if (c == JOINER || c == NON_JOINER)
    return JOINS;
  if (is_invisible (c))
    return INVISIBLE;
  if (uc_is_general_category_withtable (c, UC_CATEGORY_MASK_M))
    return c == KEYCAP ? PARTS_WORDS : MARK;
  uc_script_t const *script = FIRST_LONE <= c ? uc_script (c) : NULL;
  if (script
      && (strcmp (script->name, "Han") == 0
          || strcmp (script->name, "Hiragana") == 0))
    return LONE;
  return (uc_is_general_category_withtable (c, UC_CATEGORY_MASK_L
                                                   | UC_CATEGORY_MASK_Nd)
              ? IN_WORD
              : PARTS_WORDS);
}

bool
starts_with_lone_character (struct span text)
{
  ucs4_t c;
  return 0 < u8_mbtoucr (&c, (uint8_t const *)text.ptr, text.len)
         && role_of (c) == LONE;
}

/* Hangul's vowels and finals compose, and so does a vowel of Kirat Rai.  */
static bool
is_composing_letter (ucs4_t c)
{
  return (0x1161 <= c && c <= 0x11c2) || c == 0x16d67;
}

bool
is_combining (ucs4_t c)
{
  return uc_is_general_category_withtable (c, UC_CATEGORY_MASK_M)
         || is_composing_letter (c);
}

/* Is the combining character C the second of any pair that composes?  But for
   the accents that many scripts share, the first is in the same block.  */
static bool
may_compose (ucs4_t c)
{
  if ((0x300 <= c && c < 0x370) || is_composing_letter (c))
    return true;
  for (ucs4_t first = c & ~0xff; first <= (c | 0xff); first++)
    if (uc_composition (first, c))
      return true;
  return false;
}

/* Fold the COUNT characters of TEXT as FLAGS say, by the book, in place.  */
static size_t
fold_few (int flags, ucs4_t text[FOLDED_MAX], size_t count)
{
  uint8_t bytes[4 * FOLDED_MAX];
  uint8_t room[4 * FOLDED_MAX];
  size_t size = 0;
  for (size_t i = 0; i < count; i++)
    size += u8_uctomb (bytes + size, text[i], 4);
  uninorm_t form = flags & FOLD_NFC ? UNINORM_NFC : NULL;
  size_t len = sizeof room;
  uint8_t const *folded
      = (flags & FOLD_LOWER ? u8_tolower (bytes, size, NULL, form, room, &len)
         : flags & FOLD_UPPER
             ? u8_toupper (bytes, size, NULL, form, room, &len)
             : u8_normalize (form, bytes, size, room, &len));
  if (!folded)
    xalloc_die ();
  count = 0;
  for (size_t i = 0; i < len; count++)
    i += u8_mbtoucr (&text[count], folded + i, len - i);
  return count;
}

size_t
fold_alone (struct fold_table const *f, ucs4_t c, ucs4_t folded[FOLDED_MAX])
{
  folded[0] = c;
  return fold_few (f->flags, folded, 1);
}

char *
fold_put (struct fold_table const *f, char *out, ucs4_t c)
{
  enum character_role role
      = f->flags & FOLD_WORDS && 0x80 <= c ? role_of (c) : IN_WORD;
  if (role == LONE)
    *out++ = ' ';
  if (role != PARTS_WORDS && role != INVISIBLE)
    out += u8_uctomb ((uint8_t *)out, c, 4);
  if (role == LONE || role == PARTS_WORDS)
    *out++ = ' ';
  return out;
}

uint64_t
recipe_learn (struct fold_table *f, ucs4_t c)
{
  ucs4_t folded[FOLDED_MAX];
  size_t count = fold_alone (f, c, folded);
  ucs4_t const first = folded[0];
  enum character_role role = f->flags & FOLD_WORDS ? role_of (first) : IN_WORD;
  bool const combines = f->flags & FOLD_NFC && is_combining (first)
                        && (role == IN_WORD || role == MARK);
  int const class = combines ? uc_combining_class (first) : 0;

  char bytes[8] = { 0 };
  size_t len = fold_put (f, bytes, first) - bytes;
  int floor = !combines ? FLOOR_ALWAYS : class ? class : FLOOR_IN_WORD;
  if (1 < count || RECIPE_LENGTH < len || role == JOINS
      || (c == CAPITAL_SIGMA && f->flags & FOLD_LOWER)
      || (combines && may_compose (first)))
    floor = FLOOR_NEVER;
  int level = role == IN_WORD || role == MARK ? LEVEL_IN_WORD : LEVEL_UNKNOWN;

  /* Only a recipe that has no length leaves the folding to be done anew.  */
  bytes[RECIPE_LENGTH] = (char)(1 < count || RECIPE_LENGTH < len ? 0 : len);
  bytes[RECIPE_FLOOR] = (char)floor;
  bytes[RECIPE_LEVEL] = (char)(class ? class : level);
  uint64_t recipe = load_word (bytes);
  atomic_store_explicit (&f->recipes[c], recipe, memory_order_relaxed);
  return recipe;
}

ucs4_t
pair_for (struct fold_table *f, ucs4_t a, ucs4_t b)
{
  uint64_t const key = (uint64_t)a << 21 | b;
  _Atomic uint64_t *slot
      = &f->pairs[key * UINT64_C (0x9e3779b97f4a7c15) >> (64 - PAIR_BITS)];
  uint64_t entry = atomic_load_explicit (slot, memory_order_relaxed);
  if (likely (entry >> 21 == key))
    return entry & 0x1fffff;

  ucs4_t text[FOLDED_MAX] = { a, b };
  size_t count = fold_few (FOLD_NFC, text, 2);
  ucs4_t result
      = (count == 1                                   ? text[0]
         : count == 2 && text[0] == a && text[1] == b ? PAIR_APART
                                                      : PAIR_TANGLED);
  atomic_store_explicit (slot, key << 21 | result, memory_order_relaxed);
  return result;
}
