/* What a command does to a stream, as far as a job's planner must know.
   SPDX-License-Identifier: GPL-3.0-or-later

   A tool fills in a role from its parsed options.  A zeroed role is that of a
   filter: each line is dealt with alone, and the results come in order.  */

#ifndef KV_ROLE_H
#define KV_ROLE_H

#include "io/input.h"
#include "io/row.h"

enum role_kind
{
  ROLE_LINES, /* The input may be cut at any record.  */
  ROLE_KEYED, /* All records of a key must meet; keys come out in order.  */
  ROLE_SORT,  /* It prints its input, sorted.  */
  ROLE_JOIN,  /* As ROLE_LINES, given the rows of TABLE that have the key.  */
  ROLE_WHOLE  /* One process must read everything.  */
};

struct role
{
  enum role_kind kind;
  struct key_format key; /* For ROLE_KEYED and ROLE_JOIN.  */

  bool ordered;     /* Which results it prints depends on arrival order.  */
  bool keeps_order; /* Only the order of its results or values does.  */
  bool unsorted;    /* ROLE_KEYED, but keys come out as they arrived.  */
  bool adjacent;    /* ROLE_KEYED, but only neighbours make a group.  */
  bool one_key;     /* ROLE_WHOLE, but all that it reads has the same key.  */

  bool reads_header, prints_header;
  bool names_files; /* Its output holds the names of its input files.  */
  bool even;        /* All the lines that it prints have as many fields.  */
  bool pads;        /* It pads short records to the width of the others.  */

  /* To shrink each piece of the input first, run the command with the options
     PARTIAL added, and read the rows with MERGE added, or else by the command
     MERGER.  The rows start with the key, and have a header if the input has.
     Words have spaces between.  PARTIAL is null if there is no such form.  */
  char const *partial, *merge, *merger;

  /* What its output holds, if that can be merged again, and what it merges
     exactly: any names, which are only compared.  Either may be null.  */
  char const *gives, *takes;

  /* For ROLE_SORT: the option that makes it print each line as it comes,
     behind a TAB and a text that sorts bytewise as its keys do.  */
  char const *code;

  /* If more than a header line can govern how a file is read: the option that
     prints what must precede any later piece of the file, or else exits with
     ROLE_UNSPLITTABLE.  */
  char const *preamble;

  char const *table; /* For ROLE_JOIN: the operand that names it.  */
};

enum
{
  ROLE_UNSPLITTABLE = 3
};

/* What --describe calls the kinds, and the fields that are flags or text.  */
extern char const *const role_names[];
extern struct role_fact
{
  char const *name;
  size_t offset;
  bool is_flag;
} const role_facts[];
extern size_t const role_fact_count;

/* Call this once the options are checked, before any file is opened, and when
   INPUT's files no longer include other operands.  Under --describe, print
   ROLE and exit.  In a task of a job that ROLE shows to be wrong, fail.  */
void role_declare (struct role const *role, struct input const *input);

#endif
