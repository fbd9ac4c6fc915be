/* How a file is divided, and where the wanted columns are in it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/layout.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/message.h"
#include "fields/formats.h"
#include "fields/json-paths.h"
#include "minmax.h"

#define NO_FIELD UINT32_MAX

void
layouts_release (struct layouts *all)
{
  arena_release (&all->arena);
  arena_release (&all->namer.arena);
  buffer_release (&all->namer.folded);
  buffer_release (&all->fields);
}

ATTRIBUTE_FORMAT ((printf, 2, 3))
static char const *
words (struct layouts *all, char const *format, ...)
{
  size_t const size = 2 * sizeof (struct shown) + 256;
  char *text = arena_alloc (&all->arena, size);
  va_list arguments;
  va_start (arguments, format);
  vsnprintf (text, size, format, arguments);
  va_end (arguments);
  return text;
}

struct fault
layouts_no_column (struct layouts *all, struct names const *names,
                   struct span name, char const *where)
{
  struct span nearest = names_nearest (names, name_make (&all->namer, name));
  return (struct fault){
    words (all, "no column %s in %s", shown (name), where),
    .cure
    = nearest.len ? words (all, "did you mean %s?", shown (nearest)) : NULL
  };
}

bool
layout_wants (struct layout const *l, size_t count, size_t field)
{
  for (struct selector const *s = l->columns; s < l->columns + count; s++)
    if ((s->first <= field && field <= s->last)
        || (l->order && s->first < s->last))
      return true;
  return false;
}

/* Give S, which has a name, its field.  */
static void
resolve_name (struct layouts *all, struct layout *l, struct selector *s)
{
  size_t index = 0;
  struct names const *names = &l->schema.names;
  size_t found = names_find (names, name_make (&all->namer, s->name), &index);
  s->first = s->last = index + 1;
  if ((found == 1 && s->first != s->rival) || l->fault.problem)
    return;
  if (found == 1)
    l->fault = (struct fault){
      words (all, "by this line, the column %s is compared with itself",
             shown (s->name)),
      .cure = "in an expression, text goes in quotes"
    };
  else if (found)
    l->fault
        = (struct fault){ words (all, "the header has more than one column %s",
                                 shown (s->name)),
                          .cure = "pick one by its number" };
  else
    l->fault
        = layouts_no_column (all, names, s->name,
                             l->schema.format == FORMAT_LOG     ? "a log"
                             : l->schema.format == FORMAT_REGEX ? "the pattern"
                             : l->schema.line.len               ? "the header"
                                                                : "--columns");
  if (!l->fault.cure && l->schema.format == FORMAT_LOG
      && !all->request->columns.ptr)
    l->fault.cure = "its columns are " LOG_COLUMNS;
}

/* Among names, an item such as 03 or 5-9 may have been meant as one.  */
static void
refuse_two_meanings (struct layouts *all, struct layout *l,
                     struct selector const *s)
{
  size_t index;
  if (l->fault.problem || !s->spelling.len
      || !names_find (&l->schema.names, name_make (&all->namer, s->spelling),
                      &index)
      || (s->first == index + 1 && s->last == s->first && !s->from))
    return;
  char const *braced
      = words (all, "{%.*s}", (int)MIN (s->spelling.len, 99), s->spelling.ptr);
  l->fault = (struct fault){
    words (all, "%s is both a position and a column's name",
           shown (s->spelling)),
    .cure = words (all,
                   "for the name, write %s; for the position, the name of the"
                   " column there",
                   shown_string (braced))
  };
}

/* Find the columns of FIRST in L, and put its others after them.  */
static void
find_order (struct layouts *all, struct layout *l, struct names const *first)
{
  struct names const *own = &l->schema.names;
  uint32_t *order
      = arena_alloc (&all->arena, (first->count + own->count) * sizeof *order);
  bool *taken = memset (arena_alloc (&all->namer.arena, own->count), false,
                        own->count);
  bool moved = false;
  size_t n = 0;
  for (; n < first->count; n++)
    {
      size_t index = n;
      bool stays
          = n < own->count && span_equal (own->at[n].key, first->at[n].key);
      bool found = stays || names_find (own, first->at[n], &index) == 1;
      order[n] = found ? index + 1 : NO_FIELD;
      if (found)
        taken[index] = true;
      moved |= !stays;
    }
  for (size_t i = 0; i < own->count; i++)
    if (!taken[i])
      order[n++] = i + 1;
  l->order = moved ? order : NULL;
  l->order_count = n;
}

#define STACK_CURE                                                            \
  "to stack the files by position all the same, name the columns with"        \
  " --columns, and give -H"

