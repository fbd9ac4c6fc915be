/* The functions on text.  They count in characters.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/eval.h"

#include "text/fold.h"
#include "text/utf8.h"
#include "minmax.h"

static void
length_number (struct machine *m, struct node const *node,
               struct selection rows, struct decimal *out)
{
  struct span const *s = texts_of (m, node->arguments[0], rows);
  for (size_t i = 0; i < rows.count; i++)
    out[i] = decimal_make (is_ascii (s[i]) ? s[i].len : utf8_length (s[i]), 0);
}

/* S, which is ASCII, with the other case of the 26 letters from FIRST on.  */
INLINE struct span
flip_case (struct machine *m, struct span s, char first)
{
  if (!text_fits (m, s.len))
    return EMPTY;
  char *copy = arena_alloc (&m->frame->arena, s.len);
  for (size_t i = 0; i < 16 || i < s.len; i += 8)
    store_word (copy + i, flip_letters (load_word (s.ptr + i), first));
  return (struct span){ copy, s.len };
}

static struct span
change_wide_case (struct machine *m, size_t row, struct span s, bool upper)
{
  struct fold_table *table = m->program->folding[upper];
  m->work.len = 0;
  if (!fold (table, s, &m->work))
    return text_keep (m, buffer_since (&m->work, 0));
  mark_bad (m, row, (struct fault){ "invalid UTF-8", s, FOLD_CURE });
  return EMPTY;
}

static void
case_text (struct machine *m, struct node const *node, struct selection rows,
           struct span *out)
{
  bool const upper = node->kind == &kind_upper;
  eval_text (m, node->arguments[0], rows, out);
  for (size_t i = 0; i < rows.count; i++)
    out[i] = (is_ascii (out[i])
                  ? flip_case (m, out[i], upper ? 'a' : 'A')
                  : change_wide_case (m, rows.at[i], out[i], upper));
}

static struct mistake
prepare_case (struct program *p, struct node *node)
{
  bool upper = node->kind == &kind_upper;
  if (!p->folding[upper])
    p->folding[upper] = fold_table_new (upper ? FOLD_UPPER : FOLD_LOWER);
  return (struct mistake){ 0 };
}

static void
trim_text (struct machine *m, struct node const *node, struct selection rows,
           struct span *out)
{
  eval_text (m, node->arguments[0], rows, out);
  for (size_t i = 0; i < rows.count; i++)
    out[i] = number_trim (out[i]);
}

/* COUNT characters of S from number FROM on, which counts from the end if it
   is negative.  Those that S does not have are left out.  */
INLINE struct span
substring (struct span s, int64_t from, int64_t count)
{
  bool const ascii = is_ascii (s);
  int64_t start = from - 1;
  if (from < 0)
    start = from + (int64_t)(ascii ? s.len : utf8_length (s));
  size_t skipped = MAX (start, 0);
  size_t taken = MAX (count + MIN (start, 0), 0);
  s = ascii ? span_after (s, MIN (skipped, s.len)) : utf8_after (s, skipped);
  s.len = ascii ? MIN (taken, s.len) : s.len - utf8_after (s, taken).len;
  return s;
}

static void
substr_text (struct machine *m, struct node const *node, struct selection rows,
             struct span *out)
{
  eval_text (m, node->arguments[0], rows, out);
  int64_t const *from = integers_of (m, node->arguments[1], rows);
  int64_t const *counts
      = 2 < node->count ? integers_of (m, node->arguments[2], rows) : NULL;
  for (size_t i = 0; i < rows.count; i++)
    {
      int64_t count = counts ? counts[i] : UINT32_MAX;
      out[i] = (from[i] == NO_INTEGER || count == NO_INTEGER
                    ? EMPTY
                    : substring (out[i], from[i], count));
    }
}

static void
concat_text (struct machine *m, struct node const *node, struct selection rows,
             struct span *out)
{
  size_t const first = m->columns_used;
  for (size_t k = 0; k < node->count; k++)
    texts_of (m, node->arguments[k], rows);
  void *const *pieces = m->columns + first;
  for (size_t i = 0; i < rows.count; i++)
    {
      size_t len = 0;
      for (size_t k = 0; k < node->count; k++)
        len += ((struct span const *)pieces[k])[i].len;
      out[i] = EMPTY;
      if (!text_fits (m, len))
        continue;
      char *next = arena_alloc (&m->frame->arena, len);
      out[i] = (struct span){ next, len };
      for (size_t k = 0; k < node->count; k++)
        next = copy_padded (next, ((struct span const *)pieces[k])[i]);
    }
}

INLINE size_t
count_parts (struct span s, struct span separator)
{
  size_t count = 0;
  for (s = parts_start (s); s.ptr; count++)
    take_part (&s, separator);
  return count;
}

static void
part_text (struct machine *m, struct node const *node, struct selection rows,
           struct span *out)
{
  struct span const *s = texts_of (m, node->arguments[0], rows);
  struct span const *separators = texts_of (m, node->arguments[1], rows);
  int64_t const *wanted = integers_of (m, node->arguments[2], rows);
  for (size_t i = 0; i < rows.count; i++)
    {
      int64_t n = wanted[i];
      if (n < 0)
        n += (int64_t)count_parts (s[i], separators[i]) + 1;
      struct span rest = parts_start (s[i]);
      for (; 1 < n && rest.ptr; n--)
        take_part (&rest, separators[i]);
      out[i] = n == 1 && rest.ptr ? take_part (&rest, separators[i]) : EMPTY;
    }
}

static void
parts_number (struct machine *m, struct node const *node,
              struct selection rows, struct decimal *out)
{
  struct span const *s = texts_of (m, node->arguments[0], rows);
  struct span const *separators = texts_of (m, node->arguments[1], rows);
  for (size_t i = 0; i < rows.count; i++)
    out[i] = decimal_make (count_parts (s[i], separators[i]), 0);
}

struct kind const kind_length = { TYPE_NUMBER, .number = length_number };
struct kind const kind_lower
    = { TYPE_TEXT, case_text, .prepare = prepare_case };
struct kind const kind_upper
    = { TYPE_TEXT, case_text, .prepare = prepare_case };
struct kind const kind_trim = { TYPE_FIELD, trim_text };
struct kind const kind_substr = { TYPE_FIELD, substr_text };
struct kind const kind_concat = { TYPE_TEXT, concat_text };
struct kind const kind_part = { TYPE_FIELD, part_text };
struct kind const kind_parts = { TYPE_NUMBER, .number = parts_number };
