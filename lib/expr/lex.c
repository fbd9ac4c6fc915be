/* Divide a program's text into tokens, and point at mistakes in it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/lex.h"

#include <stdarg.h>
#include <stdio.h>
#include <uniwidth.h>

#include "base/message.h"
#include "num/numeral.h"
#include "text/utf8.h"
#include "c-ctype.h"
#include "c-strcase.h"

enum
{
  CONTEXT = 32 /* The characters shown on each side of a mistake.  */
};

/* Write the first CONTEXT characters of TEXT, as they can safely be shown.
   Return the end, and add their width to *COLUMNS.  */
static char *
put_context (char *out, struct span text, int *columns)
{
  for (int i = 0; i < CONTEXT && text.len; i++)
    {
      ucs4_t c;
      size_t len = utf8_first (text, &c);
      int width = len == 1 && 0x80 <= c ? 0 : uc_width (c, "UTF-8");
      if (0 < width)
        out = mempcpy (out, text.ptr, len);
      else
        *out++ = c_isspace ((int)c) ? ' ' : '?';
      *columns += 0 < width ? width : 1;
      text = span_after (text, len);
    }
  return out;
}

void
lex_fail (struct lexer const *l, char const *place, char const *format, ...)
{
  char problem[2 * sizeof (struct shown)];
  va_list arguments;
  va_start (arguments, format);
  vsnprintf (problem, sizeof problem, format, arguments);
  va_end (arguments);

  struct span before = span_between (l->source.ptr, place);
  size_t count = utf8_length (before);
  char line[2 * 4 * CONTEXT + 1];
  int indent = 0;
  char *out = put_context (
      line, utf8_after (before, CONTEXT < count ? count - CONTEXT : 0),
      &indent);
  *put_context (out, span_between (place, span_end (l->source)), &(int){ 0 })
      = '\0';
  die_usage ("character %zu: %s\n  %s\n  %*s", count + 1, problem, line,
             indent + 1, "^");
}

static bool
starts_word (char c)
{
  return c_isalpha (c) || c == '_' || !c_isascii (c);
}

/* The length of the name that S starts with, such as a.b[].c.  */
static size_t
word_length (struct span s)
{
  size_t len = 0;
  while (len < s.len)
    if (starts_word (s.ptr[len])
        || (len && (c_isdigit (s.ptr[len]) || s.ptr[len] == '.')))
      len++;
    else if (len
             && span_starts_with (span_after (s, len), span_of_string ("[]")))
      len += 2;
    else
      break;
  return len;
}

bool
lex_is_word (struct span name)
{
  return name.len && word_length (name) == name.len;
}

static void
take_token (struct lexer *l, enum token_kind kind, size_t len)
{
  l->token.kind = kind;
  l->token.value = (struct span){ l->rest.ptr, len };
  l->rest = span_after (l->rest, len);
}

/* A backslash that is no escape stays, so that a pattern can have \d.  */
static void
take_text (struct lexer *l)
{
  char const quote = l->rest.ptr[0];
  struct span s = span_after (l->rest, 1);
  size_t len = 0;
  while (len < s.len && s.ptr[len] != quote)
    len += s.ptr[len] == '\\' ? 2 : 1;
  if (s.len <= len)
    lex_fail (l, l->token.place, "this quote is not closed");
  char *const start = arena_alloc (l->arena, len);
  char *out = start;
  for (size_t i = 0; i < len; i++)
    {
      static char const escapes[] = "tnr\\\"'";
      char const *escape
          = s.ptr[i] == '\\' ? memchr (escapes, s.ptr[i + 1], 6) : NULL;
      *out++ = (char)(escape ? "\t\n\r\\\"'"[escape - escapes] : s.ptr[i]);
      i += escape != NULL;
    }
  l->token.kind = TOKEN_TEXT;
  l->token.value = span_between (start, out);
  l->rest = span_after (s, len + 1);
}

static void
take_braces (struct lexer *l)
{
  char const *end = span_find (l->rest, '}');
  if (end == span_end (l->rest))
    lex_fail (l, l->token.place, "this brace is not closed");
  struct span name = span_trim (span_between (l->rest.ptr + 1, end));
  if (!name.len)
    lex_fail (l, l->token.place, "a column's name is missing");
  if (span_starts_with (name, span_of_string ("print "))
      && memchr (name.ptr, '$', name.len))
    lex_fail (l, l->token.place,
              "write just what is to be printed, as in '$1, $2'");
  take_token (l, TOKEN_COLUMN, end + 1 - l->rest.ptr);
  l->token.value = name;
}

