/* The scanning logic, which each variant compiles for its own CPU.
   SPDX-License-Identifier: GPL-3.0-or-later

   scan.h says what each kernel does.  Bit N of a mask stands for byte N of
   the chunk, so a shift to the left moves marks forward in the text.  */

#include "scan/scan-arithmetic.h"
#include "scan/scan-chunk.h"
#include "scan/scan-fields.h"
#include "scan/scan-hash.h"
#include "scan/scan-json.h"
#include "scan/scan-numbers.h"
#include "scan/scan-rows.h"
#include "scan/scan-sieve.h"
#include "c-ctype.h"

/* The CRs of the chunk at P that no LF follows.  */
KERNEL uint64_t
lone_crs (char const *p)
{
  return mask_of (is (chunk_at (p), '\r'))
         & ~mask_of (is (chunk_at (p + 1), '\n'));
}

TARGET static struct line_count
count_lines (struct span text)
{
  struct line_count found = { 0 };
  size_t i = 0;
  for (; i < text.len && !found.unclean; i += 64)
    {
      char const *p = text.ptr + i;
      struct chunk c = chunk_at (p);
      uint64_t valid = within (text, i);
      uint64_t ends = mask_of (is (c, '\n'));
      if (mask_of (either (is (c, '\r'), is (c, BOM.ptr[0]))))
        {
          ends |= lone_crs (p);
          found.unclean
              = mask_of (either (is (c, '\r'), starts (p, BOM))) & valid;
        }
      found.line_ends += __builtin_popcountll (ends & valid);
    }

  /* Where CRs are common, a test for them would often be mispredicted.  */
  for (; i < text.len; i += 64)
    {
      char const *p = text.ptr + i;
      uint64_t ends = mask_of (is (chunk_at (p), '\n')) | lone_crs (p);
      found.line_ends += __builtin_popcountll (ends & within (text, i));
    }
  return found;
}

TARGET static char *
clean (char *dest, struct span text)
{
  size_t from = 0; /* What precedes this is dealt with.  */
  for (size_t i = 0; i < text.len; i += 64)
    {
      char const *p = text.ptr + i;
#ifdef OWN_SIEVE
      struct chunk const c = chunk_at (p);
      if (likely (from == i && i + 64 < text.len
                  && !(lone_crs (p) | mask_of (is (c, BOM.ptr[0])))))
        {
          dest = pack (dest, c, ~mask_of (is (c, '\r')), 0, 0);
          from += 64;
          continue;
        }
#endif
      uint64_t dirt
          = mask_of (either (is (chunk_at (p), '\r'), starts (p, BOM)));
      for (dirt &= within (text, i); dirt; dirt &= dirt - 1)
        {
          size_t at = i + __builtin_ctzll (dirt);
          chunk_copy (dest, text.ptr + from);
          dest += at - from;
          from = at;
          if (likely (text.ptr[at] == '\r'))
            {
              if (unlikely (++from == text.len || text.ptr[from] != '\n'))
                *dest++ = '\n';
            }
          else if (dest[-1] == '\n' && at + BOM.len <= text.len)
            from += BOM.len;
        }
      size_t end = text.len - i < 64 ? text.len : i + 64;
      if (from < end)
        {
          chunk_copy (dest, text.ptr + from);
          dest += end - from;
          from = end;
        }
    }
  return dest;
}

TARGET static size_t
skip_lines (struct span text, size_t count)
{
  for (size_t i = 0; count; i += 64)
    {
      uint64_t ends = mask_of (is (chunk_at (text.ptr + i), '\n'));
      size_t found = __builtin_popcountll (ends);
      if (count <= found)
        {
          while (--count)
            ends &= ends - 1;
          return i + __builtin_ctzll (ends) + 1;
        }
      count -= found;
    }
  return 0;
}

