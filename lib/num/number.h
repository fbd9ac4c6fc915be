/* Read a field as a decimal.
   SPDX-License-Identifier: GPL-3.0-or-later

   A plain number is a sign, digits, a point and an exponent, with blanks
   around.  Input may also have numbers as people save them, with thousands
   marks, a decimal comma, a currency, or parentheses for a minus.

   Some fields are in doubt only because of others: 1.500 beside 12,5, and $1
   beside €1.  Each thread's reader remembers the first of each kind, and the
   run is judged when its input ends, so that neither the order of the lines
   nor their division among threads matters.

   Fields must be padded.  scan/numbers.h reads many at once.  */

#ifndef KV_NUMBER_H
#define KV_NUMBER_H

#include "base/fault.h"
#include "num/decimal.h"
#include "sys/parallel.h"

/* Set *D to FIELD's plain number, or make it missing if FIELD is empty, NA or
   the like.  Return false if it is neither.  */
bool number_parse (struct span field, struct decimal *d, struct arena *);

/* FIELD without the blanks around it, no-break spaces among them.  */
struct span number_trim (struct span field);

/* Does FIELD stand for a missing value?  */
bool number_is_missing (struct span field);

/* Does FIELD have a leading zero, as 01234 has and 0.5 has not?  */
INLINE bool
number_is_like_code (struct span field)
{
  return 1 < field.len && field.ptr[0] == '0' && '0' <= field.ptr[1]
         && field.ptr[1] <= '9';
}

/* Exit if SEPARATOR could be part of a number, and so of a printed result.  */
void number_check_separator (char separator);

/* All the numbers of one run.  Zeroed, it is ready.  */
struct number_run
{
  char decimal_mark; /* As --decimal gives it, or 0.  */
  bool const *quiet; /* Are notes unwanted?  Set with DECIMAL_MARK.  */
  struct number_reader *_Atomic readers;
};

/* The first field of some kind.  */
struct sighting
{
  char const *at; /* In the block being read, until it is located.  */
  char const *file;
  uintmax_t line;
  uint64_t position;
  uint64_t currency;
  size_t len; /* 0 if there is no such field.  */
  char text[48];
};

/* One thread's part of a run.  It must meet its blocks in input order.  */
struct OWN_CACHE_LINES number_reader
{
  char decimal_mark;
  bool aside;             /* For now, it is to remember nothing.  */
  bool thousandths;       /* numbers_read may just have met three places.  */
  bool unlocated;         /* Some sighting awaits number_locate.  */
  char const *line;       /* Where fields lie, if they are copies; or null.  */
  struct sighting point;  /* Such as 1.500.  */
  struct sighting comma;  /* Such as 12,5.  */
  struct sighting *money; /* Two for each column, in different currencies.  */
  size_t money_count;
  struct number_reader *next;
};

/* Any thread may call this.  The reader belongs to RUN.  */
struct number_reader *number_reader_new (struct number_run *run);

/* Add this to the column of a field that is the whole of its line.  */
#define NUMBER_ALONE ((size_t)1 << 62)

/* As number_parse, for input.  COLUMN is any small number that tells apart the
   fields which may be in different currencies.  */
bool number_read (struct number_reader *, struct span field, size_t column,
                  struct decimal *d, struct arena *);

/* Is FIELD a number under one decimal mark or the other?  */
bool number_is_possible (struct span field);

/* The point of FIELD, if it is a number such as 1.500; else null.  Under
   --decimal=, that marks thousands, but a later tool would not know.  */
char const *number_doubtful_point (struct span field);

/* Does number_read refuse FIELD only for having two meanings, or another
   decimal mark than the one given?  */
bool number_is_in_doubt (struct number_reader const *, struct span field,
                         size_t column);

/* Say why number_read refused FIELD.  FIRST_LINE is whether it may be a
   header.  */
struct fault number_explain (struct number_reader const *, struct span field,
                             size_t column, bool first_line);

/* Call this after reading from a block, with the block's members.  */
void number_locate (struct number_reader *, struct span text, char const *file,
                    uintmax_t line, uint64_t position);

/* When all input is read, exit if its numbers are at odds with each other.
   Otherwise free the readers, with a note if --decimal may have misled them.
 */
void number_run_finish (struct number_run *);

/* Would READER learn anything from a number such as 1.500?  */
INLINE bool
number_seeks_point (struct number_reader const *reader)
{
  return !reader->decimal_mark && !reader->aside
         && (!reader->point.len || reader->point.at);
}

/* Could D have been written as such a number?  */
INLINE bool
number_may_be_doubtful (struct decimal d)
{
  return decimal_tag (d) == decimal_tag (decimal_make (0, 3))
         && decimal_magnitude (d) - 1000 < 999000;
}

#endif
