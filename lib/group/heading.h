/* The names of the columns of records, and fields given by name.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_HEADING_H
#define KV_HEADING_H

#include "fields/names.h"
#include "io/row.h"

struct heading
{
  bool wanted;     /* By -H, or because a name is used.  */
  bool named;      /* A name is used, so the header cannot be mistaken.  */
  bool picks;      /* So is one for a field other than the key.  */
  char const *key; /* The argument of -k, if that is names.  */

  /* Set once the header is read.  They last as long as the program.  */
  struct span line; /* Without its LF.  */
  struct names names;
};

/* Take the first item off *LIST, as fields_next does.  Items have one of STOPS
   between, and may hold anything within {braces}.  */
struct span list_next (struct span *list, char const *stops);

/* Is TEXT, which stands for a field, a name rather than a number?  */
bool field_is_named (struct span text);

/* Have a header wanted if TEXT, which stands for a field, is a name.  */
void heading_expect (struct heading *, struct span text);

/* Are there numbers among its names, other than ascending labels such as
 * years?  */
bool heading_looks_like_data (struct heading const *);

/* The most fields that a record may have if names are to pick the right ones;
   or 0 if none picks any.  */
INLINE size_t
heading_width_limit (struct heading const *h)
{
  return h->picks ? h->names.width : 0;
}

/* Exit if there is a header, and it has no FIELD.  */
void heading_check_field (struct heading const *, size_t field);

/* The field, from 0, that TEXT stands for: a number, a NAME or a {NAME}.  Exit
   if there is not just one.  */
size_t heading_field (struct heading const *, struct span text);

/* The name of FIELD, or an empty one.  */
struct span heading_name (struct heading const *, size_t field);

/* The names in LINE, which is padded.  They last as long as the program.  */
struct names heading_parse (struct span line, char separator);

/* Exit unless the names given to -k are those of the first columns.  */
void heading_check_key (struct heading const *);

/* Append the names of the first COUNT fields, each followed by SEPARATOR.  */
void heading_put_names (struct heading const *, size_t count, char separator,
                        struct buffer *);

#endif
