/* Strings and lists of them, for writing commands.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/words.h"

#include <stdlib.h>

#include "base/arena.h"
#include "c-ctype.h"
#include "quotearg.h"
#include "xalloc.h"
#include "xvasprintf.h"

void *
keep (size_t size)
{
  static struct arena kept;
  return memset (arena_alloc (&kept, size), 0, size);
}

void *
keep_growing (void *array, size_t count, size_t size)
{
  /* It grows whenever COUNT is a power of two.  */
  if (count & (count - 1))
    return array;
  void *larger = keep ((2 * count + 2) * size);
  return count ? memcpy (larger, array, count * size) : larger;
}

char *
keep_span (struct span s)
{
  return memcpy (keep (s.len + 1), s.len ? s.ptr : "", s.len);
}

char *
phrase (char const *format, ...)
{
  va_list args;
  va_start (args, format);
  char *made = xvasprintf (format, args);
  va_end (args);
  if (!made)
    xalloc_die ();
  char *kept = keep_span (span_of_string (made));
  free (made);
  return kept;
}

bool
starts (char const *text, char const *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) == 0;
}

bool
ends (char const *text, char const *suffix)
{
  return span_ends_with (span_of_string (text), span_of_string (suffix));
}

bool
made_of (char const *text, char const *others)
{
  char const *p = text;
  while (*p && (c_isalnum (*p) || strchr (others, *p)))
    p++;
  return *text && !*p;
}

char const *
last_name (char const *path)
{
  char const *slash = strrchr (path, '/');
  return slash ? slash + 1 : path;
}

char const *
quoted (char const *text)
{
  if (made_of (text, "_@%+=:,./-"))
    return text;
  size_t size = 4 * strlen (text) + 3;
  char *word = keep (size);
  struct quoting_options *style = clone_quoting_options (NULL);
  set_quoting_style (style, shell_always_quoting_style);
  quotearg_buffer (word, size, text, strlen (text), style);
  free (style);
  return word;
}

void
words_add (struct words *list, char const *word)
{
  list->at = keep_growing (list->at, list->count, sizeof *list->at);
  list->at[list->count++] = word;
  list->at[list->count] = NULL;
}

void
words_add_list (struct words *list, char const *const *more)
{
  for (; more && *more; more++)
    words_add (list, *more);
}

struct words
words_copy (struct words list)
{
  struct words copy = { 0 };
  words_add_list (&copy, list.at);
  return copy;
}

size_t
words_find (struct words list, char const *word)
{
  size_t i = 0;
  while (i < list.count && !same (list.at[i], word))
    i++;
  return i;
}

bool
is_one_of (char const *word, char const *list)
{
  return words_have (words_split (span_of_string (list), ' '), word);
}

struct words
words_split (struct span text, char separator)
{
  struct words pieces = { 0 };
  while (text.len)
    {
      char const *end = memchr (text.ptr, separator, text.len);
      struct span piece = end ? span_between (text.ptr, end) : text;
      words_add (&pieces, keep_span (piece));
      text = span_after (text, piece.len + (end != NULL));
    }
  return pieces;
}

static int
compare_words (void const *a, void const *b)
{
  return strcmp (*(char const *const *)a, *(char const *const *)b);
}

void
words_sort (struct words list)
{
  if (list.count)
    qsort (list.at, list.count, sizeof *list.at, compare_words);
}

char *
words_join (struct words list, char const *separator)
{
  size_t size = 1;
  for (size_t i = 0; i < list.count; i++)
    size += strlen (list.at[i]) + strlen (separator);
  char *text = keep (size);
  char *end = text;
  for (size_t i = 0; i < list.count; i++)
    end = stpcpy (stpcpy (end, i ? separator : ""), list.at[i]);
  return text;
}

char *
words_command (struct words list)
{
  struct words each = { 0 };
  for (size_t i = 0; i < list.count; i++)
    words_add (&each, quoted (list.at[i]));
  return words_join (each, " ");
}
