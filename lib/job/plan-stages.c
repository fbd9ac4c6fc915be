/* Plan the one step of a job that has a -mapper or a -reducer.
   SPDX-License-Identifier: GPL-3.0-or-later

   The tools' roles give the shuffle what they need, and show which jobs cannot
   give the result of a pipe.  Other programs are taken on trust.  */

#include <config.h>

#include "base/message.h"
#include "job/feed.h"
#include "job/listing.h"
#include "job/scratch.h"
#include "job/ship.h"
#include "job/store.h"
#include "c-ctype.h"
#include "c-strcase.h"
#include "minmax.h"

enum
{
  /* Stands for a key that is the whole line.  */
  MOST_KEY_FIELDS = 1000
};

struct stage_job
{
  struct job *job;
  struct stages stages[PHASES];
  struct stage const *reducer; /* Its first stage, if that is a tool.  */
  struct step step;
};

bool
is_java_class (struct job const *job, enum phase phase)
{
  char const *text = job->commands[phase];
  char const *dot = text ? strrchr (text, '.') : NULL;
  if (text && phase == REDUCER && c_strcasecmp (text, "aggregate") == 0)
    return true;
  return dot && c_islower (*text) && c_isupper (dot[1]) && dot[2]
         && made_of (text, "._$") && !file_exists (text)
         && !words_have (job->shipped_names, text);
}

/* Refuse the job for what the stage S of PHASE does.  */
static _Noreturn void
refuse (struct stage_job const *j, enum phase phase, struct stage const *s,
        char const *fault, char const *cure)
{
  struct words pipeline = { 0 };
  for (int p = MAPPER; p <= REDUCER; p += REDUCER)
    if (j->stages[p].count
        && (p == MAPPER
            || !same (j->job->commands[MAPPER], j->job->commands[p])))
      words_add (&pipeline, j->job->commands[p]);
  complain (0, "%s: %s in the %s %s", s->tool ? s->tool : "the job is wrong",
            shown_string (s->command.text), PHASE_NAMES[phase], fault);
  die_usage ("%s%swrite -pipeline %s", cure ? cure : "", cure ? ", or " : "",
             shown_name (words_join (pipeline, " | ")));
}

/* A mapper or combiner sees a piece of the input, so it may summarise only as
   its last act, and only in a form that the reducer merges.  */
static void
check_piece (struct stage_job const *j, enum phase phase)
{
  struct stages const list = j->stages[phase];
  char const *cure = phase == COMBINER ? "leave -combiner out" : NULL;
  for (size_t i = 0; i < list.count; i++)
    {
      struct stage const *s = &list.at[i];
      struct role const *role = &s->role;
      if (!s->tool || role->kind == ROLE_SORT)
        continue;
      if (stage_is_per_line (s) && phase == COMBINER)
        refuse (j, phase, s, "may run any number of times", cure);
      if (stage_is_per_line (s))
        continue;
      if (!role->gives
          || (phase == COMBINER && !same (role->gives, role->takes)))
        refuse (j, phase, s, "finishes a result for each piece of the input",
                cure);
      if (i + 1 < list.count)
        refuse (j, phase, s + 1, "would work on partial results", cure);
      if (j->reducer
          && (!same (role->gives, j->reducer->role.takes)
              || (phase == COMBINER
                  && role->key.fields != j->reducer->role.key.fields)))
        refuse (j, phase, s,
                "gives partial results that the reducer cannot merge", cure);
    }
}

static void
check_headers (struct stage_job const *j)
{
  struct stages const map = j->stages[MAPPER];
  if (map.count && j->step.reducers
      && map.at[map.count - 1].role.prints_header)
    refuse (j, MAPPER, &map.at[map.count - 1],
            "prints a header, which the shuffle would take for data", NULL);
  for (int phase = COMBINER; phase < PHASES; phase++)
    if (j->stages[phase].count && j->stages[phase].at->role.reads_header
        && !j->stages[phase].at->role.one_key)
      refuse (j, phase, j->stages[phase].at,
              "needs a header, which does not survive a shuffle", NULL);
}

/* The widest key that keeps all groups of the reducer's tools whole.  */
static size_t
widest_partition (struct stage_job *j)
{
  struct stages const list = j->stages[REDUCER];
  size_t fields = KEY_WHOLE_LINE;
  bool same_keys = true; /* As in the shuffle.  */
  for (size_t i = 0; i < list.count; i++)
    {
      struct role const *role = &list.at[i].role;
      bool keyed = role->kind == ROLE_KEYED && role->key.fields && same_keys;
      if (keyed)
        fields = MIN (fields, role->key.fields);
      else if (list.at[i].tool && !role->one_key
               && (role->kind == ROLE_KEYED || role->kind == ROLE_WHOLE))
        {
          if (1 < j->step.reducers)
            refuse (j, REDUCER, &list.at[i],
                    "would give an answer for each reducer",
                    "give -numReduceTasks 1");
          j->step.reducers = 1;
        }
      same_keys &= keyed;
    }
  return fields;
}

