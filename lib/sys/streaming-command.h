/* Read a command as Hadoop Streaming does.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_STREAMING_COMMAND_H
#define KV_STREAMING_COMMAND_H

/* Is the command that a job property holds, ENCODED as in a URL, just ARGV,
   wherever its program is?  */
bool streaming_command_is (char const *encoded, char const *const *argv);

#endif
