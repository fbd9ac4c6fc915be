/* gzip as a codec, on zlib: slower than ISA-L, but to be had everywhere.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "io/codec.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

#include "xalloc.h"

static void *
gzip_open (MAYBE_UNUSED char const *encoding)
{
  int const gzip_wrapper = 16;
  z_stream *z = xzalloc (sizeof *z);
  if (inflateInit2 (z, MAX_WBITS + gzip_wrapper) != Z_OK)
    xalloc_die ();
  return z;
}

static enum codec_status
gzip_step (void *state, struct flow *f)
{
  z_stream *z = state;
  z->next_in = (Bytef const *)f->in.ptr;
  z->avail_in = f->in.len;
  z->next_out = (Bytef *)f->out;
  z->avail_out = f->room;
  int result = inflate (z, Z_NO_FLUSH);
  flow_advance (f, z->avail_in, z->avail_out);
  if (result == Z_MEM_ERROR)
    xalloc_die ();
  if (result != Z_STREAM_END)
    return result == Z_OK || result == Z_BUF_ERROR ? CODEC_MORE
                                                   : CODEC_DAMAGED;
  inflateReset (z);
  return CODEC_BOUNDARY;
}

static void
gzip_close (void *z)
{
  inflateEnd (z);
  free (z);
}

struct codec const gzip_codec = { gzip_open, gzip_step, gzip_close, true };
