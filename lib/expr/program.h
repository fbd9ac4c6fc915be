/* Programs: tests that choose rows, and items that are printed for each.
   SPDX-License-Identifier: GPL-3.0-or-later

   A program is built before any input is read, and is then read-only.  The
   functions that parse exit with a usage error on a mistake.  Their text must
   come from program_keep.  */

#ifndef KV_PROGRAM_H
#define KV_PROGRAM_H

#include "fields/reader.h"
#include "num/number.h"

enum
{
  PROGRAM_DEPTH_MAX = 256,
  PROGRAM_NODES_MAX = 20000,
  PROGRAM_EACH_MAX = 8
};

/* The text that may be computed for one row.  */
#define PROGRAM_TEXT_MAX (64 * MiB)

struct item
{
  struct node *node;
  struct span name; /* If empty, the item is a column and has that one's.  */
};

struct variable
{
  struct span name, value;
};

/* Zeroed, a program is empty and reads TSV.  */
struct program
{
  struct field_request request;
  struct number_run numbers;
  bool counts_missing; /* Note the missing values that tests meet.  */

  struct node **nodes; /* All of them, by their ids.  */
  struct node **tests;
  struct item *items;
  struct variable *variables;
  size_t node_count, test_count, item_count, variable_count;
  struct node *eaches[PROGRAM_EACH_MAX]; /* Inner ones first.  */
  size_t each_count;
  struct fold_table *folding[2]; /* For lower and upper.  */
  struct arena constants;
};

/* A padded copy of STRING that lasts as long as the program.  */
struct span program_keep (struct program *, char const *string);

/* kvmap's language: parse.c.  Variables, as NAME=VALUE, must be defined first.
 */
void program_define (struct program *, struct span text);
void program_parse_test (struct program *, struct span text);
void program_parse_items (struct program *, struct span text);

/* kvsplit's: split.c.  */
void program_add_filter (struct program *, struct span text);
void program_add_column (struct program *, struct selector);

/* Read INPUT, and print the results: run.c.  */
void program_run (struct program *, struct input *);

/* Free what the program owns, but not its request.  */
void program_release (struct program *);

#endif
