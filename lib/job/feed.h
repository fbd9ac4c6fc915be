/* Ready a step's input files for a mapper that starts with a kvutils tool.
   SPDX-License-Identifier: GPL-3.0-or-later

   Such a mapper is "fed": it gets each file's own bytes, and before a later
   split the preamble that the tool needs to read it, such as the header.  */

#ifndef KV_FEED_H
#define KV_FEED_H

#include "job/stage.h"

/* The size of split that the user asks for, or else NO_SPLITS.  */
uint64_t feed_split_size (struct job const *);

/* Is FILE compressed, or otherwise not made of lines as it stands?  */
bool feed_is_packed (struct input_file const *file);

/* Does Hadoop make lines of FILE by itself?  */
bool feed_suits_hadoop (struct input_file const *file);

/* Make STEP, whose FILES are listed, a fed one.  FIRST is the stage that is to
   read them, or null if any lines will do.  */
void feed_prepare (struct job *, struct step *, struct stage const *first);

#endif
