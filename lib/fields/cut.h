/* Print the wanted fields of the rows that pass the tests.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_CUT_H
#define KV_CUT_H

#include "fields/plan.h"

/* One thread's memory, kept from block to block.  */
struct cutter *cutter_new (struct request const *);

/* Cut B, whose note is its plan, to its worker's output.  */
void cut_block (struct cutter *, struct block const *b);

#endif
