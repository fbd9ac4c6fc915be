/* Turn files into blocks of whole, clean lines, and hand them to threads.
   SPDX-License-Identifier: GPL-3.0-or-later

   Reading, counting lines and cleaning run side by side.  Only joining a
   chunk to the unfinished line before it happens in turn.  */

#include <config.h>

#include "io/input.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/message.h"
#include "io/magic.h"
#include "scan/scan.h"
#include "sys/progress.h"
#include "sys/task.h"
#include "minmax.h"
#include "progname.h"
#include "xalloc.h"

/* Room ahead of each chunk for the start of its first line.  */
#define HEADROOM (32 * KiB)

struct reading
{
  struct input *input;
  struct consumer const *consumer;
  struct source source;

  /* The rest belongs to the step whose turn it is.  */
  struct progress progress;
  struct block next;   /* Where the next block starts.  */
  struct buffer carry; /* The part of it that has been read.  */
  struct line_count carried;
  size_t retry_at; /* Do not offer a long carry again until it is this long. */
  bool after_cr;
};

/* One thread's buffers.  */
struct reader
{
  struct worker *worker;
  char *chunk;
  struct buffer joined; /* A block too long for the chunk's headroom.  */
  struct buffer cleaned;
};

size_t
input_whole_lines (struct span text)
{
  char const *lf = memrchr (text.ptr, '\n', text.len);
  struct span rest = lf ? span_between (lf + 1, span_end (text)) : text;
  char const *cr = memrchr (rest.ptr, '\r', rest.len);
  return (cr ? cr + 1 : rest.ptr) - text.ptr;
}

bool
input_at_line_start (struct span text)
{
  text = span_before_boms (text);
  return !text.len || span_end (text)[-1] == '\n'
         || span_end (text)[-1] == '\r';
}

size_t
input_first_lines (struct span text, size_t count)
{
  size_t len = 0;
  for (size_t i = 0; i < text.len && count; i++)
    if (text.ptr[i] == '\n' || text.ptr[i] == '\r')
      {
        i += span_starts_with (span_after (text, i), span_of_string ("\r\n"));
        len = i + 1;
        count--;
      }
  return len;
}

struct span
input_clean (struct span text, struct buffer *buffer)
{
  char *dest = buffer_reserve (buffer, text.len + 1);
  *dest++ = '\n';
  return span_between (dest, scan->clean (dest, text));
}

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
  die (0, "%s:%ju: %s: %s%s", shown_name (b->file), line, fault.problem,
       shown (fault.text), advice.data);
}

void
block_reject (struct block const *b, char const *p, struct fault fault)
{
  if (!b->input->skip_bad)
    block_fail (b, p, fault);
  b->input->skipped++;
}

static void
refuse_foreign (struct block const *b)
{
  struct magic const *magic = magic_of (b->text);
  if (!magic)
    return;
  worker_flush (b->worker);
  bool named = !is_standard_input (b->file);
  die (0, "%s: the input is %s; convert it first: %s%s%s | %s ...",
       shown_name (b->file), magic->format, magic->command, named ? " " : "",
       named ? shown_name (b->file) : "", program_name);
}

/* Refuse B, of which WHOLE bytes are whole records, if its first is too
   long.  The others have arrived since it was last looked at.  */
static void
refuse_overlong (struct reading const *r, struct block const *b, size_t whole)
{
  if (b->text.len <= INPUT_LINE_MAX)
    return;
  char const *unit = r->consumer->unit;
  bool ends
      = input_whole_lines ((struct span){ b->text.ptr, INPUT_LINE_MAX + 1 });
  if (whole && (ends || unit))
    return;
  char problem[64];
  snprintf (problem, sizeof problem, "%s is over the limit of %zu MiB",
            unit   ? unit
            : ends ? "record"
                   : "line",
            INPUT_LINE_MAX / MiB);
  block_fail (b, b->text.ptr,
              (struct fault){ problem, b->text,
                              ends ? "is a quote left unclosed?" : NULL });
}

/* Put the carry and the LEN bytes at DATA together.  Return their start.  */
static char *
join (struct reading *r, char *data, size_t len)
{
  if (HEADROOM < r->carry.len)
    {
      buffer_append (&r->carry, (struct span){ data, len });
      return r->carry.data;
    }
  return memcpy (data - r->carry.len, buffer_since (&r->carry, 0).ptr,
                 r->carry.len);
}

/* How much of B makes whole records.  Searching a long record again for each
   chunk would take quadratic time, so wait until it has doubled.  */
static size_t
frame (struct reading *r, struct block *b, bool first_line_end)
{
  if (b->text.len < r->retry_at && !b->last && !first_line_end)
    return 0;
  if (b->first)
    refuse_foreign (b);
  struct consumer const *c = r->consumer;
  size_t whole
      = c->frame ? c->frame (c->context, b) : input_whole_lines (b->text);
  refuse_overlong (r, b, whole);
  r->retry_at = (whole || b->text.len < HEADROOM
                     ? 0
                     : MIN (2 * b->text.len, INPUT_LINE_MAX + 1));
  return b->last ? b->text.len : whole;
}

