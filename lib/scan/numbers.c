/* Read many numbers at once.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "scan/numbers.h"

#include "num/numeral.h"
#include "minmax.h"

INLINE struct span
field_of (struct row row, size_t gap)
{
  size_t start = row.key_len + gap;
  return (struct span){ row.line + start,
                        start < row.len ? row.len - start : 0 };
}

/* Read those of ROWS whose numbers in OUT are still missing.  */
static bool
read_longer (struct row const *rows, size_t count, size_t gap, char mark,
             struct decimal *out)
{
  bool all = true;
  for (size_t i = 0; i < count; i++)
    if (rows[i].len <= rows[i].key_len + gap)
      all = false;
    else if (decimal_is_missing (out[i]))
      {
        struct span rest = field_of (rows[i], gap);
        struct numeral n = take_numeral (&rest, mark);
        int64_t places = (int64_t)n.fraction.len;
        if (unlikely (rest.len))
          places -= take_exponent (&rest);
        if (rest.len || NUMERAL_WORD_DIGITS <= n.whole.len + n.fraction.len - 1
            || places < 0 || DECIMAL_DIGITS_MAX < places)
          all = false;
        else
          out[i] = decimal_make (numeral_digits (&n), (int)places);
      }
  return all;
}

/* Read those of ROWS that are still missing in OUT and have a decimal comma,
   unless that is in doubt or the field may be a whole line.  */
static void
read_commas (struct row const *rows, size_t count, size_t gap,
             struct decimal *out)
{
  struct decimal found[128];
  for (size_t i = 0; i < count; i++)
    {
      size_t const j = i % countof (found);
      if (!j)
        scan->numbers (rows + i, MIN (count - i, countof (found)), gap, ',',
                       found);
      if (0 < decimal_places (found[j]) && !number_may_be_doubtful (found[j])
          && rows[i].key_len + gap)
        out[i] = found[j];
    }
}

/* Show READER the numbers such as 1.500.  */
static void
seek_point (struct number_reader *reader, struct row const *rows, size_t count,
            size_t gap, struct decimal *out)
{
  for (size_t i = 0; i < count; i++)
    if (unlikely (number_may_be_doubtful (out[i])))
      number_read (reader, field_of (rows[i], gap), 0, &out[i], NULL);
}

bool
numbers_read (struct number_reader *reader, struct row const *rows,
              size_t count, size_t gap, struct decimal *out)
{
  char const mark = reader->decimal_mark == ',' ? ',' : '.';
  int found = scan->numbers (rows, count, gap, mark, out);
  reader->thousandths = found != 0;
  if (found & NUMBERS_THOUSANDTHS && number_seeks_point (reader))
    seek_point (reader, rows, count, gap, out);
  /* Once the reader has its first decimal comma, the rest tell it nothing.  */
  if (found & NUMBERS_UNREAD && reader->comma.len && !reader->comma.at)
    read_commas (rows, count, gap, out);
  return !(found & NUMBERS_UNREAD)
         || read_longer (rows, count, gap, mark, out);
}
