/* Plan the steps that give what a pipeline would print.
   SPDX-License-Identifier: GPL-3.0-or-later

   Stages that work line by line join the tasks that are running.  One that
   needs more of the stream gets a shuffle before it, shrunk by its partial
   form.  */

#include <config.h>

#include "base/message.h"
#include "job/draft.h"
#include "job/listing.h"
#include "job/scratch.h"
#include "job/script.h"
#include "job/ship.h"
#include "job/store.h"
#include "minmax.h"

#define BYTES_PER_REDUCER (256 * MiB)
#define SHIP_LIMIT (64 * MiB)

enum
{
  DEFAULT_REDUCERS_MAX = 200,
  SAMPLE_SIZE = 10000
};

/* The stages from one on.  */
struct rest
{
  struct stage const *at;
  size_t count;
  bool ordered_end; /* The order of the last one's output matters.  */
  long reducers;
};

static struct draft plan_rest (struct job *, struct plan *, struct input_files,
                               struct rest);

static struct rest
after_first (struct rest r)
{
  r.at++;
  r.count--;
  return r;
}

/* Does the order of the stream that enters R make any difference?  HEADER is
   whether it has one.  */
static bool
needs_order (struct rest r, bool header)
{
  if (!r.count)
    return r.ordered_end;
  struct role const *role = &r.at->role;
  if (role->ordered || role->keeps_order || role->adjacent
      || (role->reads_header && !header))
    return true;
  return (stage_is_per_line (r.at) || role->unsorted)
         && needs_order (after_first (r), role->prints_header);
}

static bool
output_needs_order (struct rest r)
{
  return needs_order (after_first (r), r.at->role.prints_header);
}

static char const *
key_options (struct key_format key, char const *more)
{
  return phrase ("%s%s%s",
                 key.fields == KEY_WHOLE_LINE
                     ? ""
                     : phrase (" --key-fields=%zu", key.fields),
                 key.separator == '\t'
                     ? ""
                     : phrase (" -t '\\x%02x'", (unsigned char)key.separator),
                 more);
}

/* The command of S, with OPTIONS, for input that has been through a shuffle.
 */
static char const *
after_shuffle (struct stage const *s, char const *options)
{
  options = options ? options : "";
  return stage_command (
      s, s->encoding ? phrase ("--encoding=UTF-8 %s", options) : options,
      NULL);
}

/* Each reducer has printed its keys in order; make that one order.  */
static void
merge_keys (struct draft *d, size_t fields)
{
  draft_unite (d);
  draft_add (d, phrase ("kvsort%s -s -k1,%zu", d->header ? " -H" : "", fields),
             true);
}

static void
plan_grouping (struct draft *d, struct rest r)
{
  struct role const *role = &r.at->role;
  struct key_format key = role->key;
  bool partial = role->partial && !role->adjacent;
  bool ordered = output_needs_order (r);

  /* kvsort would order a short key by the TABs that it is padded with.  */
  bool can_merge = key.fields != KEY_WHOLE_LINE && key.separator == '\t'
                   && !(key.short_keys && 1 < key.fields) && !role->unsorted;
  bool spread = role->kind == ROLE_KEYED && key.fields && !role->adjacent
                && (!ordered || can_merge) && 1 < r.reducers;
  bool pad = role->pads && !d->header;

  /* Partial rows may have more fields after a key of unknown width.  */
  if (key.fields == KEY_WHOLE_LINE && partial && *role->partial)
    key.fields = 1;
  if (partial)
    draft_add_stage (d, r.at, stage_command (r.at, role->partial, NULL));
  draft_shuffle (d, spread ? key_options (key, pad ? " --pad" : "") : "",
                 spread ? r.reducers : 1, NULL);
  if (partial)
    draft_add (d,
               role->merger ? role->merger : after_shuffle (r.at, role->merge),
               true);
  else
    draft_add_stage (d, r.at, after_shuffle (r.at, NULL));
  d->header = role->prints_header;
  if (spread && ordered)
    merge_keys (d, key.fields);
}

/* Add a step that runs COMMAND here, and return what tasks call its output. */
static char const *
ship_output (struct draft *d, char const *kind, char const *command)
{
  char const *file = scratch_fresh (d->job, kind);
  plan_add (d->plan, &(struct step){
                         .here = phrase ("%s >%s", command, quoted (file)) });
  d->plan->at[d->plan->count - 1].makes = file;
  return d->job->engine == ENGINE_LOCAL ? quoted (file)
                                        : phrase ("./%s", last_name (file));
}

