/* Checks of the field reader's formats, as in model.h.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_MODEL_FIELDS_H
#define KV_MODEL_FIELDS_H

#include "fields/layout.h"

/* What the reader prints of TEXT, which is clean lines under HEADING.  Set
 *BAD to the number of lines that it skips.  */
struct span read_fields (struct span text, struct field_request *,
                         struct heading const *heading, size_t *bad);

#endif
