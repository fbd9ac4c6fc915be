/* The files that a job makes on this machine.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/message.h"
#include "job/ship.h"
#include "full-write.h"
#include "minmax.h"
#include "safe-read.h"

void
scratch_choose (struct job *job)
{
  /* Hadoop reads the names of shipped files as URIs.  */
  char const *folder = getenv ("TMPDIR");
  if (!folder || !*folder
      || (job->engine != ENGINE_LOCAL
          && !made_of (absolute (folder), PLAIN_PATH)))
    folder = "/tmp";
  job->id = phrase ("kvjob-%010" PRIx64, hash_random_seed () >> 24);
  job->scratch = phrase ("%s/%s", absolute (folder), job->id);
}

char const *
scratch_path (struct job *job, char const *name)
{
  if (!job->has_scratch && job->explain)
    printf ("mkdir -m 700 %s\n", quoted (job->scratch));
  else if (!job->has_scratch && mkdir (job->scratch, 0700) != 0)
    die (errno, "cannot make the folder %s", shown_name (job->scratch));
  job->has_scratch = true;
  return phrase ("%s/%s", job->scratch, name);
}

char const *
scratch_fresh (struct job *job, char const *kind)
{
  return scratch_path (job,
                       phrase ("%s-%zu-%s", job->id, ++job->serial, kind));
}

void
scratch_script (struct job *job, char const *path, char const *text)
{
  if (job->explain)
    {
      /* No text of the user's can hold the id.  */
      printf ("cat >%s <<'end-of-%s'\n%send-of-%s\nchmod +x %s\n",
              quoted (path), job->id, text, job->id, quoted (path));
    }
  else
    file_write (path, text, 0755);
}

void
file_write (char const *path, char const *text, mode_t mode)
{
  int fd = open (path, O_WRONLY | O_CREAT | O_EXCL, mode);
  if (fd < 0 || (size_t)full_write (fd, text, strlen (text)) != strlen (text)
      || close (fd) != 0)
    die (errno, "cannot write %s", shown_name (path));
}

void
scratch_link (struct job *job, char const *path, char const *target)
{
  if (job->explain)
    printf ("ln -s %s %s\n", quoted (absolute (target)), quoted (path));
  else if (symlink (absolute (target), path) != 0)
    die (errno, "cannot make the link %s", shown_name (path));
}

struct span
file_start (char const *file, size_t most)
{
  struct stat st;
  int fd = stat (file, &st) == 0 && S_ISREG (st.st_mode)
               ? open (file, O_RDONLY)
               : -1;
  if (fd < 0)
    return span_of_string ("");
  most = MIN (most, (size_t)st.st_size);
  char *bytes = keep (most + PADDING);
  ssize_t got = safe_read (fd, bytes, most);
  close (fd);
  return (struct span){ bytes, MAX (got, 0) };
}

bool
file_exists (char const *path)
{
  return access (path, F_OK) == 0;
}

bool
is_folder (char const *path)
{
  struct stat st;
  return stat (path, &st) == 0 && S_ISDIR (st.st_mode);
}

char const *
absolute (char const *path)
{
  if (*path == '/')
    return path;
  char *here = getcwd (NULL, 0);
  if (!here)
    die (errno, "cannot find the current folder");
  char const *full = phrase ("%s/%s", same (here, "/") ? "" : here,
                             starts (path, "./") ? path + 2 : path);
  free (here);
  return full;
}
