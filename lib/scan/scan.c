/* Choose the vector instructions at run time.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "scan/scan.h"

struct scanner const *const scanners[] = {
#ifdef __x86_64__
  &scan_avx512,   &scan_avx2, &scan_sse2,
#endif
#ifdef __AARCH64EL__
  &scan_neon,
#endif
  &scan_portable, NULL
};

struct scanner const *scan;

struct scan_tables scan_tables __attribute__ ((aligned (64)));

bool
scan_init (char const *name)
{
  for (unsigned int byte = 0; byte < 256; byte++)
    {
      int n = 0;
      for (unsigned int bits = byte; bits; bits &= bits - 1)
        scan_tables.positions[byte][n++] = __builtin_ctz (bits);
      scan_tables.counts[byte] = n;
      scan_tables.eights[byte % 8] = 8;
    }

  for (struct scanner const *const *s = scanners; *s; s++)
    if ((!name || strcmp (name, (*s)->name) == 0) && (*s)->supported ())
      {
        scan = *s;
        return true;
      }
  return false;
}
