/* What the unit tests and the fuzzers share.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "support.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/message.h"
#include "progname.h"
#include "xalloc.h"

static uint64_t seed, draws;
static struct buffer allocations;

void
support_init (void)
{
  char const *text = getenv ("KVUTILS_TEST_SEED");
  seed = hash_stable (span_of_string (text ? text : ""), 0);
  set_program_name ("test");
  scan_init (NULL);
  cmocka_set_message_output (CM_OUTPUT_TAP);
}

void *
scratch (size_t size)
{
  void *p = xzalloc (size);
  buffer_append (&allocations, (struct span){ (char *)&p, sizeof p });
  return p;
}

void
scratch_release (void)
{
  void **all = (void *)allocations.data;
  for (size_t i = 0; i < allocations.len / sizeof *all; i++)
    free (all[i]);
  allocations.len = 0;
}

static void
copy_with_padding (char *dest, struct span s)
{
  static char const junk[] = "\"\n,5\xbb\xbf\x80\t\r.a \xef\xbb\xbf|";
  if (s.len)
    memcpy (dest, s.ptr, s.len);
  for (size_t i = s.len; i < s.len + PADDING; i++)
    dest[i] = junk[i % sizeof junk];
}

struct span
padded (struct span s)
{
  char *copy = scratch (s.len + PADDING);
  copy_with_padding (copy, s);
  return (struct span){ copy, s.len };
}

struct text *
text_of (struct span s)
{
  struct text *text = scratch (sizeof *text + s.len + PADDING);
  text->len = s.len;
  copy_with_padding (text->bytes, s);
  return text;
}

struct span
take_buffer (struct buffer *b)
{
  struct span copy = padded (buffer_since (b, 0));
  buffer_release (b);
  return copy;
}

uint64_t
below (uint64_t bound)
{
  return hash_number (seed, ++draws) % bound;
}

struct span
random_text (struct span vocabulary, size_t most)
{
  /* Weights vary from text to text, so that some have long plain stretches
     and others are dense with one kind of piece.  */
  struct span urn[1024];
  size_t count = 0;
  for (char const *end; (end = memchr (vocabulary.ptr, '/', vocabulary.len));
       vocabulary = span_between (end + 1, span_end (vocabulary)))
    for (size_t n = below (8) ? below (2) + !count : below (60) + 1;
         n && count < countof (urn); n--)
      urn[count++] = span_between (vocabulary.ptr, end);

  struct buffer text = { 0 };
  for (size_t n = below (most + 1); n && count; n--)
    buffer_append (&text, urn[below (count)]);
  return take_buffer (&text);
}

struct span
random_key (size_t most)
{
  static char const bytes[] = "\0\1ab09\x7f\x80\xff";
  size_t len = below (most + 1);
  char *key = scratch (len + 1);
  memset (key, 'a', len);
  for (size_t n = below (4); n; n--)
    key[below (len + 1)]
        = below (4) ? bytes[below (sizeof bytes)] : (char)below (256);
  return padded ((struct span){ key, len });
}

struct span *
random_keys (size_t count, size_t most)
{
  struct span *keys = scratch (count * sizeof *keys);
  for (size_t i = 0; i < count; i++)
    keys[i] = random_key (most);
  return keys;
}

static int
compare_spans (void const *a, void const *b)
{
  return span_compare (*(struct span const *)a, *(struct span const *)b);
}

void
sort_spans (struct span *spans, size_t count)
{
  qsort (spans, count, sizeof *spans, compare_spans);
}

void
assert_span_equal_at (struct span got, struct span wanted, char const *file,
                      int line)
{
  if (span_equal (got, wanted))
    return;
  size_t same = 0;
  while (same < got.len && same < wanted.len
         && got.ptr[same] == wanted.ptr[same])
    same++;
  same = same < 20 ? 0 : same - 20;
  fprintf (stderr, "from byte %zu: %s, not %s\n", same,
           shown (span_after (got, same)), shown (span_after (wanted, same)));
  _fail (file, line);
}

char const *
said_by (void (*function) (void const *), void const *argument, int status)
{
  int ends[2];
  assert_int_equal (pipe (ends), 0);
  fflush (NULL);
  pid_t child = fork ();
  assert_true (0 <= child);
  if (!child)
    {
      dup2 (ends[1], STDERR_FILENO);
      function (argument);
      exit (EXIT_SUCCESS);
    }

  close (ends[1]);
  FILE *stream = fdopen (ends[0], "r");
  char *said = scratch (BUFSIZ + 1);
  assert_true (fread (said, 1, BUFSIZ, stream) < BUFSIZ);
  fclose (stream);
  int ending;
  assert_int_equal (waitpid (child, &ending, 0), child);
  assert_true (WIFEXITED (ending));
  assert_int_equal (WEXITSTATUS (ending), status);
  return said;
}
