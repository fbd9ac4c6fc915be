/* Test folding and the tokenizer.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model.h"

#include <uninorm.h>
#include <unistr.h>

#include "text/fold.h"

/* Letters whose case or form depends on their neighbours, the marks and
   punctuation that they depend on, and white space.  */
#define UTF8                                                                  \
  "a/E/I/word/7/_/ /\t/\n/,/, /|/||/'/./:/=/-/\u00c9/\u00df/\u0130/\u03a3/"   \
  "\u0391/\u0416/\u0301/\u0323/\u0307/\u0338/\u0345/\u1100/\u1161/\u11a8/"    \
  "\uac00/\u212b/\u1e9e/\u4e2d/\u304b/\u3099/\u30a2/\uf900/\u0928/\u093c/"    \
  "\u09c7/\u09be/\U00010400/\U0001f600/\u00a0/\u2003/\u3000/\ufeff/\u2019/"   \
  "\u00ad/\u200c/\u200d/\ufe0f/\u094d/\u0958/\u093f/\u0e38/\u0e48/\u0e01/"    \
  "\u0302/\u0316/\u0344/\u0f73/\u1f71/\U00020000/"
#define BROKEN "\xff/\xc3/\xe4\xb8/\xed\xa0\x80/\xc0\x80/\xe0\x80\x80/\0/"

static int const fold_flags[]
    = { FOLD_UPPER, FOLD_LOWER, FOLD_LOWER | FOLD_NFC, FOLD_NFC | FOLD_WORDS,
        FOLD_LOWER | FOLD_NFC | FOLD_WORDS };

TEST (folding_agrees_with_whole_strings)
{
  REPEAT (20000)
    check_fold (random_text (S (UTF8), turn % 200 < 4 ? 4000 : 12),
                fold_flags[turn % countof (fold_flags)]);
}

/* Planes 3 and up hold little but Han, tags and private characters.  */
TEST (folding_every_character)
{
  REPEAT (0x30000 / 256)
    {
      struct buffer text = { 0 };
      for (ucs4_t c = 256 * turn; c < 256U * (turn + 1); c++)
        if (c < 0xd800 || 0xe000 <= c)
          {
            buffer_append (&text, S (" E"));
            text.len += u8_uctomb ((uint8_t *)buffer_reserve (&text, 4), c, 4);
          }
      check_fold (take_buffer (&text), FOLD_LOWER | FOLD_NFC | FOLD_WORDS);
    }
}

/* Each character that is made of others, from its parts.  */
TEST (folding_every_composite)
{
  struct buffer text = { 0 };
  for (ucs4_t c = 0xc0; c < 0x20000; c++)
    {
      ucs4_t parts[UC_DECOMPOSITION_MAX_LENGTH];
      int count = uc_canonical_decomposition (c, parts);
      for (int i = 0; i < count; i++)
        text.len
            += u8_uctomb ((uint8_t *)buffer_reserve (&text, 4), parts[i], 4);
      buffer_append (&text, (struct span){ " ", 0 < count });
    }
  check_fold (take_buffer (&text), FOLD_LOWER | FOLD_NFC);
}

TEST (folding_stops_at_bad_bytes)
{
  REPEAT (2000)
    check_fold (random_text (S (UTF8 BROKEN), 20),
                fold_flags[turn % countof (fold_flags)]);
}

TEST (words_of_valid_text)
{
  REPEAT (400 * WORD_RULES_COUNT)
    check_words (random_text (S (UTF8), 40), turn);
}

TEST (words_among_bad_bytes)
{
  REPEAT (200 * WORD_RULES_COUNT)
    check_words (random_text (S (UTF8 BROKEN), 40), turn);
}

TEST (words_of_many_batches)
{
  REPEAT (2 * WORD_RULES_COUNT)
    check_words (random_text (S ("a /b,/\u4e2d/c||/D, /e\n/"), 5000), turn);
}

TEST_MAIN (cmocka_unit_test (folding_agrees_with_whole_strings),
           cmocka_unit_test (folding_every_character),
           cmocka_unit_test (folding_every_composite),
           cmocka_unit_test (folding_stops_at_bad_bytes),
           cmocka_unit_test (words_of_valid_text),
           cmocka_unit_test (words_among_bad_bytes),
           cmocka_unit_test (words_of_many_batches))
