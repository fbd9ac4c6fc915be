/* Parcels: how the lines of a pipeline travel through a shuffle.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/parcel.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/hash.h"
#include "base/message.h"
#include "job/scratch.h"
#include "sys/output.h"
#include "minmax.h"
#include "xalloc.h"

/* In the order of their arrival.  Those of a table are in upper case.  */
enum
{
  HEADER = 'a',
  WIDTH = 'b',   /* The separator, the key's fields and the widest line's.  */
  MEASURE = 'c', /* The same, to be announced.  */
  LINES = 'd',
  TO_TABLE = 'A' - 'a'
};

#define PARCEL_SIZE (32 * KiB)

struct dealer
{
  struct deal const *deal;
  uint32_t *addresses;
  struct buffer *pending; /* For each reducer.  */
  struct words sample;    /* Sorted.  */
  uint32_t serial;
  size_t width;
  bool wants_header, greeted;
  struct buffer header, out;
};

uint32_t
java_hash (struct span s, uint32_t start)
{
  for (size_t i = 0; i < s.len; i++)
    start = 31 * start + (signed char)s.ptr[i];
  return start & INT32_MAX;
}

struct span
first_fields (struct span line, size_t count, char separator)
{
  struct span rest = line;
  for (; count && rest.ptr; count--)
    fields_next (&rest, separator);
  return rest.ptr ? span_between (line.ptr, MAX (rest.ptr - 1, line.ptr))
                  : line;
}

static size_t
count_fields (struct span line, char separator)
{
  size_t count = 1;
  for (size_t i = 0; i < line.len; i++)
    count += line.ptr[i] == separator;
  return count;
}

static uint32_t *
find_addresses (size_t reducers)
{
  uint32_t *addresses = keep (reducers * sizeof *addresses);
  for (uint32_t n = 1, found = 0; found < reducers; n++)
    {
      char digits[16];
      struct span text = { digits, sprintf (digits, "%" PRIu32, n) };
      uint32_t *address = &addresses[java_hash (text, 0) % reducers];
      found += !*address;
      *address = *address ? *address : n;
    }
  return addresses;
}

static void
send (struct dealer *d, size_t reducer, int kind, struct span text)
{
  d->out.len = sprintf (
      buffer_reserve (&d->out, strlen (d->deal->place) + 32),
      "%" PRIu32 "\t%c.%s.%08" PRIx32 "\t", d->addresses[reducer],
      kind + (d->deal->table ? TO_TABLE : 0), d->deal->place, d->serial++);
  escape_put (&d->out, text, ESCAPE_LINE);
  buffer_put_byte (&d->out, '\n');
  output_flush (&d->out);
}

static void
send_pending (struct dealer *d, size_t reducer)
{
  if (!d->greeted)
    for (size_t i = 0; i < d->deal->reducers; i++)
      send (d, i, HEADER, buffer_since (&d->header, 0));
  d->greeted = true;
  if (d->pending[reducer].len)
    send (d, reducer, LINES, buffer_since (&d->pending[reducer], 0));
  d->pending[reducer].len = 0;
}

/* The reducer whose share of the sample holds CODE.  */
static size_t
find_range (struct dealer const *d, struct span code)
{
  size_t low = 0;
  size_t high = d->sample.count ? d->deal->reducers - 1 : 0;
  while (low < high)
    {
      size_t middle = (low + high + 1) / 2;
      char const *bound
          = d->sample.at[middle * d->sample.count / d->deal->reducers];
      if (span_compare (code, span_of_string (bound)) < 0)
        high = middle - 1;
      else
        low = middle;
    }
  return low;
}

static void
measure_line (struct dealer *d, struct span line)
{
  struct key_format const key = d->deal->key;
  if (line_is_blank (line, key.separator))
    return;
  size_t count = count_fields (line, key.separator);

  /* A separator after a table's key is no sign of a value.  */
  count -= d->deal->table && count == key.fields + 1
           && span_end (line)[-1] == key.separator;
  d->width = MAX (d->width, count);
}

static void
deal_line (struct dealer *d, struct span line)
{
  struct key_format const key = d->deal->key;
  size_t reducer = 0;
  if (d->deal->sample)
    {
      struct span code = first_fields (line, 1, '\t');
      reducer = find_range (d, code);
      line = span_after (line, MIN (code.len + 1, line.len));
    }
  else if (1 < d->deal->reducers)
    reducer = hash_stable (
                  fields_trim (first_fields (line, key.fields, key.separator),
                               key.separator),
                  0)
              % d->deal->reducers;
  if (d->deal->widths || d->deal->measure)
    measure_line (d, line);
  buffer_put_field (&d->pending[reducer], line, '\n');
  if (PARCEL_SIZE <= d->pending[reducer].len)
    send_pending (d, reducer);
}

static _Noreturn void
refuse_headers (struct span one, struct span other)
{
  die (0,
       "the input has different headers, %s and %s; kvsplit -N can match"
       " their columns",
       shown (one), shown (other));
}

/* Keep the first header in KEPT, and see that the others agree.  */
static void
take_header (struct buffer *kept, struct span line)
{
  if (!kept->len)
    buffer_put (kept, line);
  else if (!span_equal (buffer_since (kept, 0), line))
    refuse_headers (buffer_since (kept, 0), line);
}

