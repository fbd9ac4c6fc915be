/* Fuzz the search for headers, which must not depend on how much has arrived.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fuzz.h"

#include "fields/formats.h"
#include "fields/schema.h"
#include "fields/preamble.h"

static jmp_buf refusal;
static size_t refused_at;

/* The linker puts this in the place of block_fail.  */
_Noreturn void refuse (struct block const *, char const *,
                       struct fault) __asm__("__wrap_block_fail");

void
refuse (struct block const *b, char const *p, MAYBE_UNUSED struct fault fault)
{
  refused_at = p - b->text.ptr;
  longjmp (refusal, 1);
}

struct verdict
{
  bool decided;
  size_t len;
  struct layout const *layout; /* Null if the file is refused.  */
};

static struct verdict
judge (struct layouts *all, struct span text, bool last)
{
  struct preamble p;
  if (setjmp (refusal))
    return (struct verdict){ true, refused_at };
  if (!preamble_read (all, &(struct block){ text, .last = last }, text, &p))
    return (struct verdict){ false };
  return (struct verdict){ true, p.len, layout_for (all, &p.schema) };
}

static void
find_later_headers (struct layouts *all, struct layout const *l,
                    struct span text)
{
  for (struct later_header h; schema_find_later (all, l, text, &h);
       l = h.layout)
    {
      assert_true (text.ptr <= h.start && h.start < h.end
                   && h.end <= span_end (text));
      text = span_between (h.end, span_end (text));
    }
}

void
fuzz (unsigned char setting, struct span text)
{
  struct selector wanted[] = { { 2, SELECT_TO_END },
                               { .name = padded (S ("k")) },
                               { .name = padded (S ("v")) } };
  struct field_request const request
      = { .header = true,
          .wanted = wanted,
          .wanted_count = 1 + setting % 3,
          .separator = setting & 4 ? padded (S (",")) : (struct span){ 0 },
          .comment = setting & 8 ? padded (S ("#")) : (struct span){ 0 } };
  struct layouts all = { &request };
  json_names (&all.namer, header_line (text));
  text = model_lines (text);
  struct verdict const whole = judge (&all, text, true);
  assert_true (whole.decided);
  for (size_t lines = 1; lines < 8; lines++)
    {
      struct verdict part = judge (
          &all,
          padded ((struct span){ text.ptr, input_first_lines (text, lines) }),
          false);
      assert_true (!part.decided
                   || (part.len == whole.len && part.layout == whole.layout));
    }
  if (whole.layout)
    find_later_headers (&all, whole.layout, span_after (text, whole.len));
  layouts_release (&all);
}