/* A sample of the keys gives each reducer a range of them.  */
static void
plan_sort (struct draft *d, struct rest r)
{
  draft_restart (d);
  draft_add_stage (d, r.at, stage_command (r.at, r.at->role.code, NULL));

  struct draft sampling = *d;
  sampling.commands = words_copy (d->commands);
  sampling.header = false;
  draft_add (&sampling,
             phrase ("%scut -f1 | linesample -n %d --partial",
                     d->header ? "tail -n +2 | " : "", SAMPLE_SIZE),
             false);
  draft_unite (&sampling);
  draft_add (&sampling, phrase ("linesample -n %d --merge", SAMPLE_SIZE),
             true);
  draft_end (&sampling, store_fresh (d->job));

  char const *sample = ship_output (
      d, "sample",
      store_folder_reader (d->job, sampling.step.output, "part-"));
  draft_shuffle (d, phrase (" --sample=%s", sample), r.reducers, NULL);
  draft_add (d, after_shuffle (r.at, NULL), true);
}

/* A table is looked for on this machine first.  */
static void
add_table_file (struct job *job, struct input_files *files, char const *name)
{
  char const *path = ship_origin (job, name);
  bool local = file_exists (path);
  listing_add_operand (job, files,
                       local ? phrase ("file:%s", absolute (path)) : path);
  if (local && !is_folder (path))
    files->at[files->count - 1].name = name;
}

/* The files that the table of S comes from, if they can be known.  Set MAKING
   to the stages that make it of them.  */
static struct input_files
table_sources (struct job *job, struct stage const *s, struct stages *making)
{
  struct input_files files = { 0 };
  *making = (struct stages){ 0 };
  if (s->table_command)
    *making = stages_describe (job, s->table_command, true);
  else
    add_table_file (job, &files, s->role.table);
  for (size_t i = 0; making->count && i < making->at->files.count; i++)
    add_table_file (job, &files, making->at->files.at[i]);
  return files;
}

/* What tasks call the table of S, once it has been shipped to them.  */
static char const *
ship_table (struct draft *d, struct stage const *s, struct input_files files)
{
  if (s->table_command)
    return ship_output (
        d, "table",
        quoted (script_for_here (d->job, "join", s->table_command)));
  if (!files.count)
    die (0, "the table %s is an empty folder", shown_string (s->role.table));
  if (files.at->remote || files.at->whole)
    return ship_output (d, "table", store_reader (d->job, files.at));
  if (d->job->engine == ENGINE_LOCAL)
    return quoted (local_path (files.at->path));
  char const *link = scratch_fresh (d->job, "table");
  scratch_link (d->job, link, local_path (files.at->path));
  return ship_own (d->job, link);
}

/* Likewise in UTF-8, for records that a shuffle has brought in that.  */
static char const *
ship_decoded_table (struct draft *d, struct stage const *s,
                    struct input_files files)
{
  if (!s->encoding || !(s->table_command || files.count))
    return ship_table (d, s, files);
  char const *reader
      = s->table_command
            ? quoted (script_for_here (d->job, "join", s->table_command))
            : store_reader (d->job, files.at);
  return ship_output (
      d, "table",
      phrase ("%s | KVUTILS_INPUT_NAME=%s kvjob --task=cat --encoding=%s",
              reader, quoted (s->table_command ? "-" : s->role.table),
              quoted (s->encoding)));
}

/* Is it better, and possible, to shuffle a table that comes from FILES?  */
static bool
shuffles_table (struct job *job, struct stage const *s,
                struct input_files files)
{
  if (!files.count || s->encoding || !s->role.key.fields)
    return false;
  if (files.at->remote && s->table_command)
    return true;
  return job_size_property (job, "kvjob.ship.limit", SHIP_LIMIT)
             < listing_size (files)
         && (files.at->remote || !store_is_remote (job, "."));
}

static void
plan_join (struct draft *d, struct rest r)
{
  struct role const *role = &r.at->role;
  struct stages making;
  struct input_files files = table_sources (d->job, r.at, &making);
  bool ordered = output_needs_order (r);
  long reducers = ordered ? 1 : r.reducers;
  bool pad = role->pads && !d->header;
  bool ships = !shuffles_table (d->job, r.at, files);
  if (ships && pad && d->ragged && d->many)
    {
      char const *table = ship_decoded_table (d, r.at, files);
      char const *decoded = r.at->encoding ? "--encoding=UTF-8" : NULL;
      draft_shuffle (d, key_options (role->key, " --measure"), reducers, NULL);
      draft_add (d,
                 phrase ("kvjob_pad %s", stage_command (r.at, decoded, table)),
                 true);
      return;
    }
  if (ships)
    {
      draft_add (d, stage_command (r.at, NULL, ship_table (d, r.at, files)),
                 true);
      return;
    }

  struct stage header_reader = { .role.reads_header = d->header };
  struct rest table_stages = { making.at, making.count, ordered, r.reducers };
  struct draft table
      = making.count ? plan_rest (d->job, d->plan, files, table_stages)
                     : draft_begin (d->job, d->plan, files, &header_reader);
  draft_set_header (&table, d->header);
  char const *folder = draft_end_in_parcels (
      &table, key_options (role->key, " --table --measure"), reducers);
  draft_shuffle (d, key_options (role->key, pad ? " --measure" : ""), reducers,
                 folder);
  draft_add (d,
             phrase ("kvjob_join %s%s", pad ? "kvjob_pad " : "",
                     stage_command (r.at, NULL, NULL)),
             true);
}

