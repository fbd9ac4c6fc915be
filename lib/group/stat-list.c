/* A list of statistics, and the state that a key needs for them.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/stat-list.h"

#include <stdlib.h>

#include "base/message.h"
#include "base/values.h"
#include "num/number.h"
#include "xalloc.h"

#define MOMENTS (KEEP_NUMBERS | KEEP_SUM)

static struct
{
  char const *name;
  int keeps;
} const statistics[] = {
  [STAT_ROWS] = { "rows" },
  [STAT_COUNT] = { "count" },
  [STAT_SUM] = { "sum", MOMENTS },
  [STAT_MIN] = { "min", MOMENTS | KEEP_RANGE },
  [STAT_MAX] = { "max", MOMENTS | KEEP_RANGE },
  [STAT_MEAN] = { "mean", MOMENTS },
  [STAT_VAR] = { "var", MOMENTS | KEEP_SQUARES },
  [STAT_SD] = { "sd", MOMENTS | KEEP_SQUARES },
  [STAT_PSD] = { "psd", MOMENTS | KEEP_SQUARES },
  [STAT_PERCENTILE] = { "median", KEEP_NUMBERS | KEEP_SORTED },
  [STAT_CORR] = { "corr", KEEP_NUMBERS },
  [STAT_DISTINCT] = { "distinct", KEEP_TEXTS },
  [STAT_MODE] = { "mode", KEEP_TEXTS },
  [STAT_FIRST] = { "first", KEEP_FIRST },
  [STAT_LAST] = { "last", KEEP_LAST },
};

static bool
parse_percent (struct span name, struct decimal *percent)
{
  static struct arena arena;
  return 1 < name.len && *name.ptr == 'p'
         && strspn (name.ptr + 1, "0123456789.") == name.len - 1
         && number_parse (span_after (name, 1), percent, &arena)
         && decimal_places (*percent) <= PERCENT_PLACES_MAX
         && decimal_compare (*percent, decimal_make (100, 0)) <= 0;
}

static bool
identify (struct stat_item *item)
{
  struct span name = item->name;
  if (span_equal (name, span_of_string ("countunique")))
    name = span_of_string ("distinct");
  item->percent = decimal_make (50, 0);
  for (item->statistic = 0; item->statistic < countof (statistics);
       item->statistic++)
    if (span_equal (name, span_of_string (statistics[item->statistic].name)))
      return true;
  item->statistic = STAT_PERCENTILE;
  return parse_percent (name, &item->percent);
}

/* Divide TEXT, if it is N-M or N-, into *FIRST and *LAST.  */
static bool
split_range (struct span text, struct span *first, struct span *last)
{
  char const *dash = text.len ? memchr (text.ptr, '-', text.len) : NULL;
  if (!dash)
    return false;
  *first = span_between (text.ptr, dash);
  *last = span_between (dash + 1, span_end (text));
  return first->len && !field_is_named (*first) && !field_is_named (*last);
}

static void
append (struct stat_list *list, struct stat_item item)
{
  if (list->count == STAT_ITEMS_MAX)
    die_usage ("the list is over the limit of %d statistics", STAT_ITEMS_MAX);
  list->items = xreallocarray (list->items, list->count + 1, sizeof item);
  list->items[list->count++] = item;
}

bool
stat_list_add (struct stat_list *list, struct span text, struct heading *h)
{
  struct span rest = text;
  struct stat_item item = { .name = list_next (&rest, ":") };
  if (!identify (&item))
    return false;
  bool const pair = item.statistic == STAT_CORR;
  if (pair && rest.ptr)
    item.operands[0] = list_next (&rest, ":");
  item.operands[pair] = span_trim (rest);
  if (pair && (!item.operands[0].len || !item.operands[1].len))
    die_usage ("invalid item %s: write corr:FIELD:FIELD", shown (text));
  if (rest.ptr && item.statistic == STAT_ROWS)
    die_usage ("invalid item %s: rows takes no field; count does",
               shown (text));
  if (rest.ptr && !item.operands[0].len)
    die_usage ("invalid item %s: a field is missing", shown (text));

  struct span first;
  struct span last;
  if (pair || !split_range (item.operands[0], &first, &last))
    heading_expect (h, item.operands[0]);
  heading_expect (h, item.operands[1]);
  list->names_fields |= rest.ptr != NULL;
  append (list, item);
  return true;
}

/* Set ITEM's first field, and return the last that it stands for.  */
static size_t
find_fields (struct stat_item *item, struct heading const *h,
             size_t first_value)
{
  struct span const operand = item->operands[0];
  struct span first;
  struct span last;
  if (item->statistic == STAT_CORR)
    item->fields[1] = heading_field (h, item->operands[1]);
  else if (split_range (operand, &first, &last))
    {
      if (!last.len && !h->line.ptr)
        die_usage ("the range %s needs its end, or a header (-H)",
                   shown (operand));
      item->fields[0] = heading_field (h, first);
      size_t end = last.len ? heading_field (h, last) : h->names.count - 1;
      if (end < item->fields[0])
        die_usage ("decreasing range %s", shown (operand));
      return end;
    }
  item->fields[0] = operand.ptr ? heading_field (h, operand) : first_value;
  return item->fields[0];
}

