/* Where a job's data lies: on this machine, or in a file system of Hadoop's.
   SPDX-License-Identifier: GPL-3.0-or-later

   Remote paths are reached through the command "hadoop fs".  Where there is no
   such command, a path without a scheme is taken to be local.  */

#ifndef KV_STORE_H
#define KV_STORE_H

#include "job/job.h"

/* Does TEXT name a file system other than this machine's?  */
bool is_remote_uri (char const *text);

/* TEXT less any "file:" at its front.  */
char const *local_path (char const *text);

/* Would the job's engine look for PATH elsewhere than on this machine?  */
bool store_is_remote (struct job *, char const *path);

/* The start of a shell command: "hadoop fs", and the job's options for it.  */
char const *store_shell (struct job const *);

/* PATH as a glob of Hadoop's that matches just itself.  */
char const *store_literal (char const *path);

bool store_exists (struct job *, char const *path);

/* Shell commands that print FILE; print the files in FOLDER whose names start
   with PREFIX; and remove PATH with all that is in it.  */
char const *store_reader (struct job *, struct input_file const *file);
char const *store_folder_reader (struct job *, char const *folder,
                                 char const *prefix);
char const *store_remover (struct job *, char const *path);

/* A new name for the output of a step, in the job's work folder.  */
char const *store_fresh (struct job *);

#endif
