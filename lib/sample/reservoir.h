/* Keep the lines with the lowest tickets.
   SPDX-License-Identifier: GPL-3.0-or-later

   A reservoir holds copies of up to twice as many lines as are wanted.  Of
   lines with equal tickets, the first in byte order is kept.  Threads must
   hold its lock to add to it.  */

#ifndef KV_RESERVOIR_H
#define KV_RESERVOIR_H

#include <pthread.h>

#include "base/values.h"

struct reservoir
{
  uint64_t size;
  _Atomic uint64_t limit; /* A higher ticket has no chance.  */
  pthread_mutex_t lock;
  uint64_t count;
  struct values lines;
  struct value_store store;
  struct buffer scratch;
};

void reservoir_init (struct reservoir *, uint64_t size);

/* Offer padded LINE, whose place in the input is ORDER, below 2^56.  */
void reservoir_add (struct reservoir *, uint64_t ticket, uint64_t order,
                    struct span line);

/* The lines kept, by ticket or else by their places.  */
struct value_range reservoir_finish (struct reservoir *, bool by_ticket);

/* The parts of an item of that range.  */

INLINE uint64_t
kept_ticket (struct item const *item)
{
  return load_sortable (item->text->bytes);
}

INLINE struct span
kept_line (struct item const *item)
{
  return (struct span){ item->text->bytes + 8, item->text->len - 16 };
}

#endif
