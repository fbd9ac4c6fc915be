/* gzip as a codec, on ISA-L.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "io/codec.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>

#include "xalloc.h"

struct gzip
{
  struct inflate_state state;

  /* isal_inflate would lose its place in a header that comes in parts.  */
  struct isal_gzip_header header;
  bool in_header;
};

static void
start_member (struct gzip *z)
{
  isal_inflate_init (&z->state);
  z->state.crc_flag = ISAL_GZIP_NO_HDR_VER;
  z->header = (struct isal_gzip_header){ 0 };
  isal_gzip_header_init (&z->header);
  z->in_header = true;
}

static void *
gzip_open (MAYBE_UNUSED char const *encoding)
{
  struct gzip *z = xmalloc (sizeof *z);
  start_member (z);
  return z;
}

static enum codec_status
gzip_step (void *state, struct flow *f)
{
  struct gzip *z = state;
  z->state.next_in = (uint8_t *)f->in.ptr;
  z->state.avail_in = f->in.len;
  z->state.next_out = (uint8_t *)f->out;
  z->state.avail_out = f->room;
  int result = ISAL_DECOMP_OK;
  if (z->in_header)
    result = isal_read_gzip_header (&z->state, &z->header);
  z->in_header = result != ISAL_DECOMP_OK;
  if (!z->in_header)
    result = isal_inflate (&z->state);

  /* After a fault, its count of the input may be anything.  */
  bool const damaged = result != ISAL_DECOMP_OK && result != ISAL_END_INPUT;
  flow_advance (f, damaged ? 0 : z->state.avail_in, z->state.avail_out);
  if (damaged)
    return CODEC_DAMAGED;
  if (z->state.block_state != ISAL_BLOCK_FINISH)
    return CODEC_MORE;
  start_member (z);
  return CODEC_BOUNDARY;
}

struct codec const gzip_codec = { gzip_open, gzip_step, free, true };
