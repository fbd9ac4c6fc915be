"""kvsum, kvmax, kvuniq, kvgroup, kvstat and kvwindow."""

from abc import ABC, abstractmethod
from fractions import Fraction
from itertools import groupby, zip_longest
from typing import Generic, NamedTuple, TypeVar

from . import decimals, statistics
from .decimals import Number
from .records import BadLine, Options, Reader, is_blank, padded, trimmed

Row = TypeVar("Row")


class Reducer(ABC, Generic[Row]):
    """Turns each line into a key and a row, and each key's rows into lines."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.separator = options.separator("-t")
        self.width = options.number("-k", 1)

    @abstractmethod
    def row(self, fields: list[bytes]) -> Row: ...

    @abstractmethod
    def result(self, key: bytes, rows: list[Row]) -> list[bytes]: ...

    def record(self, line: bytes) -> tuple[bytes, Row] | None:
        if is_blank(line, self.separator):
            return None
        fields = line.split(self.separator)
        if len(fields) <= self.width:
            raise BadLine
        return self.separator.join(fields[: self.width]), self.row(fields)

    def no_value(self, key: bytes) -> list[bytes]:
        """The key alone, unless the next reducer would skip that as blank."""
        return [] if is_blank(key, self.separator) else [self.line(key, [])]

    def line(self, key: bytes, values: list[bytes]) -> bytes:
        start = key + self.separator if self.width else b""
        return start + self.separator.join(values)

    def run(self, reader: Reader) -> list[bytes]:
        records = reader.parse(self.record)
        if "--keep-order" in self.options:
            first: dict[bytes, int] = {}
            for position, (key, _) in enumerate(records):
                first.setdefault(key, position)
            records.sort(key=lambda record: first[record[0]])
        elif "-a" not in self.options:
            records.sort(key=lambda record: record[0])
        return [
            line
            for key, group in groupby(records, lambda record: record[0])
            for line in self.result(key, [row for _, row in group])
        ]


class Sum(Reducer[list[Number | None]]):
    def row(self, fields: list[bytes]) -> list[Number | None]:
        return [decimals.parse(field) for field in fields[self.width :]]

    def result(self, key: bytes, rows: list[list[Number | None]]) -> list[bytes]:
        columns = [[n for n in column if n] for column in zip_longest(*rows)]
        sums = [bytes(decimals.total(c)) if c else b"" for c in columns]
        return [self.line(key, trimmed(sums))] if any(sums) else self.no_value(key)


class Candidate(NamedTuple):
    value: Fraction | bytes
    line: bytes


class Max(Reducer[Candidate | None]):
    def row(self, fields: list[bytes]) -> Candidate | None:
        index = self.options.number("-v", self.width + 1) - 1
        if index >= len(fields) or decimals.is_missing(fields[index]):
            return None
        value: Fraction | bytes = fields[index]
        if "--text" not in self.options and (number := decimals.parse(fields[index])):
            value, fields[index] = number.value, bytes(number)
        return Candidate(value, self.separator.join(trimmed(fields)))

    def result(self, key: bytes, rows: list[Candidate | None]) -> list[bytes]:
        ranked = sorted((row for row in rows if row), key=lambda row: row.line)
        ranked.sort(key=lambda row: row.value, reverse="-r" not in self.options)
        best = [row.line for row in ranked[: self.options.number("-n", 1)]]
        return best or self.no_value(key)


class Uniq(Reducer[bytes]):
    def record(self, line: bytes) -> tuple[bytes, bytes]:
        fields = padded(line, self.separator, self.width)
        key = fields[: self.width] if "-k" in self.options else fields
        return self.separator.join(trimmed(key)), self.row(fields)

    def row(self, fields: list[bytes]) -> bytes:
        return self.separator.join(trimmed(fields))

    def result(self, key: bytes, rows: list[bytes]) -> list[bytes]:
        if ("-d" if len(rows) == 1 else "-u") in self.options:
            return []
        whole_key = self.separator.join(padded(key, self.separator, self.width))
        count = self.line(whole_key, [b"%d" % len(rows)])
        return [count if "-c" in self.options else rows[0]]


class Group(Reducer[list[bytes]]):
    def row(self, fields: list[bytes]) -> list[bytes]:
        return [field for field in fields[self.width :] if field]

    def result(self, key: bytes, rows: list[list[bytes]]) -> list[bytes]:
        values = [value for row in rows for value in row]
        if "-u" in self.options:
            values = sorted(set(values))
        if "-s" in self.options:
            values = sorted(values)
        if "-c" in self.options:
            values = [b"%d" % len(values)]
        if "-j" in self.options:
            values = [self.options.separator("-j").join(values)]
        return [self.line(key, values)]


class Stat(Reducer[list[bytes]]):
    """Reads raw values only.  Its own rows must then give the same result."""

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.items = options.text("-o", "count,sum,min,max,mean").split(",")
        self.places = options.number("-p", 0) if "-p" in options else None

    def row(self, fields: list[bytes]) -> list[bytes]:
        if "-o" not in self.options and len(trimmed(fields)) > self.width + 1:
            raise BadLine
        for item in self.items:
            statistics.check(item, self.width, fields)
        return fields

    def result(self, key: bytes, rows: list[list[bytes]]) -> list[bytes]:
        plain = not any(":" in item or item == "rows" for item in self.items)
        if plain and statistics.figure("count", self.width, rows, None) == b"0":
            return self.no_value(key)
        figures = [statistics.figure(i, self.width, rows, self.places) for i in self.items]
        return [self.line(key, figures)]


class Window(Stat):
    """Takes records that have all their key's fields."""

    widest = 0

    def row(self, fields: list[bytes]) -> list[bytes]:
        super().row(fields)
        self.widest = max(self.widest, len(fields))
        return fields

    def record(self, line: bytes) -> tuple[bytes, list[bytes]] | None:
        if not (record := super().record(line)):
            return None
        return self.separator.join(trimmed(record[1][: self.width])), record[1]

    def result(self, key: bytes, rows: list[list[bytes]]) -> list[bytes]:
        columns = [statistics.window(i, self.width, rows, self.places) for i in self.items]
        return [
            self.separator.join(row + [b""] * (self.widest - len(row)) + added)
            for row, *added in zip(rows, *columns)
        ]


def run(tool: str, options: Options, reader: Reader) -> list[bytes]:
    return {
        "kvsum": Sum(options).run,
        "kvmax": Max(options).run,
        "kvuniq": Uniq(options).run,
        "kvgroup": Group(options).run,
        "kvstat": Stat(options).run,
        "kvwindow": Window(options).run,
    }[tool](reader)
