/* The tree of an expression; for this folder only.
   SPDX-License-Identifier: GPL-3.0-or-later

   A node is evaluated for many rows at once, as text, as numbers or as a test,
   whichever its parent needs.  Its kind supplies one or more of those forms,
   and eval.c derives the others.  */

#ifndef KV_NODE_H
#define KV_NODE_H

#include "expr/program.h"

/* How a value compares.  */
enum type
{
  TYPE_FIELD, /* As a number beside a number, as text beside text.  */
  TYPE_NUMBER,
  TYPE_TEXT,
  TYPE_QUOTED /* As text, even beside a number.  */
};

/* Some rows, in ascending order.  Value I of a result is that of row AT[I]. */
struct selection
{
  uint16_t const *at;
  size_t count;
};

struct machine;

/* What is wrong with the argument ARGUMENT of a call, counting from 0.  */
struct mistake
{
  char const *problem;
  size_t argument;
};

struct kind
{
  enum type type;
  void (*text) (struct machine *, struct node const *, struct selection,
                struct span *out);
  void (*number) (struct machine *, struct node const *, struct selection,
                  struct decimal *out);
  void (*test) (struct machine *, struct node const *, struct selection,
                bool *out);

  /* Finish a node that has all its arguments.  It may be null.  */
  struct mistake (*prepare) (struct program *, struct node *);
};

/* The ways in which two values can stand to each other.  */
enum
{
  LESS = 1,
  EQUAL = 2,
  GREATER = 4
};

/* Where the characters of a value may come from.  */
enum
{
  FROM_INPUT = 1, /* Which has the decimal mark that --decimal gives.  */
  FROM_NUMBER = 2 /* Which is always written with a point.  */
};

struct node
{
  struct kind const *kind;
  enum type type;
  size_t id;
  int depth;
  int sources; /* Of its text; or in a comparison, of its arguments'.  */
  struct node **arguments;
  size_t count;
  char const *place; /* In the program's text.  */
  struct node
      *twins; /* The first that has the same values, if any other has. */

  struct span text;      /* Of a constant.  */
  struct decimal number; /* Of a constant that is a number.  */
  bool variable;         /* The constant was given by -v.  */
  bool optional;         /* A row may lack this field.  */
  bool equated; /* It is tested for equality with a constant number.  */
  size_t index; /* A field's column, or which each this is.  */
  int outcomes; /* Those that make a comparison true.  */
  struct regex *regex;
  struct date_format *format;
  struct date *date; /* Of a constant that is compared as one.  */
};

/* Building: node.c.  The program owns its nodes.  */

struct node *node_new (struct program *, struct kind const *);
void node_add_argument (struct node *, struct node *argument);
struct node *node_of (struct program *, struct kind const *, struct node *a,
                      struct node *b);
struct node *node_field (struct program *, struct selector);
struct node *node_text (struct program *, struct span text);

/* A number if TEXT is a plain one with no leading zero, and else text.  */
struct node *node_constant (struct program *, struct span text);

/* Does NODE give whole fields, or else constants that have no point?  */
bool node_is_input (struct node const *node);

/* Set TWINS in the nodes from number FIRST on.  */
void program_find_twins (struct program *, size_t first);

void program_add_test (struct program *, struct node *);
void program_add_item (struct program *, struct node *, struct span name);

/* Why NODE is surely not what was meant, if it is not: slips.c.  */
struct mistake node_find_slip (struct node const *node);

/* eval.c */
extern struct kind const kind_field, kind_constant, kind_each;
extern struct kind const kind_truth; /* Its argument, with true as 1.  */

/* logic.c */
extern struct kind const kind_and, kind_or, kind_not, kind_if, kind_default;

/* compare.c.  A comparison is true if it is so for any argument after the
   first, but != must be so for all.  kind_same is kvsplit's equality.  */
extern struct kind const kind_compare, kind_same;

/* arithmetic.c */
extern struct kind const kind_add, kind_subtract, kind_multiply, kind_divide,
    kind_remainder, kind_round, kind_floor, kind_ceil, kind_abs, kind_min,
    kind_max, kind_sqrt, kind_log, kind_exp, kind_pow;

/* strings.c */
extern struct kind const kind_length, kind_lower, kind_upper, kind_trim,
    kind_substr, kind_concat, kind_part, kind_parts;

/* patterns.c */
extern struct kind const kind_match, kind_capture, kind_replace;

/* dates.c */
extern struct kind const kind_date, kind_seconds, kind_days, kind_strftime;

/* The functions by name: functions.c.  */
struct function
{
  char const *name;
  struct kind const *kind;
  size_t least, most; /* Arguments.  */
  char const *usage;
};

struct function const *function_find (struct span name);

/* The function that someone who wrote NAME may have meant, or null.  */
struct function const *function_nearest (struct span name);

#endif
