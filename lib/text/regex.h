/* Regular expressions, on PCRE2.
   SPDX-License-Identifier: GPL-3.0-or-later

   A pattern matches characters.  A byte of the subject that is no part of a
   UTF-8 character counts as one, that of its own number, so . and \xe9 match
   it.  A pattern that is itself not UTF-8 matches bytes.

   A regex is read-only once compiled, so threads share it; each has a matcher
   of its own.  A lack of memory ends the program.  */

#ifndef KV_REGEX_H
#define KV_REGEX_H

#include "base/fault.h"

struct regex_error
{
  char reason[128];
  size_t offset; /* In the pattern.  */
};

/* Return null, and set *ERROR, if PATTERN is invalid.  If ERROR is null, exit
   with a usage error instead.  */
struct regex *regex_compile (struct span pattern, struct regex_error *error);
void regex_free (struct regex *);

/* How many groups capture, and the name of group N, or an empty span.  */
size_t regex_groups (struct regex const *);
struct span regex_group_name (struct regex const *, size_t n);

struct matcher *matcher_new (struct regex const *);
void matcher_free (struct matcher *);

enum match
{
  MATCH_NONE,
  MATCH_FOUND,
  /* The search passed its limit of steps or memory.  That is no fault of the
     line, so report matcher_fault and stop, even under --skip-bad.  */
  MATCH_GAVE_UP
};

/* Find the first match in padded SUBJECT.  */
enum match matcher_find (struct matcher *, struct span subject);

/* After a match, find the next that does not overlap it.  */
enum match matcher_find_next (struct matcher *);

/* What group N of the last match holds, as a part of the subject; group 0 is
   the whole match.  It is empty if the group took no part.  */
struct span matcher_group (struct matcher const *, size_t n);

struct fault matcher_fault (struct span subject);

#endif
