/* Work out a key's statistics from its complete state.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/stat-result.h"

#include "base/message.h"
#include "minmax.h"
#include "num/code.h"

/* Take any weight off the end of *VALUE, and return it.  */
INLINE uint64_t
take_weight (struct span *value, bool text)
{
  size_t len = text ? (size_t)(span_find (*value, '\n') + 1 - value->ptr)
               : value->len < CODE_SHORT + sizeof (uint64_t)
                   ? value->len
                   : code_number_length (value->ptr);
  uint64_t weight = len < value->len ? load_word (value->ptr + len) : 1;
  value->len = len - text;
  return weight;
}

uint64_t
value_lists_take (struct value_lists *v, int number, bool texts,
                  struct blob **value)
{
  uint64_t times = 0;
  for (struct span next; (next = value_lists_peek (v, number)).ptr;
       value_lists_advance (v))
    {
      uint64_t weight = take_weight (&next, texts);
      if (!times)
        blob_assign (value, next, v->result->scratch);
      else if (!span_same (next, blob_span (*value), 16))
        break;
      count_add (&times, weight);
    }
  return times;
}

static void
check_all_listed (struct result const *r, uint64_t listed, uint64_t count)
{
  if (listed != count)
    die (0, "some rows of --partial are missing for the key %s",
         shown (r->key));
}

/* A percentile whose neighbours are sought.  */
struct sought
{
  struct percentile place;
  struct figure *figure;
};

/* X is the value at INDEX.  Return the next index that SOUGHT needs.  */
static uint64_t
offer (struct value_lists const *v, struct sought const *sought,
       uint64_t index, struct decimal x)
{
  struct percentile const place = sought->place;
  struct decimal *number = &sought->figure->number;
  uint64_t const high = place.index + (place.part != 0);
  struct arena *arena = v->result->scratch;
  if (index == place.index)
    *number = x;
  if (index == high)
    *number = ratio_round (ratio_between (place, *number, x, arena),
                           v->list->places, arena);
  return index < place.index ? place.index : index < high ? high : UINT64_MAX;
}

bool
stats_can_select (struct stat_list const *list)
{
  size_t percentiles = 0;
  for (size_t i = 0; i < list->count; i++)
    percentiles += list->items[i].statistic == STAT_PERCENTILE;
  return list->list_count == 1 && 0 < percentiles && percentiles <= 4;
}

/* Give each of the numbers ITEMS as many items as it has weight, if that makes
   COUNT of them, and not many more than there are.  Return whether it did.  */
static bool
spread_weights (struct buffer *items, uint64_t count)
{
  size_t const len = items->len;
  size_t const listed = len / sizeof (struct item);
  if (count <= listed || listed + listed / 4 < count)
    return count == listed;
  struct item *next
      = (void *)buffer_reserve (items, (count - listed) * sizeof *next);
  struct item const *const all = (void *)items->data;
  for (size_t i = 0; i < listed; i++)
    if (digest_is_partial (all[i].digest))
      {
        struct span code = span_of_text (all[i].text);
        for (uint64_t n = take_weight (&code, false); 1 < n; n--)
          {
            if (next == all + count)
              return false;
            *next++ = all[i];
          }
      }
  items->len = next == all + count ? count * sizeof *next : len;
  return next == all + count;
}

/* Find the N percentiles SOUGHT among the COUNT values of the only list, if
   that can be done without sorting them.  Return whether it could.  */
static bool
select_percentiles (struct value_lists const *v, struct sought const *sought,
                    size_t n, uint64_t count)
{
  struct buffer *loose = v->opened ? NULL : result_loose_values (v->result);
  if (!loose || !stats_can_select (v->list) || !spread_weights (loose, count))
    return false;
  struct item *spare = (void *)buffer_reserve (loose, loose->len);
  struct item *items = (void *)loose->data;
  for (size_t i = 0; i < n; i++)
    {
      size_t const first = sought[i].place.index;
      size_t const last = first + (sought[i].place.part != 0);
      select_items (items, spare, count, first, last);
      for (size_t k = first; k <= last; k++)
        offer (v, &sought[i], k,
               code_number (items[k].text->bytes, false, v->result->scratch));
    }
  return true;
}

/* Find the percentiles of measure J, which has COUNT values.  */
static void
find_percentiles (struct value_lists *v, size_t j, uint64_t count,
                  struct figure *figures)
{
  struct stat_list const *list = v->list;
  struct arena *arena = v->result->scratch;
  struct sought *sought = arena_alloc (arena, list->count * sizeof *sought);
  size_t n = 0;
  uint64_t wanted = UINT64_MAX;
  for (size_t i = 0; count && i < list->count; i++)
    if (list->items[i].statistic == STAT_PERCENTILE
        && list->items[i].measure == j)
      {
        sought[n] = (struct sought){
          percentile_among (list->items[i].percent, count), &figures[i]
        };
        wanted = MIN (wanted, sought[n].place.index);
        n++;
      }
  if (select_percentiles (v, sought, n, count))
    return;

