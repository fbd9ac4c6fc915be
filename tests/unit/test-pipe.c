/* Test the lending of pages to a pipe.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "support.h"

#include <fcntl.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/hash.h"
#include "sys/pipe.h"
#include "full-write.h"
#include "safe-read.h"

#define TOTAL (16 * MiB)

static char *
make_text (void)
{
  char *text = scratch (TOTAL);
  for (size_t i = 0; i < TOTAL; i += 8)
    store_word (text + i, hash_number (1, i));
  return text;
}

/* Send TEXT to FD in parts of many sizes.  Exit with the MiB that were lent.
 */
static _Noreturn void
send_text (int fd, char const *text)
{
  struct lender lender = { 0 };
  size_t lent = 0;
  widen_pipe (fd);
  for (size_t i = 0, len; i < TOTAL; i += len)
    {
      len = 1 + below (below (2) ? 20 * KiB : 700 * KiB) % (TOTAL - i);
      struct span rest
          = pipe_lend (&lender, fd, (struct span){ text + i, len });
      lent += len - rest.len;
      full_write (fd, rest.ptr, rest.len);
    }
  _exit ((int)(lent / MiB));
}

/* Read a writer's text in small parts, so that the pipe stays full, under a
   promise for the first PROMISED bytes.  Return the MiB that were lent.  */
static int
receive (size_t promised)
{
  char const *text = make_text ();
  int ends[2];
  assert_int_equal (pipe (ends), 0);
  pipe_promise (ends[0]);
  pid_t const writer = fork ();
  if (!writer)
    {
      close (ends[0]);
      send_text (ends[1], text);
    }
  for (size_t i = 0, len; i < TOTAL; i += len)
    {
      /* Closing either end gives up the lock.  */
      if (promised <= i && 0 <= ends[1])
        ends[1] = close (ends[1]) - 1;
      char part[5000];
      len = safe_read (ends[0], part, sizeof part);
      assert_in_range (len, 1, TOTAL - i);
      assert_true (memcmp (part, text + i, len) == 0);
    }
  close (ends[0]);
  int status;
  assert_int_equal (waitpid (writer, &status, 0), writer);
  assert_true (WIFEXITED (status));
  return WEXITSTATUS (status);
}

/* Sandboxes may refuse.  */
static bool
can_lend (void)
{
#ifdef F_SETPIPE_SZ
  int ends[2];
  assert_int_equal (pipe (ends), 0);
  struct flock lock = { .l_type = F_WRLCK };
  bool const can = vmsplice (ends[1], &(struct iovec){ ends, 1 }, 1, 0) == 1
                   && fcntl (ends[1], F_SETLK, &lock) == 0;
  close (ends[0]);
  close (ends[1]);
  return can;
#else
  return false;
#endif
}

TEST (lent_pages_are_not_used_again_too_soon)
{
  int const lent = receive (TOTAL);
  if (!can_lend ())
    skip ();
  assert_in_range (lent, 10, 13);
}

TEST (nothing_is_lent_without_a_promise)
{
  assert_int_equal (receive (0), 0);
  assert_in_range (receive (7 * MiB), 0, 5);
}

TEST_MAIN (cmocka_unit_test (lent_pages_are_not_used_again_too_soon),
           cmocka_unit_test (nothing_is_lent_without_a_promise))
