/* The line reader, against cleaning the whole file at once.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model.h"

#include <stdio.h>
#include <unistd.h>

#include "io/input.h"
#include "io/magic.h"

/* cmocka's assertions are for one thread only, so the blocks are tallied.  */
struct tally
{
  struct span text;
  size_t lines;
  size_t *starts; /* Of each line, and of the end.  */
  _Atomic size_t *deliveries;
  _Atomic size_t wrong_blocks;
};

static void
consume (void *context, struct block const *b)
{
  struct tally *t = context;
  size_t first = b->lines_before;
  size_t end = first + b->lines;
  if (t->lines < end || b->line != first + 1
      || !span_equal (b->text, span_between (t->text.ptr + t->starts[first],
                                             t->text.ptr + t->starts[end])))
    t->wrong_blocks++;
  else
    for (size_t i = first; i < end; i++)
      t->deliveries[i]++;
}

static void
set_standard_input (struct span text)
{
  static FILE *file;
  if (!file)
    file = tmpfile ();
  assert_non_null (file);
  assert_int_equal (dup2 (fileno (file), STDIN_FILENO), STDIN_FILENO);
  assert_int_equal (pwrite (STDIN_FILENO, text.ptr, text.len, 0), text.len);
  assert_int_equal (ftruncate (STDIN_FILENO, text.len), 0);
}

void
check_input (struct span text, size_t block_size, int threads)
{
  if (magic_of (text))
    return;
  struct tally t = { model_lines (text) };
  t.starts = scratch ((t.text.len + 1) * sizeof *t.starts);
  for (size_t i = 0; i < t.text.len; i++)
    if (t.text.ptr[i] == '\n')
      t.starts[++t.lines] = i + 1;
  set_standard_input (text);

  EACH_VARIANT ()
    {
      t.deliveries = scratch (t.lines * sizeof *t.deliveries);
      struct input input = { .threads = threads, .block_size = block_size };
      assert_int_equal (lseek (STDIN_FILENO, 0, SEEK_SET), 0);
      input_read (&input, &(struct consumer){ consume, .context = &t });
      assert_int_equal (input_finish (&input), EXIT_SUCCESS);
      assert_int_equal (t.wrong_blocks, 0);
      for (size_t i = 0; i < t.lines; i++)
        assert_int_equal (t.deliveries[i], 1);
    }
}
