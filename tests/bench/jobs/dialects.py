"""Spelling a job for each peer.  Columns are c1, c2, ... of a table t."""

import shlex
from dataclasses import dataclass

from job import Rival

# A column's type in DuckDB and in Polars.  Keys are always text.
TYPES = {
    "text": ("VARCHAR", "pl.String"),
    "int": ("BIGINT", "pl.Int64"),
    "real": ("DOUBLE", "pl.Float64"),
}

TAB = "'\t'"
SORT = "sort -S 2G"

# Filters that put a peer's output in our format.
NO_HEADER = "tail -n +2"
NO_QUOTES = "tr -d '\"'"
COMMAS = r"tr , '\t'"
COUNT_LAST = r"""mawk '{ print $2 "\t" $1 }'"""
ADD_ONES = r"""mawk 'NF { print $0 "\t1" }'"""


@dataclass(frozen=True)
class Table:
    """How a file is laid out: `types` names the type of each column."""

    types: str
    separator: str = "\t"
    header: bool = False
    quote: str = ""
    lenient: bool = False

    def columns(self, dialect: int) -> dict[str, str]:
        kinds = enumerate(self.types.split(), 1)
        return {f"c{number}": TYPES[kind][dialect] for number, kind in kinds}

    def for_duckdb(self, file: str = "$IN") -> str:
        return (
            f"read_csv('{file}', auto_detect=false, columns={self.columns(0)},"
            f" delim='{self.separator}', header={self.header}, quote='{self.quote}',"
            f" escape='{self.quote}', ignore_errors={self.lenient})"
        )

    def for_polars(self, file: str = "$IN") -> str:
        schema = ", ".join(f"{name}={kind}" for name, kind in self.columns(1).items())
        return (
            f"pl.scan_csv(source('{file}'), schema=dict({schema}), has_header=False,"
            f" separator={self.separator!r}, skip_rows={int(self.header)},"
            f" quote_char={self.quote or None!r}, ignore_errors={self.lenient})"
        )


LINES = Table("text", separator="\x1f")
PAIRS = Table("text real")
TEXT_PAIRS = Table("text text")
CITATIONS = Table("text text", ",", header=True)
PATENTS = Table("text " * 8 + "int" + " text" * 14, ",", header=True, quote='"')


def duckdb(table: Table, query: str, tidy: str = "", threads: int = 0) -> Rival:
    script = (
        f"COPY (WITH t AS NOT MATERIALIZED (FROM {table.for_duckdb()}) {query})"
        " TO '/dev/stdout' (DELIMITER '\t', HEADER false, QUOTE '', USE_TMP_FILE false)"
    )
    setting = f"SET threads={threads}; " if threads else ""
    return Rival(f"duckdb -c {shlex.quote(setting + script)}", tidy)


def polars(table: Table, chain: str, tidy: str = "", threads: int = 0) -> Rival:
    """CHAIN is method calls on the lazy frame, in which `c.c1` is a column."""
    script = (
        "import os, sys\n"
        + (f"os.environ['POLARS_MAX_THREADS'] = '{threads}'\n" if threads else "")
        + "import polars as pl\n"
        "c = pl.col\n"
        "def source(f): return f if os.path.isfile(f) else open(f, 'rb').read()\n"
        f"{table.for_polars()}{chain}.sink_csv(sys.stdout.buffer, engine='in-memory',"
        " separator='\\t', include_header=False, quote_style='never')"
    )
    return Rival(f"python -c {shlex.quote(script)}", tidy)


def engines(
    table: Table, query: str, chain: str, tidy: str = "", threads: int = 0
) -> tuple[Rival, ...]:
    """The same job in DuckDB and in Polars."""
    return duckdb(table, query, tidy, threads), polars(table, chain, tidy, threads)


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