static void
deal_block (void *context, struct block const *b)
{
  struct dealer *d = context;
  d->wants_header |= d->deal->header && block_starts_file (b, b->text.ptr);
  for (struct span rest = b->text; rest.len;)
    {
      struct span line = fields_next (&rest, '\n');
      if (!d->wants_header)
        deal_line (d, line);
      else if (!line_is_blank (line, '\t'))
        {
          take_header (&d->header, line);
          d->wants_header = false;
        }
    }
}

void
parcels_deal (struct deal const *deal, struct input *input)
{
  struct dealer d = { deal, find_addresses (deal->reducers),
                      keep (deal->reducers * sizeof *d.pending) };
  if (deal->sample)
    {
      if (!file_exists (deal->sample))
        die (errno, "%s", shown_name (deal->sample));
      d.sample = words_split (file_start (deal->sample, SIZE_MAX), '\n');
      for (size_t i = 0; i < d.sample.count; i++)
        *strchrnul (d.sample.at[i], '\t') = '\0';
      words_sort (d.sample);
    }
  input->threads = 1;
  input_read (input, &(struct consumer){ deal_block, .context = &d });

  char const *width
      = phrase ("%c %zu %zu", deal->key.separator, deal->key.fields, d.width);
  for (size_t i = 0; i < deal->reducers; i++)
    {
      if (deal->widths || deal->measure)
        send (&d, i, deal->measure ? MEASURE : WIDTH, span_of_string (width));
      send_pending (&d, i);
      buffer_release (&d.pending[i]);
    }
  buffer_release (&d.header);
  buffer_release (&d.out);
}

void
parcels_wrap (char const *place)
{
  struct dealer d
      = { &(struct deal){ 1, .place = place }, find_addresses (1) };
  char bytes[PARCEL_SIZE];
  for (size_t got; (got = fread (bytes, 1, sizeof bytes, stdin));)
    send (&d, 0, LINES, (struct span){ bytes, got });
  if (ferror (stdin))
    die (errno, "cannot read standard input");
  buffer_release (&d.out);
}

struct gatherer
{
  struct key_format key;
  size_t width;
  bool table;
  bool measured; /* The width is yet to be announced.  */
  struct buffer text, header, out;
};

static struct span
unwrap (struct buffer *text, struct span escaped)
{
  text->len = 0;
  unescape_put (text, escaped);
  *buffer_reserve (text, 1) = '\0';
  return buffer_since (text, 0);
}

static void
print_padded (struct gatherer *g, struct span lines)
{
  while (lines.len)
    {
      struct span line = fields_next (&lines, '\n');
      buffer_put (&g->out, line);
      for (size_t n = count_fields (line, g->key.separator); n < g->width; n++)
        buffer_put_byte (&g->out, g->key.separator);
      buffer_put_byte (&g->out, '\n');
    }
}

/* A reducer's share of a table may lack the widest row.  So add one as wide,
   with an empty key, which matches nothing.  */
static void
print_widest_row (struct gatherer *g)
{
  for (size_t i = 0; g->key.fields < g->width && i < g->width; i++)
    {
      if (g->key.fields <= i)
        buffer_put_byte (&g->out, g->key.separator == '0' ? '1' : '0');
      buffer_put_byte (&g->out, i + 1 < g->width ? g->key.separator : '\n');
    }
}

static void
announce_width (struct gatherer *g)
{
  if (!g->measured)
    return;
  if (g->table)
    print_widest_row (g);
  else
    buffer_put (&g->out, span_of_string (phrase ("%zu\n", MAX (g->width, 1))));
  output_flush (&g->out);
  g->measured = false;
  g->width = 0;
}

static void
open_parcel (struct gatherer *g, int kind, struct span text)
{
  if (kind == LINES)
    announce_width (g);
  if (kind == HEADER && text.len)
    {
      if (!g->header.len)
        buffer_put_field (&g->out, text, '\n');
      take_header (&g->header, text);
    }
  else if (kind == WIDTH || kind == MEASURE)
    {
      char *end;
      g->measured = kind == MEASURE;
      g->key.separator = *text.ptr;
      g->key.fields = strtoumax (text.ptr + 1, &end, 10);
      size_t width = strtoumax (end, NULL, 10);
      g->width = MAX (g->width, width);
    }
  else if (kind == LINES && g->width)
    print_padded (g, text);
  else if (kind == LINES)
    buffer_put (&g->out, text);
  output_flush (&g->out);
}

void
parcels_gather (bool table)
{
  struct gatherer g = { .table = table };
  char *line = NULL;
  size_t size = 0;
  for (ssize_t len; 0 < (len = getline (&line, &size, stdin));)
    {
      char const *end = line + len - 1;
      char const *order = strchr (line, '\t');
      char const *text = order ? strchr (order + 1, '\t') : NULL;
      if (!text || *end != '\n')
        die (0, "a step's input is damaged: %s",
             shown (span_between (line, end)));
      open_parcel (&g, order[1] - (table ? TO_TABLE : 0),
                   unwrap (&g.text, span_between (text + 1, end)));
    }
  if (ferror (stdin))
    die (errno, "cannot read standard input");
  announce_width (&g);
  free (line);
  buffer_release (&g.text);
  buffer_release (&g.header);
  buffer_release (&g.out);
}
