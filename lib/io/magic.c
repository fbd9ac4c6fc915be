/* Recognise input that is not plain text by its first bytes.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "io/magic.h"

#include "io/input.h"

#define BYTES(literal)                                                        \
  {                                                                           \
    literal, sizeof (literal) - 1                                             \
  }
#define PIPE(command) "read it through a pipe from " command

static struct magic const formats[] = {
  { BYTES ("\x1f\x8b"), "gzip", &gzip_codec },
  { BYTES ("\x28\xb5\x2f\xfd"), "zstd", &zstd_codec },
  { BYTES ("?*M\x18"), "zstd", &zstd_codec }, /* A frame to skip.  */
  { BYTES ("BZh?1AY&SY"), "bzip2", &bzip2_codec },
  { BYTES ("BZh?\x17rE8P\x90"), "bzip2", &bzip2_codec }, /* Of nothing.  */
  { BYTES ("\3757zXZ\0"), "xz", &xz_codec },
  { BYTES ("\xff\xfe\0\0"), "UTF-32LE", &iconv_codec, .encoding = true },
  { BYTES ("\0\0\xfe\xff"), "UTF-32BE", &iconv_codec, .encoding = true },
  { BYTES ("\xff\xfe"), "UTF-16LE", &iconv_codec, .encoding = true },
  { BYTES ("\xfe\xff"), "UTF-16BE", &iconv_codec, .encoding = true },

  { BYTES ("?\0?\0?\0"), "UTF-16 with no byte order mark", NULL,
    "use --encoding=UTF-16LE", true },
  { BYTES ("\0?\0?\0?"), "UTF-16 with no byte order mark", NULL,
    "use --encoding=UTF-16BE", true },
  { BYTES ("PK\3\4"), "a zip archive", NULL,
    PIPE ("unzip -p; or if it is a spreadsheet, save it as CSV") },
  { BYTES ("ustar"), "a tar archive", NULL, PIPE ("tar -xOf"), .offset = 257 },
  { BYTES ("\4\x22M\x18"), "compressed with lz4", NULL, PIPE ("lz4 -dc") },
  { BYTES ("\2!L\x18"), "compressed with lz4", NULL, PIPE ("lz4 -dc") },
  { BYTES ("x\x9c"), "compressed with zlib (.deflate)", NULL,
    PIPE ("pigz -dzc, or from hadoop fs -text") },
  { BYTES ("SEQ\6"), "a SequenceFile", NULL, PIPE ("hadoop fs -text") },
  { BYTES ("PAR1\x15"), "a Parquet file", NULL, "export it as CSV" },
  { BYTES ("\xd0\xcf\x11\xe0"), "an Excel workbook or the like", NULL,
    "save it as CSV" },
};

/* Does START go on with characters below 256, as UTF-16 has them, for eight of
   them or to the end of its line?  NUL is the index of the first zero byte. */
static bool
goes_on_as_utf16 (struct span start, size_t nul)
{
  for (size_t i = 0; i < 16; i++)
    {
      if (i == start.len)
        return false;
      unsigned char const byte = start.ptr[i];
      if (i % 2 != nul && (byte == '\n' || byte == '\r'))
        return true;
      if (i % 2 == nul ? byte != 0 : byte < ' ' && byte != '\t')
        return false;
    }
  return true;
}

static bool
matches (struct magic const *m, struct span start)
{
  size_t const end = m->offset + m->bytes.len;
  if (start.len < end)
    return false;
  for (size_t i = 0; i < m->bytes.len; i++)
    {
      char const byte = start.ptr[m->offset + i];
      if (m->bytes.ptr[i] == '?' ? !byte : byte != m->bytes.ptr[i])
        return false;
    }
  if (input_whole_lines ((struct span){ start.ptr, end }))
    return false;
  if (m->encoding && !m->codec)
    return goes_on_as_utf16 (start, *start.ptr != '\0');

  /* An archive fills its first name up with NULs.  */
  return !m->offset || !start.ptr[m->offset - 1];
}

struct magic const *
magic_of (struct span start)
{
  for (size_t i = 0; i < countof (formats); i++)
    if (matches (&formats[i], start))
      return &formats[i];
  return NULL;
}

bool
magic_needs_more (struct span start)
{
  /* The mark of UTF-16 is the start of that of UTF-32.  */
  return start.len < MAGIC_MAX && !input_whole_lines (start)
         && (start.len < 4 || !magic_of (start));
}
