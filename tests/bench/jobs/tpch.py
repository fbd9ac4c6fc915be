"""TPC-H queries, on tpchgen-cli's CSV at scale factor 0.5.

The jobs named tpch must equal DuckDB's DECIMAL answers to the last digit.  In
those of the headline, the peers may use floats.
"""

from dataclasses import replace

from job import Job
from jobs.dialects import Table, engines, in_engine, rounded


def table(prefix: str, columns: str) -> Table:
    """Each column is NAME, for text, or NAME:TYPE."""
    pairs = [(column + ":text").split(":")[:2] for column in columns.split()]
    names = " ".join(prefix + name for name, _ in pairs)
    return Table(" ".join(kind for _, kind in pairs), ",", True, '"', names=names)


LINEITEM = table(
    "l_",
    "orderkey:key partkey:key suppkey linenumber quantity:key extendedprice:real"
    " discount:real tax:real returnflag linestatus shipdate:date commitdate:date"
    " receiptdate:date shipinstruct shipmode comment",
)
OTHERS = {
    "orders": table(
        "o_",
        "orderkey:key custkey:key orderstatus totalprice orderdate:date"
        " orderpriority clerk shippriority comment",
    ),
    "part": table(
        "p_", "partkey:key name mfgr brand type size container retailprice comment"
    ),
    "customer": table(
        "c_", "custkey:key name address nationkey phone acctbal mktsegment comment"
    ),
}

NET = "l_extendedprice * (1 - l_discount)"
GROSS = f"{NET} * (1 + l_tax)"

OURS_1 = (
    """kvmap -m 'l_shipdate <= "1998-09-02"' 'l_returnflag, l_linestatus,"""
    f" l_quantity, l_extendedprice, {NET}, {GROSS}, l_discount' $IN"
    " | kvstat -k2 -o sum:3-6,mean:3-4,mean:7,rows"
)
SQL_1 = (
    "SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice),"
    f" sum({NET}), sum({GROSS}), avg(l_quantity), avg(l_extendedprice),"
    " avg(l_discount), count(*) FROM t WHERE l_shipdate <= '1998-09-02'"
    " GROUP BY 1, 2 ORDER BY 1, 2"
)
POLARS_1 = (
    ".filter(c.l_shipdate <= pl.date(1998, 9, 2))"
    ".with_columns(net=c.l_extendedprice * (1 - c.l_discount))"
    ".group_by('l_returnflag', 'l_linestatus').agg(c.l_quantity.sum(),"
    " c.l_extendedprice.sum(), c.net.sum(), g=(c.net * (1 + c.l_tax)).sum(),"
    " q=c.l_quantity.mean(), p=c.l_extendedprice.mean(), d=c.l_discount.mean(),"
    " n=pl.len()).sort('l_returnflag', 'l_linestatus')"
)

OURS_3 = (
    f"""kvmap -m 'l_shipdate > "1995-03-15"' 'l_orderkey, {NET}' $IN"""
    " | kvjoin <(kvsplit -m 'o_orderdate<1995-03-15'"
    " -f o_custkey,o_orderkey,o_orderdate,o_shippriority orders.csv"
    " | kvjoin <(kvsplit -m c_mktsegment=BUILDING -f c_custkey customer.csv)"
    " | kvsplit -f2-4) | kvsplit -f1,3,4,2 | kvsum -k3 | kvsort -k4,4nr -k2,2 --top 10"
)
SQL_3 = (
    f"SELECT l_orderkey, o_orderdate, o_shippriority, sum({NET}) FROM t"
    " JOIN orders ON l_orderkey = o_orderkey JOIN customer ON o_custkey = c_custkey"
    " WHERE c_mktsegment = 'BUILDING' AND o_orderdate < '1995-03-15'"
    " AND l_shipdate > '1995-03-15' GROUP BY ALL ORDER BY 4 DESC, 2 LIMIT 10"
)

OURS_6 = (
    """kvmap -m 'l_shipdate >= "1994-01-01" and l_shipdate < "1995-01-01" and"""
    " l_discount >= 0.05 and l_discount <= 0.07 and l_quantity < 24'"
    " 'l_extendedprice * l_discount' $IN | kvsum -k0"
)
SQL_6 = (
    "SELECT sum(l_extendedprice * l_discount) FROM t WHERE l_shipdate >= '1994-01-01'"
    " AND l_shipdate < '1995-01-01' AND l_discount BETWEEN 0.05 AND 0.07"
    " AND l_quantity < 24"
)
POLARS_6 = (
    ".filter(c.l_shipdate.is_between(pl.date(1994, 1, 1), pl.date(1994, 12, 31)),"
    " c.l_discount.is_between(0.05, 0.07), c.l_quantity < 24)"
    ".select((c.l_extendedprice * c.l_discount).sum())"
)

