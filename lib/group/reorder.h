/* Print results in the order of each key's first appearance.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef KV_REORDER_H
#define KV_REORDER_H

#include "group/lane.h"

/* As lanes_finish, for lanes whose entries lead with their arrival order.  */
void lanes_finish_in_order (struct lane *lanes, int count, struct key_format);

#endif
