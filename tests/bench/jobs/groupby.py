"""The ten group-by questions of db-benchmark, on 5 M rows in its shape."""

from job import Job
from jobs.dialects import SORT, Table, engines, rounded

TABLE = Table(
    "text " * 6 + "key key real", ",", True, names="id1 id2 id3 id4 id5 id6 v1 v2 v3"
)


def question(
    number: int,
    keys: str,
    ours: str,
    sql: str,
    chain: str,
    *places: int | None,
    for_clickhouse: str = "",
    tidy: str = "",
) -> Job:
    """OURS is the values to pick, and the rest of the pipe."""
    values, rest = ours.split(" | ", 1)
    names = keys.split(",")
    query = f"SELECT {keys}, {{}} FROM t GROUP BY {keys} ORDER BY {keys}"
    rivals = engines(
        TABLE,
        query.format(sql),
        f".group_by({names}).agg({chain}).sort({names})",
        rounded(*[None] * len(names), *places) if places else "",
        for_clickhouse=query.format(for_clickhouse or sql),
    )
    command = f"kvsplit -f {keys},{values} $IN | {rest}"
    return Job(f"groupby/{number}", command, "groupby.csv", rivals, tidy=tidy)


LARGEST_TWO = engines(
    TABLE,
    "SELECT id6, unnest(max(v3, 2)) FROM t GROUP BY id6",
    ".group_by('id6').agg(c.v3.top_k(2)).explode('v3')",
    for_clickhouse="SELECT id6, arrayJoin(arrayMap(x -> -x,"
    " groupArraySorted(2)(-v3))) FROM t GROUP BY id6",
)

# fmt: off
JOBS = [
    question(1, "id1", "v1 | kvsum", "sum(v1)", "c.v1.sum()"),
    question(2, "id1,id2", "v1 | kvsum -k2", "sum(v1)", "c.v1.sum()"),
    question(3, "id3", "v1,v3 | kvstat -o sum:2,mean:3",
             "sum(v1), avg(v3)", "c.v1.sum(), c.v3.mean()", None, 6),
    question(4, "id4", "v1,v2,v3 | kvstat -o mean:2-4",
             "avg(v1), avg(v2), avg(v3)", "c('v1', 'v2', 'v3').mean()", 6, 6, 6),
    question(5, "id6", "v1,v2,v3 | kvsum",
             "sum(v1), sum(v2), sum(v3)", "c('v1', 'v2', 'v3').sum()", None, None, 6),
    question(6, "id4,id5", "v3 | kvstat -k2 -o median,sd",
             "median(v3), stddev_samp(v3)", "m=c.v3.median(), s=c.v3.std()", 6, 6,
             for_clickhouse="quantileExactInclusive(0.5)(v3), stddevSamp(v3)"),
    question(7, "id3", "v1,v2 | kvstat -o max:2,min:3 | kvmap '$1, $2 - $3'",
             "max(v1) - min(v2)", "c.v1.max() - c.v2.min()"),
    Job("groupby/8", "kvsplit -f id6,v3 $IN | kvmax -n 2", "groupby.csv", LARGEST_TWO,
        tidy=f"{rounded(None, 6)} | {SORT}"),
    question(9, "id2,id4",
             "v1,v2 | kvstat -k2 -o corr:3:4 -p 15 | kvmap '$1, $2, $3 * $3'",
             "pow(corr(v1, v2), 2)", "pl.corr('v1', 'v2') ** 2",
             tidy=rounded(None, None, 6)),
    question(10, "id1,id2,id3,id4,id5,id6", "v3,=1 | kvsum -k6",
             "sum(v3), count(*)", "c.v3.sum(), pl.len()",
             tidy=rounded(*[None] * 6, 6)),
]
# fmt: on