/* Cut B, whose count is SEEN, after WHOLE bytes, and carry the rest.  */
static void
cut (struct reading *r, struct reader *reader, struct block *b,
     struct line_count seen, size_t whole)
{
  struct span rest = span_after (b->text, whole);
  if (b->text.ptr == r->carry.data && !whole)
    r->carried = seen;
  else
    {
      if (b->text.ptr == r->carry.data)
        buffer_swap (&r->carry, &reader->joined);
      r->carry.len = 0;
      buffer_append (&r->carry, rest);
      r->carried = scan->count_lines (rest);
    }
  b->text.len = whole;
  b->lines = seen.line_ends - r->carried.line_ends;
  if (whole)
    {
      b->unfinished = !input_whole_lines (span_after (b->text, whole - 1));
      r->next.first = false;
      r->next.continued = b->unfinished;
    }
  r->next.line += b->lines;
  r->next.lines_before += b->lines;
  r->next.position += whole;

  size_t skipped
      = scan->count_lines ((struct span){ b->text.ptr, b->skip }).line_ends;
  b->text = span_after (b->text, b->skip);
  b->line += skipped;
  b->lines_before += skipped;
  b->lines -= skipped;
}

static void
start_file (struct reading *r)
{
  r->next = (struct block){ .line = 1,
                            .lines_before = r->next.lines_before,
                            .position = r->next.position,
                            .first = true,
                            .input = r->input };
  r->carry.len = r->retry_at = 0;
  r->carried = (struct line_count){ 0 };
  r->after_cr = false;
}

/* An unreadable file fails the run, but the others are still read.  A file
   that fails partway ends it, as no result could say what is missing.  */
static void
report_unreadable (struct reading *r, struct worker *w,
                   struct source_chunk const *chunk)
{
  worker_flush (w);
  if (chunk->error == SOURCE_IS_OUTPUT)
    die (0, "%s: input file is output file", shown_name (chunk->file));
  if (chunk->error == SOURCE_SHRANK)
    die (0, "%s: file shrank while it was read", shown_name (chunk->file));
  if (!chunk->last || !r->next.first || r->carry.len)
    die (chunk->error, "%s: read error", shown_name (chunk->file));
  complain (chunk->error, "%s", shown_name (chunk->file));
  r->input->failed = true;
}

/* Make a block of the carry and CHUNK, and update *SEEN to cover both.  */
static struct block
take_chunk (struct reading *r, struct reader *reader,
            struct source_chunk const *chunk, struct line_count *seen)
{
  char *data = reader->chunk;
  size_t len = chunk->len;
  if (r->after_cr && len && data[0] == '\n')
    {
      seen->line_ends--;
      data += !r->carry.len;
      len -= !r->carry.len;
    }
  r->after_cr = len && data[len - 1] == '\r';
  struct span carry = buffer_since (&r->carry, 0);
  if (chunk->last && (r->next.continued || !input_at_line_start (carry)))
    {
      data[len++] = '\n';
      seen->line_ends++;
    }
  else if (chunk->last)
    r->carry.len = span_before_boms (carry).len;

  bool first_line_end = seen->line_ends && !r->carried.line_ends;
  bool may_end_bom = data[0] == '\xbb' || data[0] == '\xbf';
  seen->line_ends += r->carried.line_ends;
  seen->unclean |= r->carried.unclean || may_end_bom;

  struct block b = r->next;
  b.file = chunk->file;
  b.standard_input = is_standard_input (b.file);
  b.last = chunk->last;
  b.worker = reader->worker;
  b.text.len = r->carry.len + len;
  char *text = join (r, data, len);
  text[b.text.len] = '\0';
  b.text.ptr = text;
  cut (r, reader, &b, *seen, frame (r, &b, first_line_end));
  return b;
}

static void
clean (struct reading const *r, struct reader *reader, struct block *b)
{
  char *dest = buffer_reserve (&reader->cleaned, b->text.len + 1);
  *dest++ = b->continued ? '\0' : '\n';
  b->text
      = span_between (dest, r->consumer->clean ? r->consumer->clean (b, dest)
                                               : scan->clean (dest, b->text));
}

static void
handle_chunk (struct reading *r, struct reader *reader,
              struct source_chunk *chunk)
{
  reader->chunk[chunk->len] = '\0';
  struct line_count seen
      = scan->count_lines ((struct span){ reader->chunk, chunk->len });
  struct block b = { 0 };

  worker_begin_turn (reader->worker);
  if (chunk->error)
    report_unreadable (r, reader->worker, chunk);
  else
    b = take_chunk (r, reader, chunk, &seen);
  if (chunk->last)
    start_file (r);
  source_done (chunk);
  if (r->input->progress)
    progress_update (&r->progress, r->next.position);
  worker_end_turn (reader->worker);

  if (b.text.len && seen.unclean)
    clean (r, reader, &b);
  if (b.text.len)
    r->consumer->consume (r->consumer->context, &b);
  if (reader->joined.data)
    {
      buffer_release (&reader->joined);
      buffer_release (&reader->cleaned);
    }
}

static void
read_chunks (struct worker *w, void *context)
{
  struct reading *r = context;
  char *memory = xmalloc (HEADROOM + r->input->block_size + 64 + PADDING);
  struct reader reader = { w, memory + HEADROOM + -(uintptr_t)memory % 64 };
  struct source_chunk chunk;
  while (source_read (&r->source, w, reader.chunk, &chunk))
    {
      handle_chunk (r, &reader, &chunk);
      worker_end_step (w);
    }
  buffer_release (&reader.cleaned);
  free (memory);
}

void
input_read (struct input *input, struct consumer const *consumer)
{
  struct reading r = { input, consumer };
  source_init (&r.source, input->files, input->file_count, input->block_size);
  if (input->progress)
    progress_init (&r.progress, source_size (&r.source));
  start_file (&r);
  parallel_run (input->threads, read_chunks, &r);
  if (input->progress)
    progress_finish (&r.progress, r.source.total);
  buffer_release (&r.carry);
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
  return input->failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
