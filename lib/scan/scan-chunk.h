/* Tests on 64 bytes at once, in the compiler's generic vectors.
   SPDX-License-Identifier: GPL-3.0-or-later

   A variant defines VARIANT, its name.  If it needs more than the baseline
   CPU, it also defines LANE_BYTES, its TARGET attribute and the test
   SUPPORTED.  It then includes this file, supplies mask_of, and includes
   scan-kernels.h.  Where it has a better instruction, it defines a macro such
   as OWN_TESTS or OWN_PARITY, and supplies those functions too.  */

#ifndef KV_SCAN_CHUNK_H
#define KV_SCAN_CHUNK_H

#include "scan/scan.h"

#ifndef TARGET
#define LANE_BYTES 16
#define TARGET
#define SUPPORTED true
#endif

#define KERNEL TARGET INLINE
/* NOLINTBEGIN(bugprone-macro-parentheses): I is declared here.  */
#define EACH_LANE(i)                                                          \
  _Pragma ("GCC unroll 4") for (int i = 0; i < 64 / LANE_BYTES; i++)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef uint8_t lane __attribute__ ((vector_size (LANE_BYTES)));
typedef uint16_t lane16 __attribute__ ((vector_size (LANE_BYTES)));
typedef uint32_t lane32 __attribute__ ((vector_size (LANE_BYTES)));
typedef uint64_t lane64 __attribute__ ((vector_size (LANE_BYTES)));
typedef int64_t signed64 __attribute__ ((vector_size (LANE_BYTES)));

struct chunk
{
  lane lane[64 / LANE_BYTES];
};

/* The bytes that have passed a test: a bit for each, or else 0xff.  */
struct hits
{
#ifdef OWN_TESTS
  uint64_t lane[1];
#else
  lane lane[64 / LANE_BYTES];
#endif
};

/* Bit N of the result stands for byte N.  */
KERNEL uint64_t mask_of (struct hits);

KERNEL struct hits is (struct chunk, uint8_t byte);
KERNEL struct hits is_between (struct chunk, uint8_t low, uint8_t high);

/* Each bit of the result is the parity of MASK up to and including it.  */
KERNEL uint64_t running_parity (uint64_t mask);

/* Make all bits of the first word depend on all of X.  */
KERNEL two_words scramble (two_words x, struct hasher const *);

/* The numbers whose digits, from 0 to 9, are the bytes of WORDS.  */
KERNEL lane64 join_digits (lane64 words);

/* The sums of those digits.  */
KERNEL lane64 add_digits (lane64 words);

/* Store at OUT the offsets of the bits in MASK, for the chunk at BASE, and
   perhaps junk up to 64 places on.  Return their end.  */
KERNEL uint32_t *flatten (uint32_t *out, uint64_t mask, uint32_t base);

/* Likewise, but quicker if MASK seldom has more than SPARSE_BITS.  */
#ifndef SPARSE_BITS
#define SPARSE_BITS 6
#endif
KERNEL uint32_t *flatten_sparse (uint32_t *out, uint64_t mask, uint32_t base);

/* Does it suit text in which LEN bytes have had COUNT offsets?  */
KERNEL bool
is_sparse (size_t count, size_t len)
{
  return count * 64 < len * (SPARSE_BITS - 1);
}

KERNEL struct chunk
chunk_at (char const *p)
{
  struct chunk c;
  EACH_LANE (i)
  memcpy (&c.lane[i], p + (size_t)i * LANE_BYTES, LANE_BYTES);
  return c;
}

KERNEL void
chunk_copy (char *dest, char const *p)
{
  struct chunk c = chunk_at (p);
  EACH_LANE (i)
  memcpy (dest + (size_t)i * LANE_BYTES, &c.lane[i], LANE_BYTES);
}

#ifndef OWN_TESTS
KERNEL struct hits
is (struct chunk c, uint8_t byte)
{
  struct hits h;
  EACH_LANE (i)
  h.lane[i] = (lane)(c.lane[i] == byte);
  return h;
}

KERNEL struct hits
is_between (struct chunk c, uint8_t low, uint8_t high)
{
  struct hits h;
  EACH_LANE (i)
  h.lane[i] = (lane)(c.lane[i] - low <= (uint8_t)(high - low));
  return h;
}
#endif

/* C with the bit set that makes an ASCII letter small.  */
KERNEL struct chunk
lower_case (struct chunk c)
{
  EACH_LANE (i)
  c.lane[i] |= 0x20;
  return c;
}

KERNEL struct hits
either (struct hits a, struct hits b)
{
  EACH_LANE (i)
  a.lane[i] |= b.lane[i];
  return a;
}

KERNEL struct hits
both (struct hits a, struct hits b)
{
  EACH_LANE (i)
  a.lane[i] &= b.lane[i];
  return a;
}

/* Where the bytes of STRING start, in the 64 from P on.  */
KERNEL struct hits
starts (char const *p, struct span string)
{
  struct hits c = is (chunk_at (p), string.ptr[0]);
  for (size_t i = 1; i < string.len; i++)
    c = both (c, is (chunk_at (p + i), string.ptr[i]));
  return c;
}

/* The bytes of the chunk at offset I that are part of TEXT.  */
KERNEL uint64_t
within (struct span text, size_t i)
{
  return likely (64 <= text.len - i) ? UINT64_MAX
                                     : (UINT64_C (1) << (text.len - i)) - 1;
}

/* MASK moved N bytes on, with what moves in from the PREVIOUS chunk.  */
KERNEL uint64_t
after (uint64_t mask, uint64_t previous, size_t n)
{
  return mask << n | previous >> (64 - n);
}

#ifndef OWN_PARITY
KERNEL uint64_t
running_parity (uint64_t mask)
{
#pragma GCC unroll 6
  for (int shift = 1; shift < 64; shift *= 2)
    mask ^= mask << shift;
  return mask;
}
#endif

#ifndef OWN_FLATTEN
/* A table lookup for each eight bits needs no branch.  */
KERNEL uint32_t *
flatten (uint32_t *out, uint64_t mask, uint32_t base)
{
  typedef uint32_t row __attribute__ ((vector_size (LANE_BYTES)));
  row offset = (row){ 0 } + base;
  row eight;
  memcpy (&eight, scan_tables.eights, sizeof eight);
#pragma GCC unroll 8
  for (int i = 0; i < 8; i++, mask >>= 8, offset += eight)
    {
      uint32_t const *positions = scan_tables.positions[mask & 0xff];
#pragma GCC unroll 2
      for (size_t j = 0; j < 8; j += LANE_BYTES / 4)
        {
          row r;
          memcpy (&r, positions + j, sizeof r);
          r += offset;
          memcpy (out + j, &r, sizeof r);
        }
      out += scan_tables.counts[mask & 0xff];
    }
  return out;
}

KERNEL uint32_t *
flatten_sparse (uint32_t *out, uint64_t mask, uint32_t base)
{
  uint32_t *end = out + __builtin_popcountll (mask);
  for (; out < end; out += SPARSE_BITS)
    {
#pragma GCC unroll 6
      for (int i = 0; i < SPARSE_BITS; i++, mask &= mask - 1)
        out[i] = base + (mask ? __builtin_ctzll (mask) : 64);
    }
  return end;
}
#endif

#endif
