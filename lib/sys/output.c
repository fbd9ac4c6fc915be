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

void
widen_pipe (MAYBE_UNUSED int fd)
{
#ifdef F_SETPIPE_SZ
  fcntl (fd, F_SETPIPE_SZ, (int)MiB);
#endif
}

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
