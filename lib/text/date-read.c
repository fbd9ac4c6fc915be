/* Read dates.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "text/date.h"

#include <stdlib.h>
#include <time.h>

#include "num/number.h"
#include "num/numeral.h"
#include "c-ctype.h"
#include "c-strcase.h"
#include "xalloc.h"

static char const months[][10] = { "January", "February", "March",
                                   "April",   "May",      "June",
                                   "July",    "August",   "September",
                                   "October", "November", "December" };
static char const weekdays[][10]
    = { "Monday", "Tuesday",  "Wednesday", "Thursday",
        "Friday", "Saturday", "Sunday" };

/* Take from LEAST to MOST digits.  */
INLINE bool
take_number (struct span *s, size_t least, size_t most, int *value)
{
  size_t len = 0;
  int n = 0;
  for (; len < most && len < s->len && c_isdigit (s->ptr[len]); len++)
    n = 10 * n + (s->ptr[len] - '0');
  if (len < least)
    return false;
  *value = n;
  *s = span_after (*s, len);
  return true;
}

/* Take any run of the bytes in SET, and return whether there was one.  */
INLINE bool
skip (struct span *s, char const *set)
{
  size_t const before = s->len;
  while (s->len && s->ptr[0] && strchr (set, s->ptr[0]))
    *s = span_after (*s, 1);
  return s->len < before;
}

INLINE struct span
leading_letters (struct span s)
{
  size_t len = 0;
  while (len < s.len && c_isalpha (s.ptr[len]))
    len++;
  return (struct span){ s.ptr, len };
}

static bool
take_word (struct span *s, char const *word)
{
  size_t len = leading_letters (*s).len;
  if (len != strlen (word) || c_strncasecmp (s->ptr, word, len) != 0)
    return false;
  *s = span_after (*s, len);
  return true;
}

/* Take three or more letters of one of the COUNT NAMES.  Return its number,
   from 1, or 0.  */
static int
take_name (struct span *s, char const (*names)[10], int count)
{
  size_t len = leading_letters (*s).len;
  for (int i = 0; 3 <= len && i < count; i++)
    if (c_toupper (s->ptr[0]) == names[i][0]
        && c_strncasecmp (s->ptr, names[i], len) == 0)
      {
        *s = span_after (*s, len);
        return i + 1;
      }
  return 0;
}

static void
take_fraction (struct span *s, struct date *d)
{
  char const *start = s->ptr;
  take_number (s, 0, 9, &d->nanoseconds);
  d->places = (int)(s->ptr - start);
  d->nanoseconds *= (int)decimal_powers[9 - d->places];
  while (s->len && c_isdigit (s->ptr[0]))
    *s = span_after (*s, 1);
}

/* Take Z, +01:00, -0500, GMT or one of the zones that RFC 2822 names.  */
static void
take_zone (struct span *s, struct date *d)
{
  static char const american[][4]
      = { "EDT", "EST", "CDT", "CST", "MDT", "MST", "PDT", "PST" };
  struct span rest = *s;
  skip (&rest, " ");
  if (rest.len && c_isalpha (rest.ptr[0]))
    {
      if (take_word (&rest, "Z") || take_word (&rest, "UTC")
          || take_word (&rest, "GMT") || take_word (&rest, "UT"))
        d->zone = ZONE_UTC;
      for (int i = 0; !d->zone && i < (int)countof (american); i++)
        if (take_word (&rest, american[i]))
          {
            d->zone = ZONE_OFFSET;
            d->offset = -3600 * (4 + (i + 1) / 2);
          }
      *s = d->zone ? rest : *s;
    }
  bool west = take_byte (&rest, '-');
  int hours;
  int minutes = 0;
  if (d->zone == ZONE_OFFSET || !(west || take_byte (&rest, '+'))
      || !take_number (&rest, 2, 2, &hours))
    return;
  bool colon = take_byte (&rest, ':');
  if ((!take_number (&rest, 2, 2, &minutes) && colon) || 60 <= minutes)
    return;
  d->zone = ZONE_OFFSET;
  d->offset = (west ? -60 : 60) * (60 * hours + minutes);
  *s = rest;
}

