/* Read a list of files as numbered pieces of text.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/message.h"
#include "sys/machine.h"
#include "sys/pipe.h"
#include "minmax.h"
#include "xalloc.h"

enum
{
  FEEDS_MAX = 64, /* Files under way at once.  */
  LEAD = 4        /* Pieces by which unpacking tries to stay ahead.  */
};

/* How much each further thread may unpack of files whose turn has not come. */
#define READ_AHEAD (32 * MiB)

/* A file under way, and the pieces that have been made of it.  */
struct feed
{
  char const *file;
  struct stream stream;
  bool opened, ended;
  bool busy;        /* A thread is using the stream, without the lock.  */
  uint64_t counted; /* Of the bytes that it has taken.  */
  struct piece *first, *last;
  size_t count;
};

struct source
{
  struct source_options options;

  pthread_mutex_t lock;
  pthread_cond_t changed;
  int idle;              /* Threads that wait for CHANGED.  */
  size_t current, begun; /* Numbers of files; the feeds hold those between. */
  struct feed feeds[FEEDS_MAX];
  size_t queued, queued_max; /* Pieces in all feeds.  */
  struct piece *spares;
  uint64_t total; /* Bytes handed out.  */
};

static char const *const standard_input[] = { "-" };

/* Say why FILE cannot be read, if so.  */
static bool
is_readable (char const *file, struct stat *st, struct stat const *output)
{
  bool const named = !is_standard_input (file);
  if (named ? stat (file, st) != 0
                  || faccessat (AT_FDCWD, file, R_OK, AT_EACCESS) != 0
            : fstat (STDIN_FILENO, st) != 0)
    complain (errno, "%s", shown_name (file));
  else if (S_ISDIR (st->st_mode))
    complain (EISDIR, "%s", shown_name (file));
  else if (S_ISREG (st->st_mode) && S_ISREG (output->st_mode)
           && st->st_dev == output->st_dev && st->st_ino == output->st_ino)
    complain (0, "%s: input file is output file", shown_name (file));
  else
    return true;
  return false;
}

uint64_t
source_check (char const *const *files, size_t count)
{
  struct stat output;
  if (fstat (STDOUT_FILENO, &output) != 0)
    output.st_mode = 0;
  bool readable = true;
  bool regular = true;
  uint64_t size = 0;
  for (size_t i = 0; i < MAX (count, 1); i++)
    {
      struct stat st = { 0 };
      readable
          &= is_readable (count ? files[i] : *standard_input, &st, &output);
      regular &= S_ISREG (st.st_mode);
      size += st.st_size;
    }
  if (!readable)
    exit (EXIT_FAILURE);
  return regular ? size : 0;
}

struct source *
source_new (struct source_options const *options)
{
  struct source *s = xzalloc (sizeof *s);
  s->options = *options;
  if (!options->file_count)
    {
      s->options.files = standard_input;
      s->options.file_count = 1;
    }
  pthread_mutex_init (&s->lock, NULL);
  pthread_cond_init (&s->changed, NULL);
  return s;
}

void
source_free (struct source *s)
{
  for (struct piece *p; (p = s->spares); free (p))
    s->spares = p->next;
  free (s);
}

static void
put_spare (struct source *s, struct piece *p)
{
  if (!p)
    return;
  p->next = s->spares;
  s->spares = p;
}

/* An empty piece of F: *OWN, which is in this thread's cache, if there is
   one.  */
static struct piece *
blank_piece (struct source *s, struct feed const *f, struct piece **own)
{
  struct piece *p = *own ? *own : s->spares;
  if (!p)
    p = xmalloc (sizeof *p + PIECE_HEADROOM + 64 + s->options.piece_size + 2
                 + PADDING);
  else if (!*own)
    s->spares = p->next;
  *own = NULL;
  char *data = (char *)(p + 1) + PIECE_HEADROOM;
  *p = (struct piece){ f->file, data + -(uintptr_t)data % 64, .fd = -1 };
  return p;
}

static struct feed *
feed_of (struct source *s, size_t number)
{
  struct feed *f = &s->feeds[number % FEEDS_MAX];
  if (number == s->begun)
    *f = (struct feed){ s->options.files[s->begun++] };
  return f;
}

/* Can threads read F side by side?  It must not be busy.  */
static bool
is_shared (struct feed const *f)
{
  return f->stream.offset < f->stream.size;
}

/* Open F, or else add a piece to it.  The lock is let go meanwhile.  */
static void
advance (struct source *s, struct feed *f, struct piece **own)
{
  struct piece *p = f->opened ? blank_piece (s, f, own) : NULL;
  f->busy = true;
  pthread_mutex_unlock (&s->lock);
  if (!p)
    stream_open (&f->stream, f->file, s->options.encoding);
  else if (!(p->len
             = stream_read (&f->stream, p->data, s->options.piece_size)))
    stream_release (&f->stream);
  pthread_mutex_lock (&s->lock);
  f->busy = false;
  f->opened = true;
  if (p && p->len)
    {
      p->taken = f->stream.taken - f->counted;
      f->counted = f->stream.taken;
      *(f->count++ ? &f->last->next : &f->first) = p;
      f->last = p;
      s->queued++;
    }
  else if (p)
    {
      f->ended = true;
      *own = p;
    }
}

