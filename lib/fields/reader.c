/* Read the rows of any format, and give their fields a batch at a time.
   SPDX-License-Identifier: GPL-3.0-or-later

   Framing, which happens in turn, finds each file's layout, and the headers
   that change it on the way.  It leaves each block a list of its sections. */

#include <config.h>

#include "fields/reader.h"

#include <stdlib.h>

#include "base/message.h"
#include "fields/formats.h"
#include "fields/framing.h"
#include "fields/schema.h"
#include "fields/json-paths.h"
#include "fields/preamble.h"
#include "fields/totals.h"
#include "sys/output.h"
#include "sys/task.h"
#include "text/regex.h"
#include "xalloc.h"

/* Rows with one layout, and the header before them.  It starts where the last
   section ends; the offsets are in the block's text.  */
struct section
{
  struct layout const *layout;
  size_t rows, end;
};

struct member
{
  struct field_rows rows;
  struct buffer sections;
};

struct reading
{
  struct field_request const *request;
  struct field_consumer const *consumer;
  struct member **members; /* For each worker.  */

  /* These belong to the framing.  */
  struct layouts layouts;
  struct layout const *layout;
  struct total_watch totals;
  bool named; /* The names have been printed.  */
};

static struct member *
member_of (struct reading const *r, struct block const *b)
{
  struct member **member = &r->members[b->worker->id];
  if (!*member)
    {
      *member = parallel_calloc (1, sizeof **member);
      (*member)->rows.request = r->request;
      (*member)->rows.consumer = r->consumer;
      (*member)->rows.batch.rows = &(*member)->rows;
    }
  return *member;
}

static size_t
whole_lines (struct span text, struct field_request const *r)
{
  return framing_whole_rows (text,
                             &(struct dialect){ .backslash = r->backslash });
}

/* The first line of TEXT that is neither blank nor a comment, if any.  */
static struct span
first_line (struct span text, struct dialect const *d)
{
  for (; text.len; text = span_after (text, input_first_lines (text, 1)))
    if (span_trim (header_line (text)).len && !csv_is_comment (text, d))
      return span_trim (header_line (text));
  return text;
}

static bool
wants_positions (struct field_request const *r)
{
  for (size_t i = 0; i < r->wanted_count; i++)
    if (r->wanted[i].first)
      return true;
  return false;
}

/* The preamble of a format that has no header; LINE is the file's first.  */
static struct preamble
preamble_of (struct layouts *all, enum format format, struct span line)
{
  struct field_request const *r = all->request;
  struct preamble p = { schema_bare (r, (struct span){ 0 }) };
  p.schema.format = format;
  p.schema.dialect.quotes = false;
  if (r->columns.ptr)
    p.schema.names = names_of_list (&all->namer, r->columns);
  else if (format == FORMAT_LOG)
    p.schema.names
        = names_of_list (&all->namer, span_copy (span_of_string (LOG_COLUMNS),
                                                 &all->namer.arena));
  else if (format == FORMAT_REGEX)
    p.schema.names = pattern_names (&all->namer, r->regex);
  else if (wants_positions (r))
    {
      p.schema.names = all->first ? all->first->schema.names
                                  : json_names (&all->namer, line);
      p.from_rows = true;
    }
  return p;
}

/* Return false if more of the file that B starts must be read.  */
static bool
read_preamble (struct layouts *all, struct block const *b, struct preamble *p)
{
  struct field_request const *r = all->request;
  struct schema const bare = schema_bare (r, r->separator);
  struct span text = { b->text.ptr, whole_lines (b->text, r) };
  bool const may_be_json = field_request_has_names (r) && !r->separator.len
                           && !r->blanks && !r->columns.ptr && !r->backslash;
  struct span line = first_line (text, &bare.dialect);
  bool const peeks = may_be_json || r->format == FORMAT_JSON;
  if (!b->last && !(peeks ? line.len : text.len))
    return false;

  arena_reset (&all->namer.arena);
  if (r->format != FORMAT_SEPARATED)
    *p = preamble_of (all, r->format, line);
  else if (may_be_json && line.len && *line.ptr == '{')
    *p = preamble_of (all, FORMAT_JSON, line);
  else
    return preamble_read (all, b, text, p);
  return true;
}

static _Noreturn void
print_preamble (struct preamble const *p)
{
  struct buffer out = { 0 };
  struct span const lines[] = { p->separator_line, p->header };
  for (size_t i = 0; i < countof (lines) && !p->from_rows; i++)
    if (lines[i].len)
      {
        /* After a bare CR, an LF that starts the split would be lost.  */
        buffer_put (&out, lines[i]);
        if (span_end (lines[i])[-1] == '\r')
          buffer_put_byte (&out, '\n');
      }
  output_flush (&out);
  _Exit (p->from_rows ? FIELDS_UNSPLITTABLE : EXIT_SUCCESS);
}

/* If a job has cut a file, what one piece starts cannot end in the next.  */
static void
refuse_if_cut (struct block const *b, struct span text, char const *problem)
{
  if (b->standard_input && task_input_is_cut ())
    block_fail (b, text.ptr, (struct fault){ problem, header_line (text) });
}

