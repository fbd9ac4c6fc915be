/* Turn files into blocks of whole, clean lines, and hand them to threads.
   SPDX-License-Identifier: GPL-3.0-or-later

   Reading, counting lines and cleaning run side by side.  Only joining a
   piece to the unfinished line before it happens in turn.  */

#include <config.h>

#include "io/input.h"

#include <stdio.h>

#include "scan/scan.h"
#include "sys/progress.h"
#include "minmax.h"

struct reading
{
  struct input *input;
  struct consumer const *consumer;
  struct source *source;

  /* The rest belongs to the step whose turn it is.  */
  struct progress progress;
  uint64_t taken;      /* From the files.  */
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
  struct buffer joined; /* A block too long for the piece's headroom.  */
  struct buffer cleaned;
};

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
  if (PIECE_HEADROOM < r->carry.len)
    {
      buffer_append (&r->carry, (struct span){ data, len });
      return r->carry.data;
    }
  return memcpy (data - r->carry.len, buffer_since (&r->carry, 0).ptr,
                 r->carry.len);
}

/* How much of B makes whole records.  Searching a long record again for each
   piece would take quadratic time, so wait until it has doubled.  */
static size_t
frame (struct reading *r, struct block *b, bool first_line_end)
{
  if (b->text.len < r->retry_at && !b->last && !first_line_end)
    return 0;
  struct consumer const *c = r->consumer;
  size_t whole
      = c->frame ? c->frame (c->context, b) : input_whole_lines (b->text);
  refuse_overlong (r, b, whole);
  r->retry_at = (whole || b->text.len < PIECE_HEADROOM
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

/* Make a block of the carry and PIECE, and update *SEEN to cover both.  */
static struct block
take_piece (struct reading *r, struct reader *reader,
            struct piece const *piece, struct line_count *seen)
{
  char *data = piece->data;
  size_t len = piece->len;
  if (r->after_cr && len && data[0] == '\n')
    {
      seen->line_ends--;
      data += !r->carry.len;
      len -= !r->carry.len;
    }
  r->after_cr = len && data[len - 1] == '\r';
  struct span carry = buffer_since (&r->carry, 0);
  if (piece->last && (r->next.continued || !input_at_line_start (carry)))
    {
      data[len++] = '\n';
      seen->line_ends++;
    }
  else if (piece->last)
    r->carry.len = span_before_boms (carry).len;

  bool first_line_end = seen->line_ends && !r->carried.line_ends;
  bool may_end_bom = data[0] == '\xbb' || data[0] == '\xbf';
  seen->line_ends += r->carried.line_ends;
  seen->unclean |= r->carried.unclean || may_end_bom;

  struct block b = r->next;
  b.file = piece->file;
  b.standard_input = is_standard_input (b.file);
  b.last = piece->last;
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

/* Trouble ends the run, as no result could say what is missing.  */
static void
check_piece (struct reading const *r, struct worker *w, struct piece const *p)
{
  if (!p->trouble.kind)
    return;
  worker_flush (w);
  trouble_report (&p->trouble, p->file, r->next.line + r->carried.line_ends);
}

static void
handle_piece (struct reading *r, struct reader *reader, struct piece *piece)
{
  piece->data[piece->len] = '\0';
  struct line_count seen = scan->count_lines (
      (struct span){ piece->data, piece->trouble.kind ? 0 : piece->len });

  worker_begin_turn (reader->worker);
  check_piece (r, reader->worker, piece);
  struct block b = take_piece (r, reader, piece, &seen);
  if (piece->last)
    start_file (r);
  source_close (piece);
  r->taken += piece->taken;
  if (r->input->progress)
    progress_update (&r->progress, r->taken);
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
read_pieces (struct worker *w, void *context)
{
  struct reading *r = context;
  struct reader reader = { w };
  for (struct piece *piece = NULL;
       (piece = source_read (r->source, w, piece));)
    {
      handle_piece (r, &reader, piece);
      worker_end_step (w);
    }
  buffer_release (&reader.cleaned);
}

void
input_check (struct input const *input)
{
  source_check (input->files, input->file_count);
}

void
input_read (struct input *input, struct consumer const *consumer)
{
  uint64_t const size = source_check (input->files, input->file_count);
  struct reading r = { input, consumer,
                       source_new (&(struct source_options){
                           input->files, input->file_count, input->encoding,
                           input->block_size, input->threads }) };
  if (input->progress)
    progress_init (&r.progress, size);
  start_file (&r);
  parallel_run (input->threads, read_pieces, &r);
  if (input->progress)
    progress_finish (&r.progress, r.taken);
  buffer_release (&r.carry);
  source_free (r.source);
}
