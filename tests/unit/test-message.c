/* Test messages, and how they show users' text.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "support.h"

#include <errno.h>
#include <unistr.h>

#include "base/message.h"
#include "xalloc.h"

TEST (text_is_quoted_and_escaped)
{
  assert_string_equal (shown (S ("")), "''");
  assert_string_equal (shown (S ("caf\u00e9 \u4e2d")), "'caf\u00e9 \u4e2d'");
  assert_string_equal (shown (S ("\t\n\r\0\33[m\x7f\xff")),
                       "'\\t\\n\\r\\x00\\x1b[m\\x7f\\xff'");
  assert_string_equal (shown (S ("\u00a0\ufeff")),
                       "'\\xc2\\xa0\\xef\\xbb\\xbf'");
}

static void
check_harmless (char const *string)
{
  size_t len = strlen (string);
  assert_null (u8_check ((uint8_t const *)string, len));
  assert_null (strstr (string, "\xc2\x9b"));
  assert_null (strstr (string, "\xe2\x80\x8f"));
  for (size_t i = 0; i < len; i++)
    assert_true (' ' <= (unsigned char)string[i] && string[i] != 0x7f);
}

TEST (no_text_or_name_can_steer_a_terminal)
{
  REPEAT (2000)
    {
      struct span text = random_text (
          S ("a/'/\n/\r/\33/\x7f/\xc2\x9b/\xe2\x80\x8f/\xff/\u4e2d/\xe4/"),
          turn % 50 ? 60 : 3000);
      check_harmless (shown (text));
      check_harmless (
          shown_name (memcpy (scratch (text.len + 1), text.ptr, text.len)));
    }
}

TEST (long_text_is_cut_short)
{
  char text[500];
  memset (text, 'x', sizeof text);
  struct shown cut = show_text ((struct span){ text, sizeof text });
  assert_in_range (strlen (cut.string), 40, 80);
  assert_string_equal (strrchr (cut.string, 'x'), "x'...");
}

TEST (names_are_quoted_only_if_the_shell_needs_it)
{
  assert_string_equal (shown_name ("in/caf\u00e9-1.txt"),
                       "in/caf\u00e9-1.txt");
  assert_string_equal (shown_name (""), "''");
  assert_string_equal (shown_name ("a b"), "'a b'");
  assert_string_equal (shown_name ("$HOME"), "'$HOME'");
  assert_string_equal (shown_name ("a\nb"), "'a'$'\\n''b'");
}

static void
die_of_error (void const *name)
{
  die (ENOENT, "%s", (char const *)name);
}

static void
die_of_usage (void const *name)
{
  die_usage ("invalid %s", (char const *)name);
}

static void
die_of_hunger (MAYBE_UNUSED void const *nothing)
{
  xalloc_die ();
}

TEST (last_words_name_the_program_and_the_reason)
{
  assert_string_equal (said_by (die_of_error, "%s", EXIT_FAILURE),
                       "test: %s: No such file or directory\n");
  assert_string_equal (said_by (die_of_usage, "size", EXIT_USAGE),
                       "test: invalid size\n"
                       "Try 'test --help' for more information.\n");
  assert_string_equal (said_by (die_of_hunger, NULL, EXIT_FAILURE),
                       "test: memory exhausted\n");
}

TEST_MAIN (cmocka_unit_test (text_is_quoted_and_escaped),
           cmocka_unit_test (no_text_or_name_can_steer_a_terminal),
           cmocka_unit_test (long_text_is_cut_short),
           cmocka_unit_test (names_are_quoted_only_if_the_shell_needs_it),
           cmocka_unit_test (last_words_name_the_program_and_the_reason))
