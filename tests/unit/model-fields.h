/* Checks of the field reader's formats, as in model.h.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_MODEL_FIELDS_H
#define KV_MODEL_FIELDS_H

#include "model.h"

#include "fields/layout.h"

/* What the reader prints of TEXT, which is clean lines under HEADING.  Set
 *BAD to the number of lines that it skips.  */
struct span read_fields (struct span text, struct field_request *,
                         struct schema const *schema, size_t *bad);

/* Rows read alike wherever framing cuts TEXT.  Any NUMBER picks a dialect, and
   these many cover them all.  */
#define FRAMING_COUNT 7
void check_framing (struct span text, unsigned int number);

/* Fields are the same with a sieve as without, and whichever others are
   wanted, when FLAW comes amid tidy rows. Any NUMBER picks the rows and the
   fields.  */
void check_sieve (struct span flaw, unsigned int number);

/* Just the lines that the grammar allows give rows.  */
void check_json (struct span text);

/* A field is the same whichever others are wanted.  */
void check_log (struct span text);

#endif
