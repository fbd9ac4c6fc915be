"""Options, lines and fields."""

import os
import re
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")
BOM = b"\xef\xbb\xbf"


class BadLine(Exception):
    """The line at hand breaks a rule of the tool."""


class Options:
    def __init__(self, pairs: list[tuple[str, str]]) -> None:
        self._pairs = pairs

    def __contains__(self, name: str) -> bool:
        return bool(self.all(name))

    def all(self, name: str) -> list[str]:
        return [value for option, value in self._pairs if option == name]

    def text(self, name: str, default: str) -> str:
        return [default, *self.all(name)][-1]

    def number(self, name: str, default: int) -> int:
        return int(self.text(name, str(default)))

    def separator(self, name: str) -> bytes:
        text = os.fsencode(self.text(name, "\t").replace(r"\t", "\t"))
        return re.sub(rb"\\x(..)", lambda match: bytes([int(match[1], 16)]), text)


class Reader:
    """An input, and the numbers of the bad lines found in it."""

    def __init__(self, data: bytes) -> None:
        self.data = re.sub(rb"(\A|[\r\n])(?:" + BOM + rb")+", rb"\1", data)
        self.bad_lines: list[int] = []

    def parse(
        self,
        function: Callable[[bytes], T | None],
        numbered: Iterable[tuple[int, bytes]] | None = None,
    ) -> list[T]:
        """The function's result for each line, less the bad ones and None."""
        results = []
        for number, line in numbered or enumerate(self.data.splitlines(), 1):
            try:
                if (result := function(line)) is not None:
                    results.append(result)
            except BadLine:
                self.bad_lines.append(number)
        return results


def is_blank(line: bytes, separator: bytes) -> bool:
    return not line.replace(separator, b"").strip(b" \t")


def trimmed(fields: list[bytes]) -> list[bytes]:
    """The fields without the empty ones at the end."""
    return fields[: max((i + 1 for i, field in enumerate(fields) if field), default=0)]


def padded(line: bytes, separator: bytes, width: int) -> list[bytes]:
    """The line's fields, with just enough empty ones at the end to fill a key."""
    fields = trimmed(line.split(separator))
    return fields + [b""] * (width - len(fields))
