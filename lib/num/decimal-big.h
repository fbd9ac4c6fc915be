/* The decimals that need GMP; for the decimal modules only.
   SPDX-License-Identifier: GPL-3.0-or-later

   These take small decimals too.  decimal.h says what each operation does.  */

#ifndef KV_DECIMAL_BIG_H
#define KV_DECIMAL_BIG_H

#include "num/decimal.h"

void big_add (struct decimal *sum, struct decimal, struct arena *);
int big_compare (struct decimal, struct decimal);
struct decimal big_multiply (struct decimal, struct decimal, struct arena *);
struct decimal big_divide (struct decimal, struct decimal, int places,
                           struct arena *);

/* DIGITS is a string of digits, perhaps after a minus sign.  */
struct decimal big_from_string (char const *digits, int places,
                                struct arena *);

/* The reverse, in a string that the caller frees.  */
char *big_to_string (struct decimal);

#endif
