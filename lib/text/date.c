/* Count days, and write dates.
   SPDX-License-Identifier: GPL-3.0-or-later

   The C library's timegm and gmtime take a lock, which threads would queue
   for; so the calendar is worked out here.  */

#include <config.h>

#include "text/date.h"

#include <stdlib.h>
#include <time.h>

#include "num/digits.h"

/* Years are counted from March here, so that a leap day comes last.  */
enum
{
  DAY = 24 * 60 * 60,
  DAYS_IN_400_YEARS = 146097,
  DAYS_TO_1970 = 719468
};

bool
date_exists (struct date const *d)
{
  static unsigned char const lengths[]
      = { 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };
  if (d->year < 1 || 9999 < d->year || d->month < 1 || 12 < d->month
      || d->day < 1 || lengths[d->month - 1] < d->day)
    return false;
  if (d->day == 29 && d->month == 2
      && (d->year % 4 || (d->year % 100 == 0 && d->year % 400)))
    return false;
  return d->hour < 24 && d->minute < 60 && d->second <= 60
         && abs (d->offset) < DAY;
}

int64_t
date_days (struct date const *d)
{
  unsigned int year = d->year - (d->month < 3);
  unsigned int month = (d->month + 9) % 12;
  return (int64_t)(365 * year + year / 4 - year / 100 + year / 400
                   + (153 * month + 2) / 5 + d->day - 1)
         - DAYS_TO_1970;
}

INLINE int64_t
date_seconds (struct date const *d)
{
  int time = (d->hour * 60 + d->minute) * 60 + d->second - d->offset;
  return date_days (d) * DAY + time;
}

struct decimal
date_exact_seconds (struct date const *d)
{
  int128 digits = date_seconds (d);
  if (d->places)
    digits = digits * decimal_powers[d->places]
             + d->nanoseconds / decimal_powers[9 - d->places];
  return decimal_make (digits, d->places);
}

bool
date_from_seconds (int64_t seconds, struct date *d)
{
  if (seconds < -62135596800 || 253402300800 <= seconds)
    return false;
  uint64_t since = seconds + (int64_t)DAYS_TO_1970 * DAY;
  int time = (int)(since % DAY);
  int quarters = 4 * (int)(since / DAY) + 3;
  int century = quarters / DAYS_IN_400_YEARS;
  quarters = quarters % DAYS_IN_400_YEARS | 3;
  int day = quarters % 1461 / 4;
  int month = (5 * day + 2) / 153;
  *d = (struct date){ .year = 100 * century + quarters / 1461 + (10 <= month),
                      .month = (month + 2) % 12 + 1,
                      .day = day - (153 * month + 2) / 5 + 1,
                      .hour = time / 3600,
                      .minute = time / 60 % 60,
                      .second = time % 60,
                      .zone = ZONE_UTC,
                      .has_time = true };
  return true;
}

INLINE char *
put_pair (char *out, unsigned int n)
{
  out[0] = (char)('0' + n / 10);
  out[1] = (char)('0' + n % 10);
  return out + 2;
}

INLINE char *
put_marked_pair (char *out, char mark, int n)
{
  *out = mark;
  return put_pair (out + 1, n);
}

INLINE char *
put_year (char *out, struct date const *d)
{
  return put_pair (put_pair (out, d->year / 100), d->year % 100);
}

INLINE char *
put_day (char *out, struct date const *d)
{
  out = put_marked_pair (put_year (out, d), '-', d->month);
  return put_marked_pair (out, '-', d->day);
}

INLINE char *
put_time (char *out, struct date const *d)
{
  out = put_marked_pair (put_pair (out, d->hour), ':', d->minute);
  return put_marked_pair (out, ':', d->second);
}

static char *
put_fraction (char *out, struct date const *d, int places)
{
  *out = (char)('0' + d->nanoseconds / GROUP);
  put_group (out + 1, d->nanoseconds % GROUP, 8);
  return out + places;
}

