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
  struct words words; /* As typed, up to the first operator.  */
  bool simple;        /* It is only those, with no redirection.  */
};

struct commands
{
  struct command *at;
  size_t count;
};

/* The commands of the pipeline TEXT.  One that is a loop, or that any
   operator but | follows, takes in all the rest.  */
struct commands shell_parse (char const *text);

/* TEXT as one command of a script of ours, which judges it as it would TEXT.
 */
char const *shell_group (char const *text);

/* If WORD is <(COMMAND), that command; else null.  */
char const *shell_substituted (char const *word);

/* TEXT with PREFIX put at the start of each <(COMMAND).  */
char const *shell_prefix_substitutions (char const *text, char const *prefix);

/* WORD without its quotes, or null if only a shell can tell its value.  */
char const *shell_literal (char const *word);

#endif
