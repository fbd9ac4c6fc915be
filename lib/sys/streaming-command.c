/* Read a command as Hadoop Streaming does.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "sys/streaming-command.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "base/hex.h"
#include "xalloc.h"

/* Undo Java's URL encoding, in a new string.  */
static char *
url_decode (char const *in)
{
  char *decoded = xstrdup (in);
  char *out = decoded;
  for (; *in; in++)
    if (in[0] == '%' && hex_byte (in + 1, out))
      {
        out++;
        in += 2;
      }
    else
      *out++ = *in == '+' ? ' ' : *in;
  *out = '\0';
  return decoded;
}

/* Take the next word from *COMMAND as Hadoop does: spaces and quotes both end
   a word, and empty ones vanish.  So an empty result is the end.  */
static struct span
next_word (char const **command)
{
  struct span word = { *command, 0 };
  char const *p = *command;
  while (*p && !word.len)
    if (*p == '"' || *p == '\'')
      {
        word = (struct span){ p + 1, strcspn (p + 1, (char[]){ *p, '\0' }) };
        p = span_end (word) + (*span_end (word) != '\0');
      }
    else
      {
        word = (struct span){ p, strcspn (p, " \"'") };
        p += word.len ? word.len : 1;
      }
  *command = p;
  return word;
}

static struct span
base_name_of (struct span path)
{
  char const *slash = memrchr (path.ptr, '/', path.len);
  return slash ? span_between (slash + 1, span_end (path)) : path;
}

bool
streaming_command_is (char const *encoded, char const *const *argv)
{
  char *command = url_decode (encoded);
  char const *rest = command;
  bool same = span_equal (base_name_of (next_word (&rest)),
                          base_name_of (span_of_string (*argv)));
  while (same && *++argv)
    same = span_equal (next_word (&rest), span_of_string (*argv));
  same = same && !next_word (&rest).len;
  free (command);
  return same;
}
