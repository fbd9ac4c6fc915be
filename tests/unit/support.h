/* What the unit tests and the fuzzers share.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_SUPPORT_H
#define KV_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/buffer.h"
#include "scan/scan.h"

#define TEST(name) static void name (MAYBE_UNUSED void **state)

/* Define main to run the tests, which are cmocka_unit_test items.  */
#define TEST_MAIN(...)                                                        \
  int main (void)                                                             \
  {                                                                           \
    struct CMUnitTest const tests[] = { __VA_ARGS__ };                        \
    support_init ();                                                          \
    return cmocka_run_group_tests (tests, NULL, NULL) != 0;                   \
  }

void support_init (void);

/* Run the next statement COUNT times, each with new scratch memory.  */
#define REPEAT(count)                                                         \
  for (int turn = 0; scratch_release (), turn < (count); turn++)

/* Run it with each variant that this CPU has as SCAN.  */
#define EACH_VARIANT()                                                        \
  for (size_t variant = 0; scanners[variant]; variant++)                      \
    if (scan_init (scanners[variant]->name))

/* A string literal as a span, not padded.  It may hold NUL.  */
#define S(literal) ((struct span){ "" literal, sizeof (literal) - 1 })

/* Zeroed memory that lasts until scratch_release.  */
void *scratch (size_t size);
void scratch_release (void);

/* A copy in scratch memory, with just the promised padding, which is full of
   bytes that mean something to the code.  */
struct span padded (struct span);
struct text *text_of (struct span);

/* The same for the contents of a buffer, which is released.  */
struct span take_buffer (struct buffer *);

/* A random number below BOUND.  Every run draws the same ones, unless
   KVUTILS_TEST_SEED is set.  */
uint64_t below (uint64_t bound);

/* Padded text of up to MOST pieces, drawn from some of those in VOCABULARY,
   where each ends with '/'.  */
struct span random_text (struct span vocabulary, size_t most);

/* Up to MOST padded bytes, likely to share a long prefix with other keys.  */
struct span random_key (size_t most);

/* COUNT such keys in scratch memory.  */
struct span *random_keys (size_t count, size_t most);
void sort_spans (struct span *, size_t count);

#define assert_span_equal(got, wanted)                                        \
  assert_span_equal_at (got, wanted, __FILE__, __LINE__)
void assert_span_equal_at (struct span got, struct span wanted,
                           char const *file, int line);

/* Call FUNCTION in a child process, which must end with STATUS.  Return its
   standard error, in scratch memory.  */
char const *said_by (void (*function) (void const *), void const *argument,
                     int status);

#endif
