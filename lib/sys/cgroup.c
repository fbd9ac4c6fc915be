/* The limits of this process's control groups, of version 1 or 2.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "sys/cgroup.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/bytes.h"
#include "minmax.h"

static FILE *
open_in (char const *folder, char const *name)
{
  char path[4096];
  int len = snprintf (path, sizeof path, "%s/%s", folder, name);
  return (size_t)len < sizeof path ? fopen (path, "r") : NULL;
}

/* The number that is word INDEX, from 0, of the file NAME in FOLDER.  "max",
   -1 and the lack of a file all mean no limit.  */
static size_t
read_limit (char const *folder, char const *name, int index)
{
  char line[64];
  long long int number = 0;
  FILE *stream = open_in (folder, name);
  if (!stream)
    return SIZE_MAX;
  char *rest = fgets (line, sizeof line, stream);
  for (int i = 0; rest && i <= index; i++)
    number = strtoll (rest, &rest, 10);
  fclose (stream);
  return 0 < number ? (size_t)number : SIZE_MAX;
}

static size_t
memory_in (char const *folder, int version)
{
  if (version == 1)
    return read_limit (folder, "memory.limit_in_bytes", 0);
  size_t max = read_limit (folder, "memory.max", 0);
  size_t high = read_limit (folder, "memory.high", 0);
  return MIN (max, high);
}

static size_t
processors_in (char const *folder, int version)
{
  size_t quota
      = read_limit (folder, version == 1 ? "cpu.cfs_quota_us" : "cpu.max", 0);
  if (quota == SIZE_MAX)
    return quota;
  size_t period = (version == 1 ? read_limit (folder, "cpu.cfs_period_us", 0)
                                : read_limit (folder, "cpu.max", 1));
  return 1 + (quota - 1) / period;
}

/* Is NAME in the list of CONTROLLERS, which has commas between?  */
static bool
is_listed (char const *name, char *controllers)
{
  for (char *word; (word = strsep (&controllers, ","));)
    if (strcmp (word, name) == 0)
      return true;
  return false;
}

static size_t
least_limit (char const *root, char const *controller,
             size_t (*limit_in) (char const *folder, int version))
{
  size_t least = SIZE_MAX;
  FILE *stream = open_in (root, "proc/self/cgroup");
  if (!stream)
    return least;
  for (char line[4096]; fgets (line, sizeof line, stream);)
    {
      /* A line is a number, the controllers and the group's path.  */
      line[strcspn (line, "\n")] = '\0';
      char *group = line;
      strsep (&group, ":");
      char *controllers = strsep (&group, ":");
      int version = group && *controllers ? 1 : 2;
      if (!group || (version == 1 && !is_listed (controller, controllers)))
        continue;

      char folder[2 * sizeof line];
      char const *mount = version == 1 ? controller : ".";
      if (!group[1])
        *group = '\0';
      for (char *end = strchr (group, '\0'); end; end = strrchr (group, '/'))
        {
          *end = '\0';
          snprintf (folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root,
                    mount, group);
          size_t limit = limit_in (folder, version);
          least = MIN (least, limit);
        }
    }
  fclose (stream);
  return least;
}

size_t
cgroup_memory (char const *root)
{
  return least_limit (root, "memory", memory_in);
}

size_t
cgroup_processors (char const *root)
{
  return least_limit (root, "cpu", processors_in);
}
