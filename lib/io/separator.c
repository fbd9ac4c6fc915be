/* Advice for a line that seems to have another separator.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "io/separator.h"

#define ASK(what) "are the fields separated by " what "? "
#define CURES(what, option)                                                   \
  {                                                                           \
    ASK (what) "use kvsplit " option " first", ASK (what) "use " option       \
  }

static struct
{
  char byte;
  char const *cures[2];
} const separators[] = {
  { '\t', { ASK ("TABs") "leave out -t", ASK ("TABs") "leave out -d" } },
  { '\1', CURES ("\\x01", "-d'\\x01'") },
  { ';', CURES ("';'", "-d';'") },
  { ',', CURES ("commas", "-d,") },
  { '|', CURES ("'|'", "-d'|'") },
  { ' ', CURES ("blanks", "-w") },
};

char const *
separator_advice (struct span line, struct span innocent, enum advice advice)
{
  if (advice == ADVISE_KVSPLIT && is_like_json (line))
    return "is this JSON Lines? pick its fields with kvsplit --json first";
  for (size_t i = 0; i < countof (separators); i++)
    if (memchr (line.ptr, separators[i].byte, line.len)
        && !(innocent.len
             && memchr (innocent.ptr, separators[i].byte, innocent.len)))
      return separators[i].cures[advice];
  return NULL;
}
