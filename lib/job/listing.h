/* Find a job's input files, by Hadoop's rules.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_LISTING_H
#define KV_LISTING_H

#include "job/job.h"

/* Add the files of ITEM: a file, a folder, a glob or a list of those.  Unless
   there are none and MUST_EXIST is false, exit on any trouble.  */
void listing_add (struct job *, struct input_files *, char const *item,
                  bool must_exist);

/* Add the file that a command names, even if Hadoop would skip it.  */
void listing_add_operand (struct job *, struct input_files *,
                          char const *operand);

uint64_t listing_size (struct input_files);

#endif
