/* The step that the planner of a pipeline is adding commands to.
   SPDX-License-Identifier: GPL-3.0-or-later

   Whenever the order of the stream matters to a later stage, the tasks'
   outputs, taken in the order of their places, are just what the pipe carries
   there.  */

#ifndef KV_DRAFT_H
#define KV_DRAFT_H

#include "job/stage.h"

struct draft
{
  struct job *job;
  struct plan *plan;
  struct step step;
  enum phase phase;
  struct words commands; /* Of that phase, so far.  */
  char const *encoding;  /* Of the input, while no command has read it.  */
  bool many;             /* The phase runs in several tasks.  */
  bool header;           /* Each task's stream starts with the header.  */
  bool ragged;           /* The records may differ in width.  */
};

/* Start with mappers that read FILES for the stage FIRST, which may be null.
 */
struct draft draft_begin (struct job *, struct plan *,
                          struct input_files files, struct stage const *first);

/* Pipe the stream through COMMAND.  A TOOL can read the input files itself. */
void draft_add (struct draft *, char const *command, bool tool);

/* Likewise for a form of the tool S, whose tasks are to tell what they find.
 */
void draft_add_stage (struct draft *, struct stage const *s,
                      char const *command);

/* Deal the stream to REDUCERS as OPTIONS for kvjob --task=deal say, and go on
   in those.  With TABLE, a folder from draft_end_in_parcels, their first
   command must be kvjob_join.  */
void draft_shuffle (struct draft *, char const *options, long reducers,
                    char const *table);

/* Go on in one task.  */
void draft_unite (struct draft *);

/* Have every task's stream start with the header if WANTED, and else have the
   header come only once.  */
void draft_set_header (struct draft *, bool wanted);

/* Go on in mappers, whose input can be read again by a copy of the draft.  */
void draft_restart (struct draft *);

/* End the step with part files in the folder OUTPUT.  */
void draft_end (struct draft *, char const *output);

/* Likewise, but dealt as for draft_shuffle; return the folder.  */
char const *draft_end_in_parcels (struct draft *, char const *options,
                                  long reducers);

#endif
