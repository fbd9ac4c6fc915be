/* Find the words in text.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "text/words.h"

#include <unictype.h>
#include <unistr.h>

#include "text/fold.h"
#include "c-ctype.h"

void
word_rules_init (struct word_rules *rules)
{
  int flags = (rules->lower ? FOLD_LOWER : 0)
              | (rules->letters ? FOLD_NFC | FOLD_WORDS : 0);
  rules->folding = flags ? fold_table_new (flags) : NULL;

  /* Any other separator is turned into TABs first.  */
  struct span const separator = rules->separator;
  bool simple = separator.len == 1 && (!flags || c_ispunct (*separator.ptr));
  rules->class = (separator.len
                      ? (struct word_class){ false,
                                             simple ? *separator.ptr : '\t',
                                             '\n' }
                  : rules->letters ? WORDS_ALPHANUMERIC
                                   : WORDS_NOT_SPACE);
}

size_t
words_cut (struct word_rules const *rules, struct span text)
{
  if (rules->separator.len)
    {
      char const *cut = text.ptr;
      for (char const *p;
           (p = span_search (span_between (cut, span_end (text)),
                             rules->separator))
           < span_end (text);)
        cut = p + rules->separator.len;
      return cut - text.ptr;
    }

  /* Avoid the punctuation that a final sigma or a mark looks across.  */
  for (size_t i = text.len; i--;)
    {
      char c = text.ptr[i];
      if (c_isspace (c)
          || (rules->letters && c_ispunct (c) && !strchr ("_'.:^`<=>", c)))
        return i + 1;
      if (rules->letters && !c_isascii (c)
          && starts_with_lone_character (span_after (text, i)))
        return i;
    }
  return 0;
}

/* Make TEXT, which the tokenizer may already own, writable.  */
static char *
own (struct tokenizer *t, struct span *text)
{
  if (text->ptr == t->folded.data)
    return t->folded.data;
  t->copy.len = 0;
  buffer_put (&t->copy, *text);
  text->ptr = t->copy.data;
  return t->copy.data;
}

static struct span
separators_to_tabs (struct tokenizer *t, struct span text)
{
  struct span const separator = t->rules->separator;
  struct span rest = text;
  char const *const original = text.ptr;
  char *copy = own (t, &text);
  for (char const *p; (p = span_search (rest, separator)) < span_end (rest);
       rest = span_between (p + separator.len, span_end (rest)))
    for (size_t i = 0; i < separator.len; i++)
      copy[p - original + i] = '\t';
  return text;
}

/* Overwrite with spaces the white space in the LEN bytes at P, if they are
   UTF-8.  Do the same to a BOM that starts a word, as a reducer drops it.  */
static void
blank_stretch (char *p, size_t len)
{
  bool valid = !u8_check ((uint8_t *)p, len);
  bool in_word = false;
  for (size_t i = 0; i < len && (valid || !in_word);)
    {
      ucs4_t c = 0;
      int n = u8_mbtoucr (&c, (uint8_t *)p + i, len - i);
      in_word = !(valid && uc_is_property_white_space (c))
                && (in_word || c != 0xfeff);
      if (!in_word)
        memset (p + i, ' ', n);
      i += n;
    }
}

static struct span
blank_wide_spaces (struct tokenizer *t, struct span text)
{
  size_t end = scan->wide_space (text);
  char *data = end < text.len ? own (t, &text) : NULL;
  for (; end < text.len; end += scan->wide_space (span_after (text, end)))
    {
      size_t start = end;
      while (start && !c_isspace (data[start - 1]))
        start--;
      while (end < text.len && !c_isspace (data[end]))
        end++;
      blank_stretch (data + start, end - start);
    }
  return text;
}

char const *
tokenizer_start (struct tokenizer *t, struct span text)
{
  struct word_rules const *rules = t->rules;
  char const *const original = text.ptr;
  char const *bad = NULL;
  if (rules->class.separator == '\t')
    text = separators_to_tabs (t, text);
  if (rules->folding)
    {
      t->folded.len = 0;
      bad = fold (rules->folding, text, &t->folded);
      bad = bad ? original + (bad - text.ptr) : NULL;
      text = buffer_since (&t->folded, 0);
      while (bad && text.len && text.ptr[text.len - 1] != '\n')
        text.len--;
    }
  if (!rules->separator.len && !rules->letters)
    text = blank_wide_spaces (t, text);
  t->untrimmed = rules->separator.len
                 && (memchr (text.ptr, ' ', text.len)
                     || memchr (text.ptr, *BOM.ptr, text.len));
  t->rest = text;
  return bad;
}

/* Drop the blanks around each tag, and the tags that had nothing else.  */
static void
trim_tags (char const *base, struct offsets *words)
{
  size_t count = 0;
  for (size_t i = 0; i < words->count; i += 2)
    {
      struct span tag = span_trim (
          span_between (base + words->at[i], base + words->at[i + 1]));
      while (unlikely (*tag.ptr == *BOM.ptr) && span_starts_with (tag, BOM))
        tag = span_trim (span_after (tag, BOM.len));
      words->at[count] = tag.ptr - base;
      words->at[count + 1] = span_end (tag) - base;
      count += tag.len ? 2 : 0;
    }
  words->count = count;
}

char const *
tokenizer_next (struct tokenizer *t)
{
  char const *base = t->rest.ptr;
  if (!t->rest.len)
    return NULL;
  t->rest = span_after (t->rest,
                        scan->words (t->rest, t->rules->class, &t->words));
  if (t->untrimmed)
    trim_tags (base, &t->words);
  return base;
}
