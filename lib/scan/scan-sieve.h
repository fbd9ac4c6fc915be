/* The kernel that copies chosen fields without indexing them.
   SPDX-License-Identifier: GPL-3.0-or-later

   Dealing a pattern's bits out to a chunk's bounds tells which of its bytes to
   keep, and one instruction packs those together.  So the cost is the same for
   any number of fields.  A variant that defines OWN_SIEVE has supplied deposit
   and pack; the others are better off with an index.  */

#ifndef KV_SCAN_SIEVE_H
#define KV_SCAN_SIEVE_H

#include "scan/scan-tidy.h"

#ifdef OWN_SIEVE

/* Might a row of M be blank?  *LAST has the ends and the quotes that open a
   row, in the chunk before it, and is moved on.  */
KERNEL bool
may_have_blank_row (struct masks const *m, struct marks *last)
{
  lane64 last_ends = (lane64){ 0 } + last->ends;
  lane64 last_openings = (lane64){ 0 } + last->quoted;
  lane64 found = { 0 };
  for (size_t i = 0; i < m->count; i += LANE_WORDS)
    {
      lane64 const starts = lane_after (load_lane (m->ends + i), &last_ends);
      lane64 const quotes = load_lane (m->quotes + i);
      lane64 const blanks = load_lane (m->blanks + i);
      found |= (starts & (load_lane (m->bounds + i) | blanks))
               | (lane_after (starts & quotes, &last_openings)
                  & (quotes | blanks));
    }
  last->ends = last_ends[LANE_WORDS - 1];
  last->quoted = last_openings[LANE_WORDS - 1];
  return any_bits (found);
}

/* Copy the chosen fields of the tidy text at P, which has the masks M, and
   move *AT on.  Return false if some row has another width, or a chosen field
   needs more than copying.  M is PLAIN if it has nothing quoted or coded.  */
KERNEL bool
sift_stretch (char const *p, struct masks const *m, struct sieve const s,
              bool plain, struct sifted *at)
{
  uint64_t const quoting = -(uint64_t)m->has_quoted;
  char *out = at->out;
  size_t field = at->field;
  uint64_t faults = 0;
  for (size_t i = 0; i < m->count; i++)
    {
      struct mesh const *mesh = &s.meshes[field];
      uint64_t const bounds = m->bounds[i];
      uint64_t kept = (deposit (mesh->chosen, bounds) << 1)
                      - deposit (mesh->chosen, bounds << 1 | 1);
      faults |= deposit (mesh->row_ends, bounds) ^ m->ends[i];
      if (!plain)
        {
          faults |= kept & m->coded[i];
          kept &= ~(m->quotes[i] & quoting);
        }
      out = pack (out, chunk_at (p + 64 * i), kept, bounds,
                  deposit (mesh->record_ends, bounds));
      field += __builtin_popcountll (bounds);
      field -= field < s.period ? 0 : s.period;
    }
  if (faults)
    return false;
  at->field = field;
  at->out = out;
  return true;
}

TARGET static struct sifted
sift (struct span text, struct dialect const *d, struct sieve const *s,
      char *out)
{
  struct sifted at = { .out = out };
  struct marks last = { .ends = UINT64_C (1) << 63 };
  struct marks last_row = last;
  struct masks m __attribute__ ((aligned (64)));
  for (size_t i = 0; take_tidy (text, i, d, &m, &last); i += 64 * m.count)
    {
      if ((m.has_coded && d->loose_width) || may_have_blank_row (&m, &last_row)
          || !(m.has_quoted || m.has_coded
                   ? sift_stretch (text.ptr + i, &m, *s, false, &at)
                   : sift_stretch (text.ptr + i, &m, *s, true, &at)))
        break;
      size_t n = m.count;
      while (n && !m.ends[n - 1])
        n--;
      if (n)
        at.len = i + 64 * n - __builtin_clzll (m.ends[n - 1]);
    }
  return at;
}

#else
#define sift NULL
#endif

#endif