/* Have FIELD measured, keeping the measures in order of their fields.  */
static void
measure (struct stat_list *list, size_t field, int keeps)
{
  size_t i = 0;
  while (i < list->measure_count && list->measures[i].field < field)
    i++;
  if (i == list->measure_count || list->measures[i].field != field)
    {
      struct measure *at = list->measures = xreallocarray (
          list->measures, list->measure_count + 1, sizeof *at);
      memmove (at + i + 1, at + i, (list->measure_count++ - i) * sizeof *at);
      at[i] = (struct measure){ field };
    }
  list->measures[i].keeps |= keeps;
}

void
stat_list_bind (struct stat_list *list, struct heading const *h,
                size_t first_value, size_t origins[STAT_ITEMS_MAX])
{
  struct stat_item *typed = list->items;
  size_t const count = list->count;
  list->items = NULL;
  list->measures = xcalloc (1, sizeof *list->measures);
  list->count = 0;
  for (size_t i = 0; i < count; i++)
    {
      struct stat_item item = typed[i];
      int const keeps = statistics[item.statistic].keeps;
      for (size_t last = find_fields (&item, h, first_value);
           item.fields[0] <= last; item.fields[0]++)
        {
          append (list, item);
          if (origins)
            origins[list->count - 1] = i;
          if (item.statistic == STAT_ROWS)
            list->counts_rows = true;
          else
            measure (list, item.fields[0], keeps);
          if (item.statistic == STAT_CORR)
            measure (list, item.fields[1], keeps);
        }
    }
  free (typed);
}

void
stat_list_want_numbers (struct stat_list *list, size_t field)
{
  measure (list, field, KEEP_NUMBERS);
}

size_t
stat_list_measure (struct stat_list const *list, size_t field)
{
  size_t i = 0;
  while (list->measures[i].field != field)
    i++;
  return i;
}

/* Add SIZE bytes to the state if they are WANTED, and return their offset.  */
static size_t
allot (struct stat_list *list, size_t size, bool wanted)
{
  size_t offset = list->state_size;
  list->state_size += wanted ? size : 0;
  return offset;
}

void
stat_list_lay_out (struct stat_list *list, int spare_lists)
{
  struct measure *const end = list->measures + list->measure_count;
  for (struct measure *m = list->measures; m < end; m++)
    {
      m->sorted_list = m->keeps & KEEP_SORTED ? list->list_count++ : -1;
      m->text_list = m->keeps & KEEP_TEXTS ? list->list_count++ : -1;
    }
  list->list_count += spare_lists;
  if (STAT_LISTS_MAX < list->list_count)
    die_usage ("percentiles, distinct and mode are limited to %d fields",
               STAT_LISTS_MAX - spare_lists);

  allot (list, sizeof (struct values), list->list_count);
  list->rows = allot (list, sizeof (uint64_t), list->counts_rows);
  list->fields = xnmalloc (list->measure_count + 1, sizeof *list->fields);
  for (struct measure *m = list->measures; m < end; m++)
    {
      list->fields[m - list->measures] = m->field;
      m->summary = allot (list, sizeof (uint64_t), true);
      allot (list, sizeof (struct decimal), m->keeps & KEEP_SUM);
      allot (list, 2 * sizeof (struct decimal), m->keeps & KEEP_RANGE);
      m->squares
          = allot (list, sizeof (struct decimal), m->keeps & KEEP_SQUARES);
      m->first = allot (list, sizeof (struct arrival), m->keeps & KEEP_FIRST);
      m->last = allot (list, sizeof (struct arrival), m->keeps & KEEP_LAST);
      m->end = list->state_size;
    }

  list->pairings = xnmalloc (list->count + 1, sizeof *list->pairings);
  for (size_t i = 0; i < list->count; i++)
    {
      struct stat_item *item = &list->items[i];
      if (item->statistic != STAT_ROWS)
        item->measure = stat_list_measure (list, item->fields[0]);
      if (item->statistic != STAT_CORR)
        continue;
      item->pair = list->pairing_count++;
      list->pairings[item->pair]
          = (struct pairing){ item->measure,
                              stat_list_measure (list, item->fields[1]),
                              allot (list, sizeof (struct pair_sums), true) };
    }
}

bool
stat_list_is_ordered (struct stat_list const *list)
{
  for (size_t i = 0; i < list->count; i++)
    if (statistics[list->items[i].statistic].keeps & (KEEP_FIRST | KEEP_LAST))
      return true;
  return false;
}

void
stat_item_put_name (struct stat_item const *item, struct heading const *h,
                    struct buffer *out)
{
  buffer_append (out, item->name);
  bool bare = item->statistic <= STAT_COUNT && !item->operands[0].ptr;
  for (int i = 0; i < (bare ? 0 : item->statistic == STAT_CORR ? 2 : 1); i++)
    {
      buffer_put_byte (out, '_');
      buffer_append (out, heading_name (h, item->fields[i]));
    }
}
