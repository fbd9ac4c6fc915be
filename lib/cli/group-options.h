/* The options of the tools that read records.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each list is for a cli_group whose target is a struct group_options, and
   whose function is group_take_option.  */

#ifndef KV_GROUP_OPTIONS_H
#define KV_GROUP_OPTIONS_H

#include "cli/cli.h"
#include "cli/role.h"
#include "group/group.h"
#include "group/stat-list.h"

extern struct cli_option const group_key_options[];    /* -k  */
extern struct cli_option const group_record_options[]; /* -t and -H  */
extern struct cli_option const group_memory_options[]; /* -S and -T  */
void group_take_option (void *target, int key, char const *argument);

/* A row for the tools that print statistics.  */
#define STAT_PLACES_OPTION                                                    \
  {                                                                           \
    'p', "places", "N",                                                       \
        "round means, deviations and percentiles to N places, halves away "   \
        "from zero (default: 6, or as many as show 4 significant digits)"     \
  }

enum reducer_kind
{
  READS_TEXT,
  READS_NUMBERS
};

/* Parse the command line of a reducer, which has the options OWN beside those
   of every reducer.  OPTIONS->format holds the defaults.  */
void group_parse (int argc, char **argv, struct cli_tool const *,
                  struct cli_group own, enum reducer_kind,
                  struct group_options *options);

/* Add the argument of -o to *LIST, which starts null.  */
void group_take_items (char const **list, char const *argument);

/* Exit if LIST, once laid out, does arithmetic on a key that is only the
 * default.  */
void group_check_statistics (struct stat_list const *list,
                             struct group_options const *);

/* As role_declare, after filling in what ROLE owes to OPTIONS.  */
void group_declare (struct role role, struct group_options const *options);

#endif
