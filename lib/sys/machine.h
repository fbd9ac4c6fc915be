/* How much of the machine to use when the user does not say.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_MACHINE_H
#define KV_MACHINE_H

#include <stddef.h>

/* The processors that we may run on and have the quota for, up to 16; on
   Hadoop, one.  */
int machine_threads (void);

/* The least of the RAM, the control group's limit and the resource limits.  */
size_t machine_memory (void);

/* A quarter of that; on Hadoop, 128 MiB at most.  */
size_t machine_budget (void);

#endif
