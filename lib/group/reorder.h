/* Print results in the order of each key's first appearance.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_REORDER_H
#define KV_REORDER_H

#include "group/partition.h"

/* As partitions_finish, for entries that lead with their arrival order.  */
void partitions_finish_in_order (struct partitions *, struct key_format);

#endif
