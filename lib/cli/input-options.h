/* The options that say how any tool reads its input.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_INPUT_OPTIONS_H
#define KV_INPUT_OPTIONS_H

#include "cli/cli.h"

/* Give INPUT its defaults, and return the options that change them.  */
struct cli_group input_options_begin (struct input *input);

/* Once they are parsed, give it the COUNT operands FILES, which must last.  */
void input_options_end (struct input *, char const *const *files,
                        size_t count);

#endif
