/* The names of the columns of records, and fields given by name.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/heading.h"

#include <stdlib.h>

#include "base/blob.h"
#include "base/message.h"
#include "c-ctype.h"
#include "io/separator.h"
#include "num/stats.h"
#include "num/number.h"
#include "xalloc.h"

struct span
list_next (struct span *list, char const *stops)
{
  size_t len = 0;
  for (bool braced = false; len < list->len; len++)
    {
      char c = list->ptr[len];
      if (!braced && c && strchr (stops, c))
        break;
      braced = braced ? c != '}' : c == '{';
    }
  struct span item = span_trim ((struct span){ list->ptr, len });
  *list = len < list->len ? span_after (*list, len + 1) : (struct span){ 0 };
  return item;
}

bool
field_is_named (struct span text)
{
  for (size_t i = 0; i < text.len; i++)
    if (!c_isdigit (text.ptr[i]))
      return true;
  return false;
}

void
heading_expect (struct heading *h, struct span text)
{
  h->picks |= field_is_named (text);
  h->named |= h->picks;
  h->wanted |= h->named;
}

bool
heading_looks_like_data (struct heading const *h)
{
  static struct arena arena;
  struct decimal last = { 0 };
  size_t numbers = 0;
  bool ascending = true;
  for (size_t i = 0; i < h->names.count; i++)
    {
      struct decimal d;
      if (!number_parse (h->names.at[i].text, &d, &arena)
          || decimal_is_missing (d))
        continue;
      ascending &= decimal_is_count (d)
                   && (!numbers || decimal_compare (last, d) < 0);
      last = d;
      numbers++;
    }
  if (!numbers || !ascending)
    return numbers;
  bool year = 1900 <= decimal_digits (last) && decimal_digits (last) <= 2100;
  return numbers < 3 && !year;
}

static struct names
keep_names (struct span const *texts, size_t count)
{
  static struct namer namer;
  struct names names = names_make (&namer, texts, count);
  return names_copy (&names, &namer.arena);
}

/* How many columns are called TEXT.  Set *FIELD to one.  */
static size_t
count_called (struct heading const *h, struct span text, size_t *field)
{
  text = span_keep (text);
  struct names wanted = keep_names (&text, 1);
  return wanted.count ? names_find (&h->names, wanted.at[0], field) : 0;
}

/* What may help if H lacks a column; or null.  */
static char const *
cure_for_header (struct heading const *h)
{
  if (heading_looks_like_data (h))
    return "kvsplit and kvmap print a header only with -N";
  char const *cure
      = h->names.width == 1
            ? separator_advice (h->line, span_of_string (" "), ADVISE_KVSPLIT)
            : NULL;
  if (cure)
    return cure;
  if (*h->line.ptr == '"')
    return "kvsplit -N takes its quotes off";
  if (h->names.count == 1 || *h->line.ptr == '#')
    return "if that is a title, pick the columns by name with kvsplit -N -f";
  return NULL;
}

static size_t
named_field (struct heading const *h, struct span name)
{
  if (2 <= name.len && *name.ptr == '{' && span_end (name)[-1] == '}')
    name = (struct span){ name.ptr + 1, name.len - 2 };
  size_t field;
  size_t count = count_called (h, name, &field);
  if (1 < count)
    die (0, "the header has more than one column %s; pick one by its number",
         shown (name));
  if (count)
    return field;
  char const *cure = cure_for_header (h);
  die (0, "no column %s in the header %s%s%s", shown (name), shown (h->line),
       cure ? "; " : "", cure ? cure : "");
}

void
heading_check_field (struct heading const *h, size_t field)
{
  if (h->line.ptr && h->names.width <= field)
    die (0, "there is no field %zu in the header %s", field + 1,
         shown (h->line));
}

size_t
heading_field (struct heading const *h, struct span text)
{
  if (field_is_named (text))
    return named_field (h, text);
  size_t number = 0;
  for (size_t i = 0; i < text.len && number <= INT32_MAX; i++)
    number = 10 * number + (text.ptr[i] - '0');
  if (!number || INT32_MAX < number)
    die_usage ("invalid field number: %s is not from 1 to %d", shown (text),
               INT32_MAX);
  size_t field;
  if (h->line.ptr && count_called (h, text, &field) && field != number - 1)
    die (0,
         "%s is both a field's number and another column's name; write"
         " {%.*s} for that column, or the field's own name",
         shown (text), (int)text.len, text.ptr);
  heading_check_field (h, number - 1);
  return number - 1;
}

struct span
heading_name (struct heading const *h, size_t field)
{
  return field < h->names.count ? h->names.at[field].text : blob_span (NULL);
}

struct names
heading_parse (struct span line, char separator)
{
  size_t count = fields_count (line, separator);
  struct span *texts = xnmalloc (count, sizeof *texts);
  for (size_t i = 0; i < count; i++)
    texts[i] = fields_next (&line, separator);
  struct names names = keep_names (texts, count);
  free (texts);
  return names;
}

void
heading_check_key (struct heading const *h)
{
  struct span list = h->key ? span_of_string (h->key) : (struct span){ 0 };
  for (size_t i = 0; list.ptr; i++)
    {
      struct span name = list_next (&list, ",");
      size_t field = heading_field (h, name);
      if (field != i)
        die (0,
             "the key must be the first columns, but %s is column %zu; put"
             " them first with kvsplit -N -f",
             shown (name), field + 1);
    }
}

void
heading_put_names (struct heading const *h, size_t count, char separator,
                   struct buffer *out)
{
  for (size_t i = 0; i < (count == KEY_WHOLE_LINE ? h->names.count : count);
       i++)
    {
      buffer_append (out, heading_name (h, i));
      buffer_put_byte (out, separator);
    }
}
