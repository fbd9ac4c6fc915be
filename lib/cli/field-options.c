/* The options of the tools that read fields.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "cli/field-options.h"

#include <assert.h>

#include "base/message.h"
#include "fields/reader.h"
#include "sys/task.h"
#include "text/regex.h"

static_assert ((int)FIELDS_UNSPLITTABLE == (int)ROLE_UNSPLITTABLE,
               "the reader exits as a role promises");

enum
{
  QUOTES = CLI_LONG_ONLY,
  RAW,
  BACKSLASH,
  JSON,
  LOG,
  REGEX,
  COMMENT,
  COLUMNS,
  ESCAPE,
  PREAMBLE
};

static struct cli_option const option_table[] = {
  { 'd', "delimiter", "SEP",
    "fields are separated by SEP (default TAB, or what a header shows)" },
  { 'w', "whitespace", NULL, "fields are separated by runs of blanks" },
  { QUOTES, "quotes", NULL,
    "follow CSV rules: quotes, and no blanks around a field (the default"
    " unless SEP is TAB, another control byte or \")" },
  { RAW, "raw", NULL, "do not follow them; split as cut does" },
  { BACKSLASH, "backslash", NULL,
    "undo the escapes of MySQL's, PostgreSQL's and Hive's exports" },
  { JSON, "json", NULL,
    "read JSON Lines; a name is a path, such as user.country, tags.0 or"
    " tags[]" },
  { LOG, "log", NULL,
    "read Apache's or nginx's log: host ident user time method path protocol"
    " status bytes referer agent" },
  { REGEX, "regex", "PATTERN",
    "the fields are what PATTERN captures, named as its groups are" },
  { COMMENT, "comment", "TEXT", "skip the lines that start with TEXT" },
  { 'H', "header", NULL,
    "each file starts with a header; drop it and its repeats" },
  { COLUMNS, "columns", "NAMES",
    "name the columns of input that may lack its header" },
  { 'N', "names", NULL, "print a header that names the results" },
  { ESCAPE, "escape", NULL,
    "write TAB, LF, CR and \\ in a field as \\t, \\n, \\r and \\\\; by default"
    " a TAB or line break becomes a space" },
  { PREAMBLE, "print-preamble", NULL,
    "print only the lines that a later part of the file needs before it" },
  { 't', .instead = "use -d to set the separator" },
  { 'F', .instead = "use -d to set the separator" },
  { 0 }
};

static void
set_format (struct field_request *r, enum format format)
{
  if (r->format != FORMAT_SEPARATED && (r->format != format || r->regex))
    die_usage ("only one of --json, --log and --regex can be given");
  r->format = format;
}

static void
take_text_option (struct field_request *r, int key, char const *argument)
{
  struct span const text = span_keep (span_of_string (argument));
  if (key == COLUMNS)
    r->columns = text;
  else if (key == COMMENT)
    {
      if (!text.len || strpbrk (argument, "\r\n"))
        die_usage ("invalid start of a comment: %s", shown (text));
      if (r->comment.len && !span_equal (r->comment, text))
        die_usage ("only one start of a comment can be given");
      r->comment = text;
    }
  else
    {
      set_format (r, FORMAT_REGEX);
      r->regex = regex_compile (text, NULL);
      if (!regex_groups (r->regex))
        die_usage ("the pattern %s captures nothing; put each field in"
                   " parentheses",
                   shown (text));
    }
}

static void
take_option (void *target, int key, char const *argument)
{
  struct field_request *r = target;
  r->blanks |= key == 'w';
  r->backslash |= key == BACKSLASH;
  r->header |= key == 'H';
  r->print_names |= key == 'N';
  r->escape |= key == ESCAPE;
  r->print_preamble |= key == PREAMBLE;
  if (key == 'd')
    r->separator = cli_separator (argument);
  else if (key == QUOTES || key == RAW)
    r->quoting = key == QUOTES ? QUOTES_ON : QUOTES_OFF;
  else if (key == JSON || key == LOG)
    set_format (r, key == JSON ? FORMAT_JSON : FORMAT_LOG);
  else if (argument)
    take_text_option (r, key, argument);
}

struct cli_group
field_options (struct field_request *request)
{
  return (struct cli_group){ option_table, take_option, request };
}

static bool
separator_has (struct field_request const *r, char c)
{
  return r->separator.len && memchr (r->separator.ptr, c, r->separator.len);
}

static void
check_other_format (struct field_request *r)
{
  if (r->separator.len || r->blanks || r->quoting || r->backslash
      || (r->header && !r->print_names))
    die_usage ("-d, -w, -H, --quotes, --raw and --backslash do not go with"
               " --json, --log or --regex");
  if (r->format == FORMAT_LOG && r->columns.ptr)
    die_usage ("a log's columns have their names; leave out --columns");
  r->header = false;
}

void
field_options_check (struct field_request *r,
                     MAYBE_UNUSED struct input const *input)
{
  if (r->blanks && r->separator.len)
    die_usage ("only one of -d and -w can be given");
  if (r->quoting == QUOTES_ON && separator_has (r, '"'))
    die_usage ("with --quotes, the separator cannot hold a quote");
  if (r->backslash && separator_has (r, '\\'))
    die_usage ("with --backslash, the separator cannot hold a backslash");
  r->later_split = task_in_later_split ();
  if (r->format != FORMAT_SEPARATED)
    check_other_format (r);
  else if (field_request_has_names (r) && !r->columns.ptr)
    r->header = true;
}

struct role
field_role (struct field_request const *r)
{
  bool even = true;
  for (size_t i = 0; i < r->wanted_count; i++)
    even &= r->wanted[i].last != SELECT_TO_END;
  return (struct role){ ROLE_LINES, .even = even, .reads_header = r->header,
                        .prints_header = r->print_names,
                        .preamble = "--print-preamble" };
}
