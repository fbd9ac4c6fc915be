/* Folding and words, by gnulib's rules for whole strings.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model.h"

#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

#include "text/fold-table.h"
#include "text/words.h"
#include "c-ctype.h"

static char const *
first_invalid (struct span text)
{
  return (char const *)u8_check ((uint8_t const *)text.ptr, text.len);
}

/* Take a character, as *C, off the front of *UTF8, and return its bytes.  */
static struct span
take_character (struct span *utf8, ucs4_t *c)
{
  struct span bytes
      = { utf8->ptr, u8_mbtoucr (c, (uint8_t const *)utf8->ptr, utf8->len) };
  *utf8 = span_after (*utf8, bytes.len);
  return bytes;
}

static struct span
without_invisibles (struct span utf8)
{
  struct buffer out = { 0 };
  while (utf8.len)
    {
      ucs4_t c;
      struct span bytes = take_character (&utf8, &c);
      if (role_of (c) != INVISIBLE)
        buffer_append (&out, bytes);
    }
  return take_buffer (&out);
}

static struct span
space_out_words (struct span utf8)
{
  struct buffer out = { 0 };
  ucs4_t before = 0; /* The last character of an unfinished word.  */
  while (utf8.len)
    {
      ucs4_t c;
      ucs4_t next = 0;
      struct span bytes = take_character (&utf8, &c);
      if (utf8.len)
        take_character (&(struct span){ utf8.ptr, utf8.len }, &next);
      enum character_role role = role_of (c);
      if ((role == MARK && !before)
          || (role == JOINS && role_of (next) == JOINS))
        continue;
      if (role == JOINS
          && !(before
               && (role_of (next) == IN_WORD || role_of (next) == MARK
                   || (c == JOINER && uc_combining_class (before) == 9))))
        role = PARTS_WORDS;
      buffer_append (&out, (struct span){ " ", role == LONE });
      buffer_append (&out, role != PARTS_WORDS || c < 0x80 ? bytes : S (" "));
      buffer_append (&out, (struct span){ " ", role == LONE });
      before = role == LONE || role == PARTS_WORDS ? 0 : c;
    }
  return take_buffer (&out);
}

struct span
model_fold (struct span utf8, int flags)
{
  if (flags & FOLD_WORDS)
    utf8 = without_invisibles (utf8);
  if (utf8.len && flags)
    {
      uint8_t const *s = (uint8_t const *)utf8.ptr;
      uninorm_t form = flags & FOLD_NFC ? UNINORM_NFC : NULL;
      size_t len;
      uint8_t *folded = (flags & FOLD_LOWER
                             ? u8_tolower (s, utf8.len, NULL, form, NULL, &len)
                         : flags & FOLD_UPPER
                             ? u8_toupper (s, utf8.len, NULL, form, NULL, &len)
                             : u8_normalize (form, s, utf8.len, NULL, &len));
      utf8 = padded ((struct span){ (char *)folded, len });
      free (folded);
    }
  return flags & FOLD_WORDS ? space_out_words (utf8) : utf8;
}

/* The lines of TEXT before the one that holds P, or if P is null all of it. */
static struct span
lines_before (struct span text, char const *p)
{
  while (p && text.ptr < p && p[-1] != '\n')
    p--;
  return p ? span_between (text.ptr, p) : text;
}

/* BAD must be in the first line of TEXT that is not UTF-8, or null for none.
   Return the lines before that.  */
static struct span
check_bad_line (struct span text, char const *bad)
{
  assert_int_equal (!bad, !first_invalid (text));
  struct span good = lines_before (text, first_invalid (text));
  assert_int_equal (lines_before (text, bad).len, good.len);
  return good;
}

void
check_fold (struct span text, int flags)
{
  static struct fold_table *foldings[FOLD_UPPER + 1];
  if (!foldings[flags])
    foldings[flags] = fold_table_new (flags);
  struct buffer out = { 0 };
  char const *bad = fold (foldings[flags], text, &out);
  struct span got = take_buffer (&out);
  struct span wanted = model_fold (check_bad_line (text, bad), flags);
  if (bad && wanted.len < got.len)
    got.len = wanted.len;
  /* A stroke makes another sign of = < or >, and none is part of a word.  */
  for (size_t i = 0; flags & FOLD_WORDS && i < got.len && i < wanted.len; i++)
    if (wanted.ptr[i] == ' ' && '<' <= got.ptr[i] && got.ptr[i] <= '>')
      ((char *)got.ptr)[i] = ' ';
  assert_span_equal (got, wanted);
}

