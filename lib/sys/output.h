/* Standard output.
   SPDX-License-Identifier: GPL-3.0-or-later

   Results bypass stdio: they are gathered in buffers and written here, by
   one thread at a time.  */

#ifndef KV_OUTPUT_H
#define KV_OUTPUT_H

#include "base/buffer.h"

/* Write and empty the buffer.  Any error ends the program: quietly, by
   SIGPIPE, if the reader has gone.  */
void output_flush (struct buffer *);

#endif
