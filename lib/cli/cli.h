/* The command line: one table of options feeds both the parser and --help.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_CLI_H
#define KV_CLI_H

#include "io/input.h"
#include "io/row.h"

/* An option's key is its letter, or if it has none a number from here on.  */
enum
{
  CLI_LONG_ONLY = 256
};

struct cli_option
{
  int key;
  char const *name;
  char const *argument; /* Its name in the help, or null if there is none.  */
  char const *help;

  /* If not null, the row is no option but a habit from other programs, and
     this says what to type.  NAME may then be null.  A real option with the
     same letter or name comes first.  */
  char const *instead;
};

/* Options that belong together, and the function that takes them.  */
struct cli_group
{
  struct cli_option const *options; /* Ends with a zeroed row.  */
  void (*take) (void *target, int key, char const *argument);
  void *target;
};

struct cli_tool
{
  char const *operands; /* Ahead of the FILEs; may be null.  */
  char const *summary;
  char const *notes; /* Printed after the options.  */
};

/* Set the program up, and parse ARGV by GROUPS, which end with a zeroed one.
   The options that every tool has, and the operands, go to INPUT.  ARGV is
   left as it was.  */
void cli_parse (int argc, char **argv, struct cli_tool const *,
                struct cli_group const *groups, struct input *);

/* The command line, as cli_parse found it.  The lists end with null.  */
struct cli_command
{
  char const *const *typed;    /* All of it.  */
  char const *const *options;  /* A word or two for each, as typed.  */
  char const *const *operands; /* In their order.  */
  size_t operand_count;
  struct input const *input;
  char const *encoding; /* The argument of --encoding.  */
  bool reads_numbers;   /* The tool has --decimal.  */
  bool describe;
};

struct cli_command const *cli_command (void);

/* Name the program, and see to its standard streams.  cli_parse does this. */
void cli_start (char const *argv0);

/* Answer --version.  */
_Noreturn void cli_version (void);

/* Parsers for arguments.  Each exits if ARGUMENT is no valid WHAT.  */

uintmax_t cli_number (char const *argument, uintmax_t min, uintmax_t max,
                      char const *what);

/* A size as sort takes it: KiB by default, or a share of memory.  */
size_t cli_size (char const *argument);

/* One or more bytes, with \t, \\ and \xHH decoded.  The result is padded, and
   lasts as long as the program.  */
struct span cli_separator (char const *argument);

/* Take the argument of -k or -t, as KEY says, into FORMAT.  */
void cli_key_format (struct key_format *format, int key, char const *argument);

#endif
