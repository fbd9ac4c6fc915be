/* Numbers as people save them: $1,234.50, 1 234,50 €, (12.50).
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "num/numeral.h"

#include <unictype.h>
#include <unistr.h>

#include "c-ctype.h"

/* Currencies that are written in letters.  A longer one comes first.  */
static char const currency_words[][5] = {
  "AED", "ARS", "AUD", "BRL", "CAD", "CHF", "CLP", "CNY", "COP", "CZK", "DKK",
  "EGP", "EUR", "GBP", "HKD", "HUF", "IDR", "ILS", "INR", "JPY", "KRW", "MXN",
  "MYR", "NGN", "NOK", "NZD", "PHP", "PLN", "RMB", "RON", "RUB", "SAR", "SEK",
  "SGD", "THB", "TRY", "TWD", "UAH", "USD", "VND", "ZAR", "Fr.", "Ft",  "Kč",
  "kr.", "kr",  "Rp",  "Rs.", "Rs",  "zł",  "元",  "円",
};

INLINE bool
take_string (struct span *s, char const *string)
{
  struct span wanted = span_of_string (string);
  if (s->ptr[0] != string[0] || !span_starts_with (*s, wanted))
    return false;
  *s = span_after (*s, wanted.len);
  return true;
}

/* Take a plain, no-break, narrow or thin space.  */
INLINE bool
take_space (struct span *s)
{
  return take_string (s, " ") || take_string (s, "\xc2\xa0")
         || take_string (s, "\xe2\x80\xaf") || take_string (s, "\xe2\x80\x89");
}

INLINE bool
take_minus (struct span *s)
{
  return take_string (s, "-") || take_string (s, "−") || take_string (s, "–");
}

/* The length of the currency that S starts with, such as €, US$ or CHF.  */
static size_t
currency_length (struct span s)
{
  size_t letters = 0;
  while (letters < 3 && letters + 1 < s.len && c_isupper (s.ptr[letters]))
    letters++;
  if (s.ptr[letters] == '$')
    return letters + 1;
  ucs4_t c;
  int len = u8_mbtoucr (&c, (uint8_t const *)s.ptr + letters, s.len - letters);
  if (1 < len && uc_is_general_category_withtable (c, UC_CATEGORY_MASK_Sc))
    return letters + len;
  for (size_t i = 0; i < countof (currency_words); i++)
    if (s.ptr[0] == currency_words[i][0]
        && span_starts_with (s, span_of_string (currency_words[i])))
      return strlen (currency_words[i]);
  return 0;
}

/* What stands before and after the digits.  */
struct trimmings
{
  int signs, opened, closed;
  bool negative;
  uint64_t currency;
};

static void
take_trimmings (struct span *s, struct trimmings *t, bool before)
{
  while (s->len && !c_isdigit (s->ptr[0]))
    {
      if (take_space (s) || take_string (s, "\t"))
        continue;
      bool open = before && take_string (s, "(");
      bool minus = open || take_minus (s);
      t->opened += open;
      t->negative |= minus;
      if (minus || (before && take_string (s, "+")))
        t->signs++;
      else if (!before && take_string (s, ")"))
        t->closed++;
      else
        {
          size_t len = t->currency ? 0 : currency_length (*s);
          if (!len)
            return;
          t->currency = load_word (s->ptr) & load_word (prefix_mask (len));
          *s = span_after (*s, len);
        }
    }
}

/* Take a mark that might divide thousands, and return a byte for its kind.  */
INLINE char
take_group_mark (struct span *s)
{
  if (take_string (s, ","))
    return ',';
  if (take_string (s, "."))
    return '.';
  if (take_string (s, "'") || take_string (s, "’"))
    return '\'';
  return take_space (s) ? ' ' : 0;
}

/* Take a whole number in groups, such as 1,234,567 or India's 12,34,567.
   Return the kind of its marks, or 0 if *S starts with no such thing.  */
static char
take_groups (struct span *s, struct saved_number *n)
{
  struct span rest = *s;
  uint64_t digits = 0;
  struct span group = take_digits (&rest, &digits);
  if (!group.len || 3 < group.len || group.ptr[0] == '0')
    return 0;
  store_word (n->whole, load_word (group.ptr));
  size_t len = group.len;
  size_t inner = 0; /* The length of the groups between the first and last.  */
  size_t const first = len;
  char kind = 0;
  for (struct span next = rest; len + 8 < sizeof n->whole; rest = next)
    {
      char mark = take_group_mark (&next);
      if (!mark || (kind && mark != kind) || !next.len
          || !c_isdigit (next.ptr[0]))
        break;
      if (kind && inner && inner != group.len)
        return 0;
      inner = kind ? group.len : 0;
      kind = mark;
      group = take_digits (&next, &digits);
      if (3 < group.len)
        return 0;
      store_word (n->whole + len, load_word (group.ptr));
      len += group.len;
    }
  if (!kind || group.len != 3 || inner == 1
      || (inner == 2 && (kind != ',' || first == 3)))
    return 0;
  n->numeral.whole = (struct span){ n->whole, len };
  n->numeral.digits = digits;
  *s = rest;
  return kind;
}

/* Take the digits and the marks among them.  */
static bool
take_figure (struct span *s, char decimal_mark, struct saved_number *n)
{
  struct numeral *numeral = &n->numeral;
  struct span const start = *s;
  char group = take_groups (s, n);
  bool const punctuated = group == ',' || group == '.';
  char const other = group == ',' ? '.' : ',';
  n->doubtful = punctuated && numeral->whole.len <= 6
                && numeral->whole.len + 1 == start.len - s->len
                && !(s->len && s->ptr[0] == other);
  if (!group || (n->doubtful && decimal_mark != other))
    {
      *s = start;
      group = 0;
      numeral->digits = 0;
      numeral->whole = take_digits (s, &numeral->digits);
    }
  n->mark = (char)(group && punctuated ? other : 0);
  numeral->fraction = (struct span){ s->ptr, 0 };
  n->like_fields
      = group == ' ' && start.ptr[(numeral->whole.len - 1) % 3 + 1] == ' ';
  if (s->len && (s->ptr[0] == '.' || s->ptr[0] == ',') && s->ptr[0] != group)
    {
      n->mark = s->ptr[0];
      n->like_fields = !group && n->mark == ',';
      *s = span_after (*s, 1);
      numeral->fraction = take_digits (s, &numeral->digits);
      /* 12,- is a round price, not a debit; but 12, is the start of a list. */
      if (!numeral->fraction.len && !take_minus (s) && n->mark == ',')
        return false;
    }
  size_t const before = s->len;
  numeral->exponent = group ? 0 : take_exponent (s);
  n->doubtful &= s->len == before;
  return numeral->whole.len || numeral->fraction.len;
}

bool
saved_number_read (struct span field, char decimal_mark,
                   struct saved_number *n)
{
  struct trimmings t = { 0 };
  take_trimmings (&field, &t, true);
  if (!field.len && t.currency && t.negative && t.signs == 1 && !t.opened)
    {
      /* Spreadsheets' accounting format writes zero as $ -.  */
      *n = (struct saved_number){ .currency = t.currency };
      n->numeral.whole = n->numeral.fraction = field;
      return true;
    }
  if (!take_figure (&field, decimal_mark, n))
    return false;
  take_trimmings (&field, &t, false);
  n->numeral.negative = t.negative;
  n->currency = t.currency;
  n->like_fields &= !t.currency && !t.opened;
  return !field.len && t.signs <= 1 && t.opened == t.closed;
}
