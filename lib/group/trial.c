/* Judge whether a table finds enough of its keys to be worth its size.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "group/trial.h"

#include "minmax.h"

/* A table may be this large whether or not it finds its keys.  */
#define FREE_SIZE (2 * MiB)

enum
{
  TRIAL_ROWS = 16 * 1024 /* It is judged by so many rows.  */
};

/* Among keys that are equally common, the share found is the share held, which
   tells how large a table of them all would be.  */
bool
trial_fails (struct trial *trial, struct table const *t, size_t rows,
             size_t limit)
{
  size_t const size = table_size (t);
  if (!t->unsorted || size < MIN (FREE_SIZE, limit) || t->count < trial->keys)
    *trial = (struct trial){ 0, t->count };
  else if (limit <= size)
    return true;
  else if (TRIAL_ROWS <= trial->rows)
    {
      size_t found = trial->rows - MIN (trial->rows, t->count - trial->keys);
      if (found * limit < size * trial->rows)
        return true;
      *trial = (struct trial){ 0, t->count };
    }
  trial->rows += rows;
  return false;
}
