/* JSON Lines.
   SPDX-License-Identifier: GPL-3.0-or-later

   A kernel finds the tokens.  One walk over those of a line checks all of it
   against the grammar, and notes where the wanted values are.  A walk returns
   the token after its value, or null for a fault; the LF ends it at last.  */

#include <config.h>

#include "fields/formats.h"

#include <stdio.h>
#include <stdlib.h>

#include "fields/json-paths.h"
#include "fields/json-text.h"
#include "xalloc.h"

#define DEPTH_MAX 1000
#define DEPTH_PROBLEM "JSON is nested deeper than the limit of 1000 levels"

/* Lines are tokenised so many bytes at a time, to stay in the cache.  */
#define RUN_SIZE (8 * KiB)

typedef uint32_t const *token;

/* The tokens of a value; START is null if it is absent.  */
struct found
{
  token start, end;
};

struct json_reader
{
  struct json_paths const *paths;
  struct arena *arena;
  char const *base;
  bool escapes;
  struct found *found; /* For each node.  */
  struct buffer tokens, founds;

  token stop;          /* Where the walk has failed...  */
  char const *problem; /* ...and why, if not for the grammar.  */
};

void
json_reader_free (struct json_reader *j)
{
  if (!j)
    return;
  buffer_release (&j->tokens);
  buffer_release (&j->founds);
  free (j);
}

static struct json_tokens
tokenise (struct span text, struct buffer *room)
{
  struct json_tokens tokens
      = { (void *)buffer_reserve (room, (text.len + 64) * sizeof *tokens.at) };
  scan->json (text, &tokens);
  return tokens;
}

/* The text from the token START up to the token END, less blanks.  */
INLINE struct span
text_between (char const *base, token start, token end)
{
  char const *last = base + *end;
  while (unlikely (is_blank (last[-1])))
    last--;
  return span_between (base + *start, last);
}

INLINE struct span
string_at (char const *base, token t, bool escapes, struct arena *arena)
{
  struct span text = text_between (base, t, t + 1);
  text = (struct span){ text.ptr + 1, text.len - 2 };
  return escapes && span_find (text, '\\') < span_end (text)
             ? json_unescape (text, arena)
             : text;
}

COLD static token
fail (struct json_reader *j, token t, char const *problem)
{
  j->stop = t;
  j->problem = problem;
  return NULL;
}

/* Make all that is below NODE absent.  */
static void
forget_below (struct json_reader *j, struct json_node const *node)
{
  for (struct json_edge const *e = node->edges; e; e = e->next)
    j->found[e->node->id].start = NULL;
}

/* NOLINTBEGIN(misc-no-recursion): DEPTH_MAX bounds it.  */
static token walk_object (struct json_reader *, token, struct json_node *,
                          int);
static token walk_array (struct json_reader *, token, struct json_node *, int);

/* Walk the value at T, which is that of NODE unless this is null.  */
INLINE token
walk (struct json_reader *j, char const *base, token t, struct json_node *node,
      int depth)
{
  /* Of two members with one key, the last counts.  */
  if (node && unlikely (j->found[node->id].start))
    forget_below (j, node);

  char const *p = base + *t;
  token end = t + 1;
  if (*p == '"')
    ;
  else if (*p == '{')
    end = walk_object (j, t, node && node->edges ? node : NULL, depth + 1);
  else if (*p == '[')
    end = walk_array (j, t, node && node->edges ? node : NULL, depth + 1);
  else if (unlikely (!(p = json_skip_word (p))
                     || (p != base + *end && !is_blank (*p))))
    return fail (j, t, NULL);
  if (node)
    j->found[node->id] = (struct found){ t, end };
  return end;
}

#define UNKNOWN_MEMBER "this line has a value that the first line lacks"

static token
walk_object (struct json_reader *j, token t, struct json_node *node, int depth)
{
  char const *const base = j->base;
  bool const closed = depth == 1 && j->paths->closed;
  if (unlikely (DEPTH_MAX < depth))
    return fail (j, t, DEPTH_PROBLEM);
  if (base[t[1]] == '}')
    return t + 2;
  do
    {
      if (unlikely (base[*++t] != '"' || base[t[1]] != ':'))
        return fail (j, t + (base[*t] == '"'), NULL);
      struct json_node *member = NULL;
      if (node && node->lookup->initials[(unsigned char)base[*t + 1]])
        member = json_follow_key (node,
                                  string_at (base, t, j->escapes, j->arena));
      if (unlikely (closed && !member))
        return fail (j, t, UNKNOWN_MEMBER);
      if (unlikely (!(t = walk (j, base, t + 2, member, depth))))
        return NULL;
    }
  while (base[*t] == ',');
  return likely (base[*t] == '}') ? t + 1 : fail (j, t, NULL);
}

