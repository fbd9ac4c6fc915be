"""The items of kvstat and kvwindow, over the records of one key."""

import math
import statistics
from collections import Counter
from fractions import Fraction

from . import decimals
from .decimals import Number

Record = list[bytes]
ON_TEXT = {"rows", "count", "distinct", "mode", "first", "last"}
ON_TEXT |= {"row", "rank", "lag", "lead", "fill"}


def fields_of(item: str, width: int) -> list[int]:
    """The fields that the item reads, from 0."""
    name, *operands = item.split(":")
    return [int(n) - 1 for n in operands[: 2 if name == "corr" else 1]] or [width]


def column(records: list[Record], field: int) -> list[bytes]:
    return [record[field] if field < len(record) else b"" for record in records]


def check(item: str, width: int, record: Record) -> None:
    """Raise BadLine if the item needs a number that the record lacks."""
    if item.split(":")[0] not in ON_TEXT:
        for field in fields_of(item, width):
            decimals.parse(column([record], field)[0])


def _of_texts(name: str, texts: list[bytes]) -> bytes:
    if name in ("count", "distinct"):
        return b"%d" % len(texts if name == "count" else set(texts))
    if name == "mode" and texts:
        return min(Counter(texts).items(), key=lambda pair: (-pair[1], pair[0]))[0]
    return b"".join(texts[:1] if name == "first" else texts[-1:])


def _of_numbers(name: str, numbers: list[Number], places: int | None) -> bytes:
    if len(numbers) < (2 if name in ("sd", "var") else 1):
        return b""
    values, total = sorted(n.value for n in numbers), decimals.total(numbers)
    exact = {"sum": total.value, "min": values[0], "max": values[-1]}
    if name in exact:
        return decimals.rounded(exact[name], total.places)
    if name == "mean":
        return decimals.shown(total.value / len(values), places)
    if name in ("sd", "var"):
        return decimals.shown(statistics.variance(values), places, name == "sd")
    if name == "psd":
        return decimals.shown(statistics.pvariance(values), places, root=True)
    rank = Fraction(name.replace("median", "p50")[1:]) / 100 * (len(values) - 1)
    low, high = values[math.floor(rank)], values[math.ceil(rank)]
    return decimals.shown(low + (high - low) * (rank % 1), places)


def _correlation(xs: list[bytes], ys: list[bytes], places: int | None) -> bytes:
    both = zip(map(decimals.parse, xs), map(decimals.parse, ys))
    pairs = [(x.value, y.value) for x, y in both if x and y]
    if not pairs:
        return b""
    means = [sum(side, Fraction()) / len(pairs) for side in zip(*pairs)]
    offsets = [(x - means[0], y - means[1]) for x, y in pairs]
    xx, yy, xy = (
        sum((pair[i] * pair[j] for pair in offsets), Fraction())
        for i, j in ((0, 0), (1, 1), (0, 1))
    )
    return decimals.shown(xy * abs(xy) / xx / yy, places, True) if xx * yy else b""


def figure(item: str, width: int, records: list[Record], places: int | None) -> bytes:
    name = item.split(":")[0]
    columns = [column(records, field) for field in fields_of(item, width)]
    if name == "rows":
        return b"%d" % len(records)
    if name == "corr":
        return _correlation(columns[0], columns[1], places)
    if name in ON_TEXT:
        return _of_texts(name, [t for t in columns[0] if not decimals.is_missing(t)])
    return _of_numbers(name, [n for n in map(decimals.parse, columns[0]) if n], places)


def _value(text: bytes) -> Fraction | bytes | None:
    if decimals.is_missing(text) or decimals.SYNTAX.fullmatch(text.strip(b" \t")):
        number = decimals.parse(text)
        return number.value if number else None
    return text


def window(
    item: str, width: int, records: list[Record], places: int | None
) -> list[bytes]:
    """The item's value for each record."""
    name, field = item.split(":")[0], fields_of(item, width)[0]
    texts, ends = column(records, field), range(1, len(records) + 1)
    if name == "row":
        return [b"%d" % end for end in ends]
    if name == "rank":
        ranks = [1]
        for end, before, text in zip(ends[1:], texts, texts[1:]):
            ranks.append(ranks[-1] if _value(before) == _value(text) else end)
        return [b"%d" % rank for rank in ranks]
    if name in ("lag", "lead"):
        return [b"", *texts[:-1]] if name == "lag" else [*texts[1:], b""]
    if name not in ("fill", "cumsum", "moving"):
        return [figure(item, width, records, places)] * len(records)
    size = int(item.split(":")[2]) if name == "moving" else len(records)
    over = {"fill": "last", "cumsum": "sum", "moving": "mean"}[name] + f":{field + 1}"
    return [figure(over, width, records[max(e - size, 0) : e], places) for e in ends]
