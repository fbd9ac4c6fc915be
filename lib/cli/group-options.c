/* The options of the tools that read records.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "cli/group-options.h"

#include "base/message.h"
#include "cli/number-options.h"
#include "sys/task.h"
#include "minmax.h"

enum
{
  KEEP_ORDER = CLI_LONG_ONLY
};

struct cli_option const group_key_options[] = {
  { 'k', "key-fields", "N",
    "the key is the first N fields, which may be given by their names; 0 makes"
    " one group of everything (default 1; in kvuniq, the whole line)" },
  { 0 }
};

struct cli_option const group_record_options[]
    = { { 't', "field-separator", "CHAR",
          "separate fields by CHAR, in and out (default TAB)" },
        { 'H', "header", NULL,
          "the first line names the columns; print the header of the result" },
        { 'd', "delimiter",
          .instead = "-t sets the separator; for CSV, use kvsplit first" },
        { 'F', .instead = "-t sets the separator" },
        { 'f', "fields", .instead = "kvsplit -f picks fields" },
        { 0 } };

static struct cli_option const order_options[]
    = { { KEEP_ORDER, "keep-order", NULL,
          "print keys in order of first appearance, not in byte order" },
        { 'a', "adjacent", NULL,
          "group only adjacent records, as uniq does, and print at once" },
        { 'g', "group",
          .instead = "the key comes first, and -k says how wide it is" },
        { 0 } };

struct cli_option const group_memory_options[] = {
  { 'S', "buffer-size", "SIZE",
    "use SIZE of memory, then spill to disk; SIZE is as in sort: 512M, 2G,"
    " 10% (default: a quarter of memory)" },
  { 'T', "temporary-directory", "DIR", "spill to DIR, not $TMPDIR or /tmp" },
  { 0 }
};

static void
take_key (struct group_options *o, char const *argument)
{
  struct span list = span_of_string (argument);
  bool named = !strchr ("+-", *argument)
               && strspn (argument, "0123456789,") < list.len;
  o->heading.key = named ? argument : NULL;
  o->key_given = true;
  o->heading.named |= named;
  o->heading.wanted |= named;
  if (!named)
    cli_key_format (&o->format, 'k', argument);
  else
    for (o->format.fields = 0; list.ptr; list_next (&list, ","))
      o->format.fields++;
}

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
    case 'H':
      o->heading.wanted = true;
      break;
    case 'k':
      take_key (o, argument);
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
             struct cli_group own, enum reducer_kind kind,
             struct group_options *o)
{
  struct cli_group const groups[] = {
    own,
    { group_key_options, group_take_option, o },
    { group_record_options, group_take_option, o },
    { order_options, group_take_option, o },
    { group_memory_options, group_take_option, o },
    kind == READS_NUMBERS ? number_options (&o->numbers)
                          : (struct cli_group){ 0 },
    { 0 },
  };
  cli_parse (argc, argv, tool, groups, &o->input);
  if (kind == READS_NUMBERS)
    number_check_separator (o->format.separator);
  o->keep_order |= task_has_comparator ();
  o->reduces = task_command_is (TASK_REDUCER, cli_command ()->typed);
}

void
group_take_items (char const **list, char const *argument)
{
  struct buffer both = { 0 };
  if (*list)
    {
      buffer_append (&both, span_of_string (*list));
      buffer_put_byte (&both, ',');
    }
  buffer_append (&both, span_of_string (argument));
  *list = span_keep (buffer_since (&both, 0)).ptr;
  buffer_release (&both);
}

void
group_check_statistics (struct stat_list const *list,
                        struct group_options const *o)
{
  struct measure const *first = list->measures;
  if (!o->key_given && !first->field && first->keeps & KEEP_NUMBERS)
    die_usage ("field 1 is the key; use -k0 to take all records together");
}

void
group_declare (struct role role, struct group_options const *o)
{
  role.key = o->format;
  role.unsorted = o->keep_order && !task_has_comparator ();
  role.adjacent = o->adjacent;
  role.reads_header = role.prints_header = o->heading.wanted;

  /* Results are plain, so the same options would misread them.  */
  if (o->numbers.decimal_mark == ',' && role.partial && !*role.partial)
    {
      role.merge = "--decimal=.";
      role.takes = NULL;
    }
  role_declare (&role, &o->input);
}
