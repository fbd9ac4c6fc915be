/* A command of a pipeline, with the role that its tool declares.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_STAGE_H
#define KV_STAGE_H

#include "cli/role.h"
#include "job/job.h"
#include "job/shell.h"

struct stage
{
  struct command command;
  struct role role; /* That of any other program is to see all, in order.  */

  /* The rest is only for a kvutils tool.  */
  char const *tool; /* Its name, or null.  */
  struct words options, operands, files;
  char const *table_command; /* If the role's table is <(COMMAND).  */
  char const *encoding;
  bool reads_numbers;
};

struct stages
{
  struct stage *at;
  size_t count;
};

/* Exit unless TEXT, the job's WHAT, is null or a shell command.  */
void stages_check_syntax (char const *text, char const *what);

/* The stages of the pipeline TEXT, less any that is just cat.  With EXPAND,
   bash expands the tools' words now; otherwise a tool whose words need that
   counts as any other program.  Exit if a tool refuses its options.  */
struct stages stages_describe (struct job *, char const *text, bool expand);

/* Does COMMAND start with the name of a kvutils tool?  */
bool command_is_tool (struct command const *);

/* COMMAND as bash can run it: without "perline", and with the programs and,
   if FILES, the files that it names shipped, when the job needs that.  */
char const *command_runnable (struct job *, struct command const *,
                              bool files);

/* The command of a tool, with OPTIONS added, and reading TABLE if it takes
   one; but without its files.  OPTIONS and TABLE are text for the shell.  */
char const *stage_command (struct stage const *, char const *options,
                           char const *table);

bool stage_is_per_line (struct stage const *);

#endif
