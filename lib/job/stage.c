/* A command of a pipeline, with the role that its tool declares.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/stage.h"

#include <stdlib.h>

#include "base/escape.h"
#include "base/message.h"
#include "job/process.h"
#include "job/ship.h"

/* Stands for <(COMMAND), which is not to be run yet.  */
#define SUBSTITUTED "/dev/fd/kvjob"

void
stages_check_syntax (char const *text, char const *what)
{
  if (!text || is_plain_tool (text))
    return;
  struct process check = { "exec bash -n -c -- \"$1\" \"$2\"" };
  words_add_all (&check.arguments, text, what);
  if (process_run (&check) != 0)
    die_usage ("the %s is no shell command: %s", what, shown_string (text));
}

static char const *
program_of (struct command const *c)
{
  char const *program = c->words.count ? shell_literal (c->words.at[0]) : NULL;
  return program ? program : "";
}

bool
command_is_tool (struct command const *c)
{
  return c->simple && is_tool_name (last_name (program_of (c)));
}

static bool
is_marked_per_line (struct command const *c)
{
  return starts (c->text, "perline") && is_blank (c->text[strlen ("perline")]);
}

static char const *
unescape (char const *text)
{
  struct buffer plain = { 0 };
  unescape_put (&plain, span_of_string (text));
  char const *kept = keep_span (buffer_since (&plain, 0));
  buffer_release (&plain);
  return kept;
}

/* Take in a line of --describe.  */
static void
take_fact (struct stage *s, char const *name, char const *value)
{
  struct role *r = &s->role;
  for (size_t i = 0; i < role_fact_count; i++)
    if (same (name, role_facts[i].name))
      {
        void *field = (char *)r + role_facts[i].offset;
        if (role_facts[i].is_flag)
          *(bool *)field = true;
        else
          *(char const **)field = value;
      }
  if (same (name, "role"))
    for (r->kind = 0;
         r->kind < ROLE_WHOLE && !same (value, role_names[r->kind]);)
      r->kind++;
  else if (same (name, "key"))
    r->key.fields
        = same (value, "line") ? KEY_WHOLE_LINE : strtoul (value, NULL, 10);
  else if (same (name, "separator"))
    r->key.separator = *value;
  else if (same (name, "encoding"))
    s->encoding = value;
  else if (same (name, "reads-numbers"))
    s->reads_numbers = true;
  else if (same (name, "table"))
    r->table = value;
  else if (same (name, "option"))
    words_add (&s->options, value);
  else if (same (name, "operand"))
    words_add (&s->operands, value);
  else if (same (name, "file") && !same (value, "-"))
    words_add (&s->files, value);
}

/* Ask the tool for its role, unless the command is more than we can follow. */
static void
describe (struct job *job, struct stage *s, bool expand)
{
  struct words const typed = s->command.words;
  char const *tool = last_name (program_of (&s->command));
  struct words asking = { 0 };
  words_add_all (&asking, "exec", tool, "--describe");
  char const *substituted = NULL;
  for (size_t i = 1; i < typed.count; i++)
    if (shell_substituted (typed.at[i]) && !substituted)
      {
        substituted = shell_substituted (typed.at[i]);
        words_add (&asking, SUBSTITUTED);
      }
    else if (shell_substituted (typed.at[i])
             || (!expand && !shell_literal (typed.at[i])))
      return;
    else
      words_add (&asking, typed.at[i]);

  struct span answer;
  int status
      = process_capture (&(struct process){ words_join (asking, " "),
                                            .variables = job->variables },
                         &answer);
  if (status != 0)
    exit (status == EXIT_USAGE ? status : EXIT_FAILURE);
  if (!starts (answer.ptr, "role\t"))
    return;

  struct stage known = { s->command, .tool = tool };
  struct words facts = words_split (answer, '\n');
  for (size_t i = 0; i < facts.count; i++)
    {
      char const *tab = strchrnul (facts.at[i], '\t');
      take_fact (&known, keep_span (span_between (facts.at[i], tab)),
                 unescape (tab + (*tab != '\0')));
    }
  known.table_command = substituted;
  if (!substituted || same (known.role.table, SUBSTITUTED))
    *s = known;
}

struct stages
stages_describe (struct job *job, char const *text, bool expand)
{
  struct commands commands = shell_parse (text);
  struct stages list = { keep (commands.count * sizeof *list.at) };
  for (size_t i = 0; i < commands.count; i++)
    {
      struct command const *c = &commands.at[i];
      struct stage const other = { *c, { ROLE_WHOLE, .ordered = true } };
      struct stage s = other;
      if (is_marked_per_line (c))
        s.role = (struct role){ ROLE_LINES };
      else if (command_is_tool (c))
        describe (job, &s, expand);

      /* Only the job's input can be divided among tasks.  */
      if (list.count && (s.files.count || s.encoding))
        s = other;
      if (!same (c->text, "cat"))
        list.at[list.count++] = s;
    }
  return list;
}

char const *
command_runnable (struct job *job, struct command const *c, bool files)
{
  if (is_marked_per_line (c))
    {
      struct command inner = shell_parse (c->text + strlen ("perline")).at[0];
      char const *text = command_runnable (job, &inner, files);

      /* A piece of the input may well have no match.  */
      return ends (program_of (&inner), "grep")
                 ? phrase ("{ %s || test $? = 1; }", text)
                 : text;
    }
  if (c->words.count && same (c->words.at[0], "perline"))
    die_usage ("perline takes one command; put %s in a script",
               shown_string (c->text));
  if (job->engine == ENGINE_LOCAL && !job->shipped_names.count)
    return c->text;

  struct words pieces = { 0 };
  char const *copied = c->text;
  char const *next = c->text;
  for (size_t i = 0; i < c->words.count && (files || !i); i++)
    {
      char const *word = strstr (next, c->words.at[i]);
      next = word + strlen (c->words.at[i]);
      char const *path = shell_literal (c->words.at[i]);
      char const *adopted = path ? ship_adopt (job, path, !i) : NULL;
      if (adopted && !same (adopted, path))
        {
          words_add_all (&pieces, keep_span (span_between (copied, word)),
                         quoted (adopted));
          copied = next;
        }
    }
  return pieces.count ? phrase ("%s%s", words_join (pieces, ""), copied)
                      : c->text;
}

char const *
stage_command (struct stage const *s, char const *options, char const *table)
{
  struct words words = { 0 };
  words_add (&words, s->tool);
  if (s->options.count)
    words_add (&words, words_command (s->options));
  if (options && *options)
    words_add (&words, options);
  if (s->operands.count && *s->operands.at[0] == '-')
    words_add (&words, "--");
  if (s->operands.count)
    words_add (&words, words_command (s->operands));
  if (table)
    words_add (&words, table);
  return words_join (words, " ");
}

bool
stage_is_per_line (struct stage const *s)
{
  return s->role.kind == ROLE_LINES || s->role.kind == ROLE_JOIN;
}
