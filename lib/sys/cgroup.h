/* The limits of this process's control groups, of version 1 or 2.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each is the least that the group or an ancestor sets, or else SIZE_MAX.
   ROOT goes ahead of /proc and /sys, and is empty except in tests.  */

#ifndef KV_CGROUP_H
#define KV_CGROUP_H

#include <stddef.h>

/* Bytes, before the group is throttled or killed.  */
size_t cgroup_memory (char const *root);

/* The quota of CPU time, in processors, rounded up.  */
size_t cgroup_processors (char const *root);

#endif
