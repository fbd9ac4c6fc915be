"""kvsum, kvmax, kvuniq, kvgroup and kvstat."""

import math
import statistics
from abc import ABC, abstractmethod
from fractions import Fraction
from itertools import groupby, zip_longest
from typing import Generic, NamedTuple, TypeVar

from . import decimals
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


class Stat(Reducer[Number | None]):
    """Reads raw values only.  Its own rows must then give the same result."""

    def row(self, fields: list[bytes]) -> Number | None:
        if len(trimmed(fields)) > self.width + 1:
            raise BadLine
        return decimals.parse(fields[self.width])

    def result(self, key: bytes, rows: list[Number | None]) -> list[bytes]:
        numbers = sorted(row for row in rows if row)
        if not numbers:
            return self.no_value(key)
        names = self.options.text("-o", "count,sum,min,max,mean").split(",")
        return [self.line(key, [self.figure(n, numbers) for n in names])]

    def figure(self, name: str, numbers: list[Number]) -> bytes:
        values, total = [n.value for n in numbers], decimals.total(numbers)
        places = self.options.number("-p", 6)
        exact = {"sum": total.value, "min": values[0], "max": values[-1]}
        if name == "count":
            return b"%d" % len(values)
        if name in exact:
            return decimals.rounded(exact[name], total.places)
        if name == "mean":
            return decimals.rounded(total.value / len(values), places)
        if name == "median":
            return decimals.rounded(statistics.median(values), places)
        if name == "sd" and len(values) == 1:
            return b""
        if name == "sd":
            return decimals.rounded_root(statistics.variance(values), places)
        rank = Fraction(name.removeprefix("p")) / 100 * (len(values) - 1)
        low, high = values[math.floor(rank)], values[math.ceil(rank)]
        return decimals.rounded(low + (high - low) * (rank % 1), places)


def run(tool: str, options: Options, reader: Reader) -> list[bytes]:
    return {
        "kvsum": Sum(options).run,
        "kvmax": Max(options).run,
        "kvuniq": Uniq(options).run,
        "kvgroup": Group(options).run,
        "kvstat": Stat(options).run,
    }[tool](reader)
