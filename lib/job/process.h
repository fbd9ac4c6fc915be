/* Run shell commands, and stop them when a signal comes.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each command runs in bash, under pipefail and in a process group of its own.
   On a fatal signal, a function that waits ends all commands, calls the
   function given to process_on_end, and dies of that signal.  */

#ifndef KV_PROCESS_H
#define KV_PROCESS_H

#include <sys/types.h>

#include "job/words.h"

struct process
{
  char const *command;
  struct words arguments; /* From $1 on.  */
  struct words variables; /* NAME=VALUE, added to the environment.  */
  char const *folder;     /* If null, the current one.  */
  char const *log;        /* If not null, the file for standard error.  */
};

/* Have CLEAN_UP called once, however the program ends.  */
void process_on_end (void (*clean_up) (void *), void *context);

pid_t process_start (struct process const *);

/* Wait for any command to end.  Return its process, and set *STATUS as a shell
   would.  */
pid_t process_wait (int *status);

/* End the command PID, which must still be waited for.  */
void process_stop (pid_t pid);

/* Run a command while no other does, and return its status.  */
int process_run (struct process const *);

/* Likewise, and set *OUTPUT to what it printed, which a NUL follows.  */
int process_capture (struct process const *, struct span *output);

/* Run COMMAND, which says itself what went wrong, and exit if it fails.  */
void process_must (char const *command);

/* The path of the program NAME on PATH, or null.  */
char const *process_find (char const *name);

#endif
