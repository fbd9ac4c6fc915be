/* Print a program's items, or reject their rows; for this folder only.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_ITEMS_H
#define KV_ITEMS_H

#include "expr/eval.h"

/* Evaluate the item NODE into a new column, as it is to be printed.  */
void eval_item (struct machine *, struct node const *, struct selection);

/* Print the items of ROWS from number FIRST on, which are in TEXTS.  */
void print_items (struct machine *, void *const *texts, struct selection rows,
                  size_t first);

void reject_row (struct machine *, size_t row, struct bad_row);

#endif
