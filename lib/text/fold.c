/* Bring the spellings of UTF-8 text together, in any locale.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "text/fold-table.h"

#include <stdlib.h>
#include <unictype.h>
#include <uninorm.h>

#include "text/utf8.h"
#include "c-ctype.h"
#include "minmax.h"
#include "unicase/caseprop.h"
#include "xalloc.h"

enum
{
  PIECE = 4096, /* Output room is reserved for this much input at a time.  */
  VIRAMA_CLASS = 9,
  SMALL_SIGMA = 0x3c3,
  FINAL_SIGMA = 0x3c2
};

struct folding
{
  struct fold_table *table;
  struct span text;
  char const *next; /* In TEXT.  */
  struct buffer *out;
  size_t start; /* Where TEXT's part of OUT begins.  */
};

/* Decode the character at P, which is not ASCII.  Return its length, or less
   than 1 if it is invalid.  Two and three bytes are nearly all of any text. */
INLINE int
decode (char const *p, char const *end, ucs4_t *c)
{
  uint32_t w = load_word (p);
  *c = (w & 0x1f) << 6 | (w >> 8 & 0x3f);
  if ((w & 0xc0e0) == 0x80c0 && 0x80 <= *c && 2 <= end - p)
    return 2;
  *c = (w & 0x0f) << 12 | (w >> 2 & 0xfc0) | (w >> 16 & 0x3f);
  if ((w & 0xc0c0f0) == 0x8080e0 && 0x800 <= *c && *c >> 11 != 0x1b
      && 3 <= end - p)
    return 3;
  ucs4_t wide;
  int len = u8_mbtoucr (&wide, (uint8_t const *)p, end - p);
  *c = wide;
  return len;
}

/* Move *P past a character of the input, and return it; or 0 if there is no
   valid one.  */
static ucs4_t
step_on (struct folding const *f, char const **p)
{
  ucs4_t c = (unsigned char)**p;
  int len = (*p == span_end (f->text) ? 0
             : c < 0x80               ? 1
                                      : decode (*p, span_end (f->text), &c));
  *p += MAX (len, 0);
  return 0 < len ? c : 0;
}

/* Move *P back over a valid character, and return it; or 0 at START.  */
INLINE ucs4_t
step_back (char const *start, char const **p)
{
  char const *const end = *p;
  if (end == start)
    return 0;
  ucs4_t c = (unsigned char)*--*p;
  if (0x80 <= c)
    {
      while ((**p & 0xc0) == 0x80)
        --*p;
      decode (*p, end, &c);
    }
  return c;
}

/* The last character of the output, whose start is stored in *P.  */
INLINE ucs4_t
last_put (struct folding const *f, char const **p)
{
  *p = f->out->data + f->out->len;
  return step_back (f->out->data + f->start, p);
}

static void
put (struct folding *f, ucs4_t c)
{
  buffer_commit (f->out, fold_put (f->table, buffer_reserve (f->out, 8), c));
}

static bool
is_in_word (ucs4_t c)
{
  enum character_role role = role_of (c);
  return role == IN_WORD || role == MARK || role == JOINS;
}

/* The small form of the capital sigma that ends at the next character.  */
static ucs4_t
small_sigma (struct folding const *f)
{
  ucs4_t c;
  char const *p = f->next;
  while (uc_is_case_ignorable (c = step_on (f, &p)))
    continue;
  if (uc_is_cased (c))
    return SMALL_SIGMA;
  p = f->next - 2;
  while (uc_is_case_ignorable (c = step_back (f->text.ptr, &p)))
    continue;
  return uc_is_cased (c) ? FINAL_SIGMA : SMALL_SIGMA;
}

/* A joiner stays inside a word, and where it shapes the word's last letter. */
static void
put_joiner (struct folding *f, ucs4_t c)
{
  char const *p = f->next;
  ucs4_t after;
  while (role_of (after = step_on (f, &p)) == INVISIBLE)
    continue;
  if (role_of (after) == JOINS)
    return;
  ucs4_t before = last_put (f, &p);
  bool stays
      = is_in_word (before)
        && (is_in_word (after)
            || (c == JOINER && uc_combining_class (before) == VIRAMA_CLASS));
  put (f, stays ? c : ' ');
}

static void
append_character (struct buffer *b, ucs4_t c)
{
  b->len += u8_uctomb ((uint8_t *)buffer_reserve (b, 4), c, 4);
}

/* Normalize by the book the output from FROM on, the COUNT characters of
   FOLDED, and all the combining characters that are next.  */
COLD static void
put_tangle (struct folding *f, char const *from, ucs4_t const *folded,
            size_t count)
{
  bool const words = f->table->flags & FOLD_WORDS;
  struct buffer tangle = { 0 };
  struct span taken = span_between (from, f->out->data + f->out->len);
  buffer_append (&tangle, words ? span_trim (taken) : taken);
  f->out->len -= taken.len;
  for (size_t i = 0; i < count; i++)
    append_character (&tangle, folded[i]);
  for (char const *p = f->next;; f->next = p)
    {
      ucs4_t c = step_on (f, &p);
      if (words && role_of (c) == INVISIBLE)
        continue;
      if (!is_combining (c))
        break;
      append_character (&tangle, c);
    }

  size_t len;
  uint8_t *normal = u8_normalize (UNINORM_NFC, (uint8_t *)tangle.data,
                                  tangle.len, NULL, &len);
  if (!normal)
    xalloc_die ();
  for (size_t i = 0; i < len;)
    {
      ucs4_t c;
      i += u8_mbtoucr (&c, normal + i, len - i);
      if (!words || role_of (c) != MARK || is_in_word (last_put (f, &from)))
        put (f, c);
    }
  free (normal);
  buffer_release (&tangle);
}

