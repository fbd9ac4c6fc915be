/* Strings and lists of them, for writing commands.
   SPDX-License-Identifier: GPL-3.0-or-later

   A job is planned once and is small, so all that these functions return lasts
   as long as the program.  A zeroed list is empty.  */

#ifndef KV_WORDS_H
#define KV_WORDS_H

#include "base/bytes.h"

struct words
{
  char const **at; /* Ends with null, unless the list is empty.  */
  size_t count;
};

/* SIZE zeroed bytes.  */
void *keep (size_t size);

/* ARRAY, which holds COUNT items of SIZE bytes, with room for two more.  */
void *keep_growing (void *array, size_t count, size_t size);

char *keep_span (struct span);
char *phrase (char const *format, ...) ATTRIBUTE_FORMAT ((printf, 1, 2));

static inline bool
same (char const *a, char const *b)
{
  return a && b && strcmp (a, b) == 0;
}

bool starts (char const *text, char const *prefix);
bool ends (char const *text, char const *suffix);

/* Is TEXT made only of ASCII letters, digits and OTHERS, and not empty?  */
bool made_of (char const *text, char const *others);

/* What follows the last slash of PATH.  */
char const *last_name (char const *path);

/* TEXT as one word for the shell.  */
char const *quoted (char const *text);

#define WORDS(...) ((char const *const[]){ __VA_ARGS__, NULL })

void words_add (struct words *, char const *word);
void words_add_list (struct words *, char const *const *more);
#define words_add_all(words, ...) words_add_list (words, WORDS (__VA_ARGS__))
struct words words_copy (struct words);

/* The index of WORD, or else the count.  */
size_t words_find (struct words, char const *word);

static inline bool
words_have (struct words list, char const *word)
{
  return words_find (list, word) < list.count;
}

/* Is WORD one of LIST, which has spaces between its items?  */
bool is_one_of (char const *word, char const *list);

/* The pieces of TEXT, each of which SEPARATOR or the end of TEXT ends.  */
struct words words_split (struct span text, char separator);

void words_sort (struct words);

char *words_join (struct words, char const *separator);

/* The shell command that has these words.  */
char *words_command (struct words);

#endif
