/* The options that every reducer has.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "cli/group-options.h"

#include "base/message.h"
#include "sys/task.h"
#include "minmax.h"

enum
{
  KEEP_ORDER = CLI_LONG_ONLY
};

static struct cli_option const key_options[]
    = { { 'k', "key-fields", "N",
          "the key is the first N fields; 0 makes one group of everything"
          " (default 1; in kvuniq, the whole line)" },
        { 't', "field-separator", "CHAR",
          "separate fields by CHAR, in and out (default TAB)" },
        { KEEP_ORDER, "keep-order", NULL,
          "print keys in order of first appearance, not in byte order" },
        { 'a', "adjacent", NULL,
          "group only adjacent records, as uniq does, and print at once" },
        { 0 } };

struct cli_option const group_memory_options[] = {
  { 'S', "buffer-size", "SIZE",
    "use SIZE of memory, then spill to disk; SIZE is as in sort: 512M, 2G,"
    " 10% (default: a quarter of memory)" },
  { 'T', "temporary-directory", "DIR", "spill to DIR, not $TMPDIR or /tmp" },
  { 0 }
};

void
group_take_option (void *target, int key, char const *argument)
{
  struct group_options *o = target;
  switch (key)
    {
    case KEEP_ORDER:
      o->keep_order = true;
      break;
    case 'a':
      o->adjacent = true;
      break;
    case 'S':
      o->budget = cli_size (argument);
      o->budget = MAX (o->budget, 1);
      break;
    case 'T':
      if (!*argument)
        die_usage ("the name of the spill folder is empty");
      o->folder = argument;
      break;
    default:
      cli_key_format (&o->format, key, argument);
    }
}

void
group_parse (int argc, char **argv, struct cli_tool const *tool,
             struct cli_group const *own, struct group_options *o)
{
  struct cli_group const groups[] = {
    own ? *own : (struct cli_group){ 0 },
    { key_options, group_take_option, o },
    { group_memory_options, group_take_option, o },
    { 0 },
  };
  cli_parse (argc, argv, tool, groups + !own, &o->input);
  o->keep_order |= task_has_comparator ();
}