static void
resolve_positions (struct layouts *all, struct layout *l, struct selector *s)
{
  if (!l->order || !s->first)
    return;
  for (size_t i = s->first; i <= MIN (s->last, l->order_count); i++)
    if (l->order[i - 1] == NO_FIELD && !l->fault.problem)
      l->fault = (struct fault){
        words (all, "this header lacks the first one's column %s",
               shown (all->first->schema.names.at[i - 1].text)),
        .cure = STACK_CURE
      };
  if (s->first == s->last)
    s->first = s->last = layout_field (l, s->first);
}

static void
resolve (struct layouts *all, struct layout *l)
{
  struct field_request const *r = all->request;
  bool const named = field_request_has_names (r);
  struct names const *own = &l->schema.names;
  if (all->first && !named && !names_shared (own, &all->first->schema.names))
    l->fault = (struct fault){
      "this line is no header like the first file's",
      .cure = "if only some files have a header, name the columns with -d and"
              " --columns, and leave out -H",
      .also = STACK_CURE
    };
  if (all->first)
    find_order (all, l, &all->first->schema.names);
  for (struct selector *s = l->columns; s < l->columns + r->wanted_count; s++)
    {
      if (named)
        refuse_two_meanings (all, l, s);
      if (s->name.len)
        resolve_name (all, l, s);
      else
        resolve_positions (all, l, s);
    }
}

/* The part of NAME that any spelling of it in a file has.  */
static struct span
plain_part (struct name name)
{
  struct span part = { name.text.ptr, 0 };
  while (part.len < name.text.len
         && !memchr ("\"\\\r\n", part.ptr[part.len], 4))
    part.len++;
  return part;
}

/* The best clues are the names asked for, and then the longest.  */
static void
choose_clues (struct layouts *all, struct layout *l)
{
  struct names const *names = &l->schema.names;
  size_t scores[2] = { 0 };
  for (size_t i = 0; i < names->count; i++)
    {
      struct span clue = plain_part (names->at[i]);
      size_t score = name_has_letter (names->at[i]) ? MIN (clue.len, 16) : 0;
      for (size_t j = 0; score && j < all->request->wanted_count; j++)
        score
            |= l->columns[j].name.len && l->columns[j].first == i + 1 ? 32 : 0;
      size_t rank = scores[0] < score ? 0 : scores[1] < score ? 1 : 2;
      if (rank == 0)
        {
          l->clues[1] = l->clues[0];
          scores[1] = scores[0];
        }
      if (rank < 2)
        {
          l->clues[rank] = clue;
          scores[rank] = score;
        }
    }
  if (!scores[0])
    l->clues[0] = l->schema.line;
}

static void
mark_suspects (struct layout *l)
{
  struct dialect const *d = &l->schema.dialect;
  for (char const *p = " \t\n\""; *p; p++)
    l->suspect[(unsigned char)*p] = true;
  if (d->separator.len)
    l->suspect[(unsigned char)*d->separator.ptr] = true;
  if (d->comment.len)
    l->suspect[(unsigned char)*d->comment.ptr] = true;
  l->suspect['\\'] |= d->backslash;
  if (d->comment.len && *d->comment.ptr == '"')
    memset (l->suspect, true, sizeof l->suspect);
}

static bool
fits (struct layout const *l, struct schema const *h)
{
  struct dialect const *a = &l->schema.dialect;
  struct dialect const *b = &h->dialect;
  return l->schema.format == h->format && l->schema.guessed == h->guessed
         && l->schema.row_names == h->row_names && l->schema.flush == h->flush
         && a->quotes == b->quotes && a->loose_width == b->loose_width
         && (b->separator.len ? span_equal (a->separator, b->separator)
                              : !a->separator.len)
         && names_equal (&l->schema.names, &h->names);
}

struct layout const *
layout_for (struct layouts *all, struct schema const *h)
{
  for (struct layout const *l = all->newest; l; l = l->older)
    if (fits (l, h))
      return l;

  struct field_request const *r = all->request;
  struct layout *l = arena_alloc (&all->arena, sizeof *l);
  *l = (struct layout){ *h, .older = all->newest };
  l->schema.dialect.separator = span_copy (h->dialect.separator, &all->arena);
  l->schema.names = names_copy (&h->names, &all->arena);
  l->schema.line = span_copy (h->line, &all->arena);
  l->columns = arena_alloc (&all->arena, r->wanted_count * sizeof *r->wanted);
  for (size_t i = 0; i < r->wanted_count; i++)
    l->columns[i] = r->wanted[i];
  mark_suspects (l);

  if (h->format == FORMAT_JSON)
    l->paths
        = json_paths_new (l, r->wanted_count, !r->columns.ptr, &all->arena);
  else if (h->names.width)
    resolve (all, l);
  if (h->format == FORMAT_SEPARATED && 1 < h->names.count)
    choose_clues (all, l);
  all->newest = l;
  if (!all->first && h->names.count)
    all->first = l;
  return l;
}