/* Take 09:14, 9:14:02.5 PM or, if it may be BASIC, 091402; and a zone.  */
static bool
take_time (struct span *s, struct date *d, bool basic)
{
  d->has_time = true;
  if (!take_number (s, 1, 2, &d->hour))
    return false;
  bool colon = take_byte (s, ':');
  if (!(colon || basic) || !take_number (s, 2, 2, &d->minute))
    return false;
  if (colon ? take_byte (s, ':') : s->len && c_isdigit (s->ptr[0]))
    {
      if (!take_number (s, 2, 2, &d->second))
        return false;
      if (take_byte (s, '.') || take_byte (s, ','))
        take_fraction (s, d);
    }
  if (!s->len)
    return true;
  struct span rest = *s;
  take_byte (&rest, ' ');
  bool afternoon = take_word (&rest, "PM");
  if (afternoon || take_word (&rest, "AM"))
    {
      d->hour = 12 < d->hour ? 24 : d->hour % 12 + 12 * afternoon;
      *s = rest;
    }
  take_zone (s, d);
  return true;
}

/* Take what follows the year in 2026-01-05, 2026/1/5 or 20260105.  */
INLINE bool
take_after_year (struct span *s, struct date *d)
{
  char mark = s->ptr[0];
  if (mark != '-' && mark != '/' && mark != '.')
    return take_number (s, 2, 2, &d->month) && take_number (s, 2, 2, &d->day);
  return take_byte (s, mark) && take_number (s, 1, 2, &d->month)
         && take_byte (s, mark) && take_number (s, 1, 2, &d->day);
}

static void
skip_ordinal (struct span *s)
{
  if (!take_word (s, "st") && !take_word (s, "nd") && !take_word (s, "rd"))
    take_word (s, "th");
}

/* Take 05.01.2026, 5 Jan 2026 or 05/Jan/2026.  */
static enum date_status
take_day_first (struct span *s, struct date *d)
{
  if (!take_number (s, 1, 2, &d->day))
    return DATE_UNKNOWN;
  char const mark = s->ptr[0];
  if (skip (s, " -/.") && take_number (s, 1, 2, &d->month))
    {
      if (!take_byte (s, mark))
        return DATE_UNKNOWN;
      skip (s, " ");
      return mark == '.' && take_number (s, 4, 4, &d->year) ? DATE_OK
                                                            : DATE_AMBIGUOUS;
    }
  skip_ordinal (s);
  skip (s, " ");
  d->month = take_name (s, months, countof (months));
  skip (s, " -/.,");
  return d->month && take_number (s, 4, 4, &d->year) ? DATE_OK : DATE_UNKNOWN;
}

/* Take what follows the month in Jan 5, 2026 or Jan 5 09:14:02 UTC 2026.  */
static bool
take_after_month (struct span *s, struct date *d)
{
  skip (s, " .-");
  if (!take_number (s, 1, 2, &d->day))
    return false;
  skip_ordinal (s);
  return skip (s, " ,-")
         && (take_number (s, 4, 4, &d->year)
             || (take_time (s, d, false) && skip (s, " ")
                 && take_number (s, 4, 4, &d->year)));
}

static enum date_status
take_day (struct span *s, struct date *d)
{
  if (take_name (s, weekdays, countof (weekdays)))
    skip (s, " ,.");
  if (take_number (s, 4, 4, &d->year))
    return take_after_year (s, d) ? DATE_OK : DATE_UNKNOWN;
  d->month = take_name (s, months, countof (months));
  if (!d->month)
    return take_day_first (s, d);
  return take_after_month (s, d) ? DATE_OK : DATE_UNKNOWN;
}

/* Take a day written as 2026-01-05, as most are.  */
INLINE bool
take_iso_day (struct span *s, struct date *d)
{
  uint64_t head = load_word (s->ptr) ^ load_word ("0000-00-");
  uint64_t tail = (load_word (s->ptr + 8) ^ every_byte ('0')) & 0xffff;
  uint64_t digits = (head & 0xffffffff) | (head >> 40) << 32 | tail << 48;
  if (s->len < 10 || head & 0xff0000ff00000000 || non_digits (digits))
    return false;
  uint64_t pairs = digits * (10 << 8 | 1) >> 8;
  d->year = 100 * (uint8_t)pairs + (uint8_t)(pairs >> 16);
  d->month = (uint8_t)(pairs >> 32);
  d->day = (uint8_t)(pairs >> 48);
  *s = span_after (*s, 10);
  return true;
}

