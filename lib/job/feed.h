/* Ready a step's input files for a mapper that starts with a kvutils tool.
   SPDX-License-Identifier: GPL-3.0-or-later

   Such a mapper is "fed": it gets each file's own bytes, and before a later
   split the preamble that the tool needs to read it, such as the header.  */

#ifndef KV_FEED_H
#define KV_FEED_H

#include "job/stage.h"

/* Commands for a fed mapper: one that prints the lines of its input, and one
   that drops a header in all tasks but the first.  */
#define FEED_READ_LINES "kvjob_read kvjob --task=cat"
#define FEED_ONE_HEADER "tail -n +$((kvjob_first ? 1 : 2))"

/* The size of split that the user asks for, or else NO_SPLITS.  */
uint64_t feed_split_size (struct job const *);

/* Is FILE compressed, or otherwise not made of lines as it stands?  */
bool feed_is_packed (struct input_file const *file);

/* Does Hadoop make lines of FILE by itself?  */
bool feed_suits_hadoop (struct input_file const *file);

/* Make STEP, whose FILES are listed, a fed one.  FIRST is the stage that is to
   read them, or null if any lines will do.  */
void feed_prepare (struct job *, struct step *, struct stage const *first);

/* The size below which no file of STEP may be cut, in this attempt.  */
uint64_t feed_least_split (struct job const *, struct step const *);

/* Add the splits of local file number INDEX, of about SIZE bytes each.  */
void feed_split (struct splits *, struct input_files, size_t index,
                 uint64_t size);

/* The shell command that prints SPLIT of FILE.  */
char const *feed_reader (struct input_file const *file,
                         struct split const *split);

/* An engine passes lines far more slowly than the tools read them.  So if STEP
   has large files that its tasks can open, let them; the engine is then to
   read a tiny file that stands in for each split.  */
void feed_directly (struct job *, struct step *);

/* The paths that the engine is to read for STEP, as globs.  */
struct words feed_paths (struct step const *);

#endif
