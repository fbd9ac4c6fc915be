/* Vector kernels: for the structure of text, for numbers, and for keys.
   SPDX-License-Identifier: GPL-3.0-or-later

   The kernels are written once, in scan-kernels.h and the files that it
   includes, and compiled for each instruction set.  They do no I/O and no
   allocation.  All text must be padded, and offsets count from its start.  */

#ifndef KV_SCAN_H
#define KV_SCAN_H

#include "num/stats.h"

enum
{
  /* A kernel stops soon after it has found this many offsets...  */
  SCAN_BATCH = 1024,
  /* ...or this many, if it has not yet reached the end of a row.  */
  SCAN_LIMIT = 8 * 1024,
  /* The most separators that the rows kernel counts.  */
  SCAN_NTH_MAX = 8,
  /* The longest separator that the fields kernel takes.  */
  SCAN_SEPARATOR_MAX = 16
};

/* Ascending offsets.  Kernels write junk a little way past COUNT.  */
struct offsets
{
  size_t count;
  uint32_t at[SCAN_LIMIT + 128];
};

/* A record, whose line starts with its key.  If it has too few separators to
   end the key, LEN is 0 and the key is the line less trailing separators.  */
struct row
{
  char const *line;
  uint32_t key_len;
  uint32_t len;
};

struct cell_rules
{
  size_t gap, most, room;
  char separator;
};

struct line_count
{
  size_t line_ends; /* LF, CRLF and lone CR.  */
  bool unclean;     /* There may be a CR or a BOM.  */
};

/* What ends a word.  If ALPHANUMERIC, all of ASCII but letters, digits and
   '_'; otherwise SEPARATOR, and the controls from TAB to LAST_CONTROL.  */
struct word_class
{
  bool alphanumeric;
  char separator, last_control;
};

#define WORDS_ALPHANUMERIC ((struct word_class){ true })
#define WORDS_NOT_SPACE ((struct word_class){ false, ' ', '\r' })
#define WORDS_NOT_BLANK ((struct word_class){ false, ' ', '\n' })

/* How a row is divided into fields.  */
struct dialect
{
  struct span separator; /* If empty, runs of blanks.  */
  bool quotes;           /* CSV rules.  */
  bool backslash;        /* It takes the meaning off the next byte.  */
  bool escape;           /* Backslashes and CRs are printed as escapes.  */

  /* If not 0, a quote may or may not be an ordinary byte, and the reading
     counts that gives rows of this width; see fields/tsv.h.  */
  size_t loose_width;

  struct span comment; /* Starts the lines that are no rows; may be empty.  */
};

struct field_index
{
  struct offsets bounds; /* A spare, then separators and LFs not quoted.  */
  size_t rows;           /* How many of them are LFs.  */
  bool quoted;           /* Whether a field may be in quotes...  */
  bool padded;           /* ...or has blanks around it that do not count.  */
  struct offsets coded;  /* Bytes that a plain copy would get wrong.  */
};

/* A bit for each of 64 fields in a row, which run on from row to row.  */
struct mesh
{
  uint64_t chosen;
  uint64_t record_ends; /* The last that is chosen of its row.  */
  uint64_t row_ends;
};

/* Which fields to copy, in their own order, from rows of one width.  */
struct sieve
{
  size_t period;             /* A multiple of the width, at least 64.  */
  struct mesh const *meshes; /* One that starts at each of so many fields. */
};

/* How far some text has been sifted.  */
struct sifted
{
  size_t len; /* Of its whole rows.  The others may go part of the way on.  */
  size_t field; /* That comes next, within the period.  */
  char *out;    /* The end of the records.  */
};

struct json_tokens
{
  uint32_t *at; /* Has room for one for each byte, and 64 more.  */
  size_t count;
  size_t len;   /* Of the text before the first fault in a string.  */
  bool escapes; /* Whether that may have a backslash.  */
};

enum
{
  NUMBERS_UNREAD = 1,     /* Some are left missing.  */
  NUMBERS_THOUSANDTHS = 2 /* Some have three places.  */
};

struct hasher
{
  two_words seeds[2];
};

/* Keys to be found in a table.  */
struct lookup
{
  struct row const *rows;
  uint64_t const *hashes;
  size_t count;
  size_t state_size; /* Each key's state lies so far ahead of it.  */
  bool cached;       /* The table needs no prefetching.  */
  bool short_keys;   /* Nearly all have at most 16 bytes.  */
};

enum
{
  FEW_STATES = 8
};

/* All the states of a table, if it has so few; and a summary for each.  */
struct few_states
{
  size_t count;
  void *at[FEW_STATES];
  struct summary summaries[FEW_STATES];
};

struct key_index;

struct scanner
{
  char const *name;
  bool (*supported) (void);

  /* TEXT must not end between the bytes of a CRLF.  */
  struct line_count (*count_lines) (struct span text);

  /* Copy TEXT to DEST with LF for each line end and no BOM at the start of a
     line, which DEST is if DEST[-1] is an LF.  Return the end of the copy.  */
  char *(*clean) (char *dest, struct span text);

  /* The offset just after the COUNTth LF, which TEXT must hold.  */
  size_t (*skip_lines) (struct span text, size_t count);

