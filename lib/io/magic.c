/* Recognise input that is packed or encoded, so as to refuse it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "io/magic.h"

static struct magic const formats[] = {
  { { "\xff\xfe\0\0", 4 }, "UTF-32", "iconv -f UTF-32 -t UTF-8" },
  { { "\0\0\xfe\xff", 4 }, "UTF-32", "iconv -f UTF-32 -t UTF-8" },
  { { "\xff\xfe", 2 }, "UTF-16", "iconv -f UTF-16 -t UTF-8" },
  { { "\xfe\xff", 2 }, "UTF-16", "iconv -f UTF-16 -t UTF-8" },
  { { "\x1f\x8b", 2 }, "compressed with gzip", "zcat" },
  { { "\x28\xb5\x2f\xfd", 4 }, "compressed with zstd", "zstdcat" },
  { { "\3757zXZ\0", 6 }, "compressed with xz", "xzcat" },
  { { "1AY&SY", 6 }, "compressed with bzip2", "bzcat", 4 },
  { { "PK\3\4", 4 }, "a zip archive", "unzip -p" },
};

struct magic const *
magic_of (struct span start)
{
  for (size_t i = 0; i < countof (formats); i++)
    if (formats[i].offset <= start.len
        && span_starts_with (span_after (start, formats[i].offset),
                             formats[i].bytes))
      return &formats[i];
  return NULL;
}