enum date_status
date_read (struct span s, struct date *d)
{
  *d = (struct date){ 0 };
  if (!take_iso_day (&s, d))
    {
      s = number_trim (s);
      if (2 < s.len && s.ptr[0] == '[' && span_end (s)[-1] == ']')
        s = (struct span){ s.ptr + 1, s.len - 2 };
      enum date_status status = take_day (&s, d);
      if (status != DATE_OK)
        return status;
    }
  if (s.len && is_blank (span_end (s)[-1]))
    s.len = span_end (span_trim (s)) - s.ptr;
  if (s.len && !d->has_time && number_trim (s).len)
    {
      bool basic = take_byte (&s, 'T');
      if (!(basic || skip (&s, " ,:")) || !take_time (&s, d, basic))
        return DATE_UNKNOWN;
      /* Mail has the zone's name in a comment.  */
      if (s.len
          && !(d->zone && skip (&s, " ") && take_byte (&s, '(')
               && span_ends_with (s, span_of_string (")"))))
        return DATE_UNKNOWN;
    }
  else if (s.len && d->has_time)
    return DATE_UNKNOWN;
  return date_exists (d) ? DATE_OK : DATE_IMPOSSIBLE;
}

char const *
date_format_init (struct date_format *f, struct span text)
{
  *f = (struct date_format){ 0 };
  if (sizeof f->whole <= text.len)
    return "this format is over the limit of 255 bytes";
  char const *problem = date_format_problem (text);
  if (problem)
    return problem;
  bool has[UCHAR_MAX + 1] = { false };
  char *out = f->whole;
  while (text.len)
    {
      size_t len = text.ptr[0] != '%'                              ? 1
                   : c_isalpha (text.ptr[1]) || text.ptr[1] == '%' ? 2
                                                                   : 3;
      char letter = (char)(1 < len ? text.ptr[len - 1] : '%');
      if (letter == 'Z')
        return "%Z cannot tell a zone's offset; use %z, or write the zone's"
               " name out";
      if (strchr ("gGV", letter))
        return "a date cannot be read from its ISO week";
      has[(unsigned char)letter] = true;
      f->has_time |= strchr ("cHIklMrRsSTX", letter) != NULL;
      if (letter == 'z' || letter == 's')
        f->zone = letter == 'z' ? ZONE_OFFSET : ZONE_UTC;
      if (letter == 'f')
        {
          memcpy (f->head, f->whole, sizeof f->head);
          f->has_fraction = true;
        }
      else
        out = mempcpy (out, text.ptr, len);
      text = span_after (text, len);
    }
  bool const twelve_hours = has['I'] || has['l'] || has['r'];
  if ((has['p'] || has['P']) && !twelve_hours)
    return "%p needs the hour as %I; %H counts to 23";
  if (has['M'] && (has['d'] || has['e']) && !twelve_hours && !has['H']
      && !has['k'])
    return "%M is the minute; the month is %m";
  /* strptime's %s goes by the local zone.  */
  if (setenv ("TZ", "UTC0", true) != 0)
    xalloc_die ();
  tzset ();
  return NULL;
}

enum date_status
date_read_as (struct span text, struct date_format const *f, struct date *d)
{
  char string[512];
  text = number_trim (text);
  if (sizeof string <= text.len || memchr (text.ptr, '\0', text.len))
    return DATE_UNKNOWN;
  *(char *)mempcpy (string, text.ptr, text.len) = '\0';
  *d = (struct date){ .zone = f->zone, .has_time = f->has_time };
  struct tm tm = { .tm_year = 70 };
  if (f->has_fraction)
    {
      char *digits = strptime (string, f->head, &(struct tm){ 0 });
      if (!digits)
        return DATE_UNKNOWN;
      struct span rest = span_of_string (digits);
      take_fraction (&rest, d);
      memmove (digits, rest.ptr, rest.len + 1);
    }
  char const *end = strptime (string, f->whole, &tm);
  /* %Y would take the 26 of 03/04/26 for the first century's.  */
  if (!end || *end || tm.tm_year + 1900 < 100)
    return DATE_UNKNOWN;
  d->year = tm.tm_year + 1900;
  d->month = tm.tm_mon + 1;
  d->day = tm.tm_mday ? tm.tm_mday : 1;
  d->hour = tm.tm_hour;
  d->minute = tm.tm_min;
  d->second = tm.tm_sec;
  d->offset = (int)tm.tm_gmtoff;
  return date_exists (d) ? DATE_OK : DATE_IMPOSSIBLE;
}