static void
settle_shuffle (struct stage_job *j)
{
  struct step *step = &j->step;
  size_t widest = widest_partition (j);
  struct role const *role = j->reducer ? &j->reducer->role : NULL;
  if (!role || job_has_own_shuffle (j->job))
    return;
  step->any_order = role->kind == ROLE_KEYED && !role->ordered
                    && !role->keeps_order && !role->unsorted
                    && !role->adjacent;
  if (role->kind != ROLE_KEYED && role->kind != ROLE_JOIN)
    return;

  if (role->ordered && step->map_keys <= role->key.fields)
    refuse (j, REDUCER, j->reducer,
            "depends on the order of arrival, which the shuffle loses", NULL);
  if (c_iscntrl (role->key.separator) && role->key.separator != '\t')
    refuse (j, REDUCER, j->reducer, "has a separator that Hadoop cannot set",
            NULL);
  step->separator = role->key.separator;
  if (role->adjacent && step->map_keys < role->key.fields)
    step->map_keys = MIN (role->key.fields, MOST_KEY_FIELDS);
  if (step->commands[COMBINER])
    step->reduce_keys = step->map_keys;
  if (widest < step->map_keys && step->reducers != 1)
    step->partition_keys = widest;
}

/* The command of PHASE, with its programs and tables shipped.  */
static char const *
runnable (struct stage_job const *j, enum phase phase)
{
  struct job *job = j->job;
  for (size_t i = 0; job->engine != ENGINE_LOCAL && i < j->stages[phase].count;
       i++)
    {
      char const *table = j->stages[phase].at[i].role.table;
      if (table && !strchr (table, '/'))
        ship_adopt (job, table, false);
    }
  struct commands const list = shell_parse (job->commands[phase]);
  struct words texts = { 0 };
  bool changed = false;
  for (size_t i = 0; i < list.count; i++)
    {
      words_add (&texts, command_runnable (job, &list.at[i], false));
      changed |= texts.at[i] != list.at[i].text;
    }
  return changed ? words_join (texts, " | ") : job->commands[phase];
}

/* Feed the mapper if it needs headers, or files that Hadoop cannot read; and
   here, whenever that lets one task take many files.  */
static void
settle_input (struct stage_job *j)
{
  struct job *job = j->job;
  struct step *step = &j->step;
  struct stages const map = j->stages[MAPPER];
  if (words_have (job->streaming, "-inputformat")
      || is_java_class (job, MAPPER))
    return;
  for (size_t i = 0; i < job->inputs.count; i++)
    listing_add (job, &step->files, job->inputs.at[i],
                 job->engine != ENGINE_HADOOP);

  bool tool = map.count && map.at->tool && !map.at->files.count
              && starts (step->commands[MAPPER], map.at->command.words.at[0]);
  bool feed = tool
              && (map.at->role.reads_header || map.at->role.preamble
                  || map.at->encoding);
  if (job->engine == ENGINE_LOCAL)
    feed |= !map.count || (tool && !map.at->role.names_files);
  for (size_t i = 0; job->engine != ENGINE_LOCAL && i < step->files.count; i++)
    feed |= !feed_suits_hadoop (&step->files.at[i]);
  if (!feed || !step->files.count)
    return;

  feed_prepare (job, step, tool ? map.at : NULL);
  char const *command = step->commands[MAPPER];
  if (tool)
    command = phrase ("kvjob_read %s", command);
  else
    command = phrase ("%s%s%s", FEED_READ_LINES, map.count ? " | " : "",
                      map.count ? shell_group (command) : "");
  if (tool && map.at[map.count - 1].role.prints_header)
    command = phrase ("%s | %s", shell_group (command), FEED_ONE_HEADER);
  step->commands[MAPPER] = command;
}

struct plan
plan_stages (struct job *job)
{
  struct stage_job j
      = { job, .step = { .reducers = job->reducers,
                         .map_keys = MAX (job->map_keys, 1),
                         .reduce_keys = MAX (job->reduce_keys, 1),
                         .separator = '\t',
                         .output = job->output } };
  for (int phase = 0; phase < PHASES; phase++)
    if (job->commands[phase])
      {
        j.stages[phase] = stages_describe (job, job->commands[phase], false);
        j.step.commands[phase] = runnable (&j, phase);
      }
  if (j.stages[REDUCER].count && j.stages[REDUCER].at->tool)
    j.reducer = j.stages[REDUCER].at;
  check_piece (&j, MAPPER);
  check_piece (&j, COMBINER);
  check_headers (&j);
  settle_shuffle (&j);
  settle_input (&j);

  struct plan plan = { 0 };
  plan_add (&plan, &j.step);
  return plan;
}
