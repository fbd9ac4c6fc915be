/* One file, read from start to end as text.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "io/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/message.h"
#include "sys/pipe.h"
#include "sys/task.h"
#include "minmax.h"
#include "progname.h"
#include "safe-read.h"
#include "xalloc.h"

#define PEEK_SIZE (4 * KiB)
#define INTAKE_SIZE (128 * KiB)

/* A file can be made to unpack to itself.  */
#define CODECS_MAX 4

struct layer
{
  struct layer *below; /* Null for the file itself.  */
  struct magic format;
  void *state;
  bool at_boundary;
  bool starved; /* The codec has done what it can with IN.  */
  bool ended;

  struct flow flow;  /* Its IN is what remains of INTAKE.  */
  struct span ready; /* Output that waits in PEEKED.  */
  char peeked[PEEK_SIZE];
  char intake[];
};

static size_t
read_file (struct stream *s, char *dest, size_t size)
{
  if (s->size)
    lseek (s->fd, s->offset, SEEK_SET);
  s->offset = s->size = 0;
  size_t n = safe_read (s->fd, dest, size);
  if (n == SAFE_READ_ERROR)
    {
      s->trouble = (struct trouble){ TROUBLE_READ, errno };
      return 0;
    }

  /* A wide pipe repays its cost only on much input.  */
  if (s->pipe && s->taken < MiB && MiB <= s->taken + n)
    widen_pipe (s->fd);
  s->taken += n;
  return n;
}

/* NOLINTBEGIN(misc-no-recursion): CODECS_MAX bounds it.  */
static size_t read_layer (struct stream *, struct layer *, char *, size_t);

/* Add to L's intake.  Return false if the layer below ends in trouble.  */
static bool
feed (struct stream *s, struct layer *l)
{
  struct flow *f = &l->flow;
  memmove (l->intake, f->in.ptr, f->in.len);
  size_t n = read_layer (s, l->below, l->intake + f->in.len,
                         INTAKE_SIZE - f->in.len);
  f->in = (struct span){ l->intake, f->in.len + n };
  f->in_ends = !n;
  l->starved = false;
  return n || !s->trouble.kind;
}

/* Let L's codec take a step.  Return false if it will take no more.  */
static bool
step (struct stream *s, struct layer *l)
{
  struct flow *f = &l->flow;
  while (l->at_boundary && l->format.codec->padded && f->in.len && !*f->in.ptr)
    f->in = span_after (f->in, 1);
  enum trouble_kind kind = TROUBLE_NONE;
  if (l->at_boundary && !f->in.len)
    l->starved = true;
  else
    {
      struct flow const before = *f;
      enum codec_status status = l->format.codec->step (l->state, f);
      l->at_boundary = status == CODEC_BOUNDARY;
      l->starved = status == CODEC_MORE && f->in.len == before.in.len
                   && f->room == before.room;
      kind = (status == CODEC_DAMAGED    ? TROUBLE_DAMAGED
              : status == CODEC_TOO_BIG  ? TROUBLE_TOO_BIG
              : l->starved && f->in_ends ? TROUBLE_CUT
                                         : TROUBLE_NONE);
    }
  if (kind)
    s->trouble = (struct trouble){ kind, 0, l->format };
  return !kind && !(l->starved && f->in_ends);
}

/* Make up to SIZE bytes of L's output, at least CODEC_ROOM_MIN if it has a
   codec.  Unless the file is regular, wait for no more than the first.  */
static size_t
produce (struct stream *s, struct layer *l, char *dest, size_t size)
{
  if (!l->below && !l->ended)
    {
      size_t n = read_file (s, dest, size);
      l->ended = !n;
      return n;
    }
  struct flow *f = &l->flow;
  f->out = dest;
  f->room = size;
  while (!l->ended && CODEC_ROOM_MIN <= f->room)
    if (!l->starved)
      l->ended = !step (s, l);
    else if (s->regular || f->room == size)
      l->ended = !feed (s, l);
    else
      break;
  return size - f->room;
}

static size_t
read_layer (struct stream *s, struct layer *l, char *dest, size_t size)
{
  if (!l->ready.len && l->below && size < CODEC_ROOM_MIN)
    l->ready
        = (struct span){ l->peeked, produce (s, l, l->peeked, PEEK_SIZE) };
  if (!l->ready.len)
    return produce (s, l, dest, size);
  size = MIN (size, l->ready.len);
  memcpy (dest, l->ready.ptr, size);
  l->ready = span_after (l->ready, size);
  return size;
}
/* NOLINTEND(misc-no-recursion) */

size_t
stream_read (struct stream *s, char *dest, size_t size)
{
  return s->top ? read_layer (s, s->top, dest, size) : 0;
}

static void
push_layer (struct stream *s, struct magic const *format, void *state)
{
  struct layer *l = xmalloc (sizeof *l + (state ? INTAKE_SIZE : 0));
  *l = (struct layer){ s->top, *format, state, .starved = true,
                       .flow.in.ptr = l->intake };
  s->top = l;
  s->decodes = state;
}

