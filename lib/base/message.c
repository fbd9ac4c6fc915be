/* Messages on standard error.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "base/message.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistr.h>

#include "progname.h"
#include "quotearg.h"
#include "xalloc.h"

enum
{
  SHOWN_BYTES = 72
};

_Atomic bool message_line_open;

ATTRIBUTE_FORMAT ((printf, 2, 0))
static void
say (int errnum, char const *format, va_list args)
{
  fprintf (stderr,
           "%s%s: ", atomic_exchange (&message_line_open, false) ? "\n" : "",
           program_name);
  vfprintf (stderr, format, args);
  fprintf (stderr, "%s%s\n", errnum ? ": " : "",
           errnum ? strerror (errnum) : "");
}

void
complain (int errnum, char const *format, ...)
{
  va_list args;
  va_start (args, format);
  say (errnum, format, args);
  va_end (args);
}

void
die (int errnum, char const *format, ...)
{
  static pthread_mutex_t never_unlocked = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock (&never_unlocked);
  va_list args;
  va_start (args, format);
  say (errnum, format, args);
  va_end (args);
  exit (EXIT_FAILURE);
}

void
die_usage (char const *format, ...)
{
  va_list args;
  va_start (args, format);
  say (0, format, args);
  va_end (args);
  die_try_help ();
}

void
die_try_help (void)
{
  fprintf (stderr, "Try '%s --help' for more information.\n", program_name);
  exit (EXIT_USAGE);
}

void
xalloc_die (void)
{
  die (0, "memory exhausted");
}

bool
character_is_unseen (uint32_t c)
{
  return c < ' ' || (0x7f <= c && c <= 0xa0) || (0x2000 <= c && c <= 0x200f)
         || (0x2028 <= c && c <= 0x202f) || (0x2060 <= c && c <= 0x206f)
         || c == 0xfeff;
}

/* gnulib's quote would escape all but ASCII, as we never set a locale.  */
struct shown
show_text (struct span text)
{
  struct shown result;
  char *out = result.string;
  *out++ = '\'';
  size_t i = 0;
  while (i < text.len && i < SHOWN_BYTES)
    {
      ucs4_t c;
      int len = u8_mbtoucr (&c, (uint8_t const *)text.ptr + i, text.len - i);
      if (0 < len && !character_is_unseen (c))
        {
          out = mempcpy (out, text.ptr + i, len);
          i += len;
          continue;
        }
      unsigned char byte = text.ptr[i++];
      if (byte == '\t' || byte == '\n' || byte == '\r')
        out = stpcpy (out, byte == '\t'   ? "\\t"
                           : byte == '\n' ? "\\n"
                                          : "\\r");
      else
        out += sprintf (out, "\\x%02x", byte);
    }
  stpcpy (out, i < text.len ? "'..." : "'");
  return result;
}

struct shown
show_name (char const *name)
{
  struct shown result = { "" };
  size_t len = strlen (name);
  bool plain = 0 < len;
  for (size_t i = 0; plain && i < len;)
    {
      ucs4_t c;
      int n = u8_mbtoucr (&c, (uint8_t const *)name + i, len - i);
      plain = 0 < n && !character_is_unseen (c)
              && (0x80 <= c || !strchr (" !\"#$&'()*;<>?[\\]`{|}~", c));
      i += n;
    }
  if (plain)
    snprintf (result.string, sizeof result.string, "%s", name);
  else
    {
      struct quoting_options *options = clone_quoting_options (NULL);
      set_quoting_style (options, shell_escape_always_quoting_style);
      quotearg_buffer (result.string, sizeof result.string - 1, name, len,
                       options);
      free (options);
    }
  return result;
}