/* May FILE be opened before its turn, with no one the wiser?  */
static bool
is_regular_file (char const *file)
{
  struct stat st;
  return !is_standard_input (file) && stat (file, &st) == 0
         && S_ISREG (st.st_mode);
}

/* The first of the packed files after the current one that needs a thread, if
   there is memory to spare for it.  */
static struct feed *
later_feed (struct source *s)
{
  struct source_options const *o = &s->options;
  if (!s->queued_max && s->current + 1 < o->file_count)
    s->queued_max
        = 1
          + MIN ((o->threads - 1) * READ_AHEAD, machine_budget () / 8)
                / (o->piece_size + PIECE_HEADROOM);
  for (size_t i = s->current + 1;
       i < MIN (o->file_count,
                s->current + MIN (FEEDS_MAX, 2 * (size_t)o->threads))
       && s->queued < s->queued_max;
       i++)
    {
      if (i == s->begun && !is_regular_file (o->files[i]))
        break;
      struct feed *f = feed_of (s, i);
      if (!f->busy && f->opened && !f->stream.decodes)
        break;
      if (!f->busy && !f->ended)
        return f;
    }
  return NULL;
}

/* Should this thread make another piece of F, the current feed, rather than
   take one?  Unpacking is the slowest work, so it should never pause.  But a
   pipe may block, and then some other thread must be there for the pieces. */
static bool
should_advance (struct source const *s, struct feed const *f)
{
  if (f->busy || f->ended || is_shared (f))
    return false;
  return !f->count
         || (f->stream.decodes && f->count < LEAD && 1 < s->options.threads
             && (f->stream.regular ? s->options.piece_size <= s->total
                                   : f->count <= (size_t)s->idle));
}

/* Take the next piece of F, the current feed, if it is ready.  If it has yet
   to be read, set *OFFSET to where.  */
static struct piece *
take_piece (struct source *s, struct feed *f, struct piece **own,
            off_t *offset)
{
  struct piece *p = f->first;
  if (f->count)
    {
      f->first = p->next;
      f->count--;
      s->queued--;
      return p;
    }
  if (f->busy)
    return NULL;
  p = blank_piece (s, f, own);
  p->fd = f->stream.fd;
  if (f->ended)
    {
      p->last = true;
      p->trouble = f->stream.trouble;
      p->taken = f->stream.taken - f->counted;
      s->current++;
      return p;
    }
  *offset = f->stream.offset;
  p->len = p->taken
      = MIN ((uint64_t)(f->stream.size - *offset), s->options.piece_size);
  f->stream.offset += (off_t)p->len;
  return p;
}

/* With the lock held, work or wait until there is a piece or no more.  */
static struct piece *
next_piece (struct source *s, struct piece **own, off_t *offset)
{
  while (s->current < s->options.file_count)
    {
      struct feed *f = feed_of (s, s->current);
      struct feed *work = should_advance (s, f) ? f : NULL;
      struct piece *p = work ? NULL : take_piece (s, f, own, offset);
      if (p)
        return p;
      if (!work && f->opened && f->stream.decodes && f->stream.regular)
        work = later_feed (s);
      if (work)
        {
          if (s->idle && f->count)
            pthread_cond_signal (&s->changed);
          advance (s, work, own);
          continue;
        }
      s->idle++;
      pthread_cond_wait (&s->changed, &s->lock);
      s->idle--;
    }
  return NULL;
}

struct piece *
source_read (struct source *s, struct worker *w, struct piece *done)
{
  off_t offset = -1;
  pthread_mutex_lock (&s->lock);
  struct piece *p = next_piece (s, &done, &offset);
  put_spare (s, done);
  uint64_t const before = s->total;
  if (p)
    {
      worker_begin_step (w);
      s->total += p->len;
    }
  uint64_t const total = s->total;
  bool const others_wait = s->idle;
  pthread_mutex_unlock (&s->lock);

  /* Each thread that leaves wakes the next, as there may be work for it.  */
  if (others_wait)
    pthread_cond_signal (&s->changed);

  /* Threads and a wide pipe repay their cost only on much input.  */
  if (s->options.piece_size <= total)
    worker_recruit (w);
  if (before < MiB && MiB <= total)
    widen_pipe (STDOUT_FILENO);
  if (0 <= offset)
    p->trouble = stream_read_at (p->fd, p->data, p->len, offset);
  return p;
}

void
source_close (struct piece const *p)
{
  if (p->last && STDIN_FILENO < p->fd)
    close (p->fd);
}
