/* The files that must be in each task's folder.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_SHIP_H
#define KV_SHIP_H

#include "job/job.h"

/* Beside letters and digits, the bytes that Hadoop leaves alone.  */
#define PLAIN_PATH "_./+-"
#define PLAIN_WORD "_@%+=:,./^!-"

/* Have FILE appear there under NAME, or if that is null under its own.  */
void ship (struct job *, char const *file, char const *name);

/* Take the arguments of -files and -archives.  */
void ship_list (struct job *, char const *list);
void ship_archives (struct job *, char const *list);

/* What a task must call FILE, which is in the scratch folder.  */
char const *ship_own (struct job *, char const *file);

/* The file on this machine that a task will know as PATH.  */
char const *ship_origin (struct job const *, char const *path);

/* What a task must call PATH, which is shipped if only this folder has it.  A
   PROGRAM is not if PATH finds it.  */
char const *ship_adopt (struct job *, char const *path, bool program);

/* Ship the kvutils tools that STEP or a shipped script names.  */
void ship_tools (struct job *, struct step const *);

/* Is FILE a program that only shipping will make executable?  */
bool lacks_x_bit (char const *file);

/* Warn, once, of shipped programs that need shared libraries.  */
void ship_warn_if_dynamic (struct job *);

bool is_tool_name (char const *);

/* Is COMMAND a kvutils tool, with words that need no shell?  */
bool is_plain_tool (char const *command);

bool same_file (char const *, char const *);

#endif
