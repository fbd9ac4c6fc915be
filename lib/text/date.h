/* Read and write dates, whatever the machine's zone and locale.
   SPDX-License-Identifier: GPL-3.0-or-later

   The calendar is the Gregorian one, for the years 1 to 9999.  A time keeps
   the offset that it was written with, and counts as UTC if it had none.
   Text must be padded.  */

#ifndef KV_DATE_H
#define KV_DATE_H

#include "num/decimal.h"

enum date_zone
{
  ZONE_NONE,
  ZONE_UTC,
  ZONE_OFFSET
};

struct date
{
  int year, month, day, hour, minute, second;
  int nanoseconds, places; /* Of the second, and how many were written.  */
  int offset;              /* In seconds, east of UTC.  */
  enum date_zone zone;
  bool has_time;
};

enum date_status
{
  DATE_OK,
  DATE_UNKNOWN,
  DATE_AMBIGUOUS, /* The day and the month could be either way round.  */
  DATE_IMPOSSIBLE
};

/* Read any spelling that has one meaning: date-read.c.  */
enum date_status date_read (struct span s, struct date *);

/* Is S a date that starts as ISO 8601 does?  If so, set *DATE.  */
INLINE bool
date_read_iso (struct span s, struct date *date)
{
  return 10 <= s.len && s.ptr[4] == '-' && date_read (s, date) == DATE_OK;
}

/* A format of strptime's, with %f for the digits of a fraction.  */
struct date_format
{
  char whole[256]; /* Without its %f.  */
  char head[256];  /* What precedes its %f.  */
  bool has_fraction, has_time;
  enum date_zone zone;
};

/* Call this before any thread starts.  Return why TEXT will not do, or null.
 */
char const *date_format_init (struct date_format *, struct span text);

enum date_status date_read_as (struct span text, struct date_format const *,
                               struct date *);

/* Arithmetic and writing: date.c.  */

bool date_exists (struct date const *);

/* The days from 1970 to the day as written, and the seconds to the moment.  */
int64_t date_days (struct date const *);
struct decimal date_exact_seconds (struct date const *);

/* Return false if the year would be out of range.  */
bool date_from_seconds (int64_t seconds, struct date *);

enum
{
  DATE_ISO_MAX = 48
};

/* Write as much of ISO 8601 as the date has, and return the end.  */
char *date_put_iso (char *out, struct date const *);

/* Append the date by strftime's FORMAT, where %f gives microseconds.  */
void date_print (struct buffer *, struct date const *, struct span format);

/* Does FORMAT show anything of the day, and not just the time?  */
bool date_format_shows_day (struct span format);

/* Why FORMAT will do neither for reading nor for writing, or null.  */
char const *date_format_problem (struct span format);

#endif