/* Find the layout of the file that B starts, or return false for more.  */
static bool
start_file (struct reading *r, struct block *b)
{
  struct preamble p;
  if (!read_preamble (&r->layouts, b, &p))
    return false;
  struct layout const *l = r->layout = layout_for (&r->layouts, &p.schema);
  if (l->fault.problem && !p.schema.line.len)
    die_usage ("%s%s%s", l->fault.problem, l->fault.cure ? "; " : "",
               l->fault.cure ? l->fault.cure : "");
  if (l->fault.problem)
    {
      struct fault fault = l->fault;
      fault.text = p.schema.line;
      block_fail (b, p.schema.line.ptr, fault);
    }
  if (r->request->print_preamble)
    print_preamble (&p);
  if (p.schema.row_names)
    refuse_if_cut (b, b->text, "the rows are wider than the header");
  b->skip = p.len;

  bool const empty = b->last && p.len == b->text.len && !l->schema.names.count
                     && !(l->paths && !wants_positions (r->request));
  if (r->request->print_names && !r->named && !empty)
    {
      struct buffer *out = &b->worker->out;
      r->consumer->name (r->consumer->context, l, out);
      out->data[out->len - 1] = '\n';
      r->named = true;
    }
  return true;
}

/* LAST is whether no more rows come under the header of S.  */
static void
add_section (struct reading *r, struct block const *b, struct section s,
             bool last)
{
  struct span const rows = { b->text.ptr + b->skip + s.rows, s.end - s.rows };
  buffer_append (&member_of (r, b)->sections,
                 (struct span){ (void *)&s, sizeof s });
  total_watch_rows (&r->totals, &s.layout->schema.dialect, b, rows, last);
}

static size_t
frame (void *context, struct block *b)
{
  struct reading *r = context;
  if (b->first && !start_file (r, b))
    return 0;
  struct buffer *sections = &member_of (r, b)->sections;
  sections->len = 0;
  b->note = sections;

  struct span const text = span_after (b->text, b->skip);
  struct section s = { r->layout };
  for (bool measured = false;;)
    {
      struct span rest = span_after (text, s.rows);
      if (!measured)
        s.end = s.rows + framing_whole_rows (rest, &s.layout->schema.dialect);
      if (b->last && s.end < text.len)
        refuse_if_cut (b, span_after (text, s.end),
                       "this row goes on past the end of the split");
      rest.len = (b->last ? whole_lines (text, r->request) : s.end) - s.rows;
      struct later_header h;
      if (!schema_find_later (&r->layouts, s.layout, rest, &h))
        break;
      if (h.layout->fault.problem && h.end == span_end (rest) && !b->last)
        {
          /* The next row may yet show it to be a header.  */
          s.end = h.start - text.ptr;
          break;
        }
      measured = h.layout == s.layout;
      if (!measured)
        refuse_if_cut (b, span_between (h.start, h.end),
                       "the columns change within a split");
      add_section (r, b,
                   (struct section){ s.layout, s.rows, h.start - text.ptr },
                   true);
      s.layout = h.layout;
      s.rows = h.end - text.ptr;
    }
  s.end = b->last ? text.len : s.end;
  add_section (r, b, s, b->last);
  r->layout = s.layout;
  return b->skip + s.end;
}

static struct section *
sections_of (struct block const *b, struct section **end)
{
  struct buffer const *sections = b->note;
  *end = (void *)(sections->data + sections->len);
  return (void *)sections->data;
}

/* Clean each section by its own rules, and note where it has moved.  */
static char *
clean (struct block const *b, char *dest)
{
  char *const base = dest;
  char const *from = b->text.ptr;
  struct section *end;
  for (struct section *s = sections_of (b, &end); s < end; s++)
    {
      char const *rows = b->text.ptr + s->rows;
      dest = scan->clean (dest, span_between (from, rows));
      from = b->text.ptr + s->end;
      s->rows = dest - base;
      dest = framing_clean (dest, span_between (rows, from),
                            &s->layout->schema.dialect);
      s->end = dest - base;
    }
  return dest;
}

static void
consume (void *context, struct block const *b)
{
  struct field_rows *rows = &member_of (context, b)->rows;
  rows->batch.block = b;
  size_t start = 0;
  struct section *end;
  for (struct section *s = sections_of (b, &end); s < end; start = s++->end)
    {
      struct fault fault = s->layout->fault;
      if (fault.problem)
        {
          fault.text = block_line_at (b, b->text.ptr + start);
          block_fail (b, fault.text.ptr, fault);
        }
      rows->layout = s->layout;
      formats_read (rows,
                    (struct span){ b->text.ptr + s->rows, s->end - s->rows });
    }
}

static void
member_free (struct member *m)
{
  struct field_rows *r = &m->rows;
  if (r->matcher)
    matcher_free (r->matcher);
  json_reader_free (r->json);
  buffer_release (&r->listed);
  buffer_release (&r->folded);
  buffer_release (&r->items);
  arena_release (&r->values);
  buffer_release (&m->sections);
  free (m);
}

void
fields_read (struct input *input, struct field_request const *request,
             struct field_consumer const *consumer)
{
  struct reading r = {
    request, consumer, xcalloc (input->threads, sizeof (void *)), { request }
  };
  r.totals.layouts.request = request;
  input_read (input,
              &(struct consumer){ consume, frame, clean, .context = &r });
  if (!input->quiet && !task_active ())
    json_note_unseen (&r.layouts);
  total_watch_finish (&r.totals, "-m", input->quiet);
  for (int i = 0; i < input->threads; i++)
    if (r.members[i])
      member_free (r.members[i]);
  free (r.members);
  layouts_release (&r.layouts);
}
