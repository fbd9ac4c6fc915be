/* The functions on dates.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/eval.h"

#include "num/rounded.h"
#include "text/date.h"
#include "c-ctype.h"

#define FORMAT_CURE                                                           \
  "give kvmap's date its format, as in date($1, \"%d/%m/%Y\") or"             \
  " date($1, \"%m/%d/%Y\")"

static struct mistake const not_constant
    = { "a format must be text in quotes, or be given by -v", 1 };

static bool
has_digit (struct span text)
{
  for (size_t i = 0; i < text.len; i++)
    if (c_isdigit (text.ptr[i]))
      return true;
  return false;
}

void
mark_no_date (struct machine *m, size_t row, struct span text,
              enum date_status status, bool has_format)
{
  struct fault fault = { "not a date", text, FORMAT_CURE };
  if (status == DATE_IMPOSSIBLE)
    fault = (struct fault){ "there is no such day or time", text };
  else if (has_format)
    fault = (struct fault){ "not a date in the given format", text };
  else if (status == DATE_AMBIGUOUS)
    fault.problem = "the order of this date's day, month and year is in doubt";
  else if (!has_digit (text))
    fault.cure = "to pass over such rows, use --skip-bad";
  else if (number_is_possible (text))
    fault.also = "for seconds since 1970, use strftime($1, \"%FT%TZ\")";
  mark_bad (m, row, fault);
}

/* Read TEXT by FORMAT, which may be null.  Return false if it is missing, or
   makes ROW bad.  */
INLINE bool
read_date (struct machine *m, size_t row, struct span text,
           struct date_format const *format, struct date *date)
{
  enum date_status status
      = format ? date_read_as (text, format, date) : date_read (text, date);
  if (unlikely (status != DATE_OK) && !number_is_missing (text))
    mark_no_date (m, row, text, status, format != NULL);
  return status == DATE_OK;
}

static struct mistake
prepare_reading (struct program *p, struct node *node)
{
  if (node->count < 2)
    return (struct mistake){ 0 };
  if (node->arguments[1]->kind != &kind_constant)
    return not_constant;
  node->format = arena_alloc (&p->constants, sizeof *node->format);
  return (struct mistake){
    date_format_init (node->format, node->arguments[1]->text), 1
  };
}

static void
date_text (struct machine *m, struct node const *node, struct selection rows,
           struct span *out)
{
  eval_text (m, node->arguments[0], rows, out);
  char *next = arena_alloc (&m->frame->arena, rows.count * DATE_ISO_MAX);
  for (size_t i = 0; i < rows.count; i++)
    {
      struct date date;
      char const *start = next;
      if (read_date (m, rows.at[i], out[i], node->format, &date))
        next = date_put_iso (next, &date);
      out[i] = span_between (start, next);
    }
}

static void
count_number (struct machine *m, struct node const *node,
              struct selection rows, struct decimal *out)
{
  struct span const *s = texts_of (m, node->arguments[0], rows);
  for (size_t i = 0; i < rows.count; i++)
    {
      struct date date;
      if (!read_date (m, rows.at[i], s[i], node->format, &date))
        out[i] = MISSING;
      else
        out[i]
            = (node->kind == &kind_days ? decimal_make (date_days (&date), 0)
                                        : date_exact_seconds (&date));
    }
}

/* Set *DATE to SECONDS after the start of 1970, or else mark ROW.  */
static bool
date_at (struct machine *m, size_t row, struct decimal seconds,
         struct date *date)
{
  struct arena *arena = &m->frame->arena;
  bool const has_fraction = decimal_places (seconds) != 0;
  struct decimal whole
      = has_fraction ? rounded_down (seconds, arena) : seconds;
  if (!decimal_is_word (whole)
      || !date_from_seconds ((int64_t)decimal_digits (whole), date))
    {
      mark_bad (
          m, row,
          (struct fault){ "these seconds are outside the years 1 to 9999",
                          text_of_number (m, seconds),
                          "are they milliseconds? divide them by 1000" });
      return false;
    }
  if (has_fraction)
    date->nanoseconds = (int)decimal_digits (rounded_down (
        decimal_shift (decimal_subtract (seconds, whole, arena), 9, arena),
        arena));
  return true;
}

static struct mistake
prepare_strftime (MAYBE_UNUSED struct program *p, struct node *node)
{
  if (node->arguments[1]->kind != &kind_constant)
    return not_constant;
  return (struct mistake){ date_format_problem (node->arguments[1]->text), 1 };
}

/* Is TEXT, which is the number SECONDS, also a day such as 20260105?  */
INLINE bool
is_like_day (struct span text, struct decimal seconds)
{
  struct date date;
  return text.len == 8 && decimal_places (seconds) == 0
         && decimal_magnitude (seconds) - 19000000 < 2000000
         && date_read (text, &date) == DATE_OK;
}

/* Is SECONDS also a spreadsheet's number for a day from 1970 to 2049?  */
INLINE bool
is_like_serial (struct decimal seconds)
{
  return !decimal_is_missing (seconds)
         && decimal_compare (seconds, decimal_make (54789, 0)) < 0
         && decimal_compare (decimal_make (25569, 0), seconds) <= 0;
}

/* Mark ROW if TEXT, which is the number SECONDS, may rather mean a day.  */
INLINE void
check_seconds (struct machine *m, struct node const *node, size_t row,
               struct span text, struct decimal seconds)
{
  if (unlikely (is_like_day (text, seconds)))
    mark_bad (m, row,
              (struct fault){ "this may be a date or seconds", text,
                              "give strftime date(x) for a date, or x + 0"
                              " for seconds" });
  else if (unlikely (is_like_serial (seconds))
           && date_format_shows_day (node->arguments[1]->text))
    mark_bad (m, row,
              (struct fault){ "this may be a spreadsheet's day or seconds",
                              text,
                              "give strftime (x - 25569) * 86400 for a day, or"
                              " x + 0 for seconds" });
}

static void
strftime_text (struct machine *m, struct node const *node,
               struct selection rows, struct span *out)
{
  struct decimal *seconds = column_new (m);
  eval_text (m, node->arguments[0], rows, out);
  read_plain_numbers (m, out, rows.count, seconds);
  for (size_t i = 0; i < rows.count; i++)
    {
      struct date date;
      bool known = decimal_is_missing (seconds[i])
                   && date_read (out[i], &date) == DATE_OK;
      if (!known && decimal_is_missing (seconds[i]))
        number_parse (out[i], &seconds[i], &m->frame->arena);
      if (node->arguments[0]->type != TYPE_NUMBER)
        check_seconds (m, node, rows.at[i], out[i], seconds[i]);
      if (!known)
        known = (decimal_is_missing (seconds[i])
                     ? read_date (m, rows.at[i], out[i], NULL, &date)
                     : date_at (m, rows.at[i], seconds[i], &date));
      m->work.len = 0;
      if (known)
        date_print (&m->work, &date, node->arguments[1]->text);
      out[i] = text_keep (m, buffer_since (&m->work, 0));
    }
}

struct kind const kind_date
    = { TYPE_TEXT, date_text, .prepare = prepare_reading };
struct kind const kind_seconds
    = { TYPE_NUMBER, .number = count_number, .prepare = prepare_reading };
struct kind const kind_days
    = { TYPE_NUMBER, .number = count_number, .prepare = prepare_reading };
struct kind const kind_strftime
    = { TYPE_TEXT, strftime_text, .prepare = prepare_strftime };
