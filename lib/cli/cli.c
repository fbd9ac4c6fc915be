/* The command line: one table of options feeds both the parser and --help.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "cli/cli.h"

#include <assert.h>
#include <getopt.h>
#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hex.h"
#include "base/message.h"
#include "cli/input-options.h"
#include "sys/machine.h"
#include "sys/task.h"
#include "c-ctype.h"
#include "closeout.h"
#include "minmax.h"
#include "progname.h"
#include "version-etc.h"
#include "xalloc.h"
#include "xstdopen.h"
#include "xstrtol.h"

char const version_etc_copyright[] = "Copyright %s 2027 The kvutils authors.";

enum
{
  OPTIONS_MAX = 48,
  HELP_COLUMN = 26,
  HELP_WIDTH = 79
};

enum
{
  DESCRIBE = CLI_LONG_ONLY,
  HELP,
  VERSION_OPTION
};

static struct cli_option const common_options[]
    = { { DESCRIBE, "describe", NULL,
          "print this command's role in a job, for kvjob, and exit" },
        { HELP, "help", NULL, "display this help and exit" },
        { VERSION_OPTION, "version", NULL,
          "output version information and exit" },
        { 0 } };

/* Set once, like program_name.  */
static struct cli_command command;

/* The options of all groups, in the forms that getopt_long wants.  */
struct parser
{
  struct cli_tool const *tool;
  int count, habit_count;
  struct cli_option const *habits[OPTIONS_MAX];
  struct cli_option const *options[OPTIONS_MAX];
  struct cli_group const *groups[OPTIONS_MAX];
  struct option long_options[OPTIONS_MAX + 1];
  char short_options[2 * OPTIONS_MAX + 1];
};

static void
print_option (struct cli_option const *o)
{
  int column = o->key < CLI_LONG_ONLY ? printf ("  -%c, ", o->key)
                                      : printf ("      ");
  column += printf ("--%s%s%s", o->name, o->argument ? "=" : "",
                    o->argument ? o->argument : "");
  if (HELP_COLUMN - 2 < column)
    column = HELP_WIDTH;
  for (char const *word = o->help; *word; word += strspn (word, " "))
    {
      int len = strcspn (word, " ");
      if (HELP_WIDTH <= column + len)
        {
          putchar ('\n');
          column = 0;
        }
      column
          += printf ("%*s%.*s", MAX (1, HELP_COLUMN - column), "", len, word);
      word += len;
    }
  putchar ('\n');
}

static void
print_help (struct parser const *p)
{
  printf ("Usage: %s [OPTION]... %s[FILE]...\n%s\n\n"
          "With no FILE, or when FILE is -, read standard input.\n\n",
          program_name, p->tool->operands ? p->tool->operands : "",
          p->tool->summary);
  for (int i = 0; i < p->count; i++)
    print_option (p->options[i]);
  printf ("\n%s\n\nRecords, numbers and limits are described in kvutils(7).\n",
          p->tool->notes);
}

void
cli_version (void)
{
  version_etc (stdout, program_name, PACKAGE_NAME, PACKAGE_VERSION,
               "the kvutils authors", (char *)NULL);
  exit (EXIT_SUCCESS);
}

static void
take_common (void *target, int key, MAYBE_UNUSED char const *argument)
{
  switch (key)
    {
    case DESCRIBE:
      command.describe = true;
      break;
    case HELP:
      print_help (target);
      exit (EXIT_SUCCESS);
    default:
      cli_version ();
    }
}

static void
add_group (struct parser *p, struct cli_group const *group)
{
  for (struct cli_option const *o = group->options; o->key; o++)
    if (o->instead)
      {
        assert (p->habit_count < OPTIONS_MAX);
        p->habits[p->habit_count++] = o;
      }
    else
      {
        assert (p->count < OPTIONS_MAX);
        p->options[p->count] = o;
        p->groups[p->count] = group;
        p->long_options[p->count] = (struct option){
          o->name, o->argument ? required_argument : no_argument, NULL,
          o->key < CLI_LONG_ONLY ? o->key : CLI_LONG_ONLY + p->count
        };
        if (o->key < CLI_LONG_ONLY)
          sprintf (strchr (p->short_options, '\0'), "%c%s", o->key,
                   o->argument ? ":" : "");
        command.reads_numbers |= strcmp (o->name, "decimal") == 0;
        p->count++;
      }
}

/* getopt_long has just complained, of WORD if that is a long option.  */
static _Noreturn void
refuse_option (struct parser const *p, char const *word)
{
  for (int i = 0; i < p->habit_count; i++)
    {
      struct cli_option const *o = p->habits[i];
      struct span name = { word, strcspn (word, "=") };
      if (optopt ? optopt == o->key && optopt < CLI_LONG_ONLY
                       && !strchr (p->short_options, optopt)
                 : o->name && 2 < name.len
                       && span_equal (span_after (name, 2),
                                      span_of_string (o->name)))
        die_usage ("%s", o->instead);
    }
  die_try_help ();
}

