/* Libraries that turn packed or encoded bytes into text.
   SPDX-License-Identifier: GPL-3.0-or-later

   A lack of memory ends the program.  */

#ifndef KV_CODEC_H
#define KV_CODEC_H

#include "base/bytes.h"

struct flow
{
  struct span in; /* Under 4 GiB, as is ROOM.  */
  bool in_ends;   /* Nothing follows it.  */
  char *out;
  size_t room;
};

enum codec_status
{
  CODEC_MORE,     /* It needs more input, or more room.  */
  CODEC_BOUNDARY, /* The input may end here; if not, it goes on afresh.  */
  CODEC_DAMAGED,
  CODEC_TOO_BIG /* The input asks for more than CODEC_WINDOW_MAX.  */
};

#define CODEC_WINDOW_LOG 27
#define CODEC_WINDOW_MAX ((size_t)1 << CODEC_WINDOW_LOG)

/* With this much room, a codec can always make progress.  */
#define CODEC_ROOM_MIN 64

struct codec
{
  /* Return the state, or null if there is no such ENCODING.  */
  void *(*open) (char const *encoding);
  enum codec_status (*step) (void *state, struct flow *);
  void (*close) (void *state);
  bool padded; /* NULs may follow a boundary.  */
};

extern struct codec const gzip_codec, zstd_codec, bzip2_codec, xz_codec,
    iconv_codec;

/* Move FLOW on, so that IN_LEFT and ROOM_LEFT bytes remain.  */
INLINE void
flow_advance (struct flow *flow, size_t in_left, size_t room_left)
{
  flow->in = span_after (flow->in, flow->in.len - in_left);
  flow->out += flow->room - room_left;
  flow->room = room_left;
}

#endif
