/* A reducer that counts each key's records, for wordtok and kvuniq.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/tally.h"

static size_t
add (struct batch *b)
{
  size_t const count = b->count;
  void *const *states = b->states;
  for (size_t i = 0; i < count; i++)
    ++*(uint64_t *)states[i];
  return count;
}

static void
merge (MAYBE_UNUSED void const *context, void *into, void const *from,
       MAYBE_UNUSED struct arena *arena)
{
  *(uint64_t *)into += *(uint64_t const *)from;
}

static void
print (struct result *r)
{
  result_start_line (r);
  print_count (r->out, *(uint64_t *)r->state);
  buffer_put_byte (r->out, '\n');
}

struct reducer const tally_reducer = {
  .state_size = sizeof (uint64_t),
  .bare_keys = true,
  .ignores_order = true,
  .add = add,
  .merge = merge,
  .print = print,
};
