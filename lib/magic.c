/* Recognise input that is packed or encoded, so as to refuse it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "magic.h"

static struct magic const formats[] = {
  { { "\xff\xfe", 2 }, "UTF-16", "iconv -f UTF-16 -t UTF-8" },
  { { "\xfe\xff", 2 }, "UTF-16", "iconv -f UTF-16 -t UTF-8" },
  { { "\x1f\x8b", 2 }, "compressed with gzip", "zcat" },
  { { "\x28\xb5\x2f\xfd", 4 }, "compressed with zstd", "zstdcat" },
  { { "\3757zXZ\0", 6 }, "compressed with xz", "xzcat" },
  { { "BZh91AY&SY", 10 }, "compressed with bzip2", "bzcat" },
  { { "PK\3\4", 4 }, "a zip archive", "unzip -p" },
};

struct magic const *
magic_of (struct span start)
{
  for (size_t i = 0; i < countof (formats); i++)
    if (span_starts_with (start, formats[i].bytes))
      return &formats[i];
  return NULL;
}