  /* Find each LF, and each line's Nth SEPARATOR, up to SCAN_NTH_MAX.  Return
     true if each line has one, and starts with a byte that is neither that nor
     a space or below.  If N is 0, no line must end with SEPARATOR instead.  */
  bool (*rows) (struct span text, char separator, size_t n, struct offsets *);

  /* Find each LF and each quote, up to the end of some line.  Return whether
     there may be a backslash, or any other byte up to CR.  The last line may
     lose its later quotes.  */
  bool (*quotes) (struct span text, struct offsets *);

  /* Find the start and the end of each word, as pairs.  Return the offset at
     which to go on.  */
  size_t (*words) (struct span text, struct word_class, struct offsets *);

  /* The offset of the first byte that may start a BOM or white space beyond
     ASCII, or else the length of TEXT.  */
  size_t (*wide_space) (struct span text);

  /* The offset of the first copy of NAME, whatever the case of its ASCII
     letters, that has no such letter next to it; or the length of TEXT, which
     ends with a line end.  */
  size_t (*find_name) (struct span text, struct span name);

  /* Read what each of ROWS holds from GAP bytes after its key on, if that is
     up to 24 bytes of digits, a decimal MARK and a minus sign, with at most
     18 digits after its leading zeros.  Make the other numbers missing. Return
     which of the NUMBERS_ flags apply.  Tools call numbers_read instead.  */
  int (*numbers) (struct row const *rows, size_t count, size_t gap, char mark,
                  struct decimal *);

  /* Replace the first few of COUNT decimals A by their sums with B, their
     differences or their products, as SYMBOL is '+', '-' or '*'.  Return how
     many: nearly all, if each column is of short numbers, with like places
     unless they are to be multiplied or written.  */
  size_t (*arithmetic) (char symbol, struct decimal *a,
                        struct decimal const *b, size_t count);

  /* Likewise write the first few of COUNT NUMBERS, each somewhere in its 16
     bytes of SLOTS, and set TEXTS to where.  */
  size_t (*write_column) (struct decimal const *numbers, size_t count,
                          char *slots, struct span *texts);

  /* Likewise summarize the first few of COUNT NUMBERS by their STATES, which
     are among FEW.  Only if RANGE are the least and the greatest found.  */
  size_t (*summarize) (struct decimal const *numbers, void *const *states,
                       size_t count, bool range, struct few_states *few);

  /* Set WIDTHS to how many fields each of COUNT ROWS has.  If it has nothing
     after its key, empty ones at its end may be left out.  */
  void (*widths) (struct row const *rows, size_t count, char separator,
                  uint32_t *widths);

  /* Divide what ROWS hold from GAP bytes after their keys into CELLS, at most
     MOST of each row: rows whose key is what precedes them.  Set ENDS to how
     many cells there are up to each row's end.  Return false if that might
     take more than ROOM.  */
  bool (*cells) (struct row const *rows, size_t count, struct cell_rules,
                 struct row *cells, uint32_t *ends);

  /* Likewise, but set COLUMNS[J][I] to the cell FIELDS[J], from 0, of row I:
     an empty one if it has none.  There are MOST FIELDS, and they ascend.  */
  void (*columns) (struct row const *rows, size_t count, struct cell_rules,
                   size_t const *fields, struct row *const *columns);

  /* Index the leading rows of TEXT.  Stop before a row that is too wide, or
     whose quotes or separators are irregular; so there may be none.  */
  void (*fields) (struct span text, struct dialect const *,
                  struct field_index *);

  /* Write records of chosen fields at OUT, which has room for TEXT, for as
     long as those need only copying and no row may be blank.  The dialect is
     one with a separator of one byte, and no escapes.  May be null.  */
  struct sifted (*sift) (struct span text, struct dialect const *,
                         struct sieve const *, char *out);

  /* Find the start of each string and word, each of {}[]:, and each LF.  Stop
     at a control byte or a bad escape in a string.  */
  void (*json) (struct span text, struct json_tokens *);

  /* Hash the keys of COUNT ROWS.  Unlike all else, this differs between the
     variants.  */
  void (*hash) (struct hasher const *, struct row const *rows, size_t count,
                uint64_t *hashes);

  /* Set STATES from the slots where the keys are most likely to be.  List in
     WRONG those that are not there, and return how many they are.  */
  size_t (*search) (struct key_index const *, struct lookup const *,
                    void **states, uint16_t *wrong);
};

/* The variants built for this architecture, best first, then null.  */
extern struct scanner const *const scanners[];

/* The one in use.  */
extern struct scanner const *scan;

/* Choose the variant called NAME, or if it is null the best, before any
   thread starts.  Return false if this CPU has no such variant.  */
bool scan_init (char const *name);

/* For the kernels.  */
extern struct scan_tables
{
  uint32_t positions[256][8]; /* Of the bits set in each byte.  */
  uint32_t eights[8]; /* As a constant, GCC would make it anew at each use.  */
  uint8_t counts[256];
} scan_tables;
extern struct scanner const scan_avx512, scan_avx2, scan_sse2, scan_neon,
    scan_portable;

#endif
