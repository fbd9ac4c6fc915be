/* Test the reading of control groups' limits, on made-up trees.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "support.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#include "sys/cgroup.h"

static char root[32];

static int
make_root (MAYBE_UNUSED void **state)
{
  strcpy (root, "cgroup-XXXXXX");
  return !mkdtemp (root);
}

static int
remove_one (char const *path, MAYBE_UNUSED struct stat const *st,
            MAYBE_UNUSED int type, MAYBE_UNUSED struct FTW *walk)
{
  return remove (path);
}

static int
remove_root (MAYBE_UNUSED void **state)
{
  return nftw (root, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

static void
put (char const *name, char const *text)
{
  char path[256];
  snprintf (path, sizeof path, "%s/%s", root, name);
  for (char *slash = path; (slash = strchr (slash + 1, '/'));)
    {
      *slash = '\0';
      mkdir (path, 0700);
      *slash = '/';
    }
  FILE *stream = fopen (path, "w");
  assert_non_null (stream);
  fputs (text, stream);
  fclose (stream);
}

TEST (version_2)
{
  assert_int_equal (cgroup_memory (root), SIZE_MAX);
  put ("proc/self/cgroup", "0::/a/b\n");
  put ("sys/fs/cgroup/a/b/memory.max", "max\n");
  put ("sys/fs/cgroup/a/b/cpu.max", "max 100000\n");
  assert_int_equal (cgroup_memory (root), SIZE_MAX);
  assert_int_equal (cgroup_processors (root), SIZE_MAX);

  put ("sys/fs/cgroup/memory.max", "9000\n");
  assert_int_equal (cgroup_memory (root), 9000);
  put ("sys/fs/cgroup/a/memory.high", "7000\n");
  put ("sys/fs/cgroup/a/cpu.max", "250000 100000\n");
  assert_int_equal (cgroup_memory (root), 7000);
  assert_int_equal (cgroup_processors (root), 3);
}

TEST (version_1)
{
  put ("proc/self/cgroup",
       "5:cpuset:/other\n4:cpu,cpuacct:/job\n3:memory:/\n");
  put ("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  put ("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "100000\n");
  put ("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "50000\n");
  put ("sys/fs/cgroup/memory/memory.limit_in_bytes", "4096\n");
  assert_int_equal (cgroup_processors (root), 2);
  assert_int_equal (cgroup_memory (root), 4096);
}

TEST_MAIN (cmocka_unit_test_setup_teardown (version_2, make_root, remove_root),
           cmocka_unit_test_setup_teardown (version_1, make_root, remove_root))
