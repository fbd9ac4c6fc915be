/* Give every line a random ticket, and find the lowest without drawing all.
   SPDX-License-Identifier: GPL-3.0-or-later

   Lines come in groups of 64.  One random word holds one bit of each ticket
   in a group, and a few such words settle which are under the limit.  The
   text between those lines is skipped by counting its LFs.  */

#include <config.h>

#include "sample/lottery.h"

#include "base/hash.h"
#include "scan/scan.h"

enum
{
  SHARED_BITS = 16, /* The top bits of a ticket; the rest are its own draw.  */
  DRAWS_PER_GROUP = 128
};

/* Bit number 63 - BIT of each ticket in GROUP.  */
INLINE uint64_t
shared_bits (uint64_t seed, uint64_t group, int bit)
{
  return hash_number (seed, group * DRAWS_PER_GROUP + bit);
}

INLINE uint64_t
own_bits (uint64_t seed, uint64_t group, unsigned int member)
{
  return hash_number (seed, group * DRAWS_PER_GROUP + 64 + member)
         >> SHARED_BITS;
}

uint64_t
lottery_ticket (uint64_t seed, uint64_t index)
{
  uint64_t ticket = own_bits (seed, index / 64, index % 64);
  for (int bit = 0; bit < SHARED_BITS; bit++)
    ticket |= (shared_bits (seed, index / 64, bit) >> index % 64 & 1)
              << (63 - bit);
  return ticket;
}

/* The members of GROUP whose tickets are at most LIMIT.  */
INLINE uint64_t
winners (uint64_t seed, uint64_t group, uint64_t limit)
{
  uint64_t below = 0;
  uint64_t level = UINT64_MAX; /* Those equal to LIMIT so far.  */
  for (int bit = 0; bit < SHARED_BITS && (level || bit < 9); bit++)
    {
      uint64_t theirs = shared_bits (seed, group, bit);
      uint64_t limits = -(limit >> (63 - bit) & 1);
      below |= level & limits & ~theirs;
      level &= ~(theirs ^ limits);
    }
  for (; level; level &= level - 1)
    if (own_bits (seed, group, __builtin_ctzll (level)) <= limit << SHARED_BITS
        >> SHARED_BITS)
      below |= level & -level;
  return below;
}

/* The ends of some consecutive lines of a block.  */
struct window
{
  struct span text; /* From the first of them to the end of the block.  */
  uint64_t first;
  struct offsets ends;
};

/* The line with INDEX, which is not before the window.  */
INLINE struct span
line_at (struct window *w, uint64_t index)
{
  if (unlikely (w->ends.count <= index - w->first))
    {
      size_t known = w->ends.count;
      w->text = span_after (w->text, known ? w->ends.at[known - 1] + 1 : 0);
      size_t gap = index - w->first - known;
      w->text = span_after (w->text, scan->skip_lines (w->text, gap));
      w->first = index;

      /* If picks are far apart, the next will not be in this window either. */
      struct span lines = w->text;
      lines.len = 128 < gap ? scan->skip_lines (lines, 1) : lines.len;
      scan->rows (lines, '\n', 0, &w->ends);
    }
  uint32_t const *end = &w->ends.at[index - w->first];
  return span_between (w->text.ptr + (index == w->first ? 0 : end[-1] + 1),
                       w->text.ptr + *end + 1);
}

void
lottery_draw (uint64_t seed, uint64_t limit, struct block const *b,
              pick_taker *take, void *context)
{
  uint64_t const first = b->lines_before;
  uint64_t const last = first + b->lines - 1;
  struct window window;
  window.text = b->text;
  window.first = first;
  window.ends.count = 0;

  struct pick picks[256];
  size_t count = 0;
  for (uint64_t group = first / 64; group <= last / 64; group++)
    {
      uint64_t members = winners (seed, group, limit);
      members &= group == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX;
      members
          &= group == last / 64 ? UINT64_MAX >> (63 - last % 64) : UINT64_MAX;
      for (; members; members &= members - 1)
        {
          uint64_t index = 64 * group + __builtin_ctzll (members);
          picks[count++] = (struct pick){ line_at (&window, index), index };
        }
      if (countof (picks) - 64 < count || (count && group == last / 64))
        {
          take (context, b, picks, count);
          count = 0;
        }
    }
}