OURS_12 = (
    """kvmap -m 'l_shipmode in ("MAIL", "SHIP") and l_receiptdate >= "1994-01-01" """
    """and l_receiptdate < "1995-01-01" and l_commitdate < l_receiptdate"""
    " and l_shipdate < l_commitdate' 'l_orderkey, l_shipmode' $IN"
    """ | kvjoin <(kvmap 'o_orderkey, o_orderpriority in ("1-URGENT", "2-HIGH")'"""
    " orders.csv) | kvmap '$2, $3, 1 - $3' | kvsum"
)
SQL_12 = (
    "SELECT l_shipmode, count_if(o_orderpriority IN ('1-URGENT', '2-HIGH')),"
    " count_if(o_orderpriority NOT IN ('1-URGENT', '2-HIGH'))"
    " FROM t JOIN orders ON l_orderkey = o_orderkey"
    " WHERE l_shipmode IN ('MAIL', 'SHIP') AND l_commitdate < l_receiptdate"
    " AND l_shipdate < l_commitdate AND l_receiptdate >= '1994-01-01'"
    " AND l_receiptdate < '1995-01-01' GROUP BY 1 ORDER BY 1"
)

OURS_14 = (
    """kvmap -m 'l_shipdate >= "1995-09-01" and l_shipdate < "1995-10-01"'"""
    f" 'l_partkey, {NET}' $IN"
    """ | kvjoin <(kvmap 'p_partkey, p_type ~ "^PROMO"' part.csv)"""
    " | kvmap '$2 * $3, $2' | kvsum -k0 | kvmap '$1, $2, round(100 * $1 / $2, 9)'"
)
SQL_14 = (
    "SELECT a, b, (100 * a / b)::DECIMAL(18, 9) FROM (SELECT"
    f" sum(CASE WHEN p_type LIKE 'PROMO%' THEN {NET} ELSE 0 END) a, sum({NET}) b"
    " FROM t JOIN part ON l_partkey = p_partkey"
    " WHERE l_shipdate >= '1995-09-01' AND l_shipdate < '1995-10-01')"
)


def exactly(number: int, ours: str, sql: str, *others: str, tidy: str = "") -> Job:
    exact = replace(LINEITEM, types=LINEITEM.types.replace("real", "cents"))
    views = [f"t AS (FROM {exact.for_duckdb()})"]
    views += [f"{n} AS (FROM {OTHERS[n].for_duckdb(n + '.csv')})" for n in others]
    rival = in_engine("DuckDB", f"WITH {', '.join(views)} {sql}", tidy)
    files = tuple(f"{name}.csv" for name in others)
    return Job(f"tpch/{number}", ours, "lineitem.csv", (rival,), also=files)


JOBS = [
    exactly(1, OURS_1, SQL_1, tidy=rounded(*[None] * 6, 6, 6, 6)),
    exactly(3, OURS_3, SQL_3, "orders", "customer"),
    exactly(6, OURS_6, SQL_6),
    exactly(12, OURS_12, SQL_12, "orders"),
    exactly(14, OURS_14, SQL_14, "part"),
]

FIRST = Job(
    "",
    OURS_1,
    "lineitem.csv",
    engines(LINEITEM, SQL_1, POLARS_1),
    tidy=rounded(None, None, 0, 0, 0, 0, 2, 2, 3),
)
SIXTH = Job(
    "", OURS_6, "lineitem.csv", engines(LINEITEM, SQL_6, POLARS_6), tidy=rounded(1)
)

ORDERS = OTHERS["orders"]
JOINED = (
    "SELECT o_orderpriority, sum(l_extendedprice) FROM t JOIN {} o"
    " ON l_orderkey = o_orderkey GROUP BY 1 ORDER BY 1"
)
JOIN = Job(
    "",
    "kvsplit -f l_orderkey,l_extendedprice $IN"
    " | kvjoin <(kvsplit -f o_orderkey,o_orderpriority orders.csv)"
    " | kvsplit -f3,2 | kvsum",
    "lineitem.csv",
    engines(
        LINEITEM,
        JOINED.format(ORDERS.for_duckdb("orders.csv")),
        f".join({ORDERS.for_polars('orders.csv')}, left_on='l_orderkey',"
        " right_on='o_orderkey').group_by('o_orderpriority')"
        ".agg(c.l_extendedprice.sum()).sort('o_orderpriority')",
        for_clickhouse=JOINED.format(ORDERS.for_clickhouse("orders.csv")),
    ),
    also=("orders.csv",),
    tidy=rounded(None, 0),
)
