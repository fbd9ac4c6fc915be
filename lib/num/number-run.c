/* Read the numbers of a run's input, and judge them together.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "num/number.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistr.h>

#include "base/message.h"
#include "num/numeral.h"
#include "sys/task.h"
#include "c-ctype.h"
#include "c-strcase.h"
#include "minmax.h"
#include "xalloc.h"

enum
{
  /* Later columns must all be in one currency.  */
  LAST_MONEY_COLUMN = 4095
};

#define MARK_CURE                                                             \
  "say which mark is the decimal one, with --decimal=. or --decimal=,"

struct number_reader *
number_reader_new (struct number_run *run)
{
  struct number_reader *r = parallel_calloc (1, sizeof *r);
  r->decimal_mark = run->decimal_mark;
  r->next = atomic_exchange (&run->readers, r);
  return r;
}

INLINE char const *
place_of (struct number_reader const *r, struct span field)
{
  return r->line ? r->line : field.ptr;
}

/* Is FIELD to be remembered in place of *S?  */
INLINE bool
comes_first (struct number_reader const *r, struct span field,
             struct sighting const *s)
{
  return !r->aside
         && (!s->len || (uintptr_t)place_of (r, field) < (uintptr_t)s->at);
}

/* Note FIELD in *S, unless that holds an earlier one.  */
static void
sight (struct number_reader *r, struct sighting *s, struct span field,
       uint64_t currency)
{
  if (!comes_first (r, field, s))
    return;
  *s = (struct sighting){ place_of (r, field), .currency = currency };
  s->len = MIN (field.len, sizeof s->text);
  memcpy (s->text, field.ptr, s->len);
  r->unlocated = true;
}

static void
sight_money (struct number_reader *r, struct span field, size_t column,
             uint64_t currency)
{
  size_t first = 2 * MIN (column & ~NUMBER_ALONE, LAST_MONEY_COLUMN);
  if (r->money_count <= first)
    {
      size_t count = 2 * first + 2;
      r->money = xreallocarray (r->money, count, sizeof *r->money);
      memset (r->money + r->money_count, 0,
              (count - r->money_count) * sizeof *r->money);
      r->money_count = count;
    }
  struct sighting *s = &r->money[first];
  if (s->currency != currency && comes_first (r, field, s))
    s[1] = s[0];
  else if (s->currency != currency)
    s++;
  sight (r, s, field, currency);
}

/* What keeps N from having one meaning, if anything.  */
static struct fault
find_doubt (struct saved_number const *n, char decimal_mark, size_t column)
{
  bool like_fields = n->like_fields && column & NUMBER_ALONE;
  if (like_fields && n->mark && decimal_mark != ',')
    return (struct fault){
      "this line may be one number or two CSV fields",
      .cure = "for a decimal comma use --decimal=, and for CSV pick the"
              " fields with kvsplit -d,",
      .also = n->doubtful ? "for a thousands mark use --decimal=." : NULL
    };
  if (like_fields && !n->mark && !decimal_mark)
    return (struct fault){ "this line may be one number or several",
                           .cure = "for one use --decimal=. and for several"
                                   " pick the fields with kvsplit -w" };
  if (decimal_mark && n->mark && n->mark != decimal_mark)
    return (struct fault){
      "this number's decimal mark is not the one that --decimal gives",
      .cure = decimal_mark == ',' ? "what these tools compute has a point, so"
                                    " a later one needs no --decimal"
                                  : NULL
    };
  if (!decimal_mark && n->doubtful && n->mark == ',')
    return (struct fault){ "this comma may mark thousands or decimals",
                           .cure = MARK_CURE };
  return (struct fault){ 0 };
}

static bool
read_saved (struct number_reader *r, struct span field, size_t column,
            struct decimal *d, struct arena *arena)
{
  struct saved_number n;
  if (!saved_number_read (field, r->decimal_mark, &n))
    return number_is_missing (field);
  if (find_doubt (&n, r->decimal_mark, column).problem
      || !numeral_convert (&n.numeral, d, arena))
    return false;
  if (!r->decimal_mark && (n.doubtful || n.mark == ','))
    sight (r, n.doubtful ? &r->point : &r->comma, field, 0);
  if (r->decimal_mark == ',' && n.doubtful && !n.currency
      && memchr (field.ptr, '.', field.len))
    sight (r, &r->point, field, 0);
  if (n.currency && !r->aside)
    sight_money (r, field, column, n.currency);
  return true;
}

