/* The files that a job makes on this machine.
   SPDX-License-Identifier: GPL-3.0-or-later

   Under --explain nothing is made, but the commands that would are printed. */

#ifndef KV_SCRATCH_H
#define KV_SCRATCH_H

#include <sys/types.h>

#include "job/job.h"

/* Choose the job's id and scratch folder.  */
void scratch_choose (struct job *);

/* The path of NAME in that folder, which is made if need be.  */
char const *scratch_path (struct job *, char const *name);

/* Likewise, for a name that no other file has, in any job.  */
char const *scratch_fresh (struct job *, char const *kind);

/* Make PATH an executable file that holds TEXT, which ends with an LF.  */
void scratch_script (struct job *, char const *path, char const *text);

/* Make PATH a link to the file TARGET.  */
void scratch_link (struct job *, char const *path, char const *target);

/* Make the new file PATH.  */
void file_write (char const *path, char const *text, mode_t);

/* Up to MOST bytes from the start of FILE; none if it cannot be read.  */
struct span file_start (char const *file, size_t most);

bool file_exists (char const *path);
bool is_folder (char const *path);

/* PATH from the root.  */
char const *absolute (char const *path);

#endif
