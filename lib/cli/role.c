/* What a command does to a stream, as far as a job's planner must know.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "cli/role.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/message.h"
#include "cli/cli.h"
#include "sys/task.h"

char const *const role_names[] = { "lines", "keyed", "sort", "join", "whole" };

struct role_fact const role_facts[] = {
  { "ordered", offsetof (struct role, ordered), true },
  { "keeps-order", offsetof (struct role, keeps_order), true },
  { "unsorted", offsetof (struct role, unsorted), true },
  { "adjacent", offsetof (struct role, adjacent), true },
  { "one-key", offsetof (struct role, one_key), true },
  { "reads-header", offsetof (struct role, reads_header), true },
  { "prints-header", offsetof (struct role, prints_header), true },
  { "names-files", offsetof (struct role, names_files), true },
  { "even", offsetof (struct role, even), true },
  { "pads", offsetof (struct role, pads), true },
  { "short-keys", offsetof (struct role, key.short_keys), true },
  { "partial", offsetof (struct role, partial) },
  { "merge", offsetof (struct role, merge) },
  { "merger", offsetof (struct role, merger) },
  { "gives", offsetof (struct role, gives) },
  { "takes", offsetof (struct role, takes) },
  { "code", offsetof (struct role, code) },
  { "preamble", offsetof (struct role, preamble) },
};
size_t const role_fact_count = countof (role_facts);

/* Print a line of the description, unless VALUE is null.  */
static void
print_fact (char const *name, char const *value)
{
  if (!value)
    return;
  struct buffer text = { 0 };
  escape_put (&text, span_of_string (value), ESCAPE_FIELD);
  printf ("%s\t%.*s\n", name, (int)text.len, text.data);
  buffer_release (&text);
}

static void
print_role (struct role const *r, struct input const *input)
{
  print_fact ("role", role_names[r->kind]);
  if (r->kind == ROLE_KEYED || r->kind == ROLE_JOIN)
    {
      if (r->key.fields == KEY_WHOLE_LINE)
        print_fact ("key", "line");
      else
        printf ("key\t%zu\n", r->key.fields);
      print_fact ("separator", (char[]){ r->key.separator, '\0' });
    }
  for (size_t i = 0; i < role_fact_count; i++)
    {
      void const *field = (char const *)r + role_facts[i].offset;
      if (!role_facts[i].is_flag)
        print_fact (role_facts[i].name, *(char const *const *)field);
      else if (*(bool const *)field)
        print_fact (role_facts[i].name, "yes");
    }

  struct cli_command const *c = cli_command ();
  print_fact ("reads-numbers", c->reads_numbers ? "yes" : NULL);
  print_fact ("encoding", c->encoding);
  for (char const *const *w = c->options; *w; w++)
    print_fact ("option", *w);
  for (size_t i = 0; i + input->file_count < c->operand_count; i++)
    print_fact (c->operands[i] == r->table ? "table" : "operand",
                c->operands[i]);
  for (size_t i = 0; i < input->file_count; i++)
    print_fact ("file", input->files[i]);
}

static bool
needs_all_input (struct role const *r)
{
  return r->kind == ROLE_WHOLE || (r->kind == ROLE_KEYED && !r->key.fields);
}

/* Is it wrong to take the results of pieces for that of the whole?  */
static bool
finishes (struct role const *r)
{
  return (r->kind == ROLE_KEYED || r->kind == ROLE_WHOLE) && !r->gives;
}

static _Noreturn void
refuse (char const *reason)
{
  die_usage ("%s; kvjob -pipeline can plan this job", reason);
}

/* The keys that the job shuffles by must keep the reducer's groups whole.  */
static void
check_reducer (struct role const *r, struct task_job const *job)
{
  if (r->kind != ROLE_KEYED || job->own_shuffle)
    return;
  if (r->ordered)
    refuse ("the result depends on the order of arrival,"
            " which a shuffle loses");
  if (r->key.separator != job->separator && r->key.fields != KEY_WHOLE_LINE)
    refuse ("the job cuts its keys at another separator than -t");
  if (r->adjacent ? r->key.fields > job->key_fields
                  : r->key.fields < job->key_fields && 1 < job->reduces)
    refuse ("the job's key is not as wide as -k, so groups come in pieces");
}

static void
check_job (struct role const *r, struct task_job const *job)
{
  char const *const *argv = cli_command ()->typed;
  bool combiner = task_command_is (TASK_COMBINER, argv);
  if (combiner && r->kind != ROLE_LINES && r->kind != ROLE_SORT
      && !(r->gives && r->takes && strcmp (r->gives, r->takes) == 0))
    refuse ("this command cannot read its own output,"
            " so it cannot be the job's combiner");
  if (job->is_map && finishes (r) && 1 < job->maps
      && task_command_is (TASK_MAPPER, argv))
    refuse ("as a mapper, this gives a final result for each split");
  if (job->is_map)
    return;
  if (needs_all_input (r) && 1 < job->reduces && !combiner && !r->one_key)
    refuse ("each of the job's reducers would give an answer of its own");
  if (task_command_is (TASK_REDUCER, argv))
    check_reducer (r, job);
}

void
role_declare (struct role const *role, struct input const *input)
{
  if (cli_command ()->describe)
    {
      print_role (role, input);
      exit (EXIT_SUCCESS);
    }
  struct task_job job;
  if (!input->file_count && task_unplanned_job (&job))
    check_job (role, &job);
}
