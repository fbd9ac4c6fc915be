"""Whole questions, on inputs of 200 to 380 MB."""

from dataclasses import replace

from answers import sample_of_share, sample_of_size
from job import Job, Rival
from jobs import families, groupby, tpch
from jobs.dialects import (
    CITATIONS,
    COMMAS,
    LINES,
    NO_HEADER,
    NO_QUOTES,
    PAIRS,
    PATENTS,
    SORT,
    Table,
    clickhouse,
    engines,
    in_engine,
    polars_modes,
    rounded,
    xan_in_parallel,
)
from jobs.families import CENTS, TENTHS

# A country with no known claims has an empty sum, where most peers print 0.
CLAIMS_TIDY = rf"{NO_QUOTES} | {COMMAS} | sed '/^COUNTRY/d; s/\t0$/\t/'"

CLAIMS_BY_COUNTRY = (
    xan_in_parallel("groupby COUNTRY 'sum(CLAIMS)'", SORT, CLAIMS_TIDY),
    *engines(
        PATENTS,
        "SELECT c5, sum(c9) FROM t GROUP BY c5 ORDER BY c5",
        ".group_by('c5').agg(c.c9.sum()).sort('c5')",
        CLAIMS_TIDY,
    ),
)
CLAIMS_IN_TSV_UTILS = Rival(
    f"tsv-summarize -d, -H -x -g 5 --sum 9 $IN | {SORT}", CLAIMS_TIDY
)

# ClickHouse is left out, since it does not keep the order of the rows.
CITED = (
    *engines(CITATIONS, "SELECT c2 FROM t", ".select('c2')")[1:],
    Rival("tsv-select -d, -f 2 $IN", NO_HEADER),
    Rival("xan select 1 $IN", NO_HEADER),
    Rival("cut -d, -f2 $IN", NO_HEADER),
)

DISTINCT_CITED = engines(
    CITATIONS,
    "SELECT c2 FROM t GROUP BY c2 ORDER BY c2",
    ".select('c2').unique().sort('c2')",
)

SUMMARY = families.statistics(
    "count(c2), sum(c2), min(c2), max(c2), avg(c2)",
    "n=c.c2.count(), s=c.c2.sum(), lo=c.c2.min(), hi=c.c2.max(), m=c.c2.mean()",
    "--count --sum 2 --min 2 --max 2 --mean 2",
    rounded(None, None, 1, 1, 1, 6),
)

ONE_IN_TEN = (
    Rival("tsv-sample -p 0.1 $IN"),
    clickhouse(LINES, "SELECT c1 FROM t WHERE rand() < 429496730"),
)

BY_COUNTRY = "GROUP BY 1 ORDER BY 1"
JSON_SUMS = (
    in_engine(
        "ClickHouse",
        "SELECT user.country, sum(purchase.total) FROM file('$IN', JSONEachRow,"
        f" 'user Tuple(country String), purchase Tuple(total Float64)') {BY_COUNTRY}",
        CENTS,
    ),
    in_engine(
        "DuckDB",
        "SELECT t.user.country, sum(purchase.total) FROM read_ndjson('$IN', columns="
        "{user: 'STRUCT(country VARCHAR)', purchase: 'STRUCT(total DOUBLE)'}) t"
        f" {BY_COUNTRY}",
        CENTS,
    ),
    *polars_modes(
        "pl.scan_ndjson('$IN', schema=dict(user=pl.Struct(dict(country=pl.String)),"
        " purchase=pl.Struct(dict(total=pl.Float64)))).unnest('user', 'purchase')"
        ".group_by('country').sum().sort('country')",
        CENTS,
    ),
)


def hits(order: str, chain: str) -> tuple[Rival, ...]:
    """The peers may take a log for CSV with blanks between, which this one allows."""
    rest = f"count(*) n FROM t GROUP BY p ORDER BY {order}"
    return (
        clickhouse(LINES, f"SELECT splitByChar(' ', c1, 7)[7] p, {rest}"),
        *engines(
            Table("text " * 10, " ", quote='"'),
            f"SELECT split_part(c6, ' ', 2) p, {rest}",
            f".group_by(p=c.c6.str.split(' ').list.get(1)).len(){chain}",
        )[1:],
    )


HITS = "kvsplit --log -f path,=1 $IN | kvsum"
TOP_PATHS = hits(
    "n DESC, p LIMIT 10", ".sort('len', 'p', descending=[True, False]).head(10)"
)

