/* zstd, bzip2, xz and iconv, as codecs.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "io/codec.h"

#include <bzlib.h>
#include <errno.h>
#include <iconv.h>
#include <lzma.h>
#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "xalloc.h"

static void *
zstd_open (MAYBE_UNUSED char const *encoding)
{
  ZSTD_DCtx *z = ZSTD_createDCtx ();
  if (!z)
    xalloc_die ();
  ZSTD_DCtx_setParameter (z, ZSTD_d_windowLogMax, CODEC_WINDOW_LOG);
  return z;
}

static enum codec_status
zstd_step (void *z, struct flow *f)
{
  ZSTD_inBuffer in = { f->in.ptr, f->in.len };
  ZSTD_outBuffer out = { f->out, f->room };
  size_t result = ZSTD_decompressStream (z, &out, &in);
  flow_advance (f, in.size - in.pos, out.size - out.pos);
  switch (ZSTD_getErrorCode (result))
    {
    case ZSTD_error_no_error:
      return result ? CODEC_MORE : CODEC_BOUNDARY;
    case ZSTD_error_memory_allocation:
      xalloc_die ();
    case ZSTD_error_frameParameter_windowTooLarge:
      return CODEC_TOO_BIG;
    default:
      return CODEC_DAMAGED;
    }
}

static void
zstd_close (void *z)
{
  ZSTD_freeDCtx (z);
}

struct codec const zstd_codec = { zstd_open, zstd_step, zstd_close, true };

static void *
bzip2_open (MAYBE_UNUSED char const *encoding)
{
  return xzalloc (sizeof (bz_stream));
}

static enum codec_status
bzip2_step (void *state, struct flow *f)
{
  bz_stream *z = state;
  if (!z->state && BZ2_bzDecompressInit (z, 0, false) != BZ_OK)
    xalloc_die ();
  z->next_in = (char *)f->in.ptr;
  z->avail_in = f->in.len;
  z->next_out = f->out;
  z->avail_out = f->room;
  int result = BZ2_bzDecompress (z);
  flow_advance (f, z->avail_in, z->avail_out);
  if (result == BZ_MEM_ERROR)
    xalloc_die ();
  if (result != BZ_STREAM_END)
    return result == BZ_OK ? CODEC_MORE : CODEC_DAMAGED;
  BZ2_bzDecompressEnd (z);
  return CODEC_BOUNDARY;
}

static void
bzip2_close (void *z)
{
  BZ2_bzDecompressEnd (z);
  free (z);
}

struct codec const bzip2_codec = { bzip2_open, bzip2_step, bzip2_close, true };

static void
xz_start (lzma_stream *z)
{
  if (lzma_stream_decoder (z, CODEC_WINDOW_MAX + MiB, 0) != LZMA_OK)
    xalloc_die ();
}

static void *
xz_open (MAYBE_UNUSED char const *encoding)
{
  lzma_stream *z = xzalloc (sizeof *z);
  xz_start (z);
  return z;
}

static enum codec_status
xz_step (void *state, struct flow *f)
{
  lzma_stream *z = state;
  z->next_in = (uint8_t const *)f->in.ptr;
  z->avail_in = f->in.len;
  z->next_out = (uint8_t *)f->out;
  z->avail_out = f->room;
  lzma_ret result = lzma_code (z, LZMA_RUN);
  flow_advance (f, z->avail_in, z->avail_out);
  if (result == LZMA_MEM_ERROR)
    xalloc_die ();
  if (result == LZMA_STREAM_END)
    xz_start (z);
  return (result == LZMA_STREAM_END                       ? CODEC_BOUNDARY
          : result == LZMA_OK || result == LZMA_BUF_ERROR ? CODEC_MORE
          : result == LZMA_MEMLIMIT_ERROR                 ? CODEC_TOO_BIG
                                                          : CODEC_DAMAGED);
}

static void
xz_close (void *z)
{
  lzma_end (z);
  free (z);
}

struct codec const xz_codec = { xz_open, xz_step, xz_close, true };

static void *
text_open (char const *encoding)
{
  iconv_t converter = iconv_open ("UTF-8", encoding);
  if ((intptr_t)converter != -1)
    return converter;
  if (errno == ENOMEM)
    xalloc_die ();
  return NULL;
}

static enum codec_status
text_step (void *converter, struct flow *f)
{
  char *in = (char *)f->in.ptr;
  size_t result = iconv (converter, &in, &f->in.len, &f->out, &f->room);
  f->in.ptr = in;

  /* Some converters hold a letter back until they see its accent.  */
  if (result != SIZE_MAX && f->in_ends)
    result = iconv (converter, NULL, NULL, &f->out, &f->room);
  return (result == SIZE_MAX ? errno == EILSEQ ? CODEC_DAMAGED : CODEC_MORE
          : f->in_ends       ? CODEC_BOUNDARY
                             : CODEC_MORE);
}

static void
text_close (void *converter)
{
  iconv_close (converter);
}

struct codec const iconv_codec = { text_open, text_step, text_close };
