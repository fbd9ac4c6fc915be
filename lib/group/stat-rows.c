/* The rows in which users store statistics, to be read again.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/stat-rows.h"

#include <stdio.h>

#include "group/stat-result.h"
#include "minmax.h"
#include "num/code.h"

/* A row of values is ended once it is this long.  */
#define ROW_SIZE (16 * KiB)

struct span
partial_tag (struct stat_list const *list)
{
  static char const letters[] = "nsrqpdfl"; /* For the bits of KEEPS.  */
  struct buffer tag = { 0 };
  buffer_append (&tag, span_of_string (PARTIAL_VERSION));
  if (list->counts_rows)
    buffer_append (&tag, span_of_string ("0/"));
  for (size_t j = 0; j < list->measure_count; j++)
    {
      print_count (&tag, list->measures[j].field + 1);
      for (int bit = 0; letters[bit]; bit++)
        if (list->measures[j].keeps >> bit & 1)
          buffer_put_byte (&tag, letters[bit]);
      buffer_put_byte (&tag, '/');
    }
  for (size_t j = 0; j < list->pairing_count; j++)
    tag.len += sprintf (buffer_reserve (&tag, 64), "%zux%zu/",
                        list->fields[list->pairings[j].x] + 1,
                        list->fields[list->pairings[j].y] + 1);
  struct span kept = span_keep (buffer_since (&tag, 0));
  buffer_release (&tag);
  return kept;
}

/* Each field is printed with a separator ahead of it.  */

static void
put_count (struct result *r, uint64_t count)
{
  buffer_put_byte (r->out, r->format.separator);
  print_count (r->out, count);
}

static void
put_number (struct result *r, struct decimal d)
{
  buffer_put_byte (r->out, r->format.separator);
  decimal_print (r->out, d, 0);
}

static void
put_text (struct result *r, struct span text)
{
  buffer_put_byte (r->out, r->format.separator);
  buffer_put (r->out, text);
}

static void
print_state (struct stat_list const *list, struct result *r)
{
  if (list->counts_rows)
    put_count (r, *(uint64_t *)state_part (r->state, list->rows));
  for (size_t j = 0; j < list->measure_count; j++)
    {
      struct measure const *m = &list->measures[j];
      struct summary const *s = state_part (r->state, m->summary);
      put_count (r, s->count);
      if (!s->count)
        continue;
      for (size_t at = measure_decimals (m); at < m->first;
           at += sizeof s->sum)
        {
          /* The range has the sum's places, however it was come by.  */
          buffer_put_byte (r->out, r->format.separator);
          decimal_print (r->out, *(struct decimal *)state_part (r->state, at),
                         at < m->squares ? decimal_places (s->sum) : 0);
        }
      for (size_t at = m->first; at < m->end; at += sizeof (struct arrival))
        put_text (r, blob_span (
                         ((struct arrival *)state_part (r->state, at))->text));
    }
  for (size_t j = 0; j < list->pairing_count; j++)
    {
      struct pair_sums const *sums
          = state_part (r->state, list->pairings[j].sums);
      put_count (r, sums->count);
      for (int i = 0; sums->count && i < PAIR_SUMS; i++)
        put_number (r, sums->of[i]);
    }
}

/* Print the list NUMBER, which holds TEXTS or else codes.  */
static void
print_values (struct value_lists *v, struct span tag, int number, bool texts)
{
  struct result *r = v->result;
  struct arena numbers = { 0 };
  struct blob *value = NULL;
  size_t size = ROW_SIZE;
  for (uint64_t times; (times = value_lists_take (v, number, texts, &value));)
    {
      if (ROW_SIZE <= size)
        {
          buffer_put_byte (r->out, '\n');
          result_start_line (r);
          buffer_put (r->out, tag);
          print_count (r->out, number + 1);
          size = 0;
        }
      size_t start = r->out->len;
      if (texts)
        put_text (r, blob_span (value));
      else
        put_number (r, code_number (value->data, false, &numbers));
      put_count (r, times);
      size += r->out->len - start;
      arena_reset (&numbers);
    }
  arena_release (&numbers);
}

void
partial_print (struct stat_list const *list, struct span tag, struct result *r)
{
  result_start_line (r);
  buffer_put (r->out, tag);
  print_state (list, r);
  struct value_lists v = value_lists_open (list, r);
  for (size_t j = 0; j < list->measure_count; j++)
    {
      struct measure const *m = &list->measures[j];
      if (m->keeps & KEEP_SORTED)
        print_values (&v, tag, m->sorted_list, false);
      if (m->keeps & KEEP_TEXTS)
        print_values (&v, tag, m->text_list, true);
    }
  buffer_put_byte (r->out, '\n');
}

/* The fields of a row that have yet to be read.  */
struct fields
{
  struct span rest;
  char separator;
  struct arena *arena;
  bool bad;
};

