/* kvsplit's -m tests.
   SPDX-License-Identifier: GPL-3.0-or-later

   A test is read-only once parsed, so threads share it.  */

#ifndef KV_FILTER_H
#define KV_FILTER_H

#include "fields/selector.h"
#include "num/decimal.h"

enum comparison
{
  IS_TEXT,
  MATCHES,
  IS_LESS,
  IS_GREATER
};

struct test
{
  struct selector selector;
  enum comparison comparison;
  bool negated;
  struct span text;
  struct decimal number;
  /* A pattern matches characters if it and the value are UTF-8, else bytes. */
  void *for_utf8, *for_bytes;
};

/* Exit if TEXT, which is padded and lasts, is no test.  */
struct test test_parse (struct span text);

/* What one thread needs to run tests.  Zeroed, it is ready.  */
struct tester
{
  void *match;
  struct arena arena;
};

enum verdict
{
  FAILS,
  PASSES,
  VALUE_MISSING,
  NOT_A_NUMBER,
  REGEX_GAVE_UP
};

enum verdict test_other (struct test const *, struct span value,
                         struct tester *);

INLINE enum verdict
test_value (struct test const *test, struct span value, struct tester *tester)
{
  if (test->comparison != IS_TEXT)
    return test_other (test, value, tester);
  return span_equal (value, test->text) != test->negated ? PASSES : FAILS;
}

#endif
