/* Bring the spellings of UTF-8 text together, in any locale.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "text/fold.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

#include "text/utf8.h"
#include "c-ctype.h"
#include "minmax.h"
#include "xalloc.h"

/* A recipe holds the bytes that a character folds to, then their number in
   its seventh byte, then one of these.  It is 0 until it is first needed.  */
enum kind
{
  PLAIN = 1,
  COMBINING, /* Plain, unless it joins the character before it.  */
  CONTEXTUAL
};

enum
{
  RECIPE_BYTES = 6,
  CAPITAL_SIGMA = 0x3a3,
  PIECE = 4096 /* Output room is reserved for this much input at a time.  */
};

struct fold_table
{
  int flags;
  _Atomic uint64_t recipes[0x110000]; /* Untouched pages cost nothing.  */
};

struct fold_table *
fold_table_new (int flags)
{
  struct fold_table *f = xzalloc (sizeof *f);
  f->flags = flags;
  return f;
}

static bool
is_lone (ucs4_t c)
{
  uc_script_t const *script = uc_script (c);
  return script
         && (strcmp (script->name, "Han") == 0
             || strcmp (script->name, "Hiragana") == 0);
}

bool
starts_with_lone_character (struct span text)
{
  ucs4_t c;
  return 0 < u8_mbtoucr (&c, (uint8_t const *)text.ptr, text.len)
         && is_lone (c);
}

/* Write C, which is folded, as FOLD_WORDS has it.  Return the end.  */
static char *
put_character (struct fold_table const *f, char *out, ucs4_t c)
{
  bool words = f->flags & FOLD_WORDS && 0x80 <= c;
  bool lone = words && is_lone (c);
  if (words && !lone
      && !uc_is_general_category_withtable (
          c, UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_M | UC_CATEGORY_MASK_Nd))
    c = ' ';
  if (lone)
    *out++ = ' ';
  out += u8_uctomb ((uint8_t *)out, c, 4);
  if (lone)
    *out++ = ' ';
  return out;
}

/* Lower and normalize TEXT by the book.  Return *LEN bytes, for free.  */
static uint8_t *
fold_fully (struct fold_table const *f, struct span text, size_t *len)
{
  uint8_t const *s = (uint8_t const *)text.ptr;
  uninorm_t form = f->flags & FOLD_NFC ? UNINORM_NFC : NULL;
  uint8_t *folded = (f->flags & FOLD_LOWER
                         ? u8_tolower (s, text.len, NULL, form, NULL, len)
                     : f->flags & FOLD_UPPER
                         ? u8_toupper (s, text.len, NULL, form, NULL, len)
                         : u8_normalize (form, s, text.len, NULL, len));
  if (!folded)
    xalloc_die ();
  return folded;
}

static ucs4_t
fold_simply (struct fold_table const *f, ucs4_t c)
{
  return f->flags & FOLD_LOWER   ? uc_tolower (c)
         : f->flags & FOLD_UPPER ? uc_toupper (c)
                                 : c;
}

static enum kind
kind_of (struct fold_table const *f, ucs4_t c)
{
  uint8_t own[4];
  uint8_t simple[4];
  size_t own_len = u8_uctomb (own, c, 4);
  size_t simple_len = u8_uctomb (simple, fold_simply (f, c), 4);
  size_t len;
  uint8_t *full = fold_fully (f, (struct span){ (char *)own, own_len }, &len);
  bool agree = len == simple_len && memcmp (full, simple, len) == 0;
  free (full);
  if (!agree || (c == CAPITAL_SIGMA && f->flags & FOLD_LOWER))
    return CONTEXTUAL;

  /* Marks compose with what precedes them; so do Hangul's vowels and finals,
     and a vowel sign of Kirat Rai.  */
  bool combines = (uc_is_general_category_withtable (c, UC_CATEGORY_MASK_M)
                   || (0x1161 <= c && c <= 0x11c2) || c == 0x16d67);
  return combines && f->flags & FOLD_NFC ? COMBINING : PLAIN;
}