static void
take_dollar (struct lexer *l)
{
  l->rest = span_after (l->rest, 1);
  struct span rest = l->rest;
  size_t digits = take_digits (&rest, &(uint64_t){ 0 }).len;
  struct span word = { l->rest.ptr, word_length (l->rest) };
  if (digits)
    take_token (l, TOKEN_POSITION, digits);
  else if (l->rest.len && l->rest.ptr[0] == '{')
    take_braces (l);
  else if (span_equal (word, span_of_string ("NF")))
    lex_fail (l, l->token.place,
              "give the last field's number or name; where TABs separate"
              " fields, it is part($0, \"\\t\", -1)");
  else if (word.len)
    take_token (l, TOKEN_COLUMN, word.len);
  else
    lex_fail (l, l->token.place, "a field's number must follow $");
}

static bool
is_iso_day (struct span s)
{
  static char const shape[] = "0000-00-00";
  for (size_t i = 0; i < sizeof shape - 1; i++)
    if (i == s.len
        || (shape[i] == '-' ? s.ptr[i] != '-' : !c_isdigit (s.ptr[i])))
      return false;
  return true;
}

static void
take_number (struct lexer *l)
{
  if (is_iso_day (l->rest))
    lex_fail (l, l->token.place,
              "put a date in quotes, or it is a subtraction");
  struct span rest = l->rest;
  take_numeral (&rest, '.');
  take_exponent (&rest);
  if (rest.len && (starts_word (rest.ptr[0]) || rest.ptr[0] == '.'))
    lex_fail (l, l->token.place,
              "this is no number; put text in quotes, and a column's name in"
              " braces");
  take_token (l, TOKEN_NUMBER, l->rest.len - rest.len);
}

static void
take_sign (struct lexer *l)
{
  static char const pairs[][3] = { "==", "!=", "<=", ">=", "!~", "&&", "||",
                                   "<>", "=~", "=>", "=<", "**", "//" };
  size_t len = 1;
  for (size_t i = 0; i < countof (pairs); i++)
    if (span_starts_with (l->rest, span_of_string (pairs[i])))
      len = 2;
  take_token (l, TOKEN_SIGN, len);
}

void
lex_next (struct lexer *l)
{
  while (l->rest.len && c_isspace (l->rest.ptr[0]))
    l->rest = span_after (l->rest, 1);
  l->token.place = l->rest.ptr;
  char const c = l->rest.ptr[0];
  if (!l->rest.len)
    take_token (l, TOKEN_END, 0);
  else if (c == '"' || c == '\'')
    take_text (l);
  else if (c == '{')
    take_braces (l);
  else if (c == '$')
    take_dollar (l);
  else if (c_isdigit (c)
           || (c == '.' && 1 < l->rest.len && c_isdigit (l->rest.ptr[1])))
    take_number (l);
  else if (span_starts_with (l->rest, span_of_string ("“"))
           || span_starts_with (l->rest, span_of_string ("‘")))
    lex_fail (l, l->token.place, "write straight quotes, as in \"text\"");
  else if (starts_word (c))
    take_token (l, TOKEN_WORD, word_length (l->rest));
  else
    take_sign (l);
}

bool
lex_at (struct lexer const *l, char const *spelling)
{
  struct token const *t = &l->token;
  return (t->kind == TOKEN_SIGN || t->kind == TOKEN_WORD)
         && t->value.len == strlen (spelling)
         && c_strncasecmp (t->value.ptr, spelling, t->value.len) == 0;
}

bool
lex_take (struct lexer *l, char const *spelling)
{
  bool found = lex_at (l, spelling);
  if (found)
    lex_next (l);
  return found;
}

struct span
lex_name_for (struct lexer *l, struct span source)
{
  char *const name = arena_alloc (l->arena, source.len + 8);
  size_t len = 0;
  for (size_t i = 0; i < source.len; i++)
    if (c_isalnum (source.ptr[i]) || !c_isascii (source.ptr[i]))
      name[len++] = source.ptr[i];
    else if (len && name[len - 1] != '_')
      name[len++] = '_';
  len -= len && name[len - 1] == '_';
  /* A name that starts with a digit would be taken for a field's number.  */
  if (!len || c_isdigit (name[0]))
    {
      memmove (name + 6, name, len);
      memcpy (name, "value_", 6);
      len += len ? 6 : 5;
    }
  return (struct span){ name, len };
}