static token
walk_array (struct json_reader *j, token t, struct json_node *node, int depth)
{
  char const *const base = j->base;
  bool const closed = depth == 1 && j->paths->closed;
  if (unlikely (DEPTH_MAX < depth))
    return fail (j, t, DEPTH_PROBLEM);
  if (base[t[1]] == ']')
    return t + 2;
  size_t index = 0;
  do
    {
      struct json_node *element
          = node && node->indexed ? json_follow_index (node, index++) : NULL;
      if (unlikely (closed && !element))
        return fail (j, t, UNKNOWN_MEMBER);
      if (unlikely (!(t = walk (j, base, t + 1, element, depth))))
        return NULL;
    }
  while (base[*t] == ',');
  return likely (base[*t] == ']') ? t + 1 : fail (j, t, NULL);
}

INLINE void
note_seen (struct json_node *node)
{
  if (unlikely (!node->seen))
    node->seen = true;
}

INLINE void
add_row (struct field_rows *r, struct span line)
{
  struct json_reader const *j = r->json;
  size_t const count = j->paths->field_count;
  struct span *values = rows_open (r, line, count);
  for (size_t i = 0; i < count; i++)
    {
      struct json_node *node = j->paths->fields[i];
      struct found const f = j->found[node->id];
      char const first = f.start ? j->base[*f.start] : 'n';
      values[i]
          = (first == '"' ? string_at (j->base, f.start, j->escapes, j->arena)
             : first == 'n' ? (struct span){ line.ptr, 0 }
                            : text_between (j->base, f.start, f.end));
      if (f.start)
        note_seen (node);
    }
  rows_close (r, count);
}

/* A line that gives no row has still had its values.  */
static void
note_all_found (struct json_reader const *j)
{
  for (size_t i = 0; i < j->paths->field_count; i++)
    if (j->found[j->paths->fields[i]->id].start)
      note_seen (j->paths->fields[i]);
}

/* Add a row for each choice of elements of the arrays from the Ith on.  Any
   other value but null counts as an array of one.  */
static void
add_rows (struct field_rows *r, struct span line, size_t i)
{
  struct json_reader *j = r->json;
  if (i == j->paths->array_count)
    {
      add_row (r, line);
      return;
    }
  struct json_node *element = j->paths->arrays[i]->element;
  token t = j->found[j->paths->arrays[i]->id].start;
  char const first = t ? j->base[*t] : 'n';
  if (first == 'n' || (first == '[' && j->base[t[1]] == ']'))
    {
      note_all_found (j);
      if (t)
        note_seen (element);
      return;
    }
  do
    {
      forget_below (j, element);
      t = walk (j, j->base, t + (first == '['), element, 1);
      add_rows (r, line, i + 1);
    }
  while (first == '[' && j->base[*t] == ',');
}
/* NOLINTEND(misc-no-recursion) */

/* Reject LINE for what is at P.  */
COLD static void
reject (struct field_rows *r, struct span line, char const *p,
        char const *problem)
{
  struct span const rest = span_between (p + (*p == '-'), span_end (line));
  char const *cure = "to pass over such lines, use --skip-bad";
  if (!rest.len && *span_trim (line).ptr == '[')
    cure = "if this is a JSON array, put each element on a line first:"
           " jq -c '.[]'";
  else if (!rest.len)
    cure = "if each value takes several lines, join them first: jq -c .";
  else if (span_starts_with (rest, span_of_string ("NaN"))
           || span_starts_with (rest, span_of_string ("Infinity")))
    cure = "JSON has no NaN or Infinity; change them to null";
  else if (problem && strcmp (problem, UNKNOWN_MEMBER) == 0)
    cure = "name the values that you want";
  if (!problem && rest.len)
    sprintf (r->problem, "invalid JSON at byte %td", p - line.ptr + 1);
  else if (!problem)
    strcpy (r->problem, "invalid JSON: the line ends too soon");
  rows_reject (r, line,
               (struct fault){ problem ? problem : r->problem, line, cure });
}

