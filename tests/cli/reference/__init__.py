"""What the tools must print, worked out slowly and plainly.

Nothing here shares code or method with the tools: input is held whole,
numbers are fractions, and order comes from sorted().
"""

from collections.abc import Sequence
from dataclasses import dataclass
from getopt import getopt
from pathlib import Path

from . import kvjoin, kvsplit, reducers, wordtok
from .records import Options, Reader

_GROUPING = "k:t:aq"
_SHORT_OPTIONS = {
    "wordtok": "wld:n:icq",
    "kvsplit": "f:d:wHm:lq",
    "kvsum": _GROUPING,
    "kvmax": _GROUPING + "rn:v:",
    "kvuniq": _GROUPING + "cdu",
    "kvgroup": _GROUPING + "suj:c",
    "kvstat": _GROUPING + "p:o:",
    "kvwindow": _GROUPING + "p:o:",
    "kvjoin": "k:t:vq",
}
_LONG_OPTIONS = "skip-bad keep-order text left quotes raw escape".split()


@dataclass
class Answer:
    """The output with any bad lines left out, and their line numbers."""

    output: bytes
    bad_lines: list[int]


def knows(tool: str) -> bool:
    return tool in _SHORT_OPTIONS


def answer(command: Sequence[str], data: bytes) -> Answer:
    tool = command[0]
    pairs, operands = getopt(list(command[1:]), _SHORT_OPTIONS[tool], _LONG_OPTIONS)
    options, reader = Options(pairs), Reader(data)
    if tool == "wordtok":
        lines = wordtok.run(options, reader)
    elif tool == "kvsplit":
        lines = kvsplit.run(options, reader)
    elif tool == "kvjoin":
        lines = kvjoin.run(options, reader, Reader(Path(operands[0]).read_bytes()))
    else:
        lines = reducers.run(tool, options, reader)
    return Answer(b"".join(line + b"\n" for line in lines), reader.bad_lines)
