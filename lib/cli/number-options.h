/* The option of every tool that reads numbers.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_NUMBER_OPTIONS_H
#define KV_NUMBER_OPTIONS_H

#include "cli/cli.h"
#include "num/number.h"

/* The group that takes --decimal into RUN.  */
struct cli_group number_options (struct number_run *run);

#endif