BY_AMOUNT = engines(PAIRS, "SELECT * FROM t ORDER BY c2, c1", ".sort('c2', 'c1')")


def row(name: str, title: str, target: float, job: Job) -> Job:
    return replace(job, name=f"headline/{name}", title=title, target=target)


def on(source: str, command: str, *rivals: Rival) -> Job:
    return Job("", command, source, rivals)


CLAIMS = "kvsplit -f country,claims $IN | kvsum"
WORD_COUNT = families.word_count()
SUMS = families.sums_in_engines(CENTS)
SORTED_SUMS = (*SUMS, Rival("datamash -g 1 sum 2 <$IN", CENTS))
GREATEST = families.statistics("max(c2)", "c.c2.max()", "--max 2", TENTHS)
WHO_CITES = families.sorted_lists(CITATIONS, "c2", "c1")
THOUSAND = Rival("tsv-sample -n 1000 --inorder $IN")

# fmt: off
JOBS = [
    row("wordtok-c", "word count", 5,
        on("english.txt", "wordtok -c $IN", *WORD_COUNT)),
    row("wordtok-kvsum", "word count in a pipe", 3,
        on("english.txt", "wordtok $IN | kvsum", *WORD_COUNT)),
    row("wordtok", "tokens", 8,
        on("english.txt", "wordtok $IN", *families.words())),
    row("claims", "two of 23 CSV columns, summed", 4,
        on("patents.csv", CLAIMS, CLAIMS_IN_TSV_UTILS, *CLAIMS_BY_COUNTRY)),
    row("cited", "one of two columns", 6,
        on("citations.csv", "kvsplit -d, -H -f2 $IN", *CITED)),
    row("cited-distinct", "distinct, 16 M rows", 4,
        on("citations.csv", "kvsplit -d, -H -f2 $IN | kvuniq", *DISTINCT_CITED)),
    row("cited-groups", "inverted citations", 4,
        on("citations.csv", "kvsplit -d, -H -f2,1 $IN | kvgroup -s -j,", *WHO_CITES)),
    row("kvsum", "sum by 2.5 M keys", 5,
        on("amounts.tsv", "kvsum $IN", *SUMS)),
    row("kvsum-sorted", "the same sorted, piped", 6,
        replace(on("amounts-sorted.tsv", "kvsum $IN", *SORTED_SUMS), piped=True)),
    row("kvmax", "maximum by 2,000 keys", 6,
        on("weather.tsv", "kvmax $IN", *GREATEST)),
    row("kvstat", "summary by 2,000 keys", 6,
        on("weather.tsv", "kvstat $IN", *SUMMARY)),
    row("linesample-p", "10% sample", 8,
        replace(on("citations.csv", "linesample -p 10 $IN", *ONE_IN_TEN),
                check=sample_of_share(0.1))),
    row("linesample-n", "1,000-line sample", 14,
        replace(on("citations.csv", "linesample -n 1000 $IN", THOUSAND),
                check=sample_of_size(1000))),
    row("join", "lineitem joined to orders, summed", 2.5, tpch.JOIN),
    row("median-sd", "median and sd, 10,000 keys", 3, groupby.JOBS[5]),
    row("sum-mean", "sum and mean, 50,000 keys", 4, groupby.JOBS[2]),
    row("gzip", "sum from gzipped CSV", 1.7,
        on("patents.csv.gz", CLAIMS, *CLAIMS_BY_COUNTRY)),
    row("json", "sum from JSON Lines", 3,
        on("purchases.jsonl", "kvsplit -f user.country,purchase.total $IN | kvsum",
           *JSON_SUMS)),
    row("log-hits", "hits for each path of a log", 3,
        on("access.log", HITS, *hits("p", ".sort('p')"))),
    row("log", "top paths of a log", 3,
        on("access.log", f"{HITS} | kvsort -k2nr --top 10", *TOP_PATHS)),
    row("tpch-1", "TPC-H 1", 2.5, tpch.FIRST),
    row("tpch-6", "TPC-H 6", 3, tpch.SIXTH),
    row("sort", "sort 10 M decimals", 4,
        replace(on("amounts.tsv", "kvsort -k2n $IN", *BY_AMOUNT), tidy="cut -f1")),
]
# fmt: on
