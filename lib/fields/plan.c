/* Work out, from kvsplit's options and a file's first lines, how to cut it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/plan.h"

#include <stdio.h>

#include "base/message.h"
#include "fields/csv.h"
#include "io/row.h"
#include "num/number.h"
#include "text/fold.h"
#include "c-ctype.h"
#include "xalloc.h"

#define USUAL_SEPARATORS "\t,;|"

/* A candidate for the header, in its dialect.  */
struct header
{
  struct dialect dialect;
  struct span *names;
  size_t count;
  size_t len; /* Of its text.  */
};

struct search
{
  struct request const *request;
  struct block *block;
  struct span separator; /* Given, or from a "sep=" line, or empty.  */
  bool complete;         /* The text is all that will be searched.  */
  bool needs_more;
  struct arena arena;
  struct buffer bounds, folded;
};

static size_t
selector_count (struct request const *r)
{
  return r->field_count + r->test_count;
}

static struct selector *
selector_at (struct request const *r, struct selector *fields,
             struct test *tests, size_t i)
{
  return i < r->field_count ? &fields[i] : &tests[i - r->field_count].selector;
}

static struct span
name_at (struct request const *r, size_t i)
{
  return selector_at (r, r->fields, r->tests, i)->name;
}

bool
request_has_names (struct request const *r)
{
  for (size_t i = 0; i < selector_count (r); i++)
    if (name_at (r, i).len)
      return true;
  return false;
}

static struct dialect
dialect_for (struct request const *r, struct span separator)
{
  if (!separator.len && !r->blanks)
    separator = span_of_string ("\t");
  bool usual = (separator.len && !span_equal (separator, span_of_string ("\t"))
                && !memchr (separator.ptr, '"', separator.len));
  return (struct dialect){ separator,
                           r->quoting == QUOTES_BY_SEPARATOR
                               ? usual
                               : r->quoting == QUOTES_ON,
                           r->escape };
}

/* Append NAME in one case and one Unicode form, as far as it is UTF-8.  */
static void
fold_name (struct span name, struct buffer *out)
{
  static struct fold_table *folding;
  if (!folding)
    folding = fold_table_new (FOLD_LOWER | FOLD_NFC);
  size_t start = out->len;
  if (fold (folding, name, out))
    {
      out->len = start;
      buffer_put (out, name);
    }
}

static bool
same_but_for_case (struct search *s, struct span a, struct span b)
{
  s->folded.len = 0;
  fold_name (a, &s->folded);
  size_t len = s->folded.len;
  fold_name (b, &s->folded);
  struct span second = buffer_since (&s->folded, len);
  return span_equal ((struct span){ s->folded.data, len }, second);
}

/* Return how many columns of H are called NAME, and set *COLUMN to one.  If
   some have its very spelling, only they count.  */
static size_t
find_column (struct search *s, struct header const *h, struct span name,
             uint32_t *column)
{
  size_t found = 0;
  for (int exact = 1; 0 <= exact && !found; exact--)
    for (size_t i = 0; i < h->count; i++)
      {
        struct span own = number_trim (h->names[i]);
        if (exact ? span_equal (own, name) : same_but_for_case (s, own, name))
          {
            *column = i + 1;
            found++;
          }
      }
  return found;
}

/* How many of the names asked for H lacks; *ABSENT is the first.  */
static size_t
count_absent (struct search *s, struct header const *h, struct span *absent)
{
  size_t count = 0;
  for (size_t i = 0; i < selector_count (s->request); i++)
    {
      struct span name = name_at (s->request, i);
      uint32_t column;
      if (name.len && !find_column (s, h, name, &column) && !count++)
        *absent = name;
    }
  return count;
}

/* Read the row at the front of TEXT into *H.  Return whether it is sound.  */
static bool
read_header (struct search *s, struct span text, struct dialect dialect,
             struct header *h)
{
  *h = (struct header){ dialect };
  enum csv_status status = csv_split (text, &dialect, &s->bounds, &h->len);
  s->needs_more |= status == CSV_UNCLOSED && !s->complete;
  if (status != CSV_OK)
    return false;
  uint32_t const *at = (void *)s->bounds.data;
  h->count = s->bounds.len / (2 * sizeof *at);
  h->names = arena_alloc (&s->arena, h->count * sizeof *h->names);
  for (size_t i = 0; i < h->count; i++, at += 2)
    h->names[i] = csv_value (span_between (text.ptr + at[0], text.ptr + at[1]),
                             &dialect, &s->arena);
  return true;
}

static size_t
named_width (struct header const *h)
{
  size_t count = h->count;
  while (count && !span_trim (h->names[count - 1]).len)
    count--;
  return count;
}

/* Exit, blaming the header at P in TEXT, the block's cleaned start.  */
static _Noreturn void
fail (struct search const *s, struct span text, char const *p,
      char const *problem, char const *cure)
{
  struct block b = *s->block;
  b.text = text;
  block_fail (&b, p, (struct fault){ problem, block_line_at (&b, p), cure });
}

