/* Slow, plain models of the modules, and checks that the modules agree.
   SPDX-License-Identifier: GPL-3.0-or-later

   The unit tests give these checks random text, and the fuzzers give them
   theirs.  Text may be any padded bytes.  A check tries every vector variant,
   and fails as a cmocka assertion does.  Results are in scratch memory.  */

#ifndef KV_MODEL_H
#define KV_MODEL_H

#include "support.h"

#include <gmp.h>

#include "num/decimal.h"

/* TEXT with LF for each line end, and no BOM at the start of a line.  */
struct span model_clean (struct span text);

/* The same, with an LF after the last line.  */
struct span model_lines (struct span text);

/* Every kernel but those for fields and numbers.  */
void check_scan (struct span text, char separator);

/* Read TEXT as standard input.  */
void check_input (struct span text, size_t block_size, int threads);

/* Any number picks a DIALECT, and these many cover them all.  */
#define DIALECT_COUNT 14
void check_csv (struct span text, unsigned int dialect);

/* Likewise for TEXT at OFFSET in tidy rows, which kernels take in bulk.  */
void check_csv_amid (struct span text, size_t offset, unsigned int dialect);

/* DIGITS in plain form, the last PLACES of them after the point.  */
struct span model_plain (mpz_t const digits, int places);
struct span printed (struct decimal, int places);

/* Read each of FIELDS, in full and by the kernel.  */
void check_numbers (struct span const *fields, size_t count);

/* The FLAGS are those of fold_table_new.  */
struct span model_fold (struct span utf8, int flags);
void check_fold (struct span text, int flags);

/* Any NUMBER picks rules of wordtok, and these many cover them all.  */
#define WORD_RULES_COUNT 7
void check_words (struct span text, unsigned int number);

#endif
