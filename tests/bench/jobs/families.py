"""The rivals for kinds of job that come up more than once."""

from job import Rival
from jobs.dialects import (
    ADD_ONES,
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
)

CENTS = rounded(None, 2)
TENTHS = rounded(None, 1)

# frawk adds up its threads' arrays before END.
FRAWK_PARALLEL = "frawk -pr -j2"
PRINT_TOTALS = "END { for (k in s) print k, s[k]; }"

BLANKS = r"' \r\n' '\n'"
SQL_WORDS = "FROM (SELECT unnest(string_split(c1, ' ')) w FROM t) WHERE w <> ''"
CLICKHOUSE_WORDS = "arrayJoin(splitByWhitespace(c1)) w"
POLARS_WORDS = ".select(w=c.c1.str.split(' ').explode()).filter(c.w != '')"


def words() -> tuple[Rival, ...]:
    """tr is spared the column of ones.  ClickHouse does not keep the order."""
    return (
        Rival(f"tr -s {BLANKS} <$IN", ADD_ONES),
        *engines(
            LINES, f"SELECT w, 1 {SQL_WORDS}", f"{POLARS_WORDS}.with_columns(n=1)"
        )[1:],
    )


def word_count(threads: int = 0) -> tuple[Rival, ...]:
    by_word = "GROUP BY w ORDER BY w"
    return engines(
        LINES,
        f"SELECT w, count(*) {SQL_WORDS} {by_word}",
        f"{POLARS_WORDS}.group_by('w').len().sort('w')",
        threads=threads,
        for_clickhouse=f"SELECT {CLICKHOUSE_WORDS}, count() FROM t {by_word}",
    )


def sums_in_engines(
    tidy: str, table: Table = PAIRS, threads: int = 0
) -> tuple[Rival, ...]:
    return engines(
        table,
        "SELECT c1, sum(c2) FROM t GROUP BY c1 ORDER BY c1",
        ".group_by('c1').sum().sort('c1')",
        tidy,
        threads,
    )


def sums(tidy: str, table: Table = PAIRS) -> tuple[Rival, ...]:
    """The sum of the second column for each key, in key order."""
    sort = f"{SORT} -t '{table.separator}' -k1,1"
    return (
        *sums_in_engines(tidy, table),
        awk(
            f"{FRAWK_PARALLEL} -F '{table.separator}'",
            "{ s[$1] += $2; } " + PRINT_TOTALS,
            sort,
            tidy,
        ),
        Rival(
            f"tsv-summarize -d '{table.separator}' -g 1 --sum 2 $IN | {sort}",
            f"tr '{table.separator}' {TAB} | {tidy}",
        ),
    )


def sums_of_sorted() -> tuple[Rival, ...]:
    """These rivals may count on the input's order."""
    program = "$1 != k { if (NR > 1) print k, s; k = $1; s = 0; } { s += $2; } END { print k, s; }"
    return (
        *awks(f"-F {TAB} -v OFMT=%.2f", program, tidy=CENTS),
        Rival("datamash -g 1 sum 2 <$IN", CENTS),
    )


def lists(
    table: Table, key: str, sql: str, chain: str, tidy: str = "", clickhouse: str = ""
) -> tuple[Rival, ...]:
    """Aggregates for each KEY, in key order."""
    query = f"SELECT {key}, {{}} FROM t GROUP BY {key} ORDER BY {key}"
    return engines(
        table,
        query.format(sql),
        f".group_by('{key}').agg({chain}).sort('{key}')",
        tidy,
        for_clickhouse=query.format(clickhouse or sql),
    )


def statistics(
    sql: str, chain: str, tsv: str, tidy: str, clickhouse: str = ""
) -> tuple[Rival, ...]:
    """Aggregates of the second column for each key, in key order."""
    return (
        *lists(PAIRS, "c1", sql, chain, tidy, clickhouse),
        Rival(f"tsv-summarize -p 15 -g 1 {tsv} $IN | {SORT}", tidy),
    )


def sorted_lists(table: Table, key: str, value: str) -> tuple[Rival, ...]:
    return lists(
        table,
        key,
        f"array_to_string(list_sort(list({value})), ',')",
        f"c.{value}.sort().str.join(',')",
        clickhouse=f"arrayStringConcat(arraySort(groupArray({value})), ',')",
    )


def lookup(kind: str, tsv_options: str, statement: str) -> tuple[Rival, ...]:
    """A join of KIND inner, left or anti with $TABLE, in input order.

    In the awk STATEMENT, t is the table.
    """
    load = (
        'BEGIN { while ((getline line <"$TABLE") > 0)'
        r' { split(line, f, "\t"); t[f[1]] = f[2]; } } '
    )
    table = TEXT_PAIRS.for_polars("$TABLE")
    return (
        Rival(f"tsv-join -f $TABLE -k 1 {tsv_options} $IN"),
        *awks(f"-F {TAB}", load + statement),
        *polars(
            TEXT_PAIRS,
            f".join({table}, on='c1', how='{kind}', maintain_order='left')",
        ),
    )