/* The best candidates so far, should no line be the header outright.  */
struct runners_up
{
  char const *nearest; /* Lacks the FEWEST names, among them LACKING.  */
  size_t fewest;
  struct span lacking;
  char const *lone; /* Holds the names in its only column, as a title might. */
  struct header lone_header;
};

/* Is the row at the front of TEXT the header, with SEPARATOR?  */
static bool
try_header (struct search *s, struct span text, struct span separator,
            struct header *h, struct runners_up *best)
{
  bool sound = read_header (s, text, dialect_for (s->request, separator), h);
  if (sound && !named_width (h))
    return false;
  h->count = sound ? h->count : 0;
  struct span absent;
  size_t count = count_absent (s, h, &absent);
  if (count && count < best->fewest)
    {
      best->nearest = text.ptr;
      best->fewest = count;
      best->lacking = absent;
    }
  if (!count && h->count == 1 && !best->lone)
    {
      best->lone = text.ptr;
      best->lone_header = *h;
    }
  return !count && 1 < h->count;
}

/* Find in *REST, part of TEXT, the first line that holds the names asked for.
   Return where it starts, or null if there is none so far.  */
static char const *
find_by_names (struct search *s, struct span text, struct span *rest,
               struct header *h)
{
  bool const guessing = !s->separator.len && !s->request->blanks;
  struct runners_up best = { .fewest = SIZE_MAX };
  for (int line = 0; line < HEADER_SEARCH_LINES && rest->len;
       line++, fields_next (rest, '\n'))
    for (size_t i = 0; i < (guessing ? strlen (USUAL_SEPARATORS) : 1); i++)
      if (try_header (s, *rest,
                      guessing ? (struct span){ &USUAL_SEPARATORS[i], 1 }
                               : s->separator,
                      h, &best)
          || s->needs_more)
        return rest->ptr;

  s->needs_more = !s->complete;
  if (best.lone)
    {
      /* One column shows no separator, but quotes show that it is CSV.  */
      *h = best.lone_header;
      if (guessing && memmem (best.lone, rest->ptr - best.lone, "\n\"", 2))
        h->dialect = dialect_for (s->request, span_of_string (","));
    }
  if (s->needs_more || best.lone || !best.nearest)
    return best.lone;
  char problem[sizeof (struct shown) + 64];
  sprintf (problem, "no column %s in a header within the first %d lines",
           shown (best.lacking), HEADER_SEARCH_LINES);
  fail (s, text, best.nearest, problem,
        "check the name, and -d or --quotes; if there is no header, give the"
        " names with --columns");
}

/* Likewise for the first line that is not blank.  */
static char const *
find_first (struct search *s, struct span text, struct span *rest,
            struct header *h)
{
  for (int line = 0; line < HEADER_SEARCH_LINES && rest->len;
       line++, fields_next (rest, '\n'))
    if (!read_header (s, *rest, dialect_for (s->request, s->separator), h)
        && !s->needs_more)
      fail (s, text, rest->ptr, "misplaced quote in the header",
            "check -d; if quotes are ordinary bytes here, use --raw");
    else if (s->needs_more || named_width (h))
      return rest->ptr;
  s->needs_more = !s->complete;
  return NULL;
}

/* Find the header in TEXT from START on, as those do.  Unless more must be
   read, null means that the file has nothing in it.  */
static char const *
find_header (struct search *s, struct span text, char const *start,
             struct header *h)
{
  struct request const *r = s->request;
  struct span rest = span_between (start, span_end (text));
  start = (request_has_names (r) && !r->columns.ptr
               ? find_by_names (s, text, &rest, h)
               : find_first (s, text, &rest, h));
  if (!start && !s->needs_more && rest.len)
    fail (s, text, text.ptr, "too many blank lines before the header", NULL);
  return start;
}

/* The header that --columns stands for.  */
static struct header
given_header (struct search *s)
{
  struct span list = s->request->columns;
  struct header h = { dialect_for (s->request, s->separator) };
  h.names = arena_alloc (&s->arena, (list.len + 1) * sizeof *h.names);
  for (char const *end = NULL; end != span_end (list);)
    {
      list = end ? span_between (end + 1, span_end (list)) : list;
      end = selector_end (list, ",");
      struct span name = span_trim (span_between (list.ptr, end));
      bool braced
          = 2 <= name.len && *name.ptr == '{' && span_end (name)[-1] == '}';
      h.names[h.count++]
          = braced ? (struct span){ name.ptr + 1, name.len - 2 } : name;
    }
  return h;
}

