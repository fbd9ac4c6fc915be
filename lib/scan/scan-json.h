/* The kernel that finds the tokens of JSON Lines.
   SPDX-License-Identifier: GPL-3.0-or-later

   The masks are those of Langdale and Lemire's simdjson.  */

#include "scan/scan-chunk.h"

/* The bytes that a backslash escapes.  *CARRY is whether the first is, and
   becomes the same for the next chunk.  */
KERNEL uint64_t
escaped_bytes (uint64_t backslashes, uint64_t *carry)
{
  /* Subtracting turns each run into a pattern of its own parity.  */
  uint64_t const odd = UINT64_C (0xaaaaaaaaaaaaaaaa);
  uint64_t const active = backslashes & ~*carry;
  uint64_t const pairs = ((active << 1 | odd) - active) ^ odd;
  uint64_t const escaped = pairs ^ (backslashes | *carry);
  *carry = (pairs & backslashes) >> 63;
  return escaped;
}

KERNEL struct hits
is_hex_digit (char const *p)
{
  struct chunk c = chunk_at (p);
  return either (is_between (c, '0', '9'),
                 is_between (lower_case (c), 'a', 'f'));
}

/* The bytes of the 64 at P that may follow a backslash.  */
KERNEL uint64_t
escapable (char const *p)
{
  struct chunk c = chunk_at (p);
  struct hits valid = is (c, 'u');
#pragma GCC unroll 4
  for (int i = 1; i <= 4; i++)
    valid = both (valid, is_hex_digit (p + i));
#pragma GCC unroll 8
  for (int i = 0; i < 8; i++)
    valid = either (valid, is (c, "\"\\/bfnrt"[i]));
  return mask_of (valid);
}

TARGET static void
json (struct span text, struct json_tokens *tokens)
{
  uint32_t *out = tokens->at;
  uint64_t escape = 0;
  uint64_t in_string = 0;
  uint64_t last_words = 0;
  tokens->escapes = false;
  tokens->len = text.len;
  for (size_t i = 0; i < text.len; i += 64)
    {
      struct chunk c = chunk_at (text.ptr + i);
      uint64_t valid = within (text, i);
      uint64_t quotes = mask_of (is (c, '"'));
      uint64_t backslashes = mask_of (is (c, '\\')) & valid;
      uint64_t faults = 0;
      if (backslashes | escape)
        {
          uint64_t escaped = escaped_bytes (backslashes, &escape);
          quotes &= ~escaped;
          faults = escaped & ~escapable (text.ptr + i);
          tokens->escapes = true;
        }
      uint64_t const strings = running_parity (quotes) ^ in_string;
      in_string = -(strings >> 63);
      faults |= strings & mask_of (is_between (c, 0, 0x1f));

      /* [ and ] differ from { and } as capitals do from small letters.  */
      struct chunk small = lower_case (c);
      uint64_t const marks = mask_of (
          either (either (is (small, '{'), is (small, '}')),
                  either (either (is (c, ':'), is (c, ',')), is (c, '\n'))));
      uint64_t const words
          = ~(marks | quotes | mask_of (either (is (c, ' '), is (c, '\t'))));
      uint64_t const starts = words & ~after (words, last_words, 1);
      last_words = words;

      faults &= valid;
      valid &= (faults - 1) & ~faults;
      out = flatten (
          out, (((marks | starts) & ~strings) | (quotes & strings)) & valid,
          i);
      if (unlikely (faults))
        {
          tokens->len = i + __builtin_ctzll (faults);
          break;
        }
    }
  tokens->count = out - tokens->at;
}
