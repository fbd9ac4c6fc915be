/* Tests on 64 bytes at once, in the compiler's generic vectors.
   SPDX-License-Identifier: GPL-3.0-or-later

   A variant defines VARIANT, its name.  If it needs more than the baseline
   CPU, it also defines LANE_BYTES, its TARGET attribute and the test
   SUPPORTED.  It then includes this file, supplies mask_of, and includes
   scan-kernels.h.  */

#ifndef KV_SCAN_CHUNK_H
#define KV_SCAN_CHUNK_H

#include "bytes.h"

#ifndef TARGET
#define LANE_BYTES 16
#define TARGET
#define SUPPORTED true
#endif

#define KERNEL TARGET INLINE
#define EACH_LANE(i)                                                          \
  _Pragma ("GCC unroll 4") for (int i = 0; (i) < 64 / LANE_BYTES; (i)++)

typedef uint8_t lane __attribute__ ((vector_size (LANE_BYTES)));

/* Either text, or the result of a test: 0xff in each byte that passed.  */
struct chunk
{
  lane lane[64 / LANE_BYTES];
};

/* A test's result as a mask: bit N stands for byte N.  */
KERNEL uint64_t mask_of (struct chunk);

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

KERNEL struct chunk
is (struct chunk c, uint8_t byte)
{
  EACH_LANE (i)
  c.lane[i] = (lane)(c.lane[i] == byte);
  return c;
}

KERNEL struct chunk
is_between (struct chunk c, uint8_t low, uint8_t high)
{
  EACH_LANE (i)
  c.lane[i] = (lane)(c.lane[i] - low <= (uint8_t)(high - low));
  return c;
}

KERNEL struct chunk
either (struct chunk a, struct chunk b)
{
  EACH_LANE (i)
  a.lane[i] |= b.lane[i];
  return a;
}

KERNEL struct chunk
both (struct chunk a, struct chunk b)
{
  EACH_LANE (i)
  a.lane[i] &= b.lane[i];
  return a;
}

/* Where the bytes of STRING start, in the 64 from P on.  */
KERNEL struct chunk
starts (char const *p, struct span string)
{
  struct chunk c = is (chunk_at (p), string.ptr[0]);
  for (size_t i = 1; i < string.len; i++)
    c = both (c, is (chunk_at (p + i), string.ptr[i]));
  return c;
}

#endif
