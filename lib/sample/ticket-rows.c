/* The rows of linesample --partial, which users store.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "sample/ticket-rows.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/escape.h"
#include "io/row.h"
#include "c-ctype.h"

#define ROW_KEY "sample:"
#define HEADER_TICKET "header"

enum
{
  TICKET_DIGITS = 16
};

void
ticket_row_put (struct buffer *out, struct ticket_row row)
{
  char *p = buffer_reserve (out, 64);
  p += sprintf (p, ROW_KEY "%" PRIu64 "\t", row.size);
  buffer_commit (out, row.is_header
                          ? stpcpy (p, HEADER_TICKET)
                          : p + sprintf (p, "%016" PRIx64, row.ticket));
  row.line.len--;
  if (memchr (row.line.ptr, '\n', row.line.len))
    {
      buffer_append (out, span_of_string ("\\\t"));
      escape_put (out, row.line, ESCAPE_LINE);
    }
  else
    {
      buffer_put_byte (out, '\t');
      buffer_put (out, row.line);
    }
  buffer_put_byte (out, '\n');
}

bool
ticket_row_parse (struct span text, struct ticket_row *row,
                  struct buffer *scratch)
{
  struct span key = fields_next (&text, '\t');
  struct span ticket = text.ptr ? fields_next (&text, '\t') : text;
  if (!text.ptr || !span_starts_with (key, span_of_string (ROW_KEY)))
    return false;
  char const *digits = key.ptr + strlen (ROW_KEY);
  char *end;
  row->size = strtoumax (digits, &end, 10);
  if (!c_isdigit (*digits) || end != span_end (key))
    return false;

  row->line = (struct span){ text.ptr, text.len + 1 };
  if (span_ends_with (ticket, span_of_string ("\\")))
    {
      ticket.len--;
      scratch->len = 0;
      unescape_put (scratch, text);
      buffer_put_byte (scratch, '\n');
      row->line = buffer_since (scratch, 0);
    }
  row->is_header = span_equal (ticket, span_of_string (HEADER_TICKET));
  if (row->is_header)
    return true;
  if (ticket.len != TICKET_DIGITS
      || strspn (ticket.ptr, "0123456789abcdef") != TICKET_DIGITS)
    return false;
  row->ticket = strtoumax (ticket.ptr, NULL, 16);
  return true;
}
