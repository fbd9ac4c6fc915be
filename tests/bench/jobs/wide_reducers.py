"""The reducers' and kvjoin's other options and awkward keys, on about 50 MB."""

from job import Job, Rival
from jobs import families
from jobs.dialects import (
    COMMAS,
    LINES,
    PAIRS,
    SORT,
    TAB,
    TEXT_PAIRS,
    Table,
    awk,
    awks,
    engines,
    polars,
    rounded,
    xan_in_parallel,
)
from jobs.families import CENTS, FRAWK_PARALLEL, TENTHS, lists, lookup, statistics, sums

SALES = Table("text text int real real real")
EVENTS = Table("text text real")
EVENT_CENTS = rounded(None, None, 2)
SALES_CENTS = rounded(None, None, None, 2, 2, 2)
# Whether a record without a match ends in a TAB is of no account.
NO_PADDING = r"sed 's/\t$//'"

COLUMN_SUMS = (
    *engines(
        SALES,
        "SELECT c1, c2, sum(c3), sum(c4), sum(c5), sum(c6) FROM t GROUP BY ALL ORDER BY c1, c2",
        ".group_by('c1', 'c2').sum().sort('c1', 'c2')",
        SALES_CENTS,
    ),
    Rival(f"tsv-summarize -g 1,2 --sum 3-6 $IN | {SORT}", SALES_CENTS),
)

SUMS_IN_ORDER = (
    *polars(PAIRS, ".group_by('c1', maintain_order=True).sum()", CENTS),
    Rival("tsv-summarize -g 1 --sum 2 $IN", CENTS),
)

TOTAL = (
    Rival("datamash sum 1 <$IN", rounded(2)),
    Rival("tsv-summarize --sum 1 $IN", rounded(2)),
    awk(FRAWK_PARALLEL, "{ s += $1; } END { print s; }", tidy=rounded(2)),
    *engines(Table("real"), "SELECT sum(c1) FROM t", ".sum()", rounded(2)),
)

SUMS_OF_GOOD = families.sums_in_engines(TENTHS, Table("text real", lenient=True))

KVSUM = [
    Job("wide/kvsum-urls", "kvsum $IN", "urls.tsv", sums(rounded(None, 0))),
    Job("wide/kvsum-hot-key", "kvsum $IN", "hot.tsv", sums(CENTS)),
    Job(
        "wide/kvsum-distinct",
        "kvsum $IN",
        "distinct.tsv",
        families.sums_in_engines(CENTS),
    ),
    # The peers add floats, so all answers are compared to three places.
    Job(
        "wide/kvsum-17-digits",
        "kvsum $IN",
        "decimals.tsv",
        sums("cat"),
        tidy=rounded(None, 3),
    ),
    Job("wide/kvsum-columns", "kvsum -k 2 $IN", "sales.tsv", COLUMN_SUMS),
    Job(
        "wide/kvsum-keep-order",
        "kvsum --keep-order $IN",
        "amounts-50m.tsv",
        SUMS_IN_ORDER,
    ),
    Job(
        "wide/kvsum-adjacent",
        "kvsum -a $IN",
        "amounts-50m-sorted.tsv",
        families.sums_of_sorted(),
    ),
    Job("wide/kvsum-total", "kvsum -k 0 $IN", "prices.tsv", TOTAL),
    # ClickHouse and tsv-summarize refuse CRLF.
    Job("wide/kvsum-crlf", "kvsum $IN", "weather-crlf.tsv", sums(TENTHS)[1:-1]),
    Job(
        "wide/kvsum-semicolon",
        "kvsum -t ';' $IN",
        "weather-semicolon.csv",
        sums(TENTHS, Table("text real", ";")),
        tidy=f"tr ';' {TAB}",
    ),
    Job(
        "wide/kvsum-skip-bad", "kvsum --skip-bad $IN", "weather-dirty.tsv", SUMS_OF_GOOD
    ),
]

BEST_THREE = engines(
    PAIRS,
    "SELECT c1, unnest(best) FROM (SELECT c1, max(c2, 3) best FROM t GROUP BY c1 ORDER BY c1)",
    ".group_by('c1').agg(c.c2.top_k(3).sort(descending=True)).sort('c1').explode('c2')",
    TENTHS,
    for_clickhouse="SELECT c1, -arrayJoin(best) FROM"
    " (SELECT c1, groupArraySorted(3)(-c2) best FROM t GROUP BY c1 ORDER BY c1)",
)

LATEST = engines(
    EVENTS,
    "SELECT c1, max(c2), arg_max(c3, c2) FROM t GROUP BY c1 ORDER BY c1",
    ".group_by('c1').agg(c.c2.max(), c.c3.get(c.c2.arg_max())).sort('c1')",
    EVENT_CENTS,
    for_clickhouse="SELECT c1, max(c2), argMax(c3, c2) FROM t GROUP BY c1 ORDER BY c1",
)

LEAST_TEN = (
    xan_in_parallel(f"top -n -d {TAB} -R -l 10 2", tidy=COMMAS),
    *engines(
        EVENTS,
        "SELECT * FROM t ORDER BY c3, c1, c2 LIMIT 10",
        ".sort('c3', 'c1', 'c2').head(10)",
        EVENT_CENTS,
    ),
)

