/* The step that the planner of a pipeline is adding commands to.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/draft.h"

#include "job/feed.h"
#include "job/store.h"

#define GATHER "kvjob --task=gather"

static struct step const map_only
    = { .map_keys = 1, .reduce_keys = 1, .separator = '\t' };

struct draft
draft_begin (struct job *job, struct plan *plan, struct input_files files,
             struct stage const *first)
{
  struct draft d
      = { job, plan, map_only, MAPPER, .many = true, .ragged = true };
  d.step.files = files;
  feed_prepare (job, &d.step, first);
  d.encoding = first ? first->encoding : NULL;
  d.header = first && first->role.reads_header;
  return d;
}

static bool
at_source (struct draft const *d)
{
  return d->phase == MAPPER && d->step.fed && !d->commands.count;
}

void
draft_add (struct draft *d, char const *command, bool tool)
{
  if (at_source (d) && tool)
    command = phrase ("kvjob_read %s", command);
  else if (at_source (d))
    words_add (&d->commands, FEED_READ_LINES);
  words_add (&d->commands, command);
  d->encoding = NULL;
}

void
draft_add_stage (struct draft *d, struct stage const *s, char const *command)
{
  draft_add (d, command, true);
  char const **added = &d->commands.at[d->commands.count - 1];
  if (d->many && s->reads_numbers)
    *added = phrase ("KVUTILS_STAGE=%zu-%s %s", ++d->job->serial, s->tool,
                     *added);
}

static void
add_deal (struct draft *d, char const *options, long reducers)
{
  draft_add (d,
             phrase ("kvjob --task=deal --place=$kvjob_place%s%s%s%s",
                     1 < reducers ? phrase (" --reducers=%ld", reducers) : "",
                     d->header ? " --header" : "", options,
                     d->encoding
                         ? phrase (" --encoding=%s", quoted (d->encoding))
                         : ""),
             true);
}

static void
close_phase (struct draft *d)
{
  if (at_source (d))
    draft_add (d, "kvjob --task=cat", true);
  d->step.commands[d->phase] = words_join (d->commands, " |\n  ");
  d->commands = (struct words){ 0 };
}

void
draft_end (struct draft *d, char const *output)
{
  close_phase (d);
  d->step.output = output;
  plan_add (d->plan, &d->step);
}

char const *
draft_end_in_parcels (struct draft *d, char const *options, long reducers)
{
  add_deal (d, options, reducers);
  draft_end (d, store_fresh (d->job));
  return d->step.output;
}

/* Start a step whose mappers give the parts of FOLDER to COMMAND.  */
static void
begin_after (struct draft *d, char const *folder, char const *command)
{
  d->step = map_only;
  d->phase = MAPPER;
  words_add (&d->step.folders, folder);
  words_add (&d->commands, command);
}

void
draft_shuffle (struct draft *d, char const *options, long reducers,
               char const *table)
{
  if (d->phase == REDUCER)
    begin_after (d, draft_end_in_parcels (d, options, reducers), "cat");
  else
    add_deal (d, options, reducers);
  close_phase (d);
  if (table)
    words_add (&d->step.folders, table);
  else
    words_add (&d->commands, GATHER);
  d->step.reducers = reducers;
  d->step.map_keys = 2;
  d->step.partition_keys = 1 < reducers;
  d->phase = REDUCER;
  d->many = 1 < reducers;
}

void
draft_unite (struct draft *d)
{
  if (d->many)
    draft_shuffle (d, "", 1, NULL);
}

void
draft_set_header (struct draft *d, bool wanted)
{
  if (wanted && !d->header && !at_source (d))
    draft_unite (d);
  else if (!wanted && d->header && d->many)
    draft_add (d, FEED_ONE_HEADER, false);
  d->header = wanted;
}

void
draft_restart (struct draft *d)
{
  if (d->phase == MAPPER)
    return;
  begin_after (d, draft_end_in_parcels (d, "", 1), GATHER);
  d->step.least_split = NO_SPLITS;
}
