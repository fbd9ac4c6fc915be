/* Standard output.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "sys/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/message.h"
#include "full-write.h"

#ifdef F_SETPIPE_SZ

enum
{
  WIDE_PIPE = MiB,
  PIPES_TO_SPARE = 12
};

/* All of an account's pipes share one allowance, and once that is used up its
   new ones are tiny.  Only trying tells how much is left.  */
static bool
has_pipes_to_spare (void)
{
  int held[PIPES_TO_SPARE];
  int count = 0;
  bool granted = true;
  for (int ends[2]; granted && count < PIPES_TO_SPARE && pipe (ends) == 0;)
    {
      granted = 0 <= fcntl (ends[0], F_SETPIPE_SZ, WIDE_PIPE);
      held[count++] = ends[0];
      close (ends[1]);
    }
  for (int i = 0; i < count; i++)
    close (held[i]);
  return granted && count == PIPES_TO_SPARE;
}

void
widen_pipe (int fd)
{
  int size = fcntl (fd, F_GETPIPE_SZ);
  if (0 < size && size < WIDE_PIPE && has_pipes_to_spare ())
    fcntl (fd, F_SETPIPE_SZ, WIDE_PIPE);
}

#else

void
widen_pipe (MAYBE_UNUSED int fd)
{
}

#endif

void
output_flush (struct buffer *b)
{
  if (b->len && full_write (STDOUT_FILENO, b->data, b->len) != b->len)
    {
      if (errno != EPIPE)
        die (errno, "write error");
      signal (SIGPIPE, SIG_DFL);
      raise (SIGPIPE);
      _exit (128 + SIGPIPE);
    }
  b->len = 0;
}