static bool
fits (struct plan const *plan, struct header const *h)
{
  bool same
      = (plan && plan->width == h->count && plan->name_count == named_width (h)
         && plan->dialect.separator.len == h->dialect.separator.len
         && (!h->dialect.separator.len
             || span_equal (plan->dialect.separator, h->dialect.separator)));
  for (size_t i = 0; same && i < plan->name_count; i++)
    same = span_equal (plan->names[i], h->names[i]);
  return same;
}

static void
mark_suspects (struct plan *plan)
{
  struct span name
      = plan->name_count ? span_trim (plan->names[0]) : (struct span){ 0 };
  for (int c = 0; c < 256; c++)
    plan->suspect[c]
        = (is_blank ((char)c) || c == '\n' || c == '"'
           || (plan->dialect.separator.len
               && (char)c == *plan->dialect.separator.ptr)
           || (name.len
               && c_tolower (c) == c_tolower ((unsigned char)*name.ptr)));
  if (1 < name.len && *name.ptr == '"')
    plan->suspect[(unsigned char)name.ptr[1]] = true;
}

/* Make a plan from H.  Set *NAME if a column asked for is
   not there just once.  */
static struct plan *
make_plan (struct search *s, struct header const *h, struct span *name)
{
  struct request const *r = s->request;
  struct plan *plan = xzalloc (sizeof *plan);
  plan->dialect = h->dialect;
  if (h->dialect.separator.len)
    plan->dialect.separator = span_keep (h->dialect.separator);
  plan->fields = xmemdup (r->fields, r->field_count * sizeof *r->fields);
  if (r->tests)
    plan->tests = xmemdup (r->tests, r->test_count * sizeof *r->tests);
  plan->width = h->count;
  plan->name_count = named_width (h);
  plan->names = xnmalloc (plan->name_count + 1, sizeof *plan->names);
  for (size_t i = 0; i < plan->name_count; i++)
    plan->names[i] = span_keep (h->names[i]);
  plan->any_case = r->columns.ptr;
  mark_suspects (plan);

  for (size_t i = 0; h->count && i < selector_count (r); i++)
    {
      struct selector *selector
          = selector_at (r, plan->fields, plan->tests, i);
      if (selector->name.len
          && find_column (s, h, selector->name, &selector->first) != 1)
        *name = selector->name;
      selector->last = selector->name.len ? selector->first : selector->last;
    }
  return plan;
}

/* Excel's way to name the separator: a first line such as "sep=;".  Return
   what follows it in TEXT.  */
static char const *
take_separator_line (struct search *s, struct span text)
{
  struct span const prefix = span_of_string ("sep=");
  if (s->request->blanks || !s->request->at_start || text.len < prefix.len + 2
      || !span_starts_with (text, prefix) || text.ptr[prefix.len + 1] != '\n'
      || !memchr (USUAL_SEPARATORS, text.ptr[prefix.len],
                  strlen (USUAL_SEPARATORS)))
    return text.ptr;
  if (!s->separator.len)
    s->separator = (struct span){ text.ptr + prefix.len, 1 };
  return text.ptr + prefix.len + 2;
}

static struct plan const *
plan_from (struct search *s, struct span text, struct plan const *previous)
{
  struct request const *r = s->request;
  char const *end = take_separator_line (s, text);
  struct header h = { 0 };
  char const *start = r->header ? find_header (s, text, end, &h) : NULL;
  if (s->needs_more)
    return NULL;
  end = start ? start + h.len : r->header ? span_end (text) : end;
  size_t lines = scan->count_lines (span_between (text.ptr, end)).line_ends;
  s->block->skip = input_first_lines (s->block->text, lines);

  if (r->columns.ptr)
    h = given_header (s);
  else if (!start)
    h = (struct header){ dialect_for (r, s->separator) };
  if (fits (previous, &h))
    return previous;
  struct span unclear = { 0 };
  struct plan *plan = make_plan (s, &h, &unclear);
  plan->previous = previous;
  if (unclear.len && r->columns.ptr)
    die_usage ("--columns must name the column %s just once", shown (unclear));
  if (unclear.len)
    {
      char problem[sizeof (struct shown) + 64];
      sprintf (problem, "the header has more than one column %s",
               shown (unclear));
      fail (s, text, start, problem, "pick one by its number");
    }
  return plan;
}

struct plan const *
plan_for (struct request const *r, struct block *b,
          struct plan const *previous)
{
  /* Allow as many lines again for line breaks within the last candidate.  */
  size_t const most = r->header ? 2 * HEADER_SEARCH_LINES : 1;
  struct span head = { b->text.ptr, input_first_lines (b->text, most) };
  if (!head.len && !b->last)
    return NULL;
  struct search s
      = { r, b, r->separator,
          .complete
          = b->last || input_first_lines (b->text, most - 1) < head.len };
  struct buffer clean = { 0 };
  struct plan const *plan
      = plan_from (&s, input_clean (head, &clean), previous);
  buffer_release (&clean);
  buffer_release (&s.bounds);
  buffer_release (&s.folded);
  arena_release (&s.arena);
  return plan;
}
