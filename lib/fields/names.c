/* The names of columns, and looking one up.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/names.h"

#include <stdlib.h>

#include "fields/selector.h"
#include "num/number.h"
#include "text/fold.h"
#include "c-ctype.h"
#include "fstrcmp.h"
#include "xalloc.h"

struct span
span_copy (struct span s, struct arena *arena)
{
  char *copy = arena_alloc (arena, s.len);
  return (struct span){ s.len ? memcpy (copy, s.ptr, s.len) : copy, s.len };
}

struct name
name_make (struct namer *n, struct span text)
{
  text = number_trim (text);
  char *bytes = arena_alloc (&n->arena, text.len);
  struct span key = { bytes, 0 };
  bool ascii = true;
  for (char const *p = text.ptr; p < span_end (text); p++)
    if (!span_starts_with (span_between (p, span_end (text)),
                           span_of_string ("\r\n")))
      {
        bytes[key.len++] = *p == '\n' || *p == '\r' ? ' ' : c_tolower (*p);
        ascii &= c_isascii (*p);
      }

  static struct fold_table *folding;
  if (!ascii && !folding)
    folding = fold_table_new (FOLD_LOWER | FOLD_NFC);
  n->folded.len = 0;
  if (!ascii && !fold (folding, key, &n->folded))
    key = span_copy (buffer_since (&n->folded, 0), &n->arena);
  return (struct name){ text, key };
}

struct names
names_make (struct namer *n, struct span const *texts, size_t count)
{
  struct names names
      = { arena_alloc (&n->arena, count * sizeof *names.at), .width = count };
  for (size_t i = 0; i < count; i++)
    {
      names.at[i] = name_make (n, texts[i]);
      names.count = names.at[i].text.len ? i + 1 : names.count;
    }
  return names;
}

struct names
names_of_list (struct namer *n, struct span list)
{
  struct span *texts = arena_alloc (&n->arena, (list.len + 1) * sizeof *texts);
  size_t count = 0;
  for (char const *end = NULL; end != span_end (list);)
    {
      list = end ? span_between (end + 1, span_end (list)) : list;
      end = selector_end (list, ",");
      struct span name = span_trim (span_between (list.ptr, end));
      bool braced
          = 2 <= name.len && *name.ptr == '{' && span_end (name)[-1] == '}';
      texts[count++]
          = braced ? (struct span){ name.ptr + 1, name.len - 2 } : name;
    }
  return names_make (n, texts, count);
}

struct names
names_copy (struct names const *names, struct arena *arena)
{
  struct names copy = *names;
  copy.at = arena_alloc (arena, copy.width * sizeof *copy.at);
  for (size_t i = 0; i < copy.width; i++)
    copy.at[i] = (struct name){ span_copy (names->at[i].text, arena),
                                span_copy (names->at[i].key, arena) };
  return copy;
}

bool
names_equal (struct names const *a, struct names const *b)
{
  bool same = a->width == b->width;
  for (size_t i = 0; same && i < a->width; i++)
    same = span_equal (a->at[i].text, b->at[i].text);
  return same;
}

size_t
names_find (struct names const *names, struct name name, size_t *index)
{
  size_t alike = 0;
  size_t exact = 0;
  for (size_t i = 0; i < names->count; i++)
    if (span_equal (names->at[i].key, name.key))
      {
        bool same = span_equal (names->at[i].text, name.text);
        *index = same || !exact ? i : *index;
        exact += same;
        alike++;
      }
  return exact ? exact : alike;
}

size_t
names_shared (struct names const *a, struct names const *b)
{
  size_t shared = 0;
  for (size_t i = 0, index; i < a->count; i++)
    shared += a->at[i].key.len
              && ((i < b->count && span_equal (a->at[i].key, b->at[i].key))
                  || names_find (b, a->at[i], &index));
  return shared;
}

struct span
names_nearest (struct names const *names, struct name name)
{
  struct span nearest = { 0 };
  double likeness = 0.6;
  char *wanted = ximemdup0 (name.key.ptr, name.key.len);
  for (size_t i = 0; i < names->count; i++)
    {
      char *key = ximemdup0 (names->at[i].key.ptr, names->at[i].key.len);
      double own = fstrcmp_bounded (wanted, key, likeness);
      if (likeness < own)
        {
          likeness = own;
          nearest = names->at[i].text;
        }
      free (key);
    }
  free (wanted);
  return nearest;
}

bool
name_has_letter (struct name name)
{
  for (size_t i = 0; i < name.key.len; i++)
    if (c_isalpha (name.key.ptr[i]) || !c_isascii (name.key.ptr[i]))
      return true;
  return false;
}
