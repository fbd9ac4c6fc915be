/* Print rows whose fields are only copied, without making batches of them.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_SIEVE_H
#define KV_SIEVE_H

#include "fields/rows.h"

/* A batch of plain rows of WIDTH fields has just been flushed, and TEXT comes
   next.  If the consumer only prints some fields in their own order, do that
   for the leading rows of TEXT that are as plain, and return their length.  */
size_t sieve_print (struct field_rows *, size_t width, struct span text);

#endif
