/* How much of the machine to use when the user does not say.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "sys/machine.h"

#include <sys/resource.h>

#include "base/bytes.h"
#include "sys/cgroup.h"
#include "sys/task.h"
#include "minmax.h"
#include "nproc.h"
#include "physmem.h"

/* More threads than this gain little.  */
enum
{
  DEFAULT_THREADS_MAX = 16
};

int
machine_threads (void)
{
  if (task_on_hadoop ())
    return 1;
  size_t processors = num_processors (NPROC_CURRENT);
  size_t quota = cgroup_processors ("");
  return MIN (MIN (processors, quota), DEFAULT_THREADS_MAX);
}

static size_t
within_rlimit (size_t size, int resource)
{
  struct rlimit limit;
  return getrlimit (resource, &limit) == 0 ? MIN (size, limit.rlim_cur) : size;
}

size_t
machine_memory (void)
{
  size_t ram = physmem_total ();
  size_t group = cgroup_memory ("");
  return within_rlimit (within_rlimit (MIN (ram, group), RLIMIT_AS),
                        RLIMIT_DATA);
}

size_t
machine_budget (void)
{
  size_t quarter = machine_memory () / 4;
  return task_on_hadoop () ? MIN (quarter, 128 * MiB) : quarter;
}
