/* The decimals that need GMP; for the decimal modules only.
   SPDX-License-Identifier: GPL-3.0-or-later

   These take small decimals too.  decimal.h says what each operation does.  */

#ifndef KV_DECIMAL_BIG_H
#define KV_DECIMAL_BIG_H

#include "num/decimal.h"

/* Room for the digits of any decimal.  */
#define BIG_DIGITS_MAX 20000

void big_add (struct decimal *sum, struct decimal, struct arena *);
int big_compare (struct decimal, struct decimal);
struct decimal big_multiply (struct decimal, struct decimal, struct arena *);
struct decimal big_divide (struct decimal, struct decimal, int places,
                           struct arena *);
struct decimal big_remainder (struct decimal, struct decimal, struct arena *);
struct decimal big_shift (struct decimal, int shift, struct arena *);

/* STRING is digits, perhaps after a minus sign.  */
struct decimal big_from_string (char const *string, int places,
                                struct arena *);

/* The digits of D, without sign or point, which may be written in ROOM.  */
struct span big_digits (struct decimal d, char room[BIG_DIGITS_MAX]);

#endif