bool
number_read (struct number_reader *r, struct span field, size_t column,
             struct decimal *d, struct arena *arena)
{
  *d = (struct decimal){ 0 };
  if (!field.len)
    return true;
  struct span rest = field;
  struct numeral n = take_numeral (&rest, r->decimal_mark == ',' ? ',' : '.');
  if (rest.len)
    n.exponent = take_exponent (&rest);
  else if (number_seeks_point (r) && numeral_is_doubtful (&n))
    sight (r, &r->point, field, 0);
  if (rest.len || !(n.whole.len || n.fraction.len))
    return read_saved (r, field, column, d, arena);
  return numeral_convert (&n, d, arena);
}

bool
number_is_possible (struct span field)
{
  struct saved_number n;
  return saved_number_read (field, 0, &n);
}

char const *
number_doubtful_point (struct span field)
{
  struct saved_number n;
  if (span_find (field, '.') == span_end (field)
      || !saved_number_read (field, '.', &n) || !n.doubtful || n.mark != '.')
    return NULL;
  return n.numeral.fraction.ptr - 1;
}

bool
number_is_in_doubt (struct number_reader const *r, struct span field,
                    size_t column)
{
  struct saved_number n;
  return saved_number_read (field, r->decimal_mark, &n)
         && find_doubt (&n, r->decimal_mark, column).problem;
}

/* Does FIELD start as a date does: with three groups of digits?  */
static bool
is_like_date (struct span field)
{
  uint64_t value = 0;
  if (!take_digits (&field, &value).len || !field.len)
    return false;
  char mark = field.ptr[0];
  return (mark == '-' || mark == '/' || mark == '.')
         && take_byte (&field, mark)
         && take_digits (&field, &value).len - 1 < 2
         && take_byte (&field, mark) && 1 < take_digits (&field, &value).len;
}

/* Is FIELD digits, a blank and more, as wc and uniq -c print?  */
static bool
is_like_count_and_name (struct span field)
{
  uint64_t value = 0;
  return take_digits (&field, &value).len && take_byte (&field, ' ');
}

/* Is FIELD what a failed calculation leaves, such as inf or #DIV/0!?  */
static bool
is_failure (struct span field)
{
  if (take_byte (&field, '#'))
    return field.len
           && (span_end (field)[-1] == '!' || span_end (field)[-1] == '?');
  if (!take_byte (&field, '-'))
    take_byte (&field, '+');
  return (field.len == strlen ("inf") || field.len == strlen ("infinity"))
         && c_strncasecmp (field.ptr, "infinity", field.len) == 0;
}

static char const *
cure_for_text (struct span field, bool first_line)
{
  struct span inner = { field.ptr + 1, field.len < 2 ? 0 : field.len - 2 };
  if (span_ends_with (field, span_of_string ("%"))
      && number_is_possible ((struct span){ field.ptr, field.len - 1 }))
    return "a percentage may mean 15 or 0.15; take the sign off with kvmap, as"
           " in: kvmap '$1, replace($2, \"%\", \"\")'";
  if (field.ptr[0] == '"' && number_is_possible (inner))
    return "is this CSV? take the quotes off with kvsplit --quotes";
  if (u8_check ((uint8_t const *)field.ptr, field.len))
    return "this is not UTF-8; name the encoding, as in --encoding=CP1252";
  if (is_failure (field))
    return "a calculation has failed here; mend it, or use --skip-bad";
  if (is_like_date (field))
    return "is it a date? kvmap's days() and seconds() make numbers of those";
  if (is_like_count_and_name (field))
    return "write numbers with no unit; if blanks separate the fields, use"
           " kvsplit -w first";
  if (first_line && !c_isdigit (field.ptr[0]))
    return "is this line a header? use -H; if not, write numbers as -1234.5";
  return "write numbers as -1234.5, with no unit; or use --skip-bad";
}

struct fault
number_explain (struct number_reader const *r, struct span field,
                size_t column, bool first_line)
{
  struct saved_number n;
  field = number_trim (field);
  if (!saved_number_read (field, r->decimal_mark, &n))
    return (struct fault){ "not a number", field,
                           cure_for_text (field, first_line) };
  struct fault fault = find_doubt (&n, r->decimal_mark, column);
  fault.text = field;
  if (!fault.problem)
    fault.problem
        = "number is over the limit of 1000 digits on one side of the point";
  return fault;
}

