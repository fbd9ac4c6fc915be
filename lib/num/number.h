/* Read a field as a decimal.
   SPDX-License-Identifier: GPL-3.0-or-later

   A number is a sign, digits, a point and an exponent, with blanks around.
   Fields must be padded.  scan->numbers reads the short ones faster.  */

#ifndef KV_NUMBER_H
#define KV_NUMBER_H

#include "base/fault.h"
#include "num/decimal.h"

/* Set *D to FIELD's number, or make it missing if FIELD is empty, NA or the
   like.  Return false if it is neither.  */
bool number_parse (struct span field, struct decimal *d, struct arena *);

/* FIELD without the blanks around it, no-break spaces among them.  */
struct span number_trim (struct span field);

/* Does FIELD stand for a missing value?  */
bool number_is_missing (struct span field);

/* Say why FIELD is no number.  FIRST_LINE is whether it may be a header.  */
struct fault number_fault (struct span field, bool first_line);

/* Exit if SEPARATOR could be part of a number, and so of a printed result.  */
void number_check_separator (char separator);

#endif
