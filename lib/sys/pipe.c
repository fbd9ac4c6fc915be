/* Make pipes cheap, where the system allows.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "sys/pipe.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/pages.h"
#include "minmax.h"

#ifdef F_SETPIPE_SZ

enum
{
  WIDE_PIPE = MiB,
  PIPES_TO_SPARE = 12,
  RING_SIZE = HUGE_PAGE,
  LEND_AFTER = 4 * MiB, /* Less output would not repay the ring.  */
  LEND_LEAST = 8 * KiB, /* However small, a part takes a slot in the pipe.  */
  LEND_MOST = 256 * KiB,
  PROMISE_AT = 0x6b76 /* The byte that is locked.  */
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

static struct flock
promise_lock (short type)
{
  return (struct flock){
    .l_type = type, .l_whence = SEEK_SET, .l_start = PROMISE_AT, .l_len = 1
  };
}

void
pipe_promise (int fd)
{
  struct flock lock = promise_lock (F_RDLCK);
  fcntl (fd, F_SETLK, &lock);
}

/* How many bytes the pipe FD holds, if a reader that has promised has taken
   all the others; or else -1.  */
static int
unread_bytes (int fd)
{
  int unread;
  struct flock lock = promise_lock (F_WRLCK);
  return (0 < fcntl (fd, F_GETPIPE_SZ) && ioctl (fd, FIONREAD, &unread) == 0
                  && fcntl (fd, F_GETLK, &lock) == 0 && lock.l_type == F_RDLCK
                  && lock.l_start == PROMISE_AT
              ? unread
              : -1);
}

struct span
pipe_lend (struct lender *l, int fd, struct span text)
{
  l->offered += text.len;
  while (!l->refused && LEND_AFTER <= l->offered && LEND_LEAST <= text.len)
    {
      int const unread = unread_bytes (fd);
      if (unread < 0 || RING_SIZE - LEND_MOST < unread)
        {
          l->refused = l->ring;
          break;
        }
      if (!l->ring)
        l->ring = pages_alloc (RING_SIZE);
      if (!unread || l->next == RING_SIZE)
        l->next = 0;
      size_t const len = MIN (MIN (text.len, LEND_MOST), RING_SIZE - l->next);
      struct iovec part = { memcpy (l->ring + l->next, text.ptr, len), len };
      ssize_t const sent = vmsplice (fd, &part, 1, 0);
      l->refused = sent <= 0;
      l->next += MAX (sent, 0);
      text = span_after (text, MAX (sent, 0));
    }
  return text;
}

#else

void
widen_pipe (MAYBE_UNUSED int fd)
{
}

void
pipe_promise (MAYBE_UNUSED int fd)
{
}

struct span
pipe_lend (MAYBE_UNUSED struct lender *l, MAYBE_UNUSED int fd,
           struct span text)
{
  return text;
}

#endif
