/* Turn files into blocks of whole, clean lines, and hand them to threads.
   SPDX-License-Identifier: GPL-3.0-or-later

   This module owns line ends, BOMs, line numbers, the limit on a line's
   length, and the reporting of bad lines.  */

#ifndef KV_INPUT_H
#define KV_INPUT_H

#include "base/fault.h"
#include "io/source.h"

#define INPUT_BLOCK_SIZE (512 * KiB)
#define INPUT_LINE_MAX (256 * MiB)

struct input
{
  /* What the command line asks for.  */
  char const *const *files;
  size_t file_count;
  int threads;
  size_t block_size;
  char const *encoding; /* Of the text, or null to take it as it is.  */
  bool skip_bad, progress, quiet;

  /* What has happened.  */
  _Atomic uintmax_t skipped, missing, blank;
};

/* Part of one file.  The text is padded, and lasts until CONSUME returns.
   It is not empty, and ends with an LF unless the block is UNFINISHED.  */
struct block
{
  struct span text;
  char const *file;
  bool standard_input;
  uintmax_t line;        /* The number in the file of its first line.  */
  uint64_t lines_before; /* In all files.  */
  size_t lines;
  uint64_t position; /* Plus an offset in TEXT, gives the arrival order.  */
  bool first, last;  /* Of the file; FRAME alone can rely on LAST.  */
  bool continued, unfinished; /* FRAME has cut its first or last line.  */
  size_t skip;      /* Set by FRAME to drop some lines from the front.  */
  void const *note; /* From FRAME to CONSUME.  */
  struct worker *worker;
  struct input *input;
};

/* What a tool does with its input.  All but CONSUME may be null.  */
struct consumer
{
  /* Called on any thread, in any order.  Output goes to the worker.  */
  void (*consume) (void *context, struct block const *);

  /* Called in order, with text that is not yet cleaned and may end anywhere.
     Return how much of it makes whole records, by default
     input_whole_lines; the rest is offered again with more behind it.  The
     LAST text of a file is taken whole, and may be empty.  */
  size_t (*frame) (void *context, struct block *);

  /* Stands in for scan->clean.  */
  char *(*clean) (struct block const *, char *dest);

  /* What the limit on a line's length applies to, if not to a line.  */
  char const *unit;

  void *context;
};

/* Exit if some file cannot be read.  input_read does this first.  */
void input_check (struct input const *);

/* Exit if some file turns out to be damaged.  */
void input_read (struct input *, struct consumer const *);

/* Print the closing notes, and return the exit status.  */
int input_finish (struct input const *);

/* The length of TEXT up to and including its last LF or CR.  */
size_t input_whole_lines (struct span text);

/* Is what follows TEXT at the start of a line, BOMs aside?  */
bool input_at_line_start (struct span text);

/* The length of its first COUNT lines, or of as many whole ones as it has.  */
size_t input_first_lines (struct span text, size_t count);

/* Clean the start of a file, TEXT, into BUFFER.  */
struct span input_clean (struct span text, struct buffer *buffer);

/* The line of BLOCK that holds the byte at P, less its LF.  */
struct span block_line_at (struct block const *, char const *p);

/* Is P the first byte of the file, where a header would be?  */
INLINE bool
block_starts_file (struct block const *b, char const *p)
{
  return b->line == 1 && p == b->text.ptr;
}

/* Report the line that holds the byte at P, and exit.  */
_Noreturn void block_fail (struct block const *, char const *p, struct fault);

/* Likewise, but under --skip-bad just count the line.  */
void block_reject (struct block const *, char const *p, struct fault);

#endif
