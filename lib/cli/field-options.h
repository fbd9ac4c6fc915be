/* The options of the tools that read fields.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_FIELD_OPTIONS_H
#define KV_FIELD_OPTIONS_H

#include "cli/cli.h"
#include "cli/role.h"
#include "fields/request.h"

/* The options that fill in REQUEST: formats, headers, --escape and -N.  */
struct cli_group field_options (struct field_request *request);

/* Call this once all columns are wanted.  Exit if the options clash.  */
void field_options_check (struct field_request *, struct input const *);

/* The role of a tool that deals with each row alone, once checked.  */
struct role field_role (struct field_request const *);

#endif
