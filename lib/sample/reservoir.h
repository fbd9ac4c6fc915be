/* Keep the lines with the lowest tickets.
   SPDX-License-Identifier: GPL-3.0-or-later

   A reservoir holds copies of up to twice as many lines as are wanted, and
   past its budget spills them.  Of lines with equal tickets, the first in byte
   order is kept.  Threads must hold its lock to add to it.  */

#ifndef KV_RESERVOIR_H
#define KV_RESERVOIR_H

#include <pthread.h>

#include "base/values.h"
#include "group/sorter.h"

struct reservoir
{
  uint64_t size;
  struct limits limits;
  _Atomic uint64_t limit; /* A higher ticket has no chance.  */
  pthread_mutex_t lock;
  uint64_t count;
  struct values lines;
  struct value_store store;
  struct buffer scratch;
  struct sorter *spilled; /* If not null, it holds the lines.  */

  /* For finishing.  */
  bool by_ticket;
  uint64_t last_ticket; /* The highest kept, if all that are wanted are.  */
  struct sorter *by_place;
  void (*print) (void *context, struct buffer *out, uint64_t ticket,
                 struct span line);
  void *context;
};

void reservoir_init (struct reservoir *, uint64_t size, struct limits);

/* Offer padded LINE, whose place in the input is ORDER, below 2^56.  */
void reservoir_add (struct reservoir *, uint64_t ticket, uint64_t order,
                    struct span line);

/* Print the lines kept by calling PRINT, in the order of their places unless
   BY_TICKET is set.  In the former case LAST_TICKET is known by then.  */
void reservoir_finish (struct reservoir *);

#endif
