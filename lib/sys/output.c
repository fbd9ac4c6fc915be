/* Standard output.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "sys/output.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "base/message.h"
#include "sys/pipe.h"
#include "full-write.h"

void
output_flush (struct buffer *b)
{
  static struct lender lender; /* Like standard output, the process's.  */
  if (!b->len)
    return;
  struct span const rest
      = pipe_lend (&lender, STDOUT_FILENO, (struct span){ b->data, b->len });
  if (rest.len && full_write (STDOUT_FILENO, rest.ptr, rest.len) != rest.len)
    {
      if (errno != EPIPE)
        die (errno, "write error");
      signal (SIGPIPE, SIG_DFL);
      raise (SIGPIPE);
      _exit (128 + SIGPIPE);
    }
  b->len = 0;
}