static struct span
take_text (struct fields *f)
{
  struct span text
      = f->rest.ptr ? fields_next (&f->rest, f->separator) : blob_span (NULL);
  f->bad |= !text.len;
  return text;
}

static struct decimal
take_number (struct fields *f)
{
  struct decimal d;
  f->bad
      |= !number_parse (take_text (f), &d, f->arena) || decimal_is_missing (d);
  return f->bad ? decimal_make (0, 0) : d;
}

static uint64_t
take_count (struct fields *f)
{
  struct decimal d = take_number (f);
  f->bad |= !decimal_is_count (d);
  return f->bad ? 0 : decimal_digits (d);
}

static void *
take_state (struct stat_list const *list, struct fields *f, uint64_t order)
{
  void *state
      = memset (arena_alloc (f->arena, list->state_size), 0, list->state_size);
  if (list->counts_rows)
    *(uint64_t *)state_part (state, list->rows) = take_count (f);
  for (size_t j = 0; j < list->measure_count; j++)
    {
      struct measure const *m = &list->measures[j];
      struct summary *s = state_part (state, m->summary);
      s->count = take_count (f);
      if (!s->count)
        continue;
      for (size_t at = measure_decimals (m); at < m->first;
           at += sizeof s->sum)
        *(struct decimal *)state_part (state, at) = take_number (f);
      for (size_t at = m->first; at < m->end; at += sizeof (struct arrival))
        {
          struct arrival *a = state_part (state, at);
          a->order = order + 1;
          blob_assign (&a->text, take_text (f), f->arena);
        }
    }
  for (size_t j = 0; j < list->pairing_count; j++)
    {
      struct pair_sums *sums = state_part (state, list->pairings[j].sums);
      sums->count = take_count (f);
      for (int i = 0; sums->count && i < PAIR_SUMS; i++)
        sums->of[i] = take_number (f);
    }
  return state;
}

static bool
list_holds_texts (struct stat_list const *list, int number)
{
  for (size_t j = 0; j < list->measure_count; j++)
    if (list->measures[j].text_list == number)
      return true;
  return false;
}

static struct span
take_values (struct stat_list const *list, int number, struct fields *f,
             struct buffer *value)
{
  bool const texts = list_holds_texts (list, number);
  struct blob *all = NULL;
  do
    {
      stat_value_start (list, number, value);
      if (texts)
        buffer_put_field (value, take_text (f), '\n');
      else
        code_put_number (value, take_number (f), false);
      uint64_t times = take_count (f);
      f->bad |= !times;
      store_word (buffer_reserve (value, sizeof times), times);
      value->len += times == 1 ? 0 : sizeof times;

      size_t start = blob_span (all).len;
      char *data = blob_resize (
          &all, start + sizeof (struct text) + value->len, f->arena);
      struct text *text = (struct text *)(data + start);
      text->len = value->len;
      memcpy (text->bytes, value->data, value->len);
    }
  while (f->rest.ptr && !f->bad);
  return blob_span (all);
}

bool
partial_parse (struct stat_list const *list, struct span tag, struct batch *b,
               size_t i, struct stored *stored)
{
  char const separator = b->format.separator;
  struct span const row = fields_trim (batch_rest (b, i), separator);
  struct fields f = { row, separator, b->scratch };
  struct span own = take_text (&f);
  if (!span_starts_with (own, span_of_string (PARTIAL_VERSION)))
    {
      b->fault = (struct fault){ "a row of --partial in an unknown version",
                                 own, "was it written by a later kvstat?" };
      return false;
    }
  if (!span_starts_with (own, tag)
      || memchr (own.ptr + tag.len, '/', own.len - tag.len))
    {
      b->fault
          = (struct fault){ "a row of --partial for other statistics", own,
                            "give the same -o and -k as when it was written" };
      return false;
    }

  if (own.len == tag.len)
    stored->state = take_state (list, &f, batch_order (b, i));
  else
    {
      struct fields suffix
          = { span_after (own, tag.len), separator, b->scratch };
      uint64_t number = take_count (&suffix);
      f.bad = !number || (uint64_t)list->list_count < number;
      if (!f.bad)
        stored->values = take_values (list, (int)number - 1, &f, b->work);
    }
  if (f.bad || f.rest.ptr)
    b->fault = (struct fault){ "a damaged row of --partial", row };
  return !f.bad && !f.rest.ptr;
}

bool
summary_parse (struct span fields, char separator, struct summary *s,
               struct arena *arena)
{
  struct fields f = { fields, separator, arena };
  s->count = take_count (&f);
  s->sum = take_number (&f);
  s->min = take_number (&f);
  s->max = take_number (&f);
  struct decimal mean = take_number (&f);
  int places = MAX (decimal_places (s->min), decimal_places (s->max));
  decimal_add (&s->sum, decimal_make (0, places), arena);
  return !f.bad && !f.rest.ptr && s->count
         && summary_is_possible (s, mean, arena);
}
