/* The time in a web server's log, with its brackets.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_LOG_TIME_H
#define KV_LOG_TIME_H

#include "base/arena.h"

#define TIME_FORM "[00/Jan/0000:00:00:00 +0000]"
#define TIME_LEN (sizeof TIME_FORM - 1)

/* Do the eight bytes of TEXT differ from those of MODEL so little that adding
   those of MARGINS leaves each below 128?  */
INLINE bool
has_form (char const *text, char const *model, char const *margins)
{
  uint64_t const differences = load_word (text) ^ load_word (model);
  return !(((differences + load_word (margins)) | differences)
           & every_byte (0x80));
}

/* The month at P, from 1, or 0.  */
INLINE int
month_at (char const *p)
{
  /* The last two letters tell them apart.  */
#define MONTH(a, b, c, number)                                                \
  [((b) + (c)) % 32] = { { a, b, c, '/' }, number }
  static struct
  {
    char name[4];
    int number;
  } const months[32] = {
    MONTH ('J', 'a', 'n', 1),  MONTH ('F', 'e', 'b', 2),
    MONTH ('M', 'a', 'r', 3),  MONTH ('A', 'p', 'r', 4),
    MONTH ('M', 'a', 'y', 5),  MONTH ('J', 'u', 'n', 6),
    MONTH ('J', 'u', 'l', 7),  MONTH ('A', 'u', 'g', 8),
    MONTH ('S', 'e', 'p', 9),  MONTH ('O', 'c', 't', 10),
    MONTH ('N', 'o', 'v', 11), MONTH ('D', 'e', 'c', 12),
  };
#undef MONTH
  size_t const i = (unsigned int)(p[1] + p[2]) % 32;
  return memcmp (p, months[i].name, 4) == 0 ? months[i].number : 0;
}

/* Is there one at P, in padded text?  */
INLINE bool
is_time (char const *p)
{
  /* A digit may differ by 9, the month's letters freely, and the sign as -
     does from +.  */
  static char const margins[] = "\x7f\x76\x76\x7f\0\0\0\x7f\x76\x76\x76\x76"
                                "\x7f\x76\x76\x7f\x76\x76\x7f\x76\x76"
                                "\x7f\x79\x76\x76\x76\x76\x7f";
  static char const form[] = TIME_FORM;
  size_t const last = TIME_LEN - 8;
  return has_form (p, form, margins) && has_form (p + 8, form + 8, margins + 8)
         && has_form (p + 16, form + 16, margins + 16)
         && has_form (p + last, form + last, margins + last)
         && (p[22] == '+' || p[22] == '-') && month_at (p + 4);
}

/* The time at P, in ISO 8601.  */
INLINE struct span
iso_time (char const *p, struct arena *arena)
{
  static char const form[] = "0000-00-00T00:00:00+00:00";
  char *iso = memcpy (arena_alloc (arena, sizeof form), form, sizeof form);
  int const month = month_at (p + 4);
  memcpy (iso, p + 8, 4);
  iso[5] = (char)('0' + month / 10);
  iso[6] = (char)('0' + month % 10);
  memcpy (iso + 8, p + 1, 2);
  memcpy (iso + 11, p + 13, 8);
  memcpy (iso + 19, p + 22, 3);
  memcpy (iso + 23, p + 25, 2);
  return (struct span){ iso, sizeof form - 1 };
}

#endif
