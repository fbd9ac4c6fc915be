/* Work out a key's statistics from its complete state.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_STAT_RESULT_H
#define KV_STAT_RESULT_H

#include "group/stat-state.h"

/* Reads the lists of a key's values, in the order of their numbers.  */
struct value_lists
{
  struct stat_list const *list;
  struct result *result;
  struct text const *next; /* Lasts until the next advance.  */
  bool opened;             /* NEXT has been set.  */
};

INLINE struct value_lists
value_lists_open (struct stat_list const *list, struct result *r)
{
  return (struct value_lists){ list, r, .opened = !list->list_count };
}

INLINE void
value_lists_advance (struct value_lists *v)
{
  v->next = result_next_value (v->result);
  v->opened = true;
}

/* The next value if it is in the list NUMBER, or else a null one.  */
INLINE struct span
value_lists_peek (struct value_lists *v, int number)
{
  if (unlikely (!v->opened))
    value_lists_advance (v);
  size_t tag = 1 < v->list->list_count;
  if (!v->next || (tag && (unsigned char)v->next->bytes[0] != number))
    return (struct span){ 0 };
  return span_after (span_of_text (v->next), tag);
}

/* Set *VALUE to a copy of the next value of list NUMBER, which holds TEXTS or
   else codes, and pass all its repeats.  Return how often it came, or 0.  */
uint64_t value_lists_take (struct value_lists *, int number, bool texts,
                           struct blob **value);

/* One statistic: TEXT if that is not null, or else NUMBER, which is printed
   with at least PLACES and may be missing.  */
struct figure
{
  struct span text;
  struct decimal number;
  int places;
};

/* Are the values wanted for so few percentiles that sorting them would not
 * pay?
 */
bool stats_can_select (struct stat_list const *);

/* One figure for each item, in the result's scratch.  This reads the lists
   that the measures have.  */
struct figure *stats_figures (struct value_lists *);

INLINE void
figure_print (struct buffer *out, struct figure const *f)
{
  if (f->text.ptr)
    buffer_put (out, f->text);
  else
    decimal_print (out, f->number, f->places);
}

#endif
