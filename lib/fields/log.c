/* Web servers' logs, in the common or the combined format:
   SPDX-License-Identifier: GPL-3.0-or-later

   HOST IDENT USER [TIME] "METHOD PATH PROTOCOL" STATUS BYTES "REFERER" "AGENT"

   A client chooses USER and all that is in quotes, but the server escapes its
   quotes.  So the time, with the quote after it, anchors the line.  */

#include <config.h>

#include "fields/formats.h"

#include "base/hex.h"
#include "fields/log-time.h"
#include "scan/sixteen.h"
#include "c-ctype.h"

enum field
{
  HOST,
  IDENT,
  USER,
  TIME,
  METHOD,
  PATH,
  PROTOCOL,
  STATUS,
  BYTES,
  REFERER,
  AGENT,
  FIELD_COUNT
};

#define BIT(field) (1u << (field))

/* A line that is being read.  An LF follows it.  */
struct entry
{
  char const *end;
  char const *open, *close; /* Its first two quotes, if known; else its end. */
  unsigned int wanted;
  bool escapes; /* It may have a backslash.  */
  struct span *values;
  struct arena *arena;
};

INLINE char const *
skip_blanks (char const *p)
{
  while (is_blank (*p))
    p++;
  return p;
}

/* Take the word at *P, and pass the blanks after it.  */
INLINE struct span
take_word (char const **p, char const *end)
{
  struct span word
      = span_between (*p, span_find (span_between (*p, end), ' '));
  *p = span_end (word) < end ? skip_blanks (span_end (word)) : end;
  return word;
}

/* The first time that a quote follows, from P on; or null.  */
INLINE char const *
find_time (struct entry const *e, char const *p)
{
  if (likely (TIME_LEN < (size_t)(e->open - p) && e->open < e->end
              && e->open[-1] == ' ' && is_time (e->open - 1 - TIME_LEN)))
    return e->open - 1 - TIME_LEN;
  for (; TIME_LEN < (size_t)(e->end - p);
       p = span_find (span_between (p + 1, e->end), '['))
    if (is_time (p) && *skip_blanks (p + TIME_LEN) == '"')
      return p;
  return NULL;
}

/* The quote that closes the one at OPEN, or the end of the line.  */
INLINE char const *
closing_quote (struct entry const *e, char const *open)
{
  for (char const *p = open;;)
    {
      p = (likely (p == e->open && e->close < e->end)
               ? e->close
               : span_seek (span_between (p + 1, e->end), '"'));
      if (likely (p[-1] != '\\') || p == e->end
          || !csv_is_escaped (span_between (open, p), p))
        return p;
    }
}

/* Undo the escapes of a quote and a backslash, which nginx writes in hex.
   The others stand for bytes that are better left visible.  */
static struct span
unescape (struct span text, struct arena *arena)
{
  if (span_find (text, '\\') == span_end (text))
    return text;
  char *value = arena_alloc (arena, text.len);
  size_t len = 0;
  for (size_t i = 0; i < text.len; i++)
    {
      char const *p = text.ptr + i;
      char byte = p[1];
      size_t skip = 1;
      if (*p == '\\' && byte == 'x' && hex_byte (p + 2, &byte))
        skip = 3;
      bool const undone
          = *p == '\\' && i + skip < text.len && (byte == '"' || byte == '\\');
      value[len++] = undone ? byte : *p;
      i += undone ? skip : 0;
    }
  return (struct span){ value, len };
}

/* Is WORD an IP address, with no port?  */
static bool
is_address (struct span word)
{
  size_t dots = 0;
  size_t colons = 0;
  for (size_t i = 0; i < word.len; i++)
    {
      dots += word.ptr[i] == '.';
      colons += word.ptr[i] == ':';
      if (word.ptr[i] != '.' && word.ptr[i] != ':'
          && !c_isxdigit (word.ptr[i]))
        return false;
    }
  return colons ? 1 < colons : dots == 3;
}

/* IDENT, which follows *HOST, is no dash.  It may be one more address, or
 *HOST a prefix such as the virtual host; if so, go on to the true ones.  */
static void
pass_prefix (struct span *host, struct span *ident, char const **rest,
             char const *end)
{
  struct span first = *host;
  struct span last = *host;
  bool const listed = is_address (first);
  char const *p = *rest;
  for (struct span word = *ident; p < end; word = take_word (&p, end))
    {
      bool const dash = span_equal (word, span_of_string ("-"));
      bool const after_comma = span_end (last)[-1] == ',';
      if (dash || (after_comma && span_end (word)[-1] != ','))
        {
          char const *user = p;
          *ident = dash ? word : take_word (&user, end);
          *host = first;
          *rest = user < end ? user : p;
          if (dash)
            return;
        }
      first = listed || after_comma ? first : word;
      last = word;
    }
}

/* Read what precedes the time.  Proxies make the host a list.  */
INLINE bool
read_client (struct entry const *e, struct span text)
{
  char const *p = skip_blanks (text.ptr);
  char const *const end = span_end (text);
  if (!(e->wanted & (BIT (HOST) | BIT (IDENT) | BIT (USER))) && 5 < end - p
      && memcmp (end - 5, " - - ", 5) == 0)
    return true;
  struct span host = take_word (&p, end);
  struct span ident = take_word (&p, end);
  if (unlikely (ident.len != 1 || *ident.ptr != '-'))
    pass_prefix (&host, &ident, &p, end);
  e->values[HOST] = span_between (host.ptr, span_find (host, ','));
  e->values[IDENT] = ident;
  e->values[USER] = span_trim (span_between (p, end));
  return p < end;
}

