/* The search for a file's header; for the preamble modules only.
   SPDX-License-Identifier: GPL-3.0-or-later

   No result depends on how much of the file has arrived: whatever would look
   past that sets NEEDS_MORE, and the search is then void.  */

#ifndef KV_SEARCH_H
#define KV_SEARCH_H

#include "fields/schema.h"
#include "fields/preamble.h"

struct search
{
  struct layouts *layouts;
  struct field_request const *request;
  struct block const *block;
  struct span separator; /* Empty if it is to be guessed, or is blanks.  */
  bool guessing;
  bool needs_more, from_rows;
};

/* A row, read as a header might be.  */
struct candidate
{
  struct schema schema;
  struct span text; /* With its line end.  */
  struct span rest; /* What follows it.  */
  bool sound;       /* Its quotes are in order.  */
};

/* Read the first row of TEXT as HEADING, which is bare, would have it.  */
struct candidate search_read (struct search *, struct span text,
                              struct schema schema);

/* The next row after C that is not blank, in C's dialect; or one with no
   names.  */
struct candidate search_row_after (struct search *, struct candidate const *c);

/* Pass the comments at the front of *TEXT.  Return whether a line follows.  */
bool search_has_line (struct search *, struct span *text);

/* Exit, blaming the line that starts TEXT.  */
_Noreturn void search_fail (struct search const *, struct span text,
                            struct fault);

/* Find the first line of TEXT that holds the names asked for.  If the file
   has nothing in it, the result has no names.  */
struct candidate search_by_names (struct search *, struct span text);

#endif
