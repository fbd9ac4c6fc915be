/* The option of every tool that reads numbers.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "cli/number-options.h"

#include "base/message.h"

static struct cli_option const options[]
    = { { CLI_LONG_ONLY, "decimal", "MARK",
          "the input's decimal mark is MARK, a point or a comma, and the other"
          " one marks thousands" },
        { 0 } };

static void
take_option (void *target, MAYBE_UNUSED int key, char const *argument)
{
  struct number_run *run = target;
  if (strcmp (argument, ".") != 0 && strcmp (argument, ",") != 0)
    die_usage ("invalid decimal mark %s: it must be . or ,",
               shown_string (argument));
  run->decimal_mark = argument[0];
  run->quiet = &cli_command ()->input->quiet;
}

struct cli_group
number_options (struct number_run *run)
{
  return (struct cli_group){ options, take_option, run };
}