KVMAX = [
    Job("wide/kvmax-n", "kvmax -n 3 $IN", "weather-50m.tsv", BEST_THREE),
    Job("wide/kvmax-text", "kvmax --text $IN", "events.tsv", LATEST),
    Job("wide/kvmax-least", "kvmax -r -k 0 -v 3 -n 10 $IN", "events.tsv", LEAST_TEN),
]

DISTINCT_LINES = (
    *engines(LINES, "SELECT DISTINCT c1 FROM t ORDER BY c1", ".unique().sort('c1')"),
    Rival(f"{SORT} -u $IN"),
)

FIRST_OF_KEY = (
    Rival(f"tsv-uniq -f 1 $IN | {SORT}"),
    *awks(f"-F {TAB}", "!seen[$1]++", SORT),
    *polars(Table("text text text"), ".unique('c1', keep='first').sort('c1')"),
)


def lines_counted(condition: str) -> tuple[Rival, ...]:
    return engines(
        LINES,
        f"SELECT c1 FROM t GROUP BY c1 HAVING count(*) {condition} ORDER BY c1",
        f".group_by('c1').len().filter(c.len {condition}).select('c1').sort('c1')",
    )


KVUNIQ = [
    Job("wide/kvuniq-urls", "kvuniq $IN", "urls.tsv", DISTINCT_LINES),
    Job("wide/kvuniq-first", "kvuniq -k 1 $IN", "events.tsv", FIRST_OF_KEY),
    Job(
        "wide/kvuniq-repeated", "kvuniq -d $IN", "weather-50m.tsv", lines_counted("> 1")
    ),
    Job(
        "wide/kvuniq-single", "kvuniq -u $IN", "weather-50m.tsv", lines_counted("== 1")
    ),
    Job(
        "wide/kvuniq-keep-order",
        "kvuniq --keep-order $IN",
        "weather-50m.tsv",
        (
            Rival("huniq <$IN"),
            Rival("tsv-uniq $IN"),
            *polars(LINES, ".unique(maintain_order=True)"),
        ),
    ),
]

IN_ARRIVAL_ORDER = (
    *polars(TEXT_PAIRS, r".group_by('c1').agg(c.c2.str.join('\t')).sort('c1')"),
    Rival(f"tsv-summarize -g 1 --values 2 -v , $IN | {SORT}", COMMAS),
)

KVGROUP = [
    Job("wide/kvgroup-arrival", "kvgroup $IN", "amounts-50m.tsv", IN_ARRIVAL_ORDER),
    Job(
        "wide/kvgroup-hot-key",
        "kvgroup -s -j, $IN",
        "hot.tsv",
        families.sorted_lists(TEXT_PAIRS, "c1", "c2"),
    ),
    Job(
        "wide/kvgroup-count-distinct",
        "kvgroup -u -c $IN",
        "weather-50m.tsv",
        lists(TEXT_PAIRS, "c1", "count(DISTINCT c2)", "c.c2.n_unique()"),
    ),
]

MEDIAN = statistics(
    "median(c2), quantile_cont(c2, 0.9)",
    "m=c.c2.median(), p=c.c2.quantile(0.9, 'linear')",
    "--median 2 --quantile 2:0.9",
    "",
    "quantileExactInclusive(0.5)(c2), quantileExactInclusive(0.9)(c2)",
)

DEVIATION = statistics(
    "avg(c2), stddev_samp(c2)",
    "m=c.c2.mean(), s=c.c2.std()",
    "--mean 2 --stdev 2",
    rounded(None, 3, 3),
)

KVSTAT = [
    Job(
        "wide/kvstat-median",
        "kvstat -o median,p90 $IN",
        "weather-50m.tsv",
        MEDIAN,
        tidy=rounded(None, 3, 3),
    ),
    Job("wide/kvstat-sd", "kvstat -o mean,sd -p 3 $IN", "weather-50m.tsv", DEVIATION),
]

KVJOIN = [
    Job(
        "wide/kvjoin-large-table",
        "kvjoin $TABLE $IN",
        "amounts-50m.tsv",
        lookup("inner", "-a 2", "$1 in t { print $0, t[$1]; }"),
        table="accounts.tsv",
    ),
    Job(
        "wide/kvjoin-left",
        "kvjoin --left $TABLE $IN",
        "weather-50m.tsv",
        lookup("left", "-a 2 -w ''", "{ print $0, t[$1]; }"),
        table="stations.tsv",
        tidy=NO_PADDING,
    ),
    Job(
        "wide/kvjoin-v",
        "kvjoin -v $TABLE $IN",
        "weather-50m.tsv",
        (
            *lookup("anti", "-e", "!($1 in t)"),
            Rival(f"xan join --anti -n -d {TAB} 0 $IN 0 $TABLE", COMMAS),
        ),
        table="stations.tsv",
    ),
]

# A Hadoop task's limits.  The peers get one thread too, but any memory.
TASK = "--parallel=1 -S 128M"

IN_A_TASK = [
    Job(
        "wide/task-wordtok-c",
        f"wordtok -c {TASK} $IN",
        "english-50m.txt",
        families.word_count(threads=1),
    ),
    Job(
        "wide/task-kvsum",
        f"kvsum {TASK} $IN",
        "amounts-50m.tsv",
        families.sums_in_engines(CENTS, threads=1),
    ),
]

JOBS = KVSUM + KVMAX + KVUNIQ + KVGROUP + KVSTAT + KVJOIN + IN_A_TASK