/* Append WORD and an LF, unless it is only blanks and BOMs.  */
static void
put_word (struct buffer *out, struct span word)
{
  while (word = span_trim (word), span_starts_with (word, BOM))
    word = span_after (word, BOM.len);
  if (word.len)
    buffer_put_field (out, word, '\n');
}

static void
split_at_wide_spaces (struct buffer *out, struct span stretch)
{
  char const *start = stretch.ptr;
  for (struct span rest = first_invalid (stretch) ? S ("") : stretch;
       rest.len;)
    {
      ucs4_t c;
      struct span bytes = take_character (&rest, &c);
      if (uc_is_property_white_space (c))
        {
          put_word (out, span_between (start, bytes.ptr));
          start = rest.ptr;
        }
    }
  put_word (out, span_between (start, span_end (stretch)));
}

static bool
parts_words (char c, struct word_rules const *rules)
{
  if (rules->separator.len)
    return c == '\t' || c == '\n';
  return (rules->letters ? c_isascii (c) && !c_isalnum (c) && c != '_'
                         : c_isspace (c));
}

static struct span
with_tabs_for (struct span separator, struct span text)
{
  struct buffer out = { 0 };
  while (text.len)
    {
      bool found = separator.len && span_starts_with (text, separator);
      buffer_put_byte (&out, found ? '\t' : *text.ptr);
      text = span_after (text, found ? separator.len : 1);
    }
  return take_buffer (&out);
}

static int
fold_flags (struct word_rules const *rules)
{
  return (rules->lower ? FOLD_LOWER : 0)
         | (rules->letters ? FOLD_NFC | FOLD_WORDS : 0);
}

/* The words of TEXT, one to a line.  */
static struct span
model_words (struct span text, struct word_rules const *rules)
{
  text = model_fold (with_tabs_for (rules->separator, text),
                     fold_flags (rules));
  struct buffer out = { 0 };
  for (size_t start = 0, end = 0; end <= text.len; end++)
    if (end == text.len || parts_words (text.ptr[end], rules))
      {
        struct span stretch = { text.ptr + start, end - start };
        if (rules->separator.len || rules->letters)
          put_word (&out, stretch);
        else
          split_at_wide_spaces (&out, stretch);
        start = end + 1;
      }
  return take_buffer (&out);
}

/* Append the words of TEXT likewise, and return what tokenizer_start does.  */
static char const *
tokenize (struct buffer *out, struct span text, struct word_rules const *rules)
{
  static struct tokenizer t;
  t.rules = rules;
  char const *bad = tokenizer_start (&t, text);
  for (char const *base; (base = tokenizer_next (&t));)
    for (size_t i = 0; i < t.words.count; i += 2)
      buffer_put_field (
          out, span_between (base + t.words.at[i], base + t.words.at[i + 1]),
          '\n');
  return bad;
}

static struct word_rules const *
rules_for (size_t i)
{
  static struct word_rules all[WORD_RULES_COUNT] = {
    { 0 },
    { .lower = true },
    { .letters = true },
    { .letters = true, .lower = true },
    { .separator = { ",", 1 } },
    { .separator = { "||", 2 } },
    { .separator = { ", ", 2 }, .lower = true },
  };
  static bool ready[WORD_RULES_COUNT];
  if (!ready[i])
    word_rules_init (&all[i]);
  ready[i] = true;
  return &all[i];
}

/* Cutting a long line, of which a part has come, must not change its WORDS. */
static void
check_cut (struct span text, struct word_rules const *rules, struct span words)
{
  size_t part = text.len - text.len / 3;
  size_t cut = words_cut (rules, (struct span){ text.ptr, part });
  assert_in_range (cut, 0, part);
  struct buffer out = { 0 };
  assert_null (tokenize (&out, (struct span){ text.ptr, cut }, rules));
  assert_null (tokenize (&out, span_after (text, cut), rules));
  assert_span_equal (take_buffer (&out), words);
}

void
check_words (struct span text, unsigned int number)
{
  struct word_rules const *rules = rules_for (number % WORD_RULES_COUNT);
  text = model_lines (text);
  char const *invalid = fold_flags (rules) ? first_invalid (text) : NULL;
  struct span wanted = model_words (lines_before (text, invalid), rules);
  EACH_VARIANT ()
    {
      struct buffer out = { 0 };
      char const *bad = tokenize (&out, text, rules);
      assert_span_equal (take_buffer (&out), wanted);
      if (bad || invalid)
        check_bad_line (text, bad);
    }
  if (!invalid)
    check_cut (text, rules, wanted);
}
