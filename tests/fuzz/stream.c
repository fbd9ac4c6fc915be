/* Fuzz unpacking and decoding, which must not depend on the size of reads.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fuzz.h"

#include <stdio.h>
#include <unistd.h>

#include "io/stream.h"

/* Up to about a MiB of standard input, or none if it is troubled.  */
static struct span
read_all (size_t size)
{
  assert_int_equal (lseek (STDIN_FILENO, 0, SEEK_SET), 0);
  struct stream s;
  stream_open (&s, "-", NULL);
  struct buffer text = { 0 };
  for (size_t n = 1; n && text.len < MiB; text.len += n)
    n = stream_read (&s, buffer_reserve (&text, size), size);
  stream_release (&s);
  struct span all = take_buffer (&text);
  return s.trouble.kind || MiB <= all.len ? (struct span){ "", 0 } : all;
}

void
fuzz (unsigned char setting, struct span text)
{
  struct span const starts[]
      = { S (""), S ("\x1f\x8b\x08"), S ("\x28\xb5\x2f\xfd"), S ("\xff\xfe") };
  struct span const start = starts[setting % countof (starts)];
  static FILE *file;
  file = file ? file : tmpfile ();
  assert_int_equal (dup2 (fileno (file), STDIN_FILENO), STDIN_FILENO);
  assert_int_equal (pwrite (STDIN_FILENO, start.ptr, start.len, 0), start.len);
  assert_int_equal (pwrite (STDIN_FILENO, text.ptr, text.len, start.len),
                    text.len);
  assert_int_equal (ftruncate (STDIN_FILENO, start.len + text.len), 0);
  assert_span_equal (read_all (1 + setting), read_all (64 * KiB));
}