void
cli_start (char const *argv0)
{
  char const *slash = strrchr (argv0, '/');
  set_program_name (slash ? slash + 1 : argv0);
  xstdopen ();
  atexit (close_stdout);
}

/* Take the options of ARGS, and move its operands to the end.  */
static void
take_options (struct parser *p, int argc, char **args)
{
  for (int c;
       (c = getopt_long (argc, args, p->short_options, p->long_options, NULL))
       != -1;)
    {
      int i = 0;
      while (i < p->count && p->long_options[i].val != c)
        i++;
      if (i == p->count)
        refuse_option (p, args[optind - 1]);
      if (strcmp (p->options[i]->name, "encoding") == 0)
        command.encoding = optarg;
      p->groups[i]->take (p->groups[i]->target, p->options[i]->key, optarg);
    }
}

/* The COUNT WORDS, less those that are about the command line itself.  */
static char const *const *
plain_options (char *const *words, int count)
{
  char const **options = xcalloc (count + 1, sizeof *options);
  count -= count && strcmp (words[count - 1], "--") == 0;
  for (int i = 0, n = 0; i < count; i++)
    if (strcmp (words[i], "--describe") != 0)
      options[n++] = words[i];
  return options;
}

void
cli_parse (int argc, char **argv, struct cli_tool const *tool,
           struct cli_group const *groups, struct input *input)
{
  cli_start (argv[0]);
  command.input = input;
  struct parser p = { tool };
  struct cli_group const reading = input_options_begin (input);
  struct cli_group const common = { common_options, take_common, &p };
  for (; groups->options; groups++)
    add_group (&p, groups);
  add_group (&p, &reading);
  add_group (&p, &common);

  /* getopt_long reorders its arguments, so give it a copy.  */
  static char **args;
  args = xmemdup (argv, (argc + 1) * sizeof *argv);
  args[0] = (char *)program_name;
  take_options (&p, argc, args);
  command.typed = (char const *const *)argv;
  command.options = plain_options (args + 1, optind - 1);
  command.operands = (char const *const *)args + optind;
  command.operand_count = argc - optind;
  input_options_end (input, command.operands, command.operand_count);
  if (!command.describe)
    task_start_heartbeat ();
}

struct cli_command const *
cli_command (void)
{
  return &command;
}

uintmax_t
cli_number (char const *argument, uintmax_t min, uintmax_t max,
            char const *what)
{
  uintmax_t n;
  strtol_error error = xstrtoumax (argument, NULL, 10, &n, "");
  if (error & ~LONGINT_OVERFLOW)
    die_usage ("invalid %s: %s", what, shown_string (argument));
  if (error || n < min || max < n)
    die_usage ("invalid %s: %s is not from %ju to %ju", what,
               shown_string (argument), min, max);
  return n;
}

size_t
cli_size (char const *argument)
{
  uintmax_t n;
  char *end;
  strtol_error error = xstrtoumax (argument, &end, 10, &n, "EgGkKmMPtT");
  bool valid = c_isdigit (*argument);
  bool bare = valid && c_isdigit (end[-1]);
  if (bare && error == LONGINT_OK)
    valid = !ckd_mul (&n, n, KiB);
  else if (bare && error == LONGINT_INVALID_SUFFIX_CHAR && !end[1])
    valid = *end == 'b'
            || (*end == '%' && !ckd_mul (&n, n, machine_memory () / 100));
  else
    valid &= error == LONGINT_OK;
  if (!valid)
    die_usage ("invalid size: %s", shown_string (argument));
  return n;
}

struct span
cli_separator (char const *argument)
{
  char *decoded = xstrdup (argument);
  char *out = decoded;
  for (char const *p = argument; *p; p++)
    if (p[0] == '\\' && (p[1] == 't' || p[1] == '\\'))
      *out++ = *++p == 't' ? '\t' : '\\';
    else if (p[0] == '\\' && p[1] == 'x' && hex_byte (p + 2, out))
      {
        out++;
        p += 3;
      }
    else if (p[0] == '\\' && c_isalnum (p[1]))
      die_usage ("invalid separator %s: the escapes are \\t, \\xHH and \\\\",
                 shown_string (argument));
    else
      *out++ = *p;

  struct span separator = span_keep (span_between (decoded, out));
  free (decoded);
  if (!separator.len)
    die_usage ("the separator is empty");
  if (memchr (separator.ptr, '\n', separator.len)
      || memchr (separator.ptr, '\r', separator.len))
    die_usage ("invalid separator %s: it holds a line end",
               shown_string (argument));
  return separator;
}

void
cli_key_format (struct key_format *format, int key, char const *argument)
{
  if (key == 'k')
    {
      if (c_isdigit (*argument) && strchr (argument, ','))
        die_usage ("invalid number of key fields: %s; -k N makes the first N"
                   " fields the key, and kvsplit -f puts others first",
                   shown_string (argument));
      format->fields
          = cli_number (argument, 0, INT32_MAX, "number of key fields");
      return;
    }
  struct span separator = cli_separator (argument);
  if (separator.len != 1)
    die_usage ("the separator %s is not a single byte",
               shown_string (argument));
  format->separator = separator.ptr[0];
}
