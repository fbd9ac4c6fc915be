/* The options that every reducer has.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_GROUP_OPTIONS_H
#define KV_GROUP_OPTIONS_H

#include "cli/cli.h"
#include "group/group.h"

/* -S and -T, for a cli_group whose target is a struct group_options.  */
extern struct cli_option const group_memory_options[];
void group_take_option (void *target, int key, char const *argument);

/* Parse the command line of a reducer, which has the options OWN, if not
   null, beside those of every reducer.  OPTIONS->format holds the defaults. */
void group_parse (int argc, char **argv, struct cli_tool const *,
                  struct cli_group const *own, struct group_options *options);

#endif