static void
locate (struct sighting *s, struct span text, struct sighting const *start)
{
  if (!s->at)
    return;
  size_t offset = (uintptr_t)s->at - (uintptr_t)text.ptr;
  offset = offset < text.len ? offset : 0;
  s->at = NULL;
  s->file = start->file;
  s->position = start->position + offset;
  s->line = start->line;
  for (size_t i = 0; i < offset; i++)
    s->line += text.ptr[i] == '\n';
}

void
number_locate (struct number_reader *r, struct span text, char const *file,
               uintmax_t line, uint64_t position)
{
  if (!r->unlocated)
    return;
  struct sighting const start = { NULL, file, line, position };
  locate (&r->point, text, &start);
  locate (&r->comma, text, &start);
  for (size_t i = 0; i < r->money_count; i++)
    locate (&r->money[i], text, &start);
  r->unlocated = false;
}

/* The earlier of A, which may be null, and B, which may be empty.  */
static struct sighting const *
earlier (struct sighting const *a, struct sighting const *b)
{
  return b->len && (!a || b->position < a->position) ? b : a;
}

static char const *
file_of (struct sighting const *s)
{
  char const *file = s->file ? s->file : "-";
  return strcmp (file, "-") == 0 && task_input_name () ? task_input_name ()
                                                       : file;
}

/* Report that S has PROBLEM because of OTHER, and exit.  */
static _Noreturn void
refuse (struct sighting const *s, char const *problem,
        struct sighting const *other, char const *cure)
{
  struct span text = { s->text, s->len };
  struct span other_text = { other->text, other->len };
  complain (0, "%s:%ju: %s: %s, beside %s at %s:%ju", shown_name (file_of (s)),
            s->line, problem, shown (text), shown (other_text),
            shown_name (file_of (other)), other->line);
  die (0, "%s", cure);
}

/* Under --decimal=, S has been read as thousands.  But results have a point,
   and nothing in the text tells one with three places from such a number.  */
static void
note_thousands (struct number_run const *run, struct sighting const *s)
{
  struct span text = { s->text, s->len };
  if (task_on_hadoop ())
    task_count ("tasks that read a point as thousands", 1);
  else if (!*run->quiet)
    complain (0,
              "%s:%ju: read the point in %s as thousands; if these tools"
              " computed it, leave --decimal out",
              shown_name (file_of (s)), s->line, shown (text));
}

/* The first money in the column whose sightings start at INDEX, that is not
   in the currency EXCEPT; or null.  */
static struct sighting const *
first_money (struct number_reader const *r, size_t index, uint64_t except)
{
  struct sighting const *first = NULL;
  for (; r; r = r->next)
    for (size_t i = index; i < index + 2 && i < r->money_count; i++)
      if (r->money[i].currency != except)
        first = earlier (first, &r->money[i]);
  return first;
}

void
number_run_finish (struct number_run *run)
{
  struct sighting const *point = NULL;
  struct sighting const *comma = NULL;
  size_t money_count = 0;
  for (struct number_reader const *r = run->readers; r; r = r->next)
    {
      point = earlier (point, &r->point);
      comma = earlier (comma, &r->comma);
      money_count = MAX (money_count, r->money_count);
    }
  if (point && comma)
    refuse (point, "this point may mark thousands or decimals", comma,
            MARK_CURE);
  if (point && run->decimal_mark)
    note_thousands (run, point);
  else if (point || comma)
    task_tell ("decimal marks", 0, point ? '.' : ',');
  for (size_t i = 0; i < money_count; i += 2)
    {
      struct sighting const *first = first_money (run->readers, i, 0);
      struct sighting const *second
          = first ? first_money (run->readers, i, first->currency) : NULL;
      if (second)
        refuse (second, "two currencies in one column", first,
                "take one at a time with kvmap, as in:"
                " kvmap -m '$2 ~ \"€\"' '*'");
      if (first)
        task_tell ("currencies", i / 2, first->currency);
    }
  while (run->readers)
    {
      struct number_reader *r = run->readers;
      run->readers = r->next;
      free (r->money);
      free (r);
    }
}