  int const number = list->measures[j].sorted_list;
  uint64_t seen = 0;
  for (struct span code; (code = value_lists_peek (v, number)).ptr;
       value_lists_advance (v))
    for (seen += take_weight (&code, false); unlikely (wanted < seen);)
      {
        struct decimal x = code_number (code.ptr, false, arena);
        uint64_t const index = wanted;
        wanted = UINT64_MAX;
        for (size_t i = 0; i < n; i++)
          {
            uint64_t next = offer (v, &sought[i], index, x);
            wanted = MIN (wanted, next);
          }
      }
  check_all_listed (v->result, seen, count);
}

/* Find how many different texts measure J has, and the commonest.  Of those
   that tie, the first in byte order wins.  */
static void
find_frequencies (struct value_lists *v, size_t j, uint64_t count,
                  struct figure *figures)
{
  struct stat_list const *list = v->list;
  struct blob *text = NULL;
  struct blob *mode = NULL;
  uint64_t distinct = 0;
  uint64_t most = 0;
  uint64_t seen = 0;
  for (uint64_t times; (times = value_lists_take (
                            v, list->measures[j].text_list, true, &text));
       distinct++)
    {
      if (most < times
          || (most == times
              && span_compare (blob_span (text), blob_span (mode)) < 0))
        {
          most = times;
          blob_assign (&mode, blob_span (text), v->result->scratch);
        }
      count_add (&seen, times);
    }
  check_all_listed (v->result, seen, count);

  for (size_t i = 0; i < list->count; i++)
    if (list->items[i].statistic == STAT_DISTINCT
        && list->items[i].measure == j)
      figures[i].number = decimal_make (distinct, 0);
    else if (list->items[i].statistic == STAT_MODE
             && list->items[i].measure == j)
      figures[i].text = blob_span (mode);
}

/* The figure of ITEM, if the state alone gives it.  */
static struct figure
figure_of (struct stat_list const *list, struct stat_item const *item,
           struct result const *r)
{
  enum statistic const statistic = item->statistic;
  if (statistic == STAT_ROWS)
    return (struct figure){ .number = decimal_make (
                                *(uint64_t *)state_part (r->state, list->rows),
                                0) };
  struct measure const *m = &list->measures[item->measure];
  struct summary const *s = state_part (r->state, m->summary);
  struct ratio ratio = { 0 };
  if (statistic == STAT_COUNT)
    return (struct figure){ .number = decimal_make (s->count, 0) };
  if (!s->count)
    return (struct figure){ 0 };

  switch (statistic)
    {
    case STAT_SUM:
      return (struct figure){ .number = s->sum };
    case STAT_MIN:
    case STAT_MAX:
      return (struct figure){ .number
                              = statistic == STAT_MIN ? s->min : s->max,
                              decimal_places (s->sum) };
    case STAT_FIRST:
    case STAT_LAST:
      {
        struct arrival const *a = state_part (
            r->state, statistic == STAT_FIRST ? m->first : m->last);
        return (struct figure){ blob_span (a->text) };
      }
    case STAT_MEAN:
      ratio = ratio_mean (s->count, s->sum);
      break;
    case STAT_VAR:
    case STAT_SD:
    case STAT_PSD:
      ratio = ratio_variance (
          s->count, s->sum,
          *(struct decimal *)state_part (r->state, m->squares),
          statistic != STAT_PSD, r->scratch);
      ratio.root = statistic != STAT_VAR;
      break;
    case STAT_CORR:
      {
        struct pair_sums const *sums
            = state_part (r->state, list->pairings[item->pair].sums);
        if (sums->count)
          ratio = ratio_correlation (sums, r->scratch);
        break;
      }
    default:
      break;
    }
  return (struct figure){ .number
                          = ratio_round (ratio, list->places, r->scratch) };
}

struct figure *
stats_figures (struct value_lists *v)
{
  struct stat_list const *list = v->list;
  struct result const *r = v->result;
  struct figure *figures
      = arena_alloc (r->scratch, list->count * sizeof *figures);
  for (size_t i = 0; i < list->count; i++)
    figures[i] = figure_of (list, &list->items[i], r);
  for (size_t j = 0; list->list_count && j < list->measure_count; j++)
    {
      struct measure const *m = &list->measures[j];
      uint64_t count = *(uint64_t *)state_part (r->state, m->summary);
      if (m->keeps & KEEP_SORTED)
        find_percentiles (v, j, count, figures);
      if (m->keeps & KEEP_TEXTS)
        find_frequencies (v, j, count, figures);
    }
  return figures;
}
