/* Make pipes cheap, where the system allows.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_PIPE_H
#define KV_PIPE_H

#include "base/bytes.h"

/* If FD is a pipe, ask for room for several blocks in it, unless that would
   leave the account's other programs short.  */
void widen_pipe (int fd);

/* Writing to a pipe takes a fresh page for each 4 KiB, and copies into it
   while the reader is locked out.  Lending it pages of our own costs a quarter
   as much.  But a reader that splices those onward would see them change when
   they are used again.  So they are lent only while the reader has promised to
   copy what it takes, which it does by holding a lock on the pipe.  */

/* Make that promise for the pipe FD, until it is closed.  */
void pipe_promise (int fd);

/* A zeroed lender is ready.  One thread at a time may use it.  */
struct lender
{
  uint64_t offered;
  bool refused;
  char *ring;
  size_t next; /* The offset in it of the next byte to lend.  */
};

/* Send some of TEXT to FD that way, perhaps none, and return the rest.  */
struct span pipe_lend (struct lender *, int fd, struct span text);

#endif
