/* Compare dates, however they are spelled.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/order.h"

#include "c-ctype.h"

#define MONTH_LEN (sizeof "2026-01" - 1)

/* Is S a year, or a month such as 2026-01?  */
static bool
is_period (struct span s)
{
  bool all = s.len == 4 || s.len == MONTH_LEN;
  for (size_t i = 0; all && i < s.len; i++)
    all = i == 4 ? s.ptr[i] == '-' : c_isdigit (s.ptr[i]);
  return all;
}

void
node_find_date (struct program *p, struct node *node)
{
  if (node->kind != &kind_constant || number_is_possible (node->text))
    return;
  char day[sizeof "2026-01-01" + PADDING] = "2026-01-01";
  struct span s = node->text;
  if (is_period (s))
    s = (struct span){ memcpy (day, s.ptr, s.len), strlen ("2026-01-01") };
  struct date date;
  if (date_read (s, &date) == DATE_OK)
    node->date = memcpy (arena_alloc (&p->constants, sizeof date), &date,
                         sizeof date);
}

/* If either has no offset, both are taken as they are written.  */
static int
order_moments (struct date a, struct date b)
{
  if (!a.zone || !b.zone)
    a.offset = b.offset = 0;
  int order
      = decimal_compare (date_exact_seconds (&a), date_exact_seconds (&b));
  return outcome (order < 0, 0 < order);
}

static int
order_by_constant (struct machine *m, size_t row, struct span text,
                   struct node const *constant, struct span iso, bool equality)
{
  struct date date;
  enum date_status const status = date_read (text, &date);
  if (status == DATE_OK)
    {
      /* A month comes before its own days.  */
      int const order = order_moments (date, *constant->date);
      return order == EQUAL && is_period (constant->text) ? GREATER : order;
    }
  if (is_period (text) || is_like_iso (text))
    return order_bytes (text, iso);
  if (equality && status != DATE_AMBIGUOUS)
    return order_bytes (text, constant->text);
  if (number_is_missing (text))
    m->missing++;
  else
    mark_no_date (m, row, text, status, false);
  return 0;
}

/* The first ten bytes at P, as a number that sorts as they do.  */
INLINE uint128
day_rank (char const *p)
{
  return (uint128)load_sortable (p) << 64 | load_sortable (p + 8) >> 48;
}

void
compare_to_date (struct machine *m, struct selection rows,
                 struct span const *texts, struct node const *constant,
                 int outcomes, bool *out)
{
  /* Without offsets, the bytes of an ISO day decide, if it is another.  */
  struct date const *date = constant->date;
  char iso[DATE_ISO_MAX + PADDING] = "";
  size_t len = date_put_iso (iso, date) - iso;
  if (is_period (constant->text))
    iso[len = MONTH_LEN] = '\0';
  uint128 const bound = day_rank (iso);
  bool const zoned = date->zone;
  size_t const same_len = date->has_time ? 0 : len;
  for (size_t i = 0; i < rows.count; i++)
    {
      struct span const s = texts[i];
      uint128 const day = day_rank (s.ptr);
      int order = outcome (day < bound, bound < day);
      if (unlikely (zoned || !is_like_iso (s)
                    || (day == bound && s.len != same_len)))
        order = order_by_constant (m, rows.at[i], s, constant,
                                   (struct span){ iso, len },
                                   is_equality (outcomes));
      out[i] |= (order & outcomes) != 0;
    }
}

int
order_texts (struct machine *m, size_t row, struct span a, struct span b)
{
  struct date x;
  struct date y;
  enum date_status const a_status = date_read (a, &x);
  enum date_status const b_status = date_read (b, &y);
  if (a_status == DATE_OK && b_status == DATE_OK)
    return order_moments (x, y);

  /* Without slashes, such a text may as well be a version or an address.  */
  if (a_status == DATE_AMBIGUOUS && memchr (a.ptr, '/', a.len))
    mark_no_date (m, row, a, a_status, false);
  if (b_status == DATE_AMBIGUOUS && memchr (b.ptr, '/', b.len))
    mark_no_date (m, row, b, b_status, false);
  if ((a_status == DATE_OK && number_is_missing (b))
      || (b_status == DATE_OK && number_is_missing (a)))
    return 0;
  return order_bytes (a, b);
}
