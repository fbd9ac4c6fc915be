/* The options that say how any tool reads its input.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "cli/input-options.h"

#include <stdlib.h>

#include "base/message.h"
#include "scan/scan.h"
#include "sys/machine.h"

enum
{
  THREADS_MAX = 1024
};

enum
{
  ENCODING = CLI_LONG_ONLY,
  SKIP_BAD,
  PARALLEL,
  PROGRESS
};

static struct cli_option const input_options[]
    = { { ENCODING, "encoding", "NAME",
          "convert the input from the encoding NAME, such as GBK or LATIN1" },
        { SKIP_BAD, "skip-bad", NULL, "skip bad lines, and report how many" },
        { PARALLEL, "parallel", "N",
          "use N threads (default: one for each processor)" },
        { PROGRESS, "progress", NULL, "show bytes read, rate and time left" },
        { 'q', "quiet", NULL, "print no notes on standard error" },
        { 0 } };

static char const *
checked_encoding (char const *name)
{
  /* After a slash, iconv would take orders to drop what it cannot read.  */
  void *converter
      = *name && !strchr (name, '/') ? iconv_codec.open (name) : NULL;
  if (!converter)
    die_usage ("unknown encoding %s; iconv -l lists those that there are",
               shown_string (name));
  iconv_codec.close (converter);
  return name;
}

static void
take_option (void *target, int key, char const *argument)
{
  struct input *input = target;
  switch (key)
    {
    case ENCODING:
      input->encoding = checked_encoding (argument);
      break;
    case SKIP_BAD:
      input->skip_bad = true;
      break;
    case PARALLEL:
      input->threads
          = cli_number (argument, 1, THREADS_MAX, "number of threads");
      break;
    case PROGRESS:
      input->progress = true;
      break;
    default:
      input->quiet = true;
    }
}

struct cli_group
input_options_begin (struct input *input)
{
  *input = (struct input){ .threads = machine_threads () };
  return (struct cli_group){ input_options, take_option, input };
}

/* Take the settings that let tests reach every path.  */
static void
read_environment (struct input *input)
{
  char const *variant = getenv ("KVUTILS_SIMD");
  if (!scan_init (variant && *variant ? variant : NULL))
    die_usage ("KVUTILS_SIMD: this CPU has no variant %s",
               shown_string (variant));
  char const *size = getenv ("KVUTILS_BLOCK_SIZE");
  input->block_size
      = (size && *size ? cli_number (size, 1, 64 * MiB, "KVUTILS_BLOCK_SIZE")
                       : INPUT_BLOCK_SIZE);
}

void
input_options_end (struct input *input, char const *const *files, size_t count)
{
  input->files = files;
  input->file_count = count;
  read_environment (input);
}
