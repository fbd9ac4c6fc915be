/* Report bad lines, or count them.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "io/input.h"

#include <stdlib.h>

#include "base/message.h"
#include "scan/scan.h"
#include "sys/task.h"
#include "progname.h"

struct span
block_line_at (struct block const *b, char const *p)
{
  char const *start = memrchr (b->text.ptr, '\n', p - b->text.ptr);
  char const *end = memchr (p, '\n', span_end (b->text) - p);
  return span_between (start ? start + 1 : b->text.ptr,
                       end ? end : span_end (b->text));
}

void
block_fail (struct block const *b, char const *p, struct fault fault)
{
  uintmax_t line
      = b->line + scan->count_lines (span_between (b->text.ptr, p)).line_ends;
  worker_flush (b->worker);
  static struct buffer advice; /* No other step can get this far.  */
  char const *const cures[] = { fault.cure, fault.also };
  for (size_t i = 0; i < countof (cures); i++)
    if (cures[i])
      {
        buffer_put_byte (&advice, '\n');
        buffer_append (&advice, span_of_string (program_name));
        buffer_append (&advice, span_of_string (": "));
        buffer_append (&advice, span_of_string (cures[i]));
      }
  buffer_put_byte (&advice, '\0');
  die (0, "%s:%ju: %s: %s%s", shown_name (stream_name (b->file)), line,
       fault.problem, shown (fault.text), advice.data);
}

void
block_reject (struct block const *b, char const *p, struct fault fault)
{
  if (!b->input->skip_bad)
    block_fail (b, p, fault);
  b->input->skipped++;
}

static void
report_count (struct input const *input, uintmax_t count, char const *what,
              char const *counter)
{
  if (count && task_on_hadoop ())
    task_count (counter, count);
  else if (count && !input->quiet)
    complain (0, "skipped %ju %s%s", count, what, count == 1 ? "" : "s");
}

int
input_finish (struct input const *input)
{
  report_count (input, input->skipped, "bad line", "Bad lines skipped");
  report_count (input, input->missing, "missing value", "Missing values");
  report_count (input, input->blank, "blank line", "Blank lines");
  return EXIT_SUCCESS;
}
