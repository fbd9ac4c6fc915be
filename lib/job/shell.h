/* Find the commands of a bash pipeline, and their words.
   SPDX-License-Identifier: GPL-3.0-or-later

   This only finds where things start and end.  Bash gives them their meaning.
 */

#ifndef KV_SHELL_H
#define KV_SHELL_H

#include "job/words.h"

struct command
{
  char const *text;
  struct words words; /* As typed.  Empty unless it is a simple command.  */
};

struct commands
{
  struct command *at;
  size_t count;
};

/* The commands of the pipeline TEXT.  A loop and all that follows it is one
   command, and so is the whole of a TEXT that is more than a pipeline.  */
struct commands shell_parse (char const *text);

/* If WORD is <(COMMAND), that command; else null.  */
char const *shell_substituted (char const *word);

/* TEXT with PREFIX put at the start of each <(COMMAND).  */
char const *shell_prefix_substitutions (char const *text, char const *prefix);

/* WORD without its quotes, or null if only a shell can tell its value.  */
char const *shell_literal (char const *word);

#endif
