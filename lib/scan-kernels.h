/* The scanning logic, which each variant compiles for its own CPU.
   SPDX-License-Identifier: GPL-3.0-or-later

   scan.h says what each kernel does.  Bit N of a mask stands for byte N of
   the chunk, so a shift to the left moves marks forward in the text.  */

#include "scan-chunk.h"
#include "scan.h"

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

/* Store at OUT the offsets of the bits in MASK, for the chunk at BASE.
   Return their end.  A table lookup for each eight bits needs no branch.  */
KERNEL uint32_t *
flatten (uint32_t *out, uint64_t mask, uint32_t base)
{
  typedef uint32_t row __attribute__ ((vector_size (LANE_BYTES)));
  row offset = (row){ 0 } + base;
#pragma GCC unroll 8
  for (int i = 0; i < 8; i++, mask >>= 8, offset += 8)
    {
      uint32_t const *positions = scan_bit_positions[mask & 0xff];
#pragma GCC unroll 2
      for (size_t j = 0; j < 8; j += LANE_BYTES / 4)
        {
          row r;
          memcpy (&r, positions + j, sizeof r);
          r += offset;
          memcpy (out + j, &r, sizeof r);
        }
      out += scan_bit_counts[mask & 0xff];
    }
  return out;
}

/* Likewise, but quicker when there are seldom more than two bits.  */
KERNEL uint32_t *
flatten_few (uint32_t *out, uint64_t mask, uint32_t base)
{
  uint64_t const last = UINT64_C (1) << 63;
  uint64_t rest = mask & (mask - 1);
  if (rest & (rest - 1))
    return flatten (out, mask, base);
  out[0] = base + __builtin_ctzll (mask | last);
  out[1] = base + __builtin_ctzll (rest | last);
  return out + (mask != 0) + (rest != 0);
}

