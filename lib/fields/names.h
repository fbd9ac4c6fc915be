/* The names of columns, and looking one up.
   SPDX-License-Identifier: GPL-3.0-or-later

   Blanks around a name do not count, and a line break within it is a space.
   Letter case and Unicode form count only to tell apart names that are
   otherwise the same.  */

#ifndef KV_NAMES_H
#define KV_NAMES_H

#include "base/arena.h"

struct name
{
  struct span text; /* Trimmed.  */
  struct span key;  /* In one case and one form.  */
};

struct names
{
  struct name *at;
  size_t count; /* Without the empty ones at the end.  */
  size_t width; /* With them.  */
};

/* Makes names, which last as long as its arena.  Zeroed, it is ready.  Only
   one thread at a time may make names.  */
struct namer
{
  struct arena arena;
  struct buffer folded;
};

/* TEXT is padded, and must last as long as the result.  */
struct name name_make (struct namer *, struct span text);
struct names names_make (struct namer *, struct span const *texts,
                         size_t count);

/* From a list with commas between, in which a name may be in braces.  */
struct names names_of_list (struct namer *, struct span list);

struct names names_copy (struct names const *, struct arena *);
struct span span_copy (struct span, struct arena *);

bool names_equal (struct names const *, struct names const *);

/* Return how many of NAMES are NAME, and set *INDEX to one of them.  If some
   have its very spelling, only they count.  */
size_t names_find (struct names const *, struct name name, size_t *index);

/* How many of the names in A, empty ones aside, are in B too.  */
size_t names_shared (struct names const *a, struct names const *b);

/* The one of NAMES that NAME is likely a slip for, or an empty span.  */
struct span names_nearest (struct names const *, struct name name);

/* Does NAME have a letter, so that it is unlike a number or a date?  */
bool name_has_letter (struct name);

#endif