/* A request is a method, a path and perhaps a protocol, or else junk.  */
INLINE void
split_request (struct entry const *e, struct span request)
{
  char const *const end = span_end (request);
  char const *p = request.ptr;
  while (c_isupper (*p) || (*p == '-' && request.ptr < p))
    p++;
  struct span method = span_between (request.ptr, p);
  struct span path = span_between (skip_blanks (p), end);
  struct span protocol = { end, 0 };
  char const *last = end;
  if (likely (9 < path.len && memcmp (end - 9, " HTTP/", 6) == 0))
    last = end - 8;
  else
    while (path.ptr < last && last[-1] != ' ')
      last--;
  if (path.ptr < last && memcmp (last, "HTTP/", 5) == 0)
    {
      protocol = span_between (last, end);
      path = span_trim (span_between (path.ptr, last));
    }
  if (unlikely (!method.len || *p != ' '
                || (!protocol.len && (*path.ptr != '/' || path.ptr < last))))
    {
      method.len = protocol.len = 0;
      path = request;
    }
  e->values[METHOD] = method;
  e->values[PATH] = path;
  e->values[PROTOCOL] = protocol;
}

/* Take the digits, or the dash, at *P, and pass the blanks after them.  */
INLINE bool
take_number (char const **p, struct span *number)
{
  char const *end = **p == '-' ? *p + 1 : skip_digits (*p);
  *number = span_between (*p, end);
  *p = skip_blanks (end);
  return number->len && (end < *p || *end == '\n');
}

/* Read the request at OPEN and the two numbers after it.  Return what follows
   those, or null.  */
INLINE char const *
read_request (struct entry const *e, char const *open)
{
  for (char const *close = open; (close = closing_quote (e, close)) < e->end;)
    {
      char const *p = skip_blanks (close + 1);
      if (likely (close + 1 < p && take_number (&p, &e->values[STATUS])
                  && take_number (&p, &e->values[BYTES])))
        {
          if (e->wanted & (BIT (METHOD) | BIT (PATH) | BIT (PROTOCOL)))
            split_request (e, span_between (open + 1, close));
          return p;
        }
    }
  return NULL;
}

/* Take the text in quotes at *P, if there is one.  It may be cut short.  */
static struct span
take_quoted (struct entry const *e, char const **p)
{
  char const *const open = *p;
  if (*open != '"')
    return (struct span){ open, 0 };
  char const *close = closing_quote (e, open);
  while (close + 1 < e->end && !is_blank (close[1]))
    close = closing_quote (e, close);
  *p = close < e->end ? skip_blanks (close + 1) : close;
  return span_between (open + 1, close);
}

/* Return what LINE lacks, or null.  */
INLINE char const *
read_entry (struct entry const *e, struct span line)
{
  char const *time = find_time (e, line.ptr);
  if (!time)
    return "not a log line: no time like [05/Jan/2026:09:14:02 +0100] before"
           " a request";
  if (!read_client (e, span_between (line.ptr, time)))
    return "not a log line: no host, ident and user before the time";
  char const *p = read_request (e, skip_blanks (time + TIME_LEN));
  if (!p)
    return "not a log line: no status and size after the request";
  if (e->wanted & BIT (TIME))
    e->values[TIME] = iso_time (time, e->arena);
  if (e->wanted & (BIT (REFERER) | BIT (AGENT)))
    e->values[REFERER] = take_quoted (e, &p);
  if (e->wanted & BIT (AGENT))
    e->values[AGENT] = take_quoted (e, &p);

  static enum field const texts[] = { USER, PATH, REFERER, AGENT };
  for (size_t i = 0; e->escapes && i < countof (texts); i++)
    if (e->wanted & BIT (texts[i]))
      e->values[texts[i]] = unescape (e->values[texts[i]], e->arena);
  return NULL;
}

static unsigned int
wanted_fields (struct field_rows const *r)
{
  unsigned int wanted = 0;
  for (size_t i = 0; i < r->request->wanted_count; i++)
    for (size_t field = 0; field < FIELD_COUNT; field++)
      if (r->layout->columns[i].first <= field + 1
          && field < r->layout->columns[i].last)
        wanted |= BIT (field);
  return wanted;
}

INLINE void
read_line (struct field_rows *r, struct entry *e, struct span line)
{
  if (rows_is_no_row (r, line))
    return;
  e->end = span_end (line);
  e->values = rows_open (r, line, FIELD_COUNT);
  char const *problem = read_entry (e, line);
  if (likely (!problem))
    rows_close (r, FIELD_COUNT);
  else
    rows_reject (r, line,
                 (struct fault){ problem, line,
                                 "--regex reads other formats; to pass over"
                                 " such lines, use --skip-bad" });
}

void
log_read (struct field_rows *r, struct span text)
{
  struct entry e = { .wanted = wanted_fields (r), .arena = &r->values };
  struct offsets *stops = &r->index.bounds;
  while (text.len)
    {
      e.escapes = scan->quotes (text, stops);
      r->listed_plain = !e.escapes;
      char const *start = text.ptr;
      for (uint32_t const *stop = stops->at; stop < stops->at + stops->count;
           stop++)
        {
          e.open = text.ptr + stop[0];
          e.close = text.ptr + stop[*e.open != '\n'];
          while (text.ptr[*stop] != '\n')
            stop++;
          read_line (r, &e, span_between (start, text.ptr + *stop));
          start = text.ptr + *stop + 1;
        }
      rows_flush (r);
      text = span_between (start, span_end (text));
    }
}