KERNEL uint64_t
word_bytes (struct chunk c, struct word_class class)
{
  if (class.alphanumeric)
    return mask_of (
        either (either (is_between (c, 'a', 'z'), is_between (c, 'A', 'Z')),
                either (either (is_between (c, '0', '9'), is (c, '_')),
                        is_between (c, 0x80, 0xff))));
  return ~mask_of (either (is (c, class.separator),
                           is_between (c, '\t', class.last_control)));
}

TARGET static size_t
words (struct span text, struct word_class class, struct offsets *found)
{
  uint32_t *out = found->at;
  uint64_t previous = 0;
  size_t i = 0;
  for (; i < text.len && out < found->at + SCAN_BATCH; i += 64)
    {
      uint64_t word = word_bytes (chunk_at (text.ptr + i), class);
      word &= within (text, i);
      out = flatten (out, word ^ after (word, previous, 1), i);
      previous = word;
    }
  if (text.len <= i)
    {
      i = text.len;
      if (previous >> 63)
        *out++ = i;
    }
  else if (previous >> 63)
    i = *--out;
  found->count = out - found->at;
  return i;
}

TARGET static size_t
wide_space (struct span text)
{
  for (size_t i = 0; i < text.len; i += 64)
    {
      char const *p = text.ptr + i;
      struct chunk a = chunk_at (p);
      if (!mask_of (is_between (a, 0xc2, 0xef)))
        continue;
      struct chunk b = chunk_at (p + 1);
      struct chunk c = chunk_at (p + 2);
      struct hits latin = either (is (b, 0x85), is (b, 0xa0));
      struct hits general
          = either (is_between (c, 0x80, 0x8a), is_between (c, 0x9f, 0xaf));
      general = both (general, is_between (b, 0x80, 0x81));
      struct hits other = both (is_between (a, 0xe1, 0xe3), is (c, 0x80));
      other = both (other, either (is (b, 0x80), is (b, 0x9a)));
      uint64_t found = mask_of (
          either (either (both (is (a, 0xc2), latin), starts (p, BOM)),
                  either (both (is (a, 0xe2), general), other)));
      found &= within (text, i);
      if (found)
        return i + __builtin_ctzll (found);
    }
  return text.len;
}

KERNEL bool
equal_but_for_case (char const *p, struct span s)
{
  size_t i = 0;
  while (i < s.len && c_tolower (p[i]) == c_tolower (s.ptr[i]))
    i++;
  return i == s.len;
}

KERNEL uint64_t
letters (struct chunk c)
{
  return mask_of (is_between (lower_case (c), 'a', 'z'));
}

/* Where a copy of NAME could start, for all that its byte I shows.  */
KERNEL struct hits
may_have (char const *p, struct span name, size_t i)
{
  return is (lower_case (chunk_at (p + i)), name.ptr[i] | 0x20);
}

TARGET static size_t
find_name (struct span text, struct span wanted)
{
  size_t const last = wanted.len - 1;
  for (size_t i = 0; i + last < text.len; i += 64)
    {
      char const *p = text.ptr + i;
      uint64_t found = mask_of (
          both (both (may_have (p, wanted, 0), may_have (p, wanted, last / 2)),
                may_have (p, wanted, last)));
      if (likely (!found))
        continue;
      found &= ~(letters (chunk_at (p)) << 1 | (i && c_isalpha (p[-1])));
      found &= ~letters (chunk_at (p + wanted.len));
      for (found &= within (span_after (text, last), i); found;
           found &= found - 1)
        if (equal_but_for_case (p + __builtin_ctzll (found), wanted))
          return i + __builtin_ctzll (found);
    }
  return text.len;
}

static bool
supported (void)
{
  return SUPPORTED;
}

#define SCANNER_NAMED(variant)                                                \
  struct scanner const scan_##variant                                         \
      = { #variant, supported,  count_lines,  clean,      skip_lines,         \
          rows,     quotes,     words,        wide_space, find_name,          \
          numbers,  arithmetic, write_column, summarize,  widths,             \
          cells,    columns,    fields,       sift,       json,               \
          hash,     search }
#define SCANNER(variant) SCANNER_NAMED (variant)

SCANNER (VARIANT);
