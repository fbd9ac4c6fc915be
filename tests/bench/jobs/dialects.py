"""Spelling a job for each peer.  Unless named, table t's columns are c1, c2, ..."""

import shlex
from dataclasses import dataclass

from job import Rival
from places import HERE

# A column's type in DuckDB, Polars and ClickHouse.  Only an int may be missing.
TYPES = {
    "text": ("VARCHAR", "pl.String", "String"),
    "key": ("INTEGER", "pl.Int32", "Int32"),
    "int": ("BIGINT", "pl.Int64", "Nullable(Int64)"),
    "real": ("DOUBLE", "pl.Float64", "Float64"),
    "cents": ("DECIMAL(15, 2)", "pl.Decimal(15, 2)", "Decimal(15, 2)"),
    "date": ("DATE", "pl.Date", "Date"),
}

TAB = "'\t'"
SORT = "sort -S 2G"

# Filters that put a peer's output in our format.
NO_HEADER = "tail -n +2"
NO_QUOTES = "tr -d '\"'"
COMMAS = r"tr , '\t'"
ADD_ONES = r"""mawk 'NF { print $0 "\t1" }'"""


@dataclass(frozen=True)
class Table:
    """How a file is laid out: `types` names the type of each column."""

    types: str
    separator: str = "\t"
    header: bool = False
    quote: str = ""
    lenient: bool = False
    names: str = ""

    def columns(self, dialect: int) -> dict[str, str]:
        kinds = self.types.split()
        names = self.names.split() or [f"c{n}" for n in range(1, len(kinds) + 1)]
        return {name: TYPES[kind][dialect] for name, kind in zip(names, kinds)}

    def for_clickhouse(self, file: str = "$IN") -> str:
        columns = ", ".join(" ".join(pair) for pair in self.columns(2).items())
        if self is LINES:
            return f"file('{file}', LineAsString, '{columns}')"
        form, prefix = ("TSVRaw", "tsv") if self.separator == "\t" else ("CSV", "csv")
        return (
            f"(SELECT * FROM file('{file}', {form}, '{columns}') SETTINGS"
            f" input_format_{prefix}_skip_first_lines = {int(self.header)},"
            f" input_format_{prefix}_detect_header = 0,"
            f" input_format_allow_errors_ratio = {int(self.lenient)},"
            f" format_csv_delimiter = '{self.separator}')"
        )

    def for_duckdb(self, file: str = "$IN") -> str:
        return (
            f"read_csv('{file}', auto_detect=false, columns={self.columns(0)},"
            f" delim='{self.separator}', header={self.header}, quote='{self.quote}',"
            f" escape='{self.quote}', ignore_errors={self.lenient})"
        )

    def for_polars(self, file: str = "$IN") -> str:
        schema = ", ".join(f"{name}={kind}" for name, kind in self.columns(1).items())
        return (
            f"pl.scan_csv('{file}', schema=dict({schema}), has_header=False,"
            f" separator={self.separator!r}, skip_rows={int(self.header)},"
            f" quote_char={self.quote or None!r}, ignore_errors={self.lenient})"
        )


LINES = Table("text", separator="\x1f")
PAIRS = Table("text real")
TEXT_PAIRS = Table("text text")
CITATIONS = Table("text text", ",", header=True)
PATENTS = Table("text " * 8 + "int" + " text" * 14, ",", header=True, quote='"')


def in_engine(name: str, script: str, tidy: str = "", threads: int = 0) -> Rival:
    words = ["python", "-P", str(HERE / "engine.py"), name, script, str(threads or "")]
    return Rival(shlex.join(words), tidy, engine=name)


def clickhouse(table: Table, query: str, tidy: str = "", threads: int = 0) -> Rival:
    script = f"WITH t AS (SELECT * FROM {table.for_clickhouse()}) {query}"
    return in_engine("ClickHouse", script, tidy, threads)


def polars_modes(script: str, tidy: str = "", threads: int = 0) -> tuple[Rival, ...]:
    names = ("Polars streaming", "Polars")
    return tuple(in_engine(name, script, tidy, threads) for name in names)


def polars(table: Table, chain: str, tidy: str = "") -> tuple[Rival, ...]:
    """CHAIN is method calls on the lazy frame, in which `c.c1` is a column."""
    return polars_modes(table.for_polars() + chain, tidy)


def engines(
    table: Table,
    query: str,
    chain: str,
    tidy: str = "",
    threads: int = 0,
    for_clickhouse: str = "",
) -> tuple[Rival, ...]:
    """The same job in all three.  QUERY is DuckDB's, and by default ClickHouse's."""
    script = f"WITH t AS NOT MATERIALIZED (FROM {table.for_duckdb()}) {query}"
    return (
        clickhouse(table, for_clickhouse or query, tidy, threads),
        *polars_modes(table.for_polars() + chain, tidy, threads),
        in_engine("DuckDB", script, tidy, threads),
    )


def awk(name: str, program: str, then: str = "", tidy: str = "") -> Rival:
    """NAME may hold options.  Output fields are joined by TAB."""
    script = shlex.quote(r'BEGIN { OFS = "\t"; } ' + program)
    command = f"{name} {script} $IN"
    return Rival(f"{command} | {then}" if then else command, tidy)


def awks(
    options: str, program: str, then: str = "", tidy: str = ""
) -> tuple[Rival, ...]:
    return tuple(
        awk(f"{name} {options}", program, then, tidy) for name in ("frawk", "mawk")
    )


def xan_in_parallel(arguments: str, then: str = "", tidy: str = "") -> Rival:
    """xan can share out a file between threads, but not a pipe."""
    rest = f"$IN | {then}" if then else "$IN"
    return Rival(f"xan {arguments} -p {rest}", tidy, piped=f"xan {arguments} {rest}")


def rounded(*places: int | None) -> str:
    """A filter that prints each field with so many PLACES; None keeps it.

    The nudge takes a float that stands for an exact half away from zero.
    """
    steps = [
        f'${n} = sprintf("%.{p}f", ${n} + (${n} < -1e-9 ? -1e-12 : 1e-12))'
        for n, p in enumerate(places, 1)
        if p is not None
    ]
    return rf"mawk -F {TAB} -v OFS={TAB} '{{ {'; '.join(steps)}; print }}'"
