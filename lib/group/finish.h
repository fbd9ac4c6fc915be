/* The final merge of a set of partitions.
   SPDX-License-Identifier: GPL-3.0-or-later

   No thread may be adding records to them.  They are left empty.  */

#ifndef KV_FINISH_H
#define KV_FINISH_H

#include "group/merge.h"
#include "group/partition.h"

/* Print the results, a range of keys to each thread.  If SINKS is not null,
   thread I sends them to SINKS[I] instead.  If SPILL, the partitions first
   give up their memory.  */
void partitions_finish (struct partitions *, struct key_format,
                        struct sink *sinks, bool spill);

/* Print those of a set of one, within a step of WORKER.  */
void partitions_finish_in_step (struct partitions *, struct key_format,
                                struct worker *);

#endif