static void
plan_stage (struct draft *d, struct rest r)
{
  struct stage const *s = r.at;
  draft_set_header (d, s->role.reads_header);
  if (!s->tool)
    {
      if (s->role.kind != ROLE_LINES)
        draft_unite (d);
      draft_add (d, command_runnable (d->job, &s->command, true), false);
    }
  else if (s->role.kind == ROLE_JOIN)
    plan_join (d, r);
  else if (s->role.kind == ROLE_LINES || !d->many)
    draft_add_stage (d, s, stage_command (s, NULL, NULL));
  else if (s->role.kind == ROLE_SORT && s->role.code && 1 < r.reducers)
    plan_sort (d, r);
  else
    plan_grouping (d, r);
  d->header = s->role.prints_header;
  if (s->role.kind != ROLE_JOIN && s->role.kind != ROLE_SORT)
    d->ragged = !s->role.even;
}

static struct draft
plan_rest (struct job *job, struct plan *plan, struct input_files files,
           struct rest r)
{
  struct draft d = draft_begin (job, plan, files, r.count ? r.at : NULL);
  for (size_t i = 0; i < r.count; i++)
    r.ordered_end |= r.at[i].role.kind == ROLE_SORT;
  for (; r.count; r = after_first (r))
    plan_stage (&d, r);
  return d;
}

static void
plan_diagnosis (struct job *job, struct plan *plan, struct stage const *first,
                struct input_files files)
{
  struct words commands = { 0 };
  for (size_t i = 0; i < files.count; i++)
    words_add (&commands,
               phrase ("KVUTILS_INPUT_NAME=%s %s < <(%s) >/dev/null || exit",
                       quoted (files.at[i].name),
                       stage_command (first, "-q", NULL),
                       store_reader (job, &files.at[i])));
  plan->blind_tool = first->tool;
  plan->diagnosis = words_join (commands, "\n");
}

struct input_files
pipeline_inputs (struct job *job, struct words operands)
{
  struct input_files files = { 0 };
  if (operands.count && job->inputs.count)
    die_usage ("both -input and the pipeline name input files; leave %s out "
               "of the pipeline",
               shown_string (operands.at[0]));
  for (size_t i = 0; i < operands.count; i++)
    listing_add_operand (job, &files, operands.at[i]);
  for (size_t i = 0; i < job->inputs.count; i++)
    listing_add (job, &files, job->inputs.at[i], true);
  if (!operands.count && !job->inputs.count)
    die_usage ("missing -input");
  return files;
}

struct plan
plan_pipeline (struct job *job)
{
  struct stages stages = stages_describe (job, job->pipeline, true);
  struct input_files files = pipeline_inputs (
      job, stages.count ? stages.at->files : (struct words){ 0 });
  long reducers
      = job->reducers != REDUCERS_UNSET
            ? MAX (job->reducers, 1)
            : (long)MIN (1 + listing_size (files) / BYTES_PER_REDUCER,
                         DEFAULT_REDUCERS_MAX);
  struct plan plan = { 0 };
  if (stages.count && stages.at->tool && !stage_is_per_line (stages.at)
      && (!stages.at->role.partial || stages.at->role.adjacent))
    plan_diagnosis (job, &plan, stages.at, files);
  struct draft d = plan_rest (
      job, &plan, files,
      (struct rest){ stages.at, stages.count, !job->output, reducers });
  draft_set_header (&d, false);
  if (job->output)
    {
      draft_end (&d, job->output);
      return plan;
    }

  /* Part files would lose CRs, and hold a TAB after each bare key.  */
  char const *folder = store_fresh (job);
  draft_add (&d, "kvjob --task=wrap --place=$kvjob_place", false);
  draft_end (&d, folder);
  plan_add (&plan,
            &(struct step){
                .here = phrase ("%s | LC_ALL=C sort | kvjob --task=gather",
                                store_folder_reader (job, folder, "part-")) });
  return plan;
}
