/* Find the structure in text, 64 bytes at a time.
   SPDX-License-Identifier: GPL-3.0-or-later

   The kernels are written once, in scan-kernels.h, and compiled for each
   instruction set.  They do no I/O and no allocation.  All text must be
   padded, and offsets count from its start.  */

#ifndef KV_SCAN_H
#define KV_SCAN_H

#include "bytes.h"

enum
{
  /* A kernel stops soon after it has found this many offsets...  */
  SCAN_BATCH = 1024,
  /* ...or this many, if it has not yet reached the end of a row.  */
  SCAN_LIMIT = 8 * 1024,
  /* The longest separator that the fields kernel takes.  */
  SCAN_SEPARATOR_MAX = 16
};

/* Ascending offsets.  Kernels write junk a little way past COUNT.  */
struct offsets
{
  size_t count;
  uint32_t at[SCAN_LIMIT + 128];
};

struct survey
{
  size_t line_ends; /* LF, CRLF and lone CR.  */
  bool unclean;     /* There may be a CR or a BOM.  */
};

enum word_class
{
  WORDS_NOT_SPACE,   /* Anything but ASCII white space.  */
  WORDS_NOT_TAB,     /* Anything but TAB and LF.  */
  WORDS_NOT_BLANK,   /* Anything but space, TAB and LF.  */
  WORDS_ALPHANUMERIC /* ASCII letters, digits and '_', and all but ASCII.  */
};

/* How a row is divided into fields.  */
struct dialect
{
  struct span separator; /* If empty, runs of blanks.  */
  bool quotes;           /* CSV rules.  */
  bool escape;           /* Backslashes need care.  */
};

struct field_index
{
  struct offsets bounds; /* A spare, then separators and LFs not quoted.  */
  struct offsets ends;   /* Only the LFs.  */
  struct offsets dirt;   /* Bytes that a plain copy would get wrong.  */
};

struct scanner
{
  char const *name;
  bool (*supported) (void);

  /* TEXT must not end between the bytes of a CRLF.  */
  struct survey (*survey) (struct span text);

  /* Copy TEXT to DEST with LF for each line end and no BOM at the start of a
     line, which DEST is if DEST[-1] is an LF.  Return the end of the copy.  */
  char *(*clean) (char *dest, struct span text);

  /* The offset just after the COUNTth LF, which TEXT must hold.  */
  size_t (*skip_lines) (struct span text, size_t count);

  /* Find each LF and the first SEPARATOR of each line.  */
  void (*rows) (struct span text, char separator, struct offsets *);

  /* Find the start and the end of each word, as pairs.  Return the offset at
     which to go on.  */
  size_t (*words) (struct span text, enum word_class, struct offsets *);

  /* The offset of the first byte that may start a BOM or white space beyond
     ASCII, or else the length of TEXT.  */
  size_t (*wide_space) (struct span text);

  /* Index the leading rows of TEXT.  Stop before a row that is too wide, or
     whose quotes or separators are irregular; so there may be none.  */
  void (*fields) (struct span text, struct dialect const *,
                  struct field_index *);
};

/* The variants built for this architecture, best first, then null.  */
extern struct scanner const *const scanners[];

/* The one in use.  */
extern struct scanner const *scan;

/* Choose the variant called NAME, or if it is null the best, before any
   thread starts.  Return false if this CPU has no such variant.  */
bool scan_init (char const *name);

/* For the kernels: the positions and the number of each byte's set bits.  */
extern uint32_t scan_bit_positions[256][8];
extern uint8_t scan_bit_counts[256];
extern struct scanner const scan_avx2, scan_sse2, scan_neon, scan_portable;

#endif
