/* Pick the least of several texts, again and again.
   SPDX-License-Identifier: GPL-3.0-or-later

   Each player holds a padded text, or null once it is out.  The tournament
   does not own the texts; each must last until its player is set again.  */

#ifndef KV_TOURNAMENT_H
#define KV_TOURNAMENT_H

#include "base/arena.h"

struct player
{
  uint128 rank;
  struct text const *text;
};

struct tournament
{
  size_t size; /* A power of two.  */
  struct player *players;

  /* A tree whose root is node 1, and in which player I is node SIZE + I.
     Each node holds the number of the least player below it.  */
  uint32_t *winners;
};

/* Make room in ARENA for COUNT players, who are all out.  */
INLINE void
tournament_init (struct tournament *t, size_t count, struct arena *arena)
{
  t->size = 1;
  while (t->size < count)
    t->size *= 2;
  t->players = arena_alloc (arena, t->size * sizeof *t->players);
  t->winners = arena_alloc (arena, 2 * t->size * sizeof *t->winners);
  for (size_t i = 0; i < t->size; i++)
    {
      t->players[i] = (struct player){ ~(uint128)0, NULL };
      t->winners[t->size + i] = i;
    }
  for (size_t node = t->size - 1; node; node--)
    t->winners[node] = t->winners[2 * node];
}

INLINE struct player
player_of (struct text const *text)
{
  return (struct player){ text ? span_rank (span_of_text (text)) : ~(uint128)0,
                          text };
}

/* Compare texts whose ranks are equal, and partial.  */
INLINE int
compare_beyond_rank (struct text const *a, struct text const *b)
{
  struct span x = span_after (span_of_text (a), 15);
  struct span y = span_after (span_of_text (b), 15);
  uint128 x_rank = span_rank (x);
  uint128 y_rank = span_rank (y);
  if (unlikely (rank_is_partial (x_rank)) && x_rank == y_rank)
    return span_compare (x, y);
  return (y_rank < x_rank) - (x_rank < y_rank);
}

INLINE bool
player_less (struct player a, struct player b)
{
  if (unlikely (!((a.rank ^ b.rank) | ((uint8_t)a.rank ^ 16))))
    return compare_beyond_rank (a.text, b.text) < 0;
  return a.rank < b.rank;
}

INLINE bool
player_equal (struct player a, struct player b)
{
  if (unlikely (!((a.rank ^ b.rank) | ((uint8_t)a.rank ^ 16))))
    return compare_beyond_rank (a.text, b.text) == 0;
  return a.rank == b.rank;
}

/* No match can be predicted, so masks take the place of branches.  */
INLINE void
tournament_set (struct tournament const *t, uint32_t player,
                struct player holding)
{
  struct player *const players = t->players;
  uint32_t *const winners = t->winners;
  players[player] = holding;
  uint64_t high = holding.rank >> 64;
  uint64_t low = holding.rank;
  for (size_t node = t->size + player; 1 < node; node /= 2)
    {
      uint32_t const rival = winners[node ^ 1];
      struct player const other = players[rival];
      uint64_t const loses = -(uint64_t)player_less (
          other,
          (struct player){ (uint128)high << 64 | low, players[player].text });
      high ^= (high ^ (uint64_t)(other.rank >> 64)) & loses;
      low ^= (low ^ (uint64_t)other.rank) & loses;
      player ^= (player ^ rival) & loses;
      winners[node / 2] = player;
    }
}

INLINE uint32_t
tournament_winner (struct tournament const *t)
{
  return t->winners[1];
}

/* Set TIES to the winner, who must not be out, and all who equal it.  Return
   how many they are.  TIES has room for twice the tournament's size.  */
INLINE size_t
tournament_ties (struct tournament const *t, uint32_t *restrict ties)
{
  /* Each tie is the winner of a subtree, whose root goes in TOPS.  Any others
     in that subtree are found among the rivals that it beat.  */
  uint32_t *tops = ties + t->size;
  struct player const best = t->players[tournament_winner (t)];
  size_t count = 1;
  ties[0] = tournament_winner (t);
  tops[0] = 1;
  for (size_t i = 0; i < count; i++)
    for (size_t node = t->size + ties[i], top = tops[i]; node != top;
         node /= 2)
      {
        ties[count] = t->winners[node ^ 1];
        tops[count] = node ^ 1;
        count += player_equal (t->players[t->winners[node ^ 1]], best);
      }
  return count;
}

#endif
