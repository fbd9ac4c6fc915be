/* kvsplit's -m tests.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/filter.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <unistr.h>

#include "base/message.h"
#include "num/number.h"
#include "xalloc.h"

static struct
{
  char const *spelling;
  enum comparison comparison;
  bool negated;
} const operators[] = {
  { "!=", IS_TEXT, true }, { "!~", MATCHES, true }, { "<=", IS_GREATER, true },
  { ">=", IS_LESS, true }, { "=", IS_TEXT },        { "~", MATCHES },
  { "<", IS_LESS },        { ">", IS_GREATER },
};

static bool
is_utf8 (struct span text)
{
  return !u8_check ((uint8_t const *)text.ptr, text.len);
}

static pcre2_code *
compile (struct span pattern, uint32_t flags, bool needed)
{
  PCRE2_SPTR bytes = (PCRE2_SPTR)pattern.ptr;
  int error;
  PCRE2_SIZE offset;
  pcre2_code *code
      = pcre2_compile (bytes, pattern.len, flags, &error, &offset, NULL);
  if (!code && error == PCRE2_ERROR_HEAP_FAILED)
    xalloc_die ();
  if (!code && !needed)
    return NULL;
  if (!code)
    {
      PCRE2_UCHAR reason[256];
      pcre2_get_error_message (error, reason, sizeof reason);
      die_usage ("invalid regular expression %s: %s", shown (pattern),
                 (char *)reason);
    }
  pcre2_jit_compile (code, PCRE2_JIT_COMPLETE);
  return code;
}

struct test
test_parse (struct span text)
{
  struct span rest
      = span_between (selector_end (text, "!<>=~"), span_end (text));
  size_t i = 0;
  while (i < countof (operators)
         && !span_starts_with (rest, span_of_string (operators[i].spelling)))
    i++;
  if (i == countof (operators))
    die_usage ("invalid test %s: it needs one of = != ~ !~ < <= > >=",
               shown (text));

  struct test test = { selector_parse (span_between (text.ptr, rest.ptr)),
                       operators[i].comparison, operators[i].negated,
                       span_after (rest, strlen (operators[i].spelling)) };
  static struct arena numbers;
  if (span_starts_with (rest, span_of_string ("==")))
    die_usage ("invalid test %s: write = for equality; for a text that starts "
               "with =, use ~^=",
               shown (text));
  if (text.ptr < rest.ptr && is_blank (rest.ptr[-1]))
    test.text = span_trim (test.text);
  if (test.selector.first != test.selector.last)
    die_usage ("invalid test %s: it must name one field", shown (text));
  if (test.comparison == MATCHES)
    {
      /* A pattern such as \x{100} makes sense only for characters.  */
      bool utf8 = is_utf8 (test.text);
      test.for_utf8 = compile (
          test.text,
          utf8 ? PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF : 0, true);
      test.for_bytes = utf8 ? compile (test.text, 0, false) : NULL;
    }
  else if (test.comparison != IS_TEXT
           && (!number_parse (test.text, &test.number, &numbers)
               || decimal_is_missing (test.number)))
    die_usage ("invalid test %s: %s is not a number", shown (text),
               shown (test.text));
  return test;
}

static enum verdict
test_regex (struct test const *test, struct span value, struct tester *tester)
{
  if (!tester->match && !(tester->match = pcre2_match_data_create (1, NULL)))
    xalloc_die ();

  pcre2_code const *code
      = test->for_bytes && !is_utf8 (value) ? test->for_bytes : test->for_utf8;

  /* The compiled form has a small stack; the interpreter uses the heap.  */
  int result = PCRE2_ERROR_JIT_STACKLIMIT;
  for (uint32_t flags = 0; result == PCRE2_ERROR_JIT_STACKLIMIT;
       flags = PCRE2_NO_JIT)
    result = pcre2_match (code, (PCRE2_SPTR)value.ptr, value.len, 0, flags,
                          tester->match, NULL);
  if (result < PCRE2_ERROR_NOMATCH)
    return REGEX_GAVE_UP;
  return (0 <= result) != test->negated ? PASSES : FAILS;
}

enum verdict
test_other (struct test const *test, struct span value, struct tester *tester)
{
  if (test->comparison == MATCHES)
    return test_regex (test, value, tester);
  struct decimal number;
  arena_reset (&tester->arena);
  if (!number_parse (value, &number, &tester->arena))
    return NOT_A_NUMBER;
  if (decimal_is_missing (number))
    return VALUE_MISSING;
  int order = decimal_compare (number, test->number);
  return ((test->comparison == IS_LESS ? order < 0 : 0 < order)
                  != test->negated
              ? PASSES
              : FAILS);
}
