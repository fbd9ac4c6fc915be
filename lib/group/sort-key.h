/* The keys of kvsort, in sort's syntax.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_SORT_KEY_H
#define KV_SORT_KEY_H

#include "group/heading.h"

enum
{
  SORT_NUMERIC = 1 << 0,
  SORT_REVERSE = 1 << 1,
  SORT_FOLD = 1 << 2,
  SORT_START_BLANKS = 1 << 3, /* Are skipped.  */
  SORT_END_BLANKS = 1 << 4
};

#define SORT_TO_END SIZE_MAX

/* A place in a line: so many bytes into a field, which counts from 0.  */
struct sort_position
{
  size_t field, bytes;
};

struct sort_key
{
  /* An END with no bytes is its field's end.  Its field may be SORT_TO_END. */
  struct sort_position start, end;
  int flags;
  struct span column; /* If not null, the field that is the key, as typed.  */
};

/* Exit if TEXT, which lasts, is no key.  */
struct sort_key sort_key_parse (char const *text);

/* The flags that a LETTER of sort's stands for, or 0.  */
int sort_flags_of (char letter);

/* Look up KEY's column, if it has one.  */
void sort_key_bind (struct sort_key *key, struct heading const *);

/* Set CELLS, for cell_text, to the key's part of each of COUNT ROWS, whose own
   key is their first field.  A number ends with its field.  */
void sort_key_find (struct sort_key const *, char separator,
                    struct row const *rows, size_t count, struct row *cells);

#endif
