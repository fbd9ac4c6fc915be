/* What a command line asks of the field reader.
   SPDX-License-Identifier: GPL-3.0-or-later

   A zeroed request reads TSV.  Its spans are padded, and must last.  */

#ifndef KV_REQUEST_H
#define KV_REQUEST_H

#include "base/buffer.h"
#include "fields/selector.h"

enum format
{
  FORMAT_SEPARATED,
  FORMAT_JSON,
  FORMAT_LOG,
  FORMAT_REGEX
};

enum quoting
{
  QUOTES_BY_INPUT,
  QUOTES_ON,
  QUOTES_OFF
};

struct field_request
{
  /* How the input is written.  */
  enum format format;
  struct span separator; /* Empty if not given.  */
  bool blanks, backslash;
  enum quoting quoting;
  struct regex *regex; /* Of FORMAT_REGEX; it has a group.  */
  struct span comment; /* Empty if not given.  */

  /* Where its columns get their names.  */
  bool header;
  struct span columns; /* PTR is null if not given.  */
  bool later_split;    /* Standard input starts in the middle of a file.  */

  /* How fields are printed.  */
  bool escape, print_names;
  bool print_preamble; /* In place of the rows; see cli/role.h.  */
  bool decimal_comma;  /* So 1.500 is printed as 1500.  */
  struct fold_table *folding;

  /* The columns, by the numbers that field_want gave them.  */
  struct selector *wanted;
  size_t wanted_count;
  struct buffer tests; /* The text of those that select rows, run together.  */
};

/* Add a column, and return its number.  */
size_t field_want (struct field_request *, struct selector);

/* Does some column go by a name?  */
bool field_request_has_names (struct field_request const *);

#endif
