"""Exact numbers, as fractions that know how many places they were given."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from .records import BadLine

MISSING = {b"", b"-", b"NA", b"N/A", b"#N/A", b"NULL", b"NAN", b"\\N"}
SYNTAX = re.compile(rb"[-+]?(?=\.?\d)\d*(?:\.(\d*))?(?:[eE]([-+]?\d+))?")


class Number(NamedTuple):
    value: Fraction
    places: int

    def __bytes__(self) -> bytes:
        return rounded(self.value, self.places)


def is_missing(field: bytes) -> bool:
    return field.strip(b" \t").upper() in MISSING


def parse(field: bytes) -> Number | None:
    """The field's number, or None if it is missing."""
    if is_missing(field):
        return None
    match = SYNTAX.fullmatch(field.strip(b" \t"))
    if not match:
        raise BadLine
    places = len(match[1] or b"") - int(match[2] or 0)
    return Number(Fraction(match[0].decode()), max(places, 0))


def total(numbers: list[Number]) -> Number:
    return Number(
        sum((n.value for n in numbers), Fraction()), max(n.places for n in numbers)
    )


def rounded(value: Fraction, places: int) -> bytes:
    """A plain decimal, with halves rounded away from zero."""
    units = math.floor(abs(value) * 10**places + Fraction(1, 2))
    whole, part = divmod(units, 10**places)
    sign = "-" if value < 0 and units else ""
    return (f"{sign}{whole}.{part:0{places}}" if places else f"{sign}{whole}").encode()


def rounded_root(square: Fraction, places: int) -> bytes:
    """Cutting the root off one place further on cannot change how it rounds."""
    scale = 10 ** (places + 1)
    return rounded(Fraction(math.isqrt(math.floor(square * scale**2)), scale), places)


def shown(value: Fraction, places: int | None, root: bool = False) -> bytes:
    """A statistic: by default, to six places or four significant digits."""

    def at(places: int) -> bytes:
        if not root:
            return rounded(value, places)
        text = rounded_root(abs(value), places)
        return b"-" + text if value < 0 and text.strip(b"0.") else text

    if places is not None:
        return at(places)
    places = 6
    while value and len(at(places).replace(b".", b"").lstrip(b"-0")) < 4:
        places += 1
    return at(places)
