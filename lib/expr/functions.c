/* The functions of the language, by name.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "expr/node.h"

#include "c-ctype.h"
#include "c-strcase.h"
#include "fstrcmp.h"
#include "minmax.h"

static struct function const functions[] = {
  { "round", &kind_round, 1, 2, "round(x[, places])" },
  { "floor", &kind_floor, 1, 1, "floor(x)" },
  { "ceil", &kind_ceil, 1, 1, "ceil(x)" },
  { "abs", &kind_abs, 1, 1, "abs(x)" },
  { "min", &kind_min, 2, SIZE_MAX, "min(x, y, ...)" },
  { "max", &kind_max, 2, SIZE_MAX, "max(x, y, ...)" },
  { "sqrt", &kind_sqrt, 1, 1, "sqrt(x)" },
  { "log", &kind_log, 1, 1, "log(x)" },
  { "exp", &kind_exp, 1, 1, "exp(x)" },
  { "pow", &kind_pow, 2, 2, "pow(x, y)" },
  { "length", &kind_length, 1, 1, "length(s)" },
  { "lower", &kind_lower, 1, 1, "lower(s)" },
  { "upper", &kind_upper, 1, 1, "upper(s)" },
  { "trim", &kind_trim, 1, 1, "trim(s)" },
  { "substr", &kind_substr, 2, 3, "substr(s, from[, n])" },
  { "concat", &kind_concat, 1, SIZE_MAX, "concat(s, ...)" },
  { "part", &kind_part, 3, 3, "part(s, sep, n)" },
  { "parts", &kind_parts, 2, 2, "parts(s, sep)" },
  { "capture", &kind_capture, 2, 3, "capture(s, regex[, n])" },
  { "replace", &kind_replace, 3, 3, "replace(s, regex, to)" },
  { "if", &kind_if, 3, 3, "if(test, a, b)" },
  { "default", &kind_default, 2, 2, "default(a, b)" },
  { "date", &kind_date, 1, 2, "date(s[, format])" },
  { "seconds", &kind_seconds, 1, 2, "seconds(d[, format])" },
  { "days", &kind_days, 1, 2, "days(d[, format])" },
  { "strftime", &kind_strftime, 2, 2, "strftime(d, format)" },
  { "each", &kind_each, 2, 2, "each(s, sep)" },
};

/* What awk, SQL and Miller call them.  */
static char const habits[][2][12] = {
  { "int", "floor" },
  { "trunc", "floor" },
  { "sprintf", "round" },
  { "fmtnum", "round" },
  { "ln", "log" },
  { "least", "min" },
  { "greatest", "max" },
  { "strip", "trim" },
  { "left", "substr" },
  { "split", "part" },
  { "splitax", "part" },
  { "match", "capture" },
  { "regextract", "capture" },
  { "sub", "replace" },
  { "gsub", "replace" },
  { "gensub", "replace" },
  { "coalesce", "default" },
  { "ifnull", "default" },
  { "strptime", "date" },
  { "mktime", "seconds" },
  { "epoch", "seconds" },
  { "year", "strftime" },
  { "month", "strftime" },
  { "explode", "each" },
  { "unnest", "each" },
};

static bool
is_called (struct span name, char const *word)
{
  return name.len == strlen (word)
         && c_strncasecmp (name.ptr, word, name.len) == 0;
}

struct function const *
function_find (struct span name)
{
  for (size_t i = 0; i < countof (functions); i++)
    if (is_called (name, functions[i].name))
      return &functions[i];
  return NULL;
}

struct function const *
function_nearest (struct span name)
{
  for (size_t i = 0; i < countof (habits); i++)
    if (is_called (name, habits[i][0]))
      return function_find (span_of_string (habits[i][1]));

  char typed[32] = { 0 };
  for (size_t i = 0; i < MIN (name.len, sizeof typed - 1); i++)
    typed[i] = (char)c_tolower (name.ptr[i]);
  struct function const *nearest = NULL;
  double best = 0.5;
  for (size_t i = 0; i < countof (functions); i++)
    {
      double likeness = fstrcmp (typed, functions[i].name);
      if (best < likeness)
        {
          best = likeness;
          nearest = &functions[i];
        }
    }
  return nearest;
}
