/* Test the lottery against drawing every ticket, and the reservoir.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model.h"

#include "sample/lottery.h"
#include "sample/reservoir.h"

static void
take (void *context, struct block const *b, struct pick *picks, size_t count)
{
  for (size_t i = 0; i < count; i++)
    {
      assert_in_range (picks[i].index - b->lines_before, 0, b->lines - 1);
      buffer_append (context,
                     (struct span){ (char const *)&picks[i].index, 8 });
      buffer_append (context, picks[i].line);
    }
}

static void
check_draw (uint64_t seed, uint64_t limit, struct span text, uint64_t first)
{
  struct buffer winners = { 0 };
  uint64_t index = first;
  for (struct span rest = text; rest.len; index++)
    {
      struct span line = span_between (rest.ptr, span_find (rest, '\n') + 1);
      if (lottery_ticket (seed, index) <= limit)
        {
          buffer_append (&winners, (struct span){ (char const *)&index, 8 });
          buffer_append (&winners, line);
        }
      rest = span_after (rest, line.len);
    }
  struct span wanted = take_buffer (&winners);

  struct block const b
      = { text, .lines_before = first, .lines = index - first };
  EACH_VARIANT ()
    {
      lottery_draw (seed, limit, &b, take, &winners);
      assert_span_equal (take_buffer (&winners), wanted);
    }
}

TEST (skipping_picks_the_lowest_tickets)
{
  REPEAT (200)
    {
      struct span text = model_lines (random_text (S ("a\n/bcd/\n/"), 9000));
      uint64_t seed = below (UINT64_MAX);
      uint64_t first = below (UINT64_C (1) << turn % 40);

      /* A ticket itself, and one less, are the closest calls.  */
      uint64_t limit = turn % 2 ? lottery_ticket (seed, first) - below (2)
                                : UINT64_MAX >> below (14);
      if (text.len)
        check_draw (seed, limit, text, first);
    }
}

/* Each bound is six standard deviations away.  */
TEST (every_bit_of_a_ticket_is_fair_and_unlike_the_last)
{
  int set[64] = { 0 };
  int changed[64] = { 0 };
  for (uint64_t i = 0, last = 0; i < 40000; i++)
    {
      uint64_t ticket = lottery_ticket (1, i);
      for (int bit = 0; bit < 64; bit++)
        {
          set[bit] += ticket >> bit & 1;
          changed[bit] += (ticket ^ last) >> bit & 1;
        }
      last = ticket;
    }
  for (int bit = 0; bit < 64; bit++)
    {
      assert_in_range (set[bit], 19400, 20600);
      assert_in_range (changed[bit], 19400, 20600);
    }
}

static void
note_kept (void *context, MAYBE_UNUSED struct buffer *out, uint64_t ticket,
           struct span line)
{
  buffer_append (context, (struct span){ (char const *)&ticket, 8 });
  buffer_append (context, line);
}

TEST (reservoir_keeps_the_lowest_tickets)
{
  static struct reservoir reservoirs[40];
  REPEAT ((int)countof (reservoirs))
    {
      /* The tickets are 0 to COUNT - 1, shuffled by a multiplier.  */
      size_t const count = 1009;
      size_t const step = 1 + below (count - 1);
      size_t const size = turn < 4 ? (size_t)turn / 2 : below (1200);
      bool const by_ticket = turn % 2;
      struct span const *lines = random_keys (count, 40);
      struct reservoir *r = &reservoirs[turn];
      reservoir_init (
          r, size, (struct limits){ 1, turn % 3 ? 64 * MiB : 16 * KiB, "." });
      for (size_t i = 0; i < count; i++)
        reservoir_add (r, i * step % count, i, lines[i * step % count]);

      struct buffer kept = { 0 };
      r->by_ticket = by_ticket;
      r->print = note_kept;
      r->context = &kept;
      reservoir_finish (r);

      struct buffer wanted = { 0 };
      for (size_t i = 0; i < count; i++)
        {
          size_t ticket = by_ticket ? i : i * step % count;
          if (ticket < size)
            note_kept (&wanted, NULL, ticket, lines[ticket]);
        }
      assert_span_equal (take_buffer (&kept), take_buffer (&wanted));
    }
}

TEST_MAIN (
    cmocka_unit_test (skipping_picks_the_lowest_tickets),
    cmocka_unit_test (every_bit_of_a_ticket_is_fair_and_unlike_the_last),
    cmocka_unit_test (reservoir_keeps_the_lowest_tickets))