/* Read the line that starts at START and the token T.  Return its LF.  */
INLINE token
read_line (struct field_rows *r, char const *start, token t)
{
  struct json_reader *j = r->json;
  struct json_paths const *paths = j->paths;
  char const *const base = j->base;
  for (size_t i = 0; i < paths->node_count; i++)
    j->found[i].start = NULL;
  token end = walk (j, base, t, paths->root, 0);
  if (likely (end && base[*end] == '\n'))
    {
      note_seen (paths->root);
      if (paths->array_count)
        add_rows (r, span_between (start, base + *end), 0);
      else
        add_row (r, span_between (start, base + *end));
      return end;
    }

  token const stop = end ? end : j->stop;
  char const *problem = end ? NULL : j->problem;
  for (end = stop; base[*end] != '\n';)
    end++;
  if (end != t)
    reject (r, span_between (start, base + *end), base + *stop, problem);
  return end;
}

/* Read the lines of TEXT up to the first with a fault in a string.  Return
   their length.  */
static size_t
read_run (struct field_rows *r, struct span text)
{
  struct json_reader *j = r->json;
  struct json_tokens const tokens = tokenise (text, &j->tokens);
  j->base = text.ptr;
  j->escapes = tokens.escapes;
  token end = tokens.at + tokens.count;
  while (tokens.at < end && text.ptr[end[-1]] != '\n')
    end--;

  char const *start = text.ptr;
  for (token t = tokens.at; t < end; start = text.ptr + *t++ + 1)
    if (unlikely (r->layout->suspect[(unsigned char)*start])
        && csv_is_comment (span_between (start, span_end (text)),
                           &r->layout->schema.dialect))
      while (text.ptr[*t] != '\n')
        t++;
    else
      t = read_line (r, start, t);
  if (start == span_end (text))
    return text.len;

  struct span line = block_line_at (r->batch.block, text.ptr + tokens.len);
  if (!csv_is_comment (line, &r->layout->schema.dialect))
    reject (r, line, text.ptr + tokens.len, NULL);
  return span_end (line) + 1 - text.ptr;
}

void
json_read (struct field_rows *r, struct span text)
{
  struct json_reader *j = r->json = r->json ? r->json : xzalloc (sizeof *j);
  j->paths = r->layout->paths;
  j->arena = &r->values;
  j->found = (void *)buffer_reserve (&j->founds,
                                     j->paths->node_count * sizeof *j->found);
  while (text.len)
    {
      struct span run = text;
      if (RUN_SIZE < text.len)
        run = span_between (
            text.ptr,
            (char *)memchr (text.ptr + RUN_SIZE, '\n', text.len - RUN_SIZE)
                + 1);
      text = span_after (text, read_run (r, run));
    }
}

struct names
json_names (struct namer *namer, struct span line)
{
  char *text = arena_alloc (&namer->arena, line.len + 1);
  *(char *)mempcpy (text, line.ptr, line.len) = '\n';
  struct buffer room = { 0 };
  struct json_tokens tokens
      = tokenise ((struct span){ text, line.len + 1 }, &room);
  struct buffer names = { 0 };
  size_t count = 0;
  int depth = 0;
  for (token t = tokens.at; t + 2 < tokens.at + tokens.count; t++)
    {
      char const c = text[*t];
      depth += (c == '{' || c == '[') - (c == '}' || c == ']');
      if (depth != 1 || (t != tokens.at && c != ',')
          || (*text == '{' && text[t[1]] != '"'))
        continue;
      char *number = arena_alloc (&namer->arena, 24);
      struct span key
          = (*text == '{'
                 ? string_at (text, t + 1, true, &namer->arena)
                 : (struct span){ number, sprintf (number, "%zu", count) });
      buffer_append (&names, (struct span){ (void *)&(struct name){ key, key },
                                            sizeof (struct name) });
      count++;
    }
  struct names result = names_copy (
      &(struct names){ (void *)names.data, count, count }, &namer->arena);
  buffer_release (&names);
  buffer_release (&room);
  return result;
}
