/* Find the commands of a bash pipeline, and their words.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/shell.h"

static char const *skip_to (char const *p, char close);

/* The end of the escape, the quoted text or the single byte at P.  */
static char const *
skip_quoted (char const *p)
{
  if (p[0] == '\\' && p[1])
    return p + 2;
  if (p[0] == '\'')
    {
      char const *end = strchrnul (p + 1, '\'');
      return end + (*end != '\0');
    }
  if (p[0] == '$' && p[1] == '\'')
    return skip_to (p + 2, '\'');
  return p[0] == '"' || p[0] == '`' ? skip_to (p + 1, p[0]) : p + 1;
}

/* Likewise, but take brackets with all that is in them.  */
static char const *
skip_piece (char const *p)
{
  if (p[0] == '$' && p[1] == '{')
    return skip_to (p + 2, '}');
  return p[0] == '(' ? skip_to (p + 1, ')') : skip_quoted (p);
}

/* What follows the CLOSE that ends the construct which P is in.  */
static char const *
skip_to (char const *p, char close)
{
  while (*p && *p != close)
    if (close == ')' || close == '}')
      p = skip_piece (p);
    else if (close == '"' && p[0] == '$' && p[1] == '(')
      p = skip_piece (p + 1);
    else
      p += p[0] == '\\' && p[1] ? 2 : 1;
  return p + (*p != '\0');
}

/* Skip blanks, joined lines and comments; and line ends too, if LINES.  */
static char const *
skip_space (char const *p, bool lines)
{
  for (;;)
    if (is_blank (*p) || (lines && *p == '\n'))
      p++;
    else if (p[0] == '\\' && p[1] == '\n')
      p += 2;
    else if (*p == '#')
      p = strchrnul (p, '\n');
    else
      return p;
}

/* The end of the word at P.  A redirection counts as part of a word, and
   clears *SIMPLE.  */
static char const *
skip_word (char const *p, bool *simple)
{
  while (!strchr (" \t\n|;", *p) && (*p != '&' || p[1] == '>'))
    if ((*p == '<' || *p == '>') && p[1] != '(')
      {
        *simple = false;
        p += p[1] == '&' || p[1] == '|' ? 2 : 1;
      }
    else
      p = skip_piece (p);
  return p;
}

char const *
shell_group (char const *text)
{
  return phrase ("{ %s\nkvjob_check \"$?\" \"${PIPESTATUS[@]}\"; }", text);
}

static struct command
compound (char const *text, struct words words)
{
  return (struct command){ shell_group (text), words };
}

/* Take the command that starts at *TEXT.  */
static struct command
take_command (char const **text)
{
  char const *start = *text;
  char const *end = start;
  struct words words = { 0 };
  bool simple = *start != '(';
  for (char const *p = start;
       !strchr ("\n|;", *p) && (*p != '&' || p[1] == '>');
       p = skip_space (end, false))
    {
      end = skip_word (p, &simple);
      words_add (&words, keep_span (span_between (p, end)));
    }
  if (words.count
      && is_one_of (words.at[0], "{ [[ case for if select until while"))
    {
      *text = strchr (start, '\0');
      return compound (start, (struct words){ 0 });
    }
  *text = skip_space (end, false);
  return (struct command){ keep_span (span_between (start, end)), words,
                           simple };
}

struct commands
shell_parse (char const *text)
{
  struct commands list = { 0 };
  for (char const *p = text;; p++)
    {
      p = skip_space (p, true);
      list.at = keep_growing (list.at, list.count, sizeof *list.at);
      char const *start = p;
      struct command *c = &list.at[list.count++];
      *c = take_command (&p);
      if (!*skip_space (p + (*p == ';'), true))
        return list;
      if (p[0] != '|' || p[1] == '|' || p[1] == '&')
        {
          *c = compound (start, c->words);
          return list;
        }
    }
}

char const *
shell_substituted (char const *word)
{
  return starts (word, "<(") && ends (word, ")") && !*skip_piece (word + 1)
             ? keep_span ((struct span){ word + 2, strlen (word) - 3 })
             : NULL;
}

char const *
shell_prefix_substitutions (char const *text, char const *prefix)
{
  struct words pieces = { 0 };
  for (char const *p = text; *p; p = skip_quoted (p))
    if (starts (p, "<("))
      {
        words_add (&pieces, keep_span (span_between (text, p + 2)));
        text = p + 2;
      }
  words_add (&pieces, text);
  return words_join (pieces, prefix);
}

char const *
shell_literal (char const *word)
{
  char *value = keep (strlen (word) + 1);
  char *out = value;
  for (char const *p = word; *p;)
    {
      char const *end = skip_quoted (p);
      size_t len = end - p;
      if (strchr ("$`*?[{(<>", *p) || (*p == '~' && p == word)
          || (*p == '"' && strcspn (p, "$`\\") < len))
        return NULL;
      if (*p == '\\')
        *out++ = end[-1];
      else if (len == 1)
        *out++ = *p;
      else
        out = mempcpy (out, p + 1, len - 2);
      p = end;
    }
  return value;
}