TARGET static struct survey
survey (struct span text)
{
  struct survey found = { 0 };
  for (size_t i = 0; i < text.len; i += 64)
    {
      char const *p = text.ptr + i;
      struct chunk c = chunk_at (p);
      uint64_t valid = within (text, i);
      uint64_t ends = mask_of (is (c, '\n'));
      if (mask_of (either (is (c, '\r'), is (c, BOM.ptr[0]))))
        {
          uint64_t cr = mask_of (is (c, '\r'));
          ends |= cr & ~mask_of (is (chunk_at (p + 1), '\n'));
          found.unclean |= ((cr | mask_of (starts (p, BOM))) & valid) != 0;
        }
      found.line_ends += __builtin_popcountll (ends & valid);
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

TARGET static void
rows (struct span text, char separator, struct offsets *found)
{
  uint32_t *out = found->at;
  bool seeking = true; /* The current line has had no separator yet.  */
  for (size_t i = 0; i < text.len && out < found->at + SCAN_BATCH; i += 64)
    {
      struct chunk c = chunk_at (text.ptr + i);
      uint64_t ends = mask_of (is (c, '\n'));
      uint64_t stops = ends | mask_of (is (c, separator));

      /* Subtracting a line's start borrows from the first stop after it.  */
      uint64_t rest;
      seeking = __builtin_sub_overflow (stops, ends << 1 | seeking, &rest)
                | ends >> 63;
      out = flatten (out, ((stops & ~rest) | ends) & within (text, i), i);
    }
  found->count = out - found->at;
}

KERNEL uint64_t
word_bytes (struct chunk c, enum word_class class)
{
  if (class == WORDS_ALPHANUMERIC)
    return mask_of (
        either (either (is_between (c, 'a', 'z'), is_between (c, 'A', 'Z')),
                either (either (is_between (c, '0', '9'), is (c, '_')),
                        is_between (c, 0x80, 0xff))));
  uint8_t last_control = class == WORDS_NOT_SPACE ? '\r' : '\n';
  uint8_t space = class == WORDS_NOT_TAB ? '\t' : ' ';
  return ~mask_of (either (is (c, space), is_between (c, '\t', last_control)));
}

TARGET static size_t
words (struct span text, enum word_class class, struct offsets *found)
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
      struct chunk latin = either (is (b, 0x85), is (b, 0xa0));
      struct chunk general
          = either (is_between (c, 0x80, 0x8a), is_between (c, 0x9f, 0xaf));
      general = both (general, is_between (b, 0x80, 0x81));
      struct chunk other = both (is_between (a, 0xe1, 0xe3), is (c, 0x80));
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

/* Each bit of the result is the parity of MASK up to and including it.  */
KERNEL uint64_t
running_parity (uint64_t mask)
{
#pragma GCC unroll 6
  for (int shift = 1; shift < 64; shift *= 2)
    mask ^= mask << shift;
  return mask;
}

/* What the fields kernel knows of one chunk.  */
struct layout
{
  uint64_t separators, ends; /* Outside quotes.  */
  uint64_t quoted;           /* From an opening quote up to its closing.  */
  uint64_t closings, blanks;
  uint64_t dirt, irregular;
};

/* Apply the CSV rules to NOW, the layout of C, which follows LAST.  Quotes
   are regular if they open a field, close one, or are doubled inside one.  */
KERNEL void
apply_quotes (struct layout *now, struct layout const *last, struct chunk c,
              size_t width)
{
  uint64_t quotes = mask_of (is (c, '"'));
  now->quoted = running_parity (quotes) ^ -(last->quoted >> 63);
  now->closings = quotes & ~now->quoted;
  now->dirt |= now->ends & now->quoted;
  now->separators &= ~now->quoted;
  now->ends &= ~now->quoted;
  now->blanks = mask_of (is (c, ' ')) & ~now->separators;

  uint64_t stops = now->separators | now->ends;
  uint64_t field_starts = after (now->separators, last->separators, width)
                          | after (now->ends, last->ends, 1);
  uint64_t closed = after (now->closings, last->closings, 1);
  now->irregular |= (quotes & now->quoted & ~(field_starts | closed))
                    | (closed & ~(stops | quotes));
  now->dirt |= (closed & quotes) | (field_starts & now->blanks)
               | (stops & after (now->blanks, last->blanks, 1));
}

KERNEL struct layout
lay_out (char const *p, struct layout const *last, struct dialect d)
{
  struct chunk c = chunk_at (p);
  struct layout now = { .separators = mask_of (starts (p, d.separator)),
                        .ends = mask_of (is (c, '\n')) };
  now.dirt = mask_of (is (c, '\t'));
  if (d.escape)
    now.dirt |= mask_of (either (is (c, '\\'), is (c, '\r')));
  now.dirt &= ~now.separators;
  if (d.quotes)
    apply_quotes (&now, last, c, d.separator.len);
  for (size_t n = 1; n < d.separator.len; n++)
    now.irregular
        |= now.separators & after (now.separators, last->separators, n);
  return now;
}

KERNEL void
index_fields (struct span text, struct dialect d, struct field_index *index)
{
  uint32_t *bound = index->bounds.at + 1;
  uint32_t *end = index->ends.at;
  uint32_t *dirt = index->dirt.at;
  struct layout last = { .ends = UINT64_C (1) << 63 };
  for (size_t i = 0; i < text.len; i += 64)
    {
      struct layout now = lay_out (text.ptr + i, &last, d);
      uint64_t valid = within (text, i);
      if (unlikely (now.irregular))
        valid &= (now.irregular - 1) & ~now.irregular;
      bound = flatten (bound, (now.separators | now.ends) & valid, i);
      end = flatten_few (end, now.ends & valid, i);
      if (now.dirt)
        dirt = flatten_few (dirt, now.dirt & valid, i);
      last = now;

      size_t found = (bound - index->bounds.at) + (dirt - index->dirt.at);
      if (unlikely (now.irregular || SCAN_BATCH <= found)
          && (now.irregular || index->ends.at < end || SCAN_LIMIT <= found))
        break;
    }
  index->bounds.count = bound - index->bounds.at;
  index->ends.count = end - index->ends.at;
  index->dirt.count = dirt - index->dirt.at;
}

TARGET static void
fields (struct span text, struct dialect const *dialect,
        struct field_index *index)
{
  /* Let the compiler specialise the loop for the usual dialects.  */
  char const byte = dialect->separator.ptr[0];
  struct span const one = { &byte, 1 };
  if (dialect->separator.len != 1 || dialect->escape)
    index_fields (text, *dialect, index);
  else if (dialect->quotes)
    index_fields (text, (struct dialect){ one, .quotes = true }, index);
  else
    index_fields (text, (struct dialect){ one }, index);
}

static bool
supported (void)
{
  return SUPPORTED;
}

#define SCANNER_NAMED(variant)                                                \
  struct scanner const scan_##variant                                         \
      = { #variant, supported, survey,     clean, skip_lines,                 \
          rows,     words,     wide_space, fields }
#define SCANNER(variant) SCANNER_NAMED (variant)

SCANNER (VARIANT);