/* The format of what the top layer gives, or null if it is plain text.  */
static struct magic const *
peek (struct stream *s)
{
  struct layer *l = s->top;
  l->ready.ptr = l->peeked;
  while (!l->ended && magic_needs_more (l->ready))
    l->ready.len
        += produce (s, l, l->peeked + l->ready.len, PEEK_SIZE - l->ready.len);
  return magic_of (l->ready);
}

static void
stack_codecs (struct stream *s, char const *encoding)
{
  struct magic const given
      = { .name = encoding, &iconv_codec, .encoding = true };
  for (int count = 0;; count++)
    {
      struct magic const *format = peek (s);
      if (encoding && (!format || format->encoding))
        format = &given;
      if (!format)
        return;
      enum trouble_kind kind = (!format->codec        ? TROUBLE_REFUSED
                                : count == CODECS_MAX ? TROUBLE_NESTED
                                                      : TROUBLE_NONE);
      void *state = kind ? NULL : format->codec->open (format->name);
      if (!state)
        {
          s->trouble = (struct trouble){ kind ? kind : TROUBLE_NO_CONVERTER, 0,
                                         *format };
          stream_release (s);
          return;
        }
      push_layer (s, format, state);
      if (format != &given && s->fd == STDIN_FILENO && task_input_is_cut ())
        die (0, "%s data cannot be read in splits", format->name);
      if (format->encoding)
        return;
    }
}

void
stream_open (struct stream *s, char const *file, char const *encoding)
{
  *s = (struct stream){ STDIN_FILENO };
  if (!is_standard_input (file))
    while ((s->fd = open (file, O_RDONLY)) < 0 && errno == EINTR)
      continue;
  struct stat st;
  if (s->fd < 0 || fstat (s->fd, &st) != 0)
    {
      s->trouble = (struct trouble){ TROUBLE_OPEN, errno };
      return;
    }
  s->regular = S_ISREG (st.st_mode);
  s->pipe = S_ISFIFO (st.st_mode);
  if (s->pipe)
    pipe_promise (s->fd);
  push_layer (s, &(struct magic){ 0 }, NULL);
  stack_codecs (s, encoding);

  /* Files in /proc and /sys have sizes that mean nothing, and no blocks.  */
  if (s->regular && st.st_blocks && s->top && !s->decodes && !s->top->ended
      && s->taken < (uint64_t)st.st_size)
    {
      off_t const end = lseek (s->fd, 0, SEEK_CUR);
      if (end < 0 || st.st_size <= end)
        return;
      s->offset = end - (off_t)s->taken;
      s->size = st.st_size;
      s->taken = s->top->ready.len = 0;
    }
}

struct trouble
stream_read_at (int fd, char *dest, size_t len, off_t offset)
{
  for (size_t done = 0; done < len;)
    {
      ssize_t n = pread (fd, dest + done, len - done, offset + (off_t)done);
      if (0 < n)
        done += n;
      else if (n == 0)
        return (struct trouble){ TROUBLE_SHRANK };
      else if (errno != EINTR)
        return (struct trouble){ TROUBLE_READ, errno };
    }
  return (struct trouble){ TROUBLE_NONE };
}

void
stream_release (struct stream *s)
{
  for (struct layer *l; (l = s->top); free (l))
    {
      s->top = l->below;
      if (l->state)
        l->format.codec->close (l->state);
    }
  if (s->decodes && STDIN_FILENO < s->fd)
    {
      close (s->fd);
      s->fd = -1;
    }
}

char const *
stream_name (char const *file)
{
  char const *name = is_standard_input (file) ? task_input_name () : NULL;
  return name ? name : file;
}

void
trouble_report (struct trouble const *t, char const *file, uintmax_t line)
{
  struct shown const shown_file = show_name (stream_name (file));
  char const *name = shown_file.string;
  char const *format = t->format.name;
  switch (t->kind)
    {
    case TROUBLE_OPEN:
      die (t->error, "%s", name);
    case TROUBLE_READ:
      die (t->error, "%s: read error", name);
    case TROUBLE_SHRANK:
      die (0, "%s: file shrank while it was read", name);
    case TROUBLE_REFUSED:
      die (0, "%s: the input is %s\n%s: %s", name, format, program_name,
           t->format.cure);
    case TROUBLE_NESTED:
      die (0, "%s: the input is packed over the limit of %d times", name,
           CODECS_MAX);
    case TROUBLE_NO_CONVERTER:
      die (0, "%s: iconv has no converter from %s here", name,
           shown_name (format));
    case TROUBLE_TOO_BIG:
      die (0,
           "%s: the %s window is over the limit of %zu MiB; unpack it first",
           name, format, CODEC_WINDOW_MAX / MiB);
    default:
      if (t->format.encoding)
        die (0, "%s:%ju: the text is %s %s; check --encoding", name, line,
             t->kind == TROUBLE_CUT ? "cut short in a character of"
                                    : "not valid",
             shown_name (format));
      die (0, "%s: the %s data is %s", name, format,
           t->kind == TROUBLE_CUT ? "cut short" : "damaged");
    }
}
