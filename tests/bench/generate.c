/* Write one of the benchmark's synthetic inputs: generate SHAPE ROWS.

   The seed is fixed, so the same arguments give the same bytes.  */

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) ((long)(sizeof (array) / sizeof *(array)))

/* One of the strings in ARRAY, the early ones most often.  */
#define PICK(array) ((array)[skewed (COUNT (array))])

enum
{
  STATIONS = 2000,
  COLUMNS = 200
};

/* SplitMix64's finaliser: a bijection that scatters consecutive numbers.  */
static uint64_t
scatter (uint64_t x)
{
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

/* A random number in (0, 1).  */
static double
uniform (void)
{
  static uint64_t state;
  state += 0x9e3779b97f4a7c15;
  return ((double)(scatter (state) >> 12) + 0.5) * 0x1p-52;
}

static long
below (long n)
{
  return (long)(uniform () * (double)n);
}

static bool
chance (double p)
{
  return uniform () < p;
}

/* A rank below N, by Zipf's law.  */
static long
skewed (long n)
{
  return (long)pow ((double)n + 1, uniform ()) - 1;
}

/* A nearly normal deviate with mean 0 and variance 1.  */
static double
normal (void)
{
  return 2 * (uniform () + uniform () + uniform ()) - 3;
}

/* A count around MEDIAN with a long upper tail (log-logistic).  */
static long
long_tailed (double median, double spread)
{
  double u = uniform ();
  return (long)(median * pow (u / (1 - u), spread));
}

/* Print a pronounceable word of LENGTH letters that depends on ID alone.  */
static void
put_word (uint64_t id, long length)
{
  for (long i = 0; i < length; i++)
    {
      id = scatter (id + 1);
      putchar (i % 2 ? "aeiou"[id % 5] : "bcdfghklmnprstvz"[id % 16]);
    }
}

/* Print word number ID of an endless vocabulary.  */
static void
put_term (uint64_t id)
{
  put_word (id, 3 + (long)(scatter (id) % 8));
}

/* Print COUNT common words with SEPARATOR between them.  */
static void
put_terms (long count, char const *separator)
{
  for (long i = 0; i < count; i++)
    {
      printf ("%s", i ? separator : "");
      put_term (skewed (50000));
    }
}

/* Print a key of 14 to 18 bytes, different for each ID below 10**9.  */
static void
put_account (long id)
{
  put_word (id % 40009, 4 + id % 5);
  printf ("-%09ld", id * 387420489 % 1000000000);
}

/* Print PREFIX and a price, or now and then a refund.  */
static void
put_amount (char const *prefix)
{
  long cents = 1 + long_tailed (4000, 0.5);
  printf ("%s%s", prefix, chance (0.03) ? "-" : "");
  printf ("%ld.%02ld", cents / 100, cents % 100);
}

/* Print a comma, then VALUE if KNOWN.  */
static void
put_cell (bool known, double value)
{
  printf (known ? ",%.10g" : ",", value);
}

/* Print COUNT cells below TOP, each known with chance P, many of them 0.  */
static void
put_measures (int count, double p, long top)
{
  bool known = chance (p);
  for (int i = 0; i < count; i++)
    put_cell (known, chance (0.44) ? 0 : (double)below (top * 10000) / 1e4);
}

/* Print the cells COUNTRY and POSTATE: 60% US, then a tail of 160 others.  */
static void
put_origin (void)
{
  static char const *const countries[]
      = { "JP", "DE", "GB", "FR", "CA", "CH", "IT", "SE", "NL", "TW", "BE" };
  static char const *const states[]
      = { "CA", "NY", "NJ", "IL", "PA", "TX", "OH", "MI", "MA", "CT", "MN" };
  long rare = skewed (150);
  if (chance (0.61))
    printf (",\"US\",\"%s\"", PICK (states));
  else if (chance (0.93))
    printf (",\"%s\",\"\"", PICK (countries));
  else
    printf (",\"%c%c\",\"\"", (int)('A' + rare % 26), (int)('M' + rare / 26));
}

/* NBER's apat63_99.txt.  Its oldest third lacks claims and citations.  */
static void
patents (long row, long rows)
{
  if (row == 0)
    puts ("\"PATENT\",\"GYEAR\",\"GDATE\",\"APPYEAR\",\"COUNTRY\","
          "\"POSTATE\",\"ASSIGNEE\",\"ASSCODE\",\"CLAIMS\",\"NCLASS\",\"CAT\","
          "\"SUBCAT\",\"CMADE\",\"CRECEIVE\",\"RATIOCIT\",\"GENERAL\","
          "\"ORIGINAL\",\"FWDAPLAG\",\"BCKGTLAG\",\"SELFCTUB\",\"SELFCTLB\","
          "\"SECDUPBD\",\"SECDLWBD\"");
  long week = row * 1930 / rows;
  long year = 1963 + week * 7 / 366;
  long category = 1 + below (6);
  bool recent = row >= rows / 3;
  printf ("%ld,%ld,%ld", 3070801 + row, year, 1096 + week * 7);
  put_cell (year > 1966, (double)(year - 1 - skewed (4)));
  put_origin ();
  put_cell (year > 1968, chance (0.2) ? 0 : (double)(5 * skewed (150000)));
  printf (",%ld", 1 + skewed (6));
  put_cell (recent, (double)(1 + long_tailed (9, 0.36)));
  printf (",%ld", 1 + below (800));
  printf (",%ld,%ld", category, category * 10 + 1 + below (9));
  put_cell (recent, (double)long_tailed (6, 0.4));
  printf (",%ld", long_tailed (3, 0.5));
  put_measures (1, recent ? 0.97 : 0, 1);
  put_measures (1, 0.76, 1);
  put_measures (1, recent ? 0.95 : 0, 1);
  put_measures (1, 0.71, 20);
  put_measures (1, recent ? 0.97 : 0, 40);
  put_measures (2, recent ? 0.62 : 0, 1);
  put_measures (2, 0.42, 1);
}

/* NBER's cite75_99.txt: each patent cites about eight older ones, oldest
   first, and a few patents are cited hundreds of times.  */
static void
citations (long row, long rows)
{
  static long citing = 3858240;
  static long left;
  static double quantile;
  if (row == 0)
    puts ("\"CITING\",\"CITED\"");
  if (left == 0)
    {
      citing++;
      left = 1 + long_tailed (5.4, 0.4);
      quantile = 0;
    }
  /* The least of LEFT draws above QUANTILE, so no sorting is needed.  */
  quantile = 1 - (1 - quantile) * pow (uniform (), 1 / (double)left--);
  double reach = (double)rows / 18;
  long lag = (long)(-reach * log (quantile));
  long cited = citing - 1 - lag % (citing - 1);
  /* Favour the patents whose numbers end in many zero bits.  */
  cited -= cited % (1L << (chance (0.05) ? skewed (15) : skewed (6)));
  printf ("%ld,%ld", citing, cited);
}

/* Payments in no order, about four to an account.  */
static void
amounts (long row, long rows)
{
  (void)row;
  put_account (below (1 + rows * 51 / 200));
  put_amount ("\t");
}

/* Payments, nine in ten of them to one account.  */
static void
hot (long row, long rows)
{
  put_account (chance (0.9) ? rows : below (row + 1));
  put_amount ("\t");
}

/* Payments, each to a new account.  */
static void
distinct (long row, long rows)
{
  (void)rows;
  put_account (row);
  put_amount ("\t");
}

/* The One Billion Row Challenge's rows, with TAB for the semicolon.  */
static void
weather (long row, long rows)
{
  (void)row, (void)rows;
  long station = below (STATIONS);
  printf ("%c%s", (int)('A' + station % 26), station % 17 ? "" : "é");
  put_term (station);
  if (station % 5 == 0)
    {
      putchar (' ');
      put_term (station + STATIONS);
    }
  long tenths = station % 350 - 50 + lround (normal () * 120);
  printf ("\t%.1f", (double)tenths / 10);
}

/* Doubles printed in full, with 17 significant digits.  */
static void
decimals (long row, long rows)
{
  (void)row, (void)rows;
  put_term (below (STATIONS));
  printf ("\t%.17g", 0.001 + 100 * uniform ());
}

/* URLs of about 100 bytes whose first 78 are the same, and a size.  */
static void
urls (long row, long rows)
{
  (void)row;
  printf ("https://static.example.org/catalogue/products/"
          "home-and-garden/furniture/items/");
  put_account (below (1 + rows / 4));
  printf (".html\t%ld", long_tailed (5000, 0.5));
}

/* Shop, product, quantity and three amounts.  */
static void
sales (long row, long rows)
{
  (void)row, (void)rows;
  put_term (below (100));
  putchar ('\t');
  put_term (skewed (500));
  printf ("\t%ld", 1 + skewed (20));
  for (int i = 0; i < 3; i++)
    put_amount ("\t");
}

/* User, ISO time and amount, in no order; no two times are the same.  */
static void
events (long row, long rows)
{
  long time = row * 15485863 % (12L * 28 * 86400);
  put_account (skewed (1 + rows / 10));
  printf ("\t2024-%02ld-%02ldT%02ld:%02ld:%02ld", 1 + time / 86400 / 28,
          1 + time / 86400 % 28, time / 3600 % 24, time / 60 % 60, time % 60);
  put_amount ("\t");
}

/* Apache's combined log format.  */
static void
access_log (long row, long rows)
{
  static char const *const statuses[] = { "200", "200", "304", "404", "500" };
  static char const *const types[] = { "html", "png", "css", "js", "jpg" };
  static char const *const agents[]
      = { "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101",
          "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X)",
          "curl/7.88.1" };
  int host = (int)(scatter (skewed (100000)) % (1 << 24));
  long time = row * 86400 / rows;
  printf ("10.%d.%d.%d - - [01/Jul/2024:%02ld:%02ld:%02ld +0000] \"GET /",
          host >> 16, host >> 8 & 255, host & 255, time / 3600, time / 60 % 60,
          time % 60);
  put_terms (1 + below (3), "/");
  printf (".%s HTTP/1.1\"", PICK (types));
  printf (" %s", PICK (statuses));
  printf (" %ld", long_tailed (5000, 0.5));
  printf (" \"-\" \"%s\"", PICK (agents));
}

/* CSV with every field quoted, and commas and quotes inside some.  With
   chance BREAKS, the last field holds line breaks.  */
static void
put_review (long row, double breaks)
{
  printf ("\"%ld\",\"", row);
  put_terms (2, chance (0.3) ? ", " : " ");
  put_amount ("\",\"");
  printf ("\",\"");
  put_terms (2 + below (8), " ");
  printf ("%s", chance (0.05) ? " \"\"sic\"\"" : "");
  while (chance (breaks))
    {
      putchar ('\n');
      put_terms (2 + below (8), " ");
    }
  putchar ('"');
}

static void
quoted (long row, long rows)
{
  (void)rows;
  put_review (row, 0);
}

static void
multiline (long row, long rows)
{
  (void)rows;
  put_review (row, 0.5);
}

/* CSV of 200 columns: numbers, and a word in every tenth.  */
static void
columns (long row, long rows)
{
  (void)rows;
  printf ("%ld", row);
  for (int i = 1; i < COLUMNS; i++)
    {
      putchar (',');
      if (i % 10)
        printf ("%ld", skewed (100000));
      else
        put_terms (1, "");
    }
}

/* A list of tags.  */
static void
tags (long row, long rows)
{
  (void)row, (void)rows;
  put_terms (1 + below (8), ",");
}

/* db-benchmark's table for its group-by questions.  */
static void
groupby (long row, long rows)
{
  if (row == 0)
    puts ("id1,id2,id3,id4,id5,id6,v1,v2,v3");
  long const many = 1 + (rows - 1) / 100;
  printf ("id%03ld", 1 + below (100));
  printf (",id%03ld", 1 + below (100));
  printf (",id%010ld", 1 + below (many));
  long const tops[] = { 100, 100, many, 5, 15 };
  for (long i = 0; i < COUNT (tops); i++)
    printf (",%ld", 1 + below (tops[i]));
  printf (",%.6f", 100 * uniform ());
}

/* Nested JSON, with an array, and escapes in some of its strings.  */
static void
purchases (long row, long rows)
{
  long user = skewed (1 + rows / 10);
  printf ("{\"id\":%ld,\"time\":%ld,", 144126219108390099 + row,
          1719792000 + row / 9);
  printf ("\"user\":{\"id\":%ld,\"name\":\"", user);
  put_account (user);
  printf ("\",\"country\":\"");
  put_word (scatter (user) % 200, 5);
  printf ("\"},\"tags\":[\"");
  put_terms (1 + below (4), "\",\"");
  put_amount ("\"],\"purchase\":{\"total\":");
  printf (",\"items\":%ld", 1 + skewed (20));
  printf (",\"gift\":%s},\"note\":\"", chance (0.1) ? "true" : "false");
  put_terms (below (6), " ");
  printf ("%s\"}", chance (0.1) ? " \\\"caf\\u00e9\\\"" : "");
}

/* Orders as Python's csv module writes them: with CRLF, quotes only where
   they are needed, and floats in their shortest form.  */
static void export(long row, long rows)
{
  static char const *const states[] = { "paid", "open", "void" };
  if (!row)
    printf ("id,time,user,city,qty,price,score,note,state\r\n");
  printf ("%ld,2025-%02ld-%02ld %02ld:%02ld:%02ld,", row, 1 + row * 12 / rows,
          1 + below (28), below (24), below (60), below (60));
  put_account (skewed (30000));
  putchar (',');
  put_term (below (300));
  printf (",%ld,%.10g,%.16g,", 1 + below (9),
          (double)long_tailed (2000, 0.5) / 100, 100 * uniform ());
  bool const quoted = chance (0.2);
  printf ("%s", quoted ? "\"" : "");
  put_terms (below (7), " ");
  printf ("%s", !quoted ? "" : chance (0.5) ? ", ok\"" : " \"\"sic\"\"\"");
  printf (",%s\r", PICK (states));
}

/* Each shape prints row ROW of ROWS, without its line end.  */
static struct
{
  char const *name;
  void (*put_row) (long row, long rows);
} const shapes[] = {
  { "amounts", amounts },
  { "citations", citations },
  { "columns", columns },
  { "decimals", decimals },
  { "distinct", distinct },
  { "events", events },
  { "export", export },
  { "groupby", groupby },
  { "hot", hot },
  { "log", access_log },
  { "multiline", multiline },
  { "patents", patents },
  { "purchases", purchases },
  { "quoted", quoted },
  { "sales", sales },
  { "tags", tags },
  { "urls", urls },
  { "weather", weather },
};

int
main (int argc, char **argv)
{
  for (long i = 0; argc == 3 && i < COUNT (shapes); i++)
    if (strcmp (argv[1], shapes[i].name) == 0)
      {
        long rows = strtol (argv[2], NULL, 10);
        for (long row = 0; row < rows; row++)
          {
            shapes[i].put_row (row, rows);
            putchar ('\n');
          }
        return ferror (stdout) || fclose (stdout) != 0;
      }
  (void)fputs ("usage: generate SHAPE ROWS\n", stderr);
  return 2;
}
