/* The operator and functions that take a regular expression.
   SPDX-License-Identifier: GPL-3.0-or-later

   The pattern is always their second argument, and a constant.  */

#include <config.h>

#include "expr/eval.h"

#include "text/regex.h"
#include "c-ctype.h"

static struct mistake
prepare_pattern (struct program *p, struct node *node)
{
  struct node const *pattern = node->arguments[1];
  if (pattern->kind != &kind_constant)
    return (struct mistake){
      "a regular expression must be text in quotes, or be given by -v", 1
    };
  struct regex_error *error = arena_alloc (&p->constants, sizeof *error);
  node->regex = regex_compile (pattern->text, error);
  return (struct mistake){ node->regex ? NULL : error->reason, 1 };
}

static struct matcher *
matcher_for (struct machine *m, struct node const *node)
{
  if (!m->matchers[node->id])
    m->matchers[node->id] = matcher_new (node->regex);
  return m->matchers[node->id];
}

/* Is MATCH, the end of a search in SUBJECT, a success?  */
INLINE bool
found (struct machine *m, size_t row, struct span subject, enum match match)
{
  if (unlikely (match == MATCH_GAVE_UP))
    {
      mark_row (m, row,
                (struct bad_row){ matcher_fault (subject), .fatal = true });
      m->frame->end = row;
    }
  return match == MATCH_FOUND;
}

/* After a search has given up, spare the rows that will never be printed.  */
INLINE bool
search (struct machine *m, struct matcher *matcher, size_t row,
        struct span subject)
{
  return row < m->frame->end
         && found (m, row, subject, matcher_find (matcher, subject));
}

static void
match_test (struct machine *m, struct node const *node, struct selection rows,
            bool *out)
{
  struct span const *s = texts_of (m, node->arguments[0], rows);
  struct matcher *matcher = matcher_for (m, node);
  for (size_t i = 0; i < rows.count; i++)
    out[i] = search (m, matcher, rows.at[i], s[i]);
}

static struct mistake
prepare_capture (struct program *p, struct node *node)
{
  struct mistake mistake = prepare_pattern (p, node);
  if (mistake.problem)
    return mistake;
  size_t const groups = regex_groups (node->regex);
  node->index = groups ? 1 : 0;
  if (node->count < 3)
    return mistake;
  struct node const *wanted = node->arguments[2];
  for (node->index = 0;
       wanted->kind == &kind_constant && node->index <= groups; node->index++)
    if (wanted->type == TYPE_NUMBER
            ? !decimal_compare (wanted->number, decimal_make (node->index, 0))
            : wanted->text.len
                  && span_equal (wanted->text,
                                 regex_group_name (node->regex, node->index)))
      return mistake;
  return (struct mistake){
    "this must be the number or the name of a group in the pattern", 2
  };
}

static void
capture_text (struct machine *m, struct node const *node,
              struct selection rows, struct span *out)
{
  eval_text (m, node->arguments[0], rows, out);
  struct matcher *matcher = matcher_for (m, node);
  for (size_t i = 0; i < rows.count; i++)
    out[i] = (search (m, matcher, rows.at[i], out[i])
                  ? matcher_group (matcher, node->index)
                  : EMPTY);
}

/* Only a replacement that is written in the program can name groups.  Set the
   node's index to how many it can name.  */
static struct mistake
prepare_replace (struct program *p, struct node *node)
{
  struct mistake mistake = prepare_pattern (p, node);
  struct node const *to = node->arguments[2];
  if (!mistake.problem && to->kind == &kind_constant && !to->variable
      && (memchr (to->text.ptr, '\\', to->text.len)
          || memchr (to->text.ptr, '$', to->text.len)))
    node->index = regex_groups (node->regex) + 1;
  return mistake;
}

/* Append TO, with \N or $N standing for group N if that is below GROUPS.  */
static void
put_replacement (struct machine *m, struct matcher const *matcher,
                 struct span to, size_t groups)
{
  size_t start = 0;
  for (size_t i = 0; i + 1 < to.len && text_fits (m, m->work.len); i++)
    if ((to.ptr[i] == '\\' || to.ptr[i] == '$') && c_isdigit (to.ptr[i + 1])
        && (size_t)(to.ptr[i + 1] - '0') < groups
        && (to.ptr[i] == '\\' || to.ptr[i + 1] != '0'))
      {
        buffer_put (&m->work, (struct span){ to.ptr + start, i - start });
        buffer_put (&m->work, matcher_group (matcher, to.ptr[++i] - '0'));
        start = i + 1;
      }
  buffer_put (&m->work, span_after (to, start));
}

static void
replace_text (struct machine *m, struct node const *node,
              struct selection rows, struct span *out)
{
  eval_text (m, node->arguments[0], rows, out);
  struct span const *to = texts_of (m, node->arguments[2], rows);
  struct matcher *matcher = matcher_for (m, node);
  for (size_t i = 0; i < rows.count; i++)
    if (search (m, matcher, rows.at[i], out[i]))
      {
        char const *done = out[i].ptr;
        m->work.len = 0;
        do
          {
            struct span match = matcher_group (matcher, 0);
            buffer_put (&m->work, span_between (done, match.ptr));
            if (node->index)
              put_replacement (m, matcher, to[i], node->index);
            else if (to[i].len)
              buffer_put (&m->work, to[i]);
            done = span_end (match);
          }
        while (text_fits (m, m->work.len)
               && found (m, rows.at[i], out[i], matcher_find_next (matcher)));
        buffer_put (&m->work, span_between (done, span_end (out[i])));
        out[i] = text_keep (m, buffer_since (&m->work, 0));
      }
}

struct kind const kind_match
    = { TYPE_NUMBER, .test = match_test, .prepare = prepare_pattern };
struct kind const kind_capture
    = { TYPE_FIELD, capture_text, .prepare = prepare_capture };
struct kind const kind_replace
    = { TYPE_FIELD, replace_text, .prepare = prepare_replace };
