/* Messages on standard error.
   SPDX-License-Identifier: GPL-3.0-or-later

   Any thread may call these.  Users' text goes through shown or shown_name,
   so that it cannot steer a terminal or pose as a Hadoop counter.  */

#ifndef KV_MESSAGE_H
#define KV_MESSAGE_H

#include "base/bytes.h"

enum
{
  EXIT_USAGE = 2
};

/* Whether standard error ends in an unfinished line, as of a meter.  */
extern _Atomic bool message_line_open;

/* Report a trouble that does not end the program.  */
void complain (int errnum, char const *format, ...)
    ATTRIBUTE_FORMAT ((printf, 2, 3));

/* Report a failure, with the reason ERRNUM unless it is 0, and exit.  If
   several threads fail, only the first is heard.  */
_Noreturn void die (int errnum, char const *format, ...)
    ATTRIBUTE_FORMAT ((printf, 2, 3));

/* Report a mistake in the command line, point at --help, and exit.  */
_Noreturn void die_usage (char const *format, ...)
    ATTRIBUTE_FORMAT ((printf, 1, 2));
_Noreturn void die_try_help (void);

/* Is C a control, or a character that hides or reorders text?  */
bool character_is_unseen (uint32_t c);

/* A string that lives until the end of the full expression that made it.  */
struct shown
{
  char string[1024];
};

struct shown show_text (struct span);
struct shown show_name (char const *);

/* TEXT in quotes, cut short, with its control bytes escaped.  */
#define shown(text) (show_text (text).string)
#define shown_string(text) shown (span_of_string (text))

/* A file's NAME, quoted for the shell if it needs to be.  */
#define shown_name(name) (show_name (name).string)

#endif
