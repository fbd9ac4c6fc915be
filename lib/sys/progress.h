/* The --progress meter.
   SPDX-License-Identifier: GPL-3.0-or-later

   A terminal that does not show the results too gets one line, rewritten in
   place; anything else gets a line now and then.  */

#ifndef KV_PROGRESS_H
#define KV_PROGRESS_H

#include <stdint.h>

struct progress
{
  uint64_t total; /* 0 if unknown.  */
  double start, shown;
  bool terminal;
};

void progress_init (struct progress *, uint64_t total);
void progress_update (struct progress *, uint64_t done);
void progress_finish (struct progress *, uint64_t done);

#endif
