"""The classic jobs, on inputs of about 250 MB."""

from answers import sample_of_share, sample_of_size
from job import Job, Rival
from jobs import families
from jobs.dialects import (
    CITATIONS,
    COMMAS,
    COUNT_LAST,
    NO_HEADER,
    NO_QUOTES,
    PATENTS,
    SORT,
    TAB,
    awk,
    awks,
    engines,
    rounded,
    xan_in_parallel,
)
from jobs.families import CENTS, FRAWK_PARALLEL, PRINT_TOTALS, TENTHS

# A country with no known claims has an empty sum, where most peers print 0.
CLAIMS_TIDY = rf"{NO_QUOTES} | {COMMAS} | sed '/^COUNTRY/d; s/\t0$/\t/'"

CLAIMS_BY_COUNTRY = (
    Rival(f"tsv-summarize -d, -H -x -g 5 --sum 9 $IN | {SORT}", CLAIMS_TIDY),
    xan_in_parallel("groupby COUNTRY 'sum(CLAIMS)'", SORT, CLAIMS_TIDY),
    awk(
        f"{FRAWK_PARALLEL} -i csv -H",
        "{ s[$5] += $9; } " + PRINT_TOTALS,
        SORT,
        CLAIMS_TIDY,
    ),
    *engines(
        PATENTS,
        "SELECT c5, sum(c9) FROM t GROUP BY c5 ORDER BY c5",
        ".group_by('c5').agg(c.c9.sum()).sort('c5')",
        CLAIMS_TIDY,
    ),
)

MOST_CLAIMS = (
    xan_in_parallel(
        "top -l 1 CLAIMS",
        tidy=f"{NO_HEADER} | mawk -F, -v OFS={TAB} '{{ print $9, $1 }}'",
    ),
    *awks("-F,", "NR > 1 && $9 + 0 > m { m = $9 + 0; p = $1; } END { print m, p; }"),
    *engines(
        PATENTS,
        "SELECT c9, c1 FROM t ORDER BY c9 DESC NULLS LAST, c1 LIMIT 1",
        ".select('c9', 'c1').top_k(1, by='c9')",
    ),
)

CITED = (
    Rival("cut -d, -f2 $IN", NO_HEADER),
    Rival("tsv-select -d, -f 2 $IN", NO_HEADER),
    Rival("xan select 1 $IN", NO_HEADER),
    *awks("-F,", "NR > 1 { print $2; }"),
    *engines(CITATIONS, "SELECT c2 FROM t", ".select('c2')"),
)

DISTINCT_CITED = (
    *engines(
        CITATIONS,
        "SELECT DISTINCT c2 FROM t ORDER BY c2",
        ".select('c2').unique().sort('c2')",
    ),
    Rival(f"cut -d, -f2 $IN | huniq | {SORT}", NO_HEADER),
)

TIMES_CITED = (
    *families.lists(CITATIONS, "c2", "count(*)", "pl.len()"),
    Rival(f"cut -d, -f2 $IN | huniq -c | {SORT} -k2", f"{NO_HEADER} | {COUNT_LAST}"),
)


WHO_CITES = families.sorted_lists(CITATIONS, "c2", "c1")

GREATEST = (
    *families.statistics("max(c2)", "c.c2.max()", "--max 2", TENTHS),
    awk(
        f"frawk -F {TAB}",
        "!($1 in s) || $2 + 0 > s[$1] { s[$1] = $2 + 0; } " + PRINT_TOTALS,
        SORT,
        TENTHS,
    ),
)

SUMMARY = families.statistics(
    "count(c2), sum(c2), min(c2), max(c2), avg(c2)",
    "n=c.c2.count(), s=c.c2.sum(), lo=c.c2.min(), hi=c.c2.max(), m=c.c2.mean()",
    "--count --sum 2 --min 2 --max 2 --mean 2",
    rounded(None, None, 1, 1, 1, 6),
)

JOINED = families.lookup("inner", "-a 2", "$1 in t { print $0, t[$1]; }")

ONE_IN_TEN = (Rival("tsv-sample -p 0.1 $IN"), *awks("", "rand() < 0.1"))

JOBS = [
    Job(
        "headline/wordtok-c", "wordtok -c $IN", "english.txt", families.word_count(), 6
    ),
    Job(
        "headline/wordtok-kvsum",
        "wordtok $IN | kvsum",
        "english.txt",
        families.word_count(),
        4,
    ),
    Job("headline/wordtok", "wordtok $IN", "english.txt", families.words(), 4),
    Job(
        "headline/kvjob",
        "kvjob -input $IN -mapper wordtok -reducer kvsum",
        "english.txt",
        families.word_count(),
    ),
    Job(
        "headline/claims-kvsum",
        "kvsplit -d, -H -f5,9 $IN | kvsum",
        "patents.csv",
        CLAIMS_BY_COUNTRY,
        4,
    ),
    Job(
        "headline/claims-match-kvsum",
        "kvsplit -d, -H -f5,9 -m 9!= $IN | kvsum",
        "patents.csv",
        CLAIMS_BY_COUNTRY,
    ),
    Job(
        "headline/claims-kvmax",
        "kvsplit -d, -H -f9,1 $IN | kvmax -k0",
        "patents.csv",
        MOST_CLAIMS,
    ),
    Job("headline/cited-kvsplit", "kvsplit -d, -H -f2 $IN", "citations.csv", CITED, 6),
    Job(
        "headline/cited-kvuniq",
        "kvsplit -d, -H -f2 $IN | kvuniq",
        "citations.csv",
        DISTINCT_CITED,
        4,
    ),
    Job(
        "headline/cited-kvuniq-c",
        "kvsplit -d, -H -f2 $IN | kvuniq -c",
        "citations.csv",
        TIMES_CITED,
    ),
    Job(
        "headline/cited-kvgroup",
        "kvsplit -d, -H -f2,1 $IN | kvgroup -s -j,",
        "citations.csv",
        WHO_CITES,
        5,
    ),
    Job("headline/kvsum-shuffled", "kvsum $IN", "amounts.tsv", families.sums(CENTS), 5),
    Job(
        "headline/kvsum-sorted",
        "kvsum $IN",
        "amounts-sorted.tsv",
        families.sums_in_engines(CENTS) + families.sums_of_sorted(),
        5,
        piped=True,
    ),
    Job("headline/kvmax", "kvmax $IN", "weather.tsv", GREATEST, 6),
    Job("headline/kvstat", "kvstat $IN", "weather.tsv", SUMMARY, 6),
    Job(
        "headline/kvjoin",
        "kvjoin $TABLE $IN",
        "weather.tsv",
        JOINED,
        table="stations.tsv",
    ),
    Job(
        "headline/linesample-p",
        "linesample -p 10 $IN",
        "citations.csv",
        ONE_IN_TEN,
        8,
        check=sample_of_share(0.1),
    ),
    Job(
        "headline/linesample-n",
        "linesample -n 1000 $IN",
        "citations.csv",
        (Rival("tsv-sample -n 1000 --inorder $IN"),),
        10,
        check=sample_of_size(1000),
    ),
]