COLD static uint64_t
learn (struct fold_table *f, ucs4_t c)
{
  char bytes[8] = { 0 };
  bytes[RECIPE_BYTES]
      = (char)(put_character (f, bytes, fold_simply (f, c)) - bytes);
  bytes[RECIPE_BYTES + 1] = kind_of (f, c);
  uint64_t recipe = load_word (bytes);
  atomic_store_explicit (&f->recipes[c], recipe, memory_order_relaxed);
  return recipe;
}

INLINE uint64_t
recipe_for (struct fold_table *f, ucs4_t c)
{
  uint64_t recipe
      = atomic_load_explicit (&f->recipes[c], memory_order_relaxed);
  return likely (recipe) ? recipe : learn (f, c);
}

INLINE size_t
recipe_length (uint64_t recipe)
{
  return (uint8_t)(recipe >> 8 * RECIPE_BYTES);
}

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

/* Does NFC leave alone the combining character C, which stands at P?  */
static bool
stays_apart (struct fold_table const *f, struct span text, char const *p,
             ucs4_t c)
{
  ucs4_t before;
  if (!u8_prev (&before, (uint8_t const *)p, (uint8_t const *)text.ptr))
    return true;
  before = fold_simply (f, before);
  ucs4_t parts[UC_DECOMPOSITION_MAX_LENGTH];
  return !uc_composition (before, c)
         && (!uc_combining_class (c)
             || (!uc_combining_class (before)
                 && uc_canonical_decomposition (before, parts) < 0));
}

/* Fold by the book the stretch between white space that holds P, taking back
   what OUT has of it.  Return its end, or null if it is not UTF-8.  */
static char const *
fold_stretch (struct fold_table *f, struct span text, char const *p,
              struct buffer *out)
{
  char const *end = p;
  while (end < span_end (text) && !c_isspace (*end))
    end++;
  if (u8_check ((uint8_t const *)p, end - p))
    return NULL;
  while (text.ptr < p && !c_isspace (p[-1]))
    {
      ucs4_t c;
      p = (char const *)u8_prev (&c, (uint8_t const *)p,
                                 (uint8_t const *)text.ptr);
      out->len -= recipe_length (recipe_for (f, c));
    }

  size_t len;
  uint8_t *folded = fold_fully (f, span_between (p, end), &len);
  for (size_t i = 0; i < len;)
    {
      ucs4_t c;
      i += u8_mbtoucr (&c, folded + i, len - i);
      buffer_commit (out,
                     put_character (f, buffer_reserve (out, RECIPE_BYTES), c));
    }
  free (folded);
  return end;
}

/* Fold TEXT from P up to STOP or a little beyond, by recipe.  Return where
   that ends: before STOP if a character needs more than its recipe.  */
static char const *
fold_piece (struct fold_table *f, struct span text, char const *p,
            char const *stop, struct buffer *buffer)
{
  char const letters = (char)(f->flags & FOLD_LOWER   ? 'A'
                              : f->flags & FOLD_UPPER ? 'a'
                                                      : 0);
  char *out = buffer_reserve (buffer, 2 * (stop - p));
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
      }
    else
      {
        ucs4_t c;
        int len = decode (p, span_end (text), &c);
        if (unlikely (len < 1))
          break;
        uint64_t recipe = recipe_for (f, c);
        enum kind kind = recipe >> 8 * (RECIPE_BYTES + 1);
        if (unlikely (kind != PLAIN)
            && (kind == CONTEXTUAL || !stays_apart (f, text, p, c)))
          break;
        store_word (out, recipe);
        out += recipe_length (recipe);
        p += len;
      }
  buffer_commit (buffer, out);
  return p;
}

char const *
fold (struct fold_table *f, struct span text, struct buffer *out)
{
  for (char const *p = text.ptr; p < span_end (text);)
    {
      char const *stop = p + MIN (span_end (text) - p, PIECE);
      p = fold_piece (f, text, p, stop, out);
      if (p < stop)
        {
          char const *next = fold_stretch (f, text, p, out);
          if (!next)
            return p;
          p = next;
        }
    }
  return NULL;
}
