/* How much of the machine to use when the user does not say.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "sys/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "base/bytes.h"
#include "sys/task.h"
#include "minmax.h"
#include "nproc.h"
#include "physmem.h"

/* More threads than this gain little, and each needs a table of its own.  */
enum
{
  DEFAULT_THREADS_MAX = 16
};

int
machine_threads (void)
{
  if (task_on_hadoop ())
    return 1;
  unsigned long int processors = num_processors (NPROC_CURRENT);
  return MIN (processors, DEFAULT_THREADS_MAX);
}

/* The least number in the files NAME of GROUP and its ancestors, which are
   below ROOT.  GROUP is cut down on the way.  */
static size_t
hierarchy_limit (char const *root, char *group, char const *name)
{
  size_t least = SIZE_MAX;
  for (char *end = strchr (group, '\0'); end; end = strrchr (group, '/'))
    {
      *end = '\0';
      char file[4096];
      char number[32];
      snprintf (file, sizeof file, "%s%.4000s/%s", root, group, name);
      FILE *stream = fopen (file, "r");
      if (!stream)
        continue;
      size_t limit = fgets (number, sizeof number, stream)
                         ? strtoull (number, NULL, 10)
                         : 0;
      if (limit)
        least = MIN (least, limit);
      fclose (stream);
    }
  return least;
}

static size_t
cgroup_limit (void)
{
  size_t least = SIZE_MAX;
  FILE *stream = fopen ("/proc/self/cgroup", "r");
  if (!stream)
    return least;
  for (char line[4096]; fgets (line, sizeof line, stream);)
    {
      line[strcspn (line, "\n")] = '\0';
      char *version1 = strstr (line, ":memory:");
      size_t limit = SIZE_MAX;
      if (version1)
        limit = hierarchy_limit ("/sys/fs/cgroup/memory",
                                 version1 + strlen (":memory:"),
                                 "memory.limit_in_bytes");
      else if (strncmp (line, "0::", 3) == 0)
        limit = hierarchy_limit ("/sys/fs/cgroup", line + 3, "memory.max");
      least = MIN (least, limit);
    }
  fclose (stream);
  return least;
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
  size_t group = cgroup_limit ();
  return within_rlimit (within_rlimit (MIN (ram, group), RLIMIT_AS),
                        RLIMIT_DATA);
}

size_t
machine_budget (void)
{
  size_t quarter = machine_memory () / 4;
  return task_on_hadoop () ? MIN (quarter, 128 * MiB) : quarter;
}