/* Put the combining character C if that is simple; else return the place in
   the output from which it may change things.  */
static char const *
put_combining (struct folding *f, ucs4_t c)
{
  char const *const start = f->out->data + f->start;
  char const *p;
  ucs4_t base = last_put (f, &p);
  if (f->table->flags & FOLD_WORDS && base < 0x80 && role_of (base) != IN_WORD
      && role_of (c) == MARK)
    {
      /* A lone character has had a space put on each side.  */
      if (base != ' ' || role_of (base = step_back (start, &p)) != LONE)
        return NULL;
      ucs4_t pair = pair_for (f->table, base, c);
      if (pair <= PAIR_TANGLED)
        return p - 1;
      buffer_commit (f->out, p - 1);
      put (f, pair);
      return NULL;
    }

  int const last_class = base < 0x300 ? 0 : uc_combining_class (base);
  while (last_class && uc_combining_class (base))
    base = step_back (start, &p);
  ucs4_t pair = pair_for (f->table, base, c);
  if (pair == PAIR_TANGLED
      || (last_class
          && (pair != PAIR_APART || uc_combining_class (c) <= last_class)))
    return p;
  if (pair != PAIR_APART)
    buffer_commit (f->out, p);
  append_character (f->out, pair == PAIR_APART ? c : pair);
  return NULL;
}

/* Fold the next character, whatever it depends on.  Return false if it is
   invalid.  */
static bool
fold_in_context (struct folding *f)
{
  int const flags = f->table->flags;
  ucs4_t const c = step_on (f, &f->next);
  if (!c)
    return false;
  ucs4_t folded[FOLDED_MAX];
  char bytes[8];
  uint64_t const recipe = recipe_for (f->table, c);
  store_word (bytes, recipe);
  bool const known = recipe_byte (recipe, RECIPE_LENGTH);
  size_t const count = known ? 1 : fold_alone (f->table, c, folded);
  if (known)
    decode (bytes, bytes + sizeof bytes, folded);

  if (c == CAPITAL_SIGMA)
    append_character (f->out, small_sigma (f));
  else if (c == JOINER || c == NON_JOINER)
    put_joiner (f, c);
  else
    for (size_t i = 0; i < count; i++)
      {
        char const *from = NULL;
        if (flags & FOLD_NFC && (known || is_combining (folded[i])))
          from = put_combining (f, folded[i]);
        else
          put (f, folded[i]);
        if (from)
          {
            put_tangle (f, from, folded + i, count - i);
            break;
          }
      }
  return true;
}

/* Fold the text up to STOP or a little beyond, by recipe; but stop before a
   character that needs more than that.  */
INLINE void
fold_piece (struct folding *f, char const *stop)
{
  int const flags = f->table->flags;
  char const letters = (char)(flags & FOLD_LOWER   ? 'A'
                              : flags & FOLD_UPPER ? 'a'
                                                   : 0);
  struct fold_table *const table = f->table;
  char const *const end = span_end (f->text);
  char const *p = f->next;
  char *out = buffer_reserve (f->out, 2 * (stop - p));
  unsigned int level = LEVEL_UNKNOWN;
  while (p < stop)
    if (c_isascii (*p))
      {
        uint64_t word = load_word (p);
        store_word (out, letters ? flip_letters (word, letters) : word);
        uint64_t beyond = word & every_byte (0x80);
        size_t len = 8;
        if (unlikely (beyond || stop - p < 8))
          len = MIN (beyond ? __builtin_ctzll (beyond) / 8 : 8, stop - p);
        p += len;
        out += len;
        level = LEVEL_UNKNOWN;
      }
    else
      {
        ucs4_t c;
        int len = decode (p, end, &c);
        if (unlikely (len < 1))
          break;
        uint64_t recipe = recipe_for (table, c);
        if (unlikely (recipe_byte (recipe, RECIPE_FLOOR) < level))
          break;
        level = recipe_byte (recipe, RECIPE_LEVEL);
        store_word (out, recipe);
        out += recipe_byte (recipe, RECIPE_LENGTH);
        p += len;
      }
  buffer_commit (f->out, out);
  f->next = p;
}

char const *
fold (struct fold_table *table, struct span text, struct buffer *out)
{
  struct folding f = { table, text, text.ptr, out, out->len };
  while (f.next < span_end (text))
    {
      char const *stop = f.next + MIN (span_end (text) - f.next, PIECE);
      fold_piece (&f, stop);
      if (f.next < stop && !fold_in_context (&f))
        return f.next;
    }
  return NULL;
}
