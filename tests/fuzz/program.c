/* Fuzz the parsers of programs and dates.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fuzz.h"

#include "expr/node.h"
#include "text/date.h"

static jmp_buf refusal;

/* The linker puts this in the place of die_usage.  */
_Noreturn void refuse (char const *format, ...) __asm__("__wrap_die_usage");

void
refuse (MAYBE_UNUSED char const *format, ...)
{
  longjmp (refusal, 1);
}

/* What is accepted is a tree within the limits, that can be evaluated.  */
static void
check_program (struct program const *p)
{
  assert_true (p->item_count || p->test_count);
  for (size_t i = 0; i < p->node_count; i++)
    {
      struct node const *node = p->nodes[i];
      assert_true (node->depth <= PROGRAM_DEPTH_MAX);
      assert_true (node->kind->text || node->kind->number || node->kind->test);
      for (size_t k = 0; k < node->count; k++)
        assert_true (node->arguments[k]->depth < node->depth);
    }
}

/* A date that is read comes back from its ISO form.  */
static void
check_date (struct span text)
{
  struct date date;
  struct date again;
  if (date_read (text, &date) != DATE_OK)
    return;
  char *iso = scratch (DATE_ISO_MAX + PADDING);
  assert_int_equal (
      date_read (span_between (iso, date_put_iso (iso, &date)), &again),
      DATE_OK);
  assert_true (date_exact_seconds (&again).bits
               == date_exact_seconds (&date).bits);
}

void
fuzz (unsigned char setting, struct span text)
{
  static void (*const parsers[]) (struct program *, struct span)
      = { program_parse_items, program_parse_test, program_add_filter };
  static struct program program;
  check_date (text);
  program = (struct program){ 0 };
  if (!setjmp (refusal))
    {
      parsers[setting % countof (parsers)](&program, text);
      check_program (&program);
    }
  free (program.request.wanted);
  program_release (&program);
}