char *
date_put_iso (char *out, struct date const *d)
{
  out = put_day (out, d);
  if (!d->has_time)
    return out;
  *out++ = 'T';
  out = put_time (out, d);
  if (d->places)
    {
      *out++ = '.';
      out = put_fraction (out, d, d->places);
    }
  if (d->zone == ZONE_UTC)
    *out++ = 'Z';
  else if (d->zone == ZONE_OFFSET)
    {
      int minutes = abs (d->offset) / 60;
      out = put_marked_pair (out, d->offset < 0 ? '-' : '+', minutes / 60);
      out = put_marked_pair (out, ':', minutes % 60);
    }
  return out;
}

/* Take the conversion, such as %-d, that FORMAT starts with.  */
INLINE struct span
take_conversion (struct span *format)
{
  size_t len = 2;
  if (2 < format->len
      && (format->ptr[1] == '-' || format->ptr[1] == '_'
          || format->ptr[1] == '^' || format->ptr[1] == '0'))
    len = 3;
  struct span conversion
      = { format->ptr, len < format->len ? len : format->len };
  *format = span_after (*format, conversion.len);
  return conversion;
}

char const *
date_format_problem (struct span format)
{
  if (!memchr (format.ptr, '%', format.len))
    return "this format has no conversion; write one such as \"%Y-%m-%d\"";
  while (format.len)
    if (format.ptr[0] != '%')
      format = span_after (format, 1);
    else
      {
        struct span c = take_conversion (&format);
        char letter = span_end (c)[-1];
        bool known
            = letter
              && (strchr ("aAbBcCdDeFgGhHIjklmMnpPrRStTuUVwWxXyYzZ%", letter)
                  || (c.len == 2 && strchr ("fs", letter)));
        if (c.len < 2 || !known)
          return "this format has an unknown conversion; see strftime(3)";
      }
  return NULL;
}

bool
date_format_shows_day (struct span format)
{
  while (format.len)
    if (format.ptr[0] != '%')
      format = span_after (format, 1);
    else if (strchr ("aAbBcCdDeFgGhjmuUVwWxyY",
                     span_end (take_conversion (&format))[-1]))
      return true;
  return false;
}

enum
{
  CONVERSION_MAX = 64
};

static char *
put_by_library (char *out, struct date const *d, struct span conversion)
{
  char format[4] = { 0 };
  memcpy (format, conversion.ptr, conversion.len);
  if (span_end (conversion)[-1] == 'Z' && d->offset)
    strcpy (format, "%z");
  int64_t days = date_days (d);
  struct tm tm = {
    .tm_sec = d->second,
    .tm_min = d->minute,
    .tm_hour = d->hour,
    .tm_mday = d->day,
    .tm_mon = d->month - 1,
    .tm_year = d->year - 1900,
    .tm_wday = (int)((days + DAYS_TO_1970 + 3) % 7),
    .tm_yday = (int)(days - date_days (&(struct date){ d->year, 1, 1 })),
    .tm_gmtoff = d->offset,
    .tm_zone = "UTC",
  };
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
  return out + strftime (out, CONVERSION_MAX, format, &tm);
#pragma GCC diagnostic pop
}

INLINE char *
put_conversion (char *out, struct date const *d, struct span conversion)
{
  switch (conversion.ptr[1])
    {
    case 'F':
      return put_day (out, d);
    case 'T':
      return put_time (out, d);
    case 'Y':
      return put_year (out, d);
    case 'm':
      return put_pair (out, d->month);
    case 'd':
      return put_pair (out, d->day);
    case 'H':
      return put_pair (out, d->hour);
    case 'M':
      return put_pair (out, d->minute);
    case 'S':
      return put_pair (out, d->second);
    case 'f':
      return put_fraction (out, d, 6);
    case 's':
      *out = '-';
      return put_digits (out + (date_seconds (d) < 0),
                         llabs (date_seconds (d)));
    default:
      return put_by_library (out, d, conversion);
    }
}

void
date_print (struct buffer *b, struct date const *d, struct span format)
{
  struct pen pen = pen_open (b);
  while (format.len)
    {
      pen_reserve (&pen, CONVERSION_MAX);
      if (format.ptr[0] == '%')
        pen.next = put_conversion (pen.next, d, take_conversion (&format));
      else
        {
          *pen.next++ = format.ptr[0];
          format = span_after (format, 1);
        }
    }
  pen_close (pen);
}
