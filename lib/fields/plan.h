/* Work out, from kvsplit's options and a file's first lines, how to cut it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_PLAN_H
#define KV_PLAN_H

#include "expr/filter.h"
#include "io/input.h"
#include "scan/scan.h"

/* A header is sought in so many of a file's lines.  */
#define HEADER_SEARCH_LINES 100

enum quoting
{
  QUOTES_BY_SEPARATOR,
  QUOTES_ON,
  QUOTES_OFF
};

/* What the command line asks for.  */
struct request
{
  struct span separator; /* Empty if not given.  */
  bool blanks, escape;
  enum quoting quoting;
  bool header;
  bool at_start; /* Files are read from their start, not from a split.  */
  struct span columns; /* PTR is null if not given.  */
  struct fold_table *folding;
  struct selector *fields;
  size_t field_count;
  struct test *tests;
  size_t test_count;
};

/* The same for one file, with numbers for names.  It is read-only once made,
   and lasts until the program ends.  */
struct plan
{
  struct dialect dialect;
  struct selector *fields;
  struct test *tests;

  struct span *names; /* The header's values, less its trailing empty ones.  */
  size_t name_count;  /* 0 if there is no header.  */
  size_t width;       /* With those.  */
  bool any_case;      /* A repeat of the header may differ in case.  */

  /* Whether a row that starts with this byte, after any quote, may be blank
     or a repeat of the header.  */
  bool suspect[256];

  struct plan const *previous;
};

/* Does the request name a column?  */
bool request_has_names (struct request const *);

/* The plan for the file that B starts; or null if more of it must be read.
   Set B's SKIP to its header and what precedes that.  Exit if it has not the
   columns asked for.  PREVIOUS, the last plan made, is reused if it fits.  */
struct plan const *plan_for (struct request const *, struct block *b,
                             struct plan const *previous);

#endif
