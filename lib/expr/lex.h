/* Divide a program's text into tokens, and point at mistakes in it.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_LEX_H
#define KV_LEX_H

#include "base/arena.h"

enum token_kind
{
  TOKEN_END,
  TOKEN_NUMBER,
  TOKEN_TEXT,     /* In quotes.  */
  TOKEN_WORD,     /* A keyword, function, variable or column.  */
  TOKEN_COLUMN,   /* {name}, $name or ${name}.  */
  TOKEN_POSITION, /* $1.  */
  TOKEN_SIGN
};

struct token
{
  enum token_kind kind;
  char const *place;
  struct span value; /* Without quotes, escapes, braces or $; padded.  */
};

struct lexer
{
  struct span source; /* Padded.  */
  struct span rest;   /* What follows TOKEN.  */
  struct token token;
  struct arena *arena; /* For text that had escapes.  */
};

/* Move on to the next token, or exit if there is something else.  */
void lex_next (struct lexer *);

/* Is the token a sign, or a word in any letter case, that is SPELLING?  */
bool lex_at (struct lexer const *, char const *spelling);

/* If so, move past it.  */
bool lex_take (struct lexer *, char const *spelling);

/* Can NAME be written without braces?  */
bool lex_is_word (struct span name);

/* The words of SOURCE, joined: round_price_2 for round(price, 2).  */
struct span lex_name_for (struct lexer *, struct span source);

/* Show the source with PLACE marked, and exit with a usage error.  */
_Noreturn void lex_fail (struct lexer const *, char const *place,
                         char const *format, ...)
    ATTRIBUTE_FORMAT ((printf, 3, 4));

#endif
