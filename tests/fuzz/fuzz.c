/* libFuzzer's entry points.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fuzz.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (uint8_t const *data, size_t size);

int
LLVMFuzzerInitialize (MAYBE_UNUSED int *argc, MAYBE_UNUSED char ***argv)
{
  support_init ();

  /* Have a failed assertion print itself and abort.  */
  setenv ("CMOCKA_TEST_ABORT", "1", 1);
  return 0;
}

int
LLVMFuzzerTestOneInput (uint8_t const *data, size_t size)
{
  if (size)
    fuzz (data[0], padded ((struct span){ (char const *)data + 1, size - 1 }));
  scratch_release ();
  return 0;
}
