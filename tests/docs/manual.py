"""The README, doc/ and the manual pages, and the blocks of code in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
MARKDOWN = [TOP / "README.md", *sorted(TOP.glob("doc/*.md"))]
ROFF = [*sorted(TOP.glob("man/*.x")), TOP / "man/kvutils.7"]
ROFF_BLOCK = r"^\.RS\n\.EX\n(.*?)^\.EE$"
ROFF_ESCAPES = {r"\-": "-", r"\e": "\\", r"\(aq": "'", r"\(ti": "~", r"\(ha": "^"}


@dataclass
class Block:
    file: Path
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.file.name}:{self.line}"


def _unescape(roff: str) -> str:
    return re.sub(r"\\(\(..|.)", lambda escape: ROFF_ESCAPES[escape[0]], roff)


def shell_blocks(file: Path) -> Iterator[Block]:
    """Fenced sh and console blocks, or indented ones between .EX and .EE."""
    text = file.read_text(encoding="utf-8")
    roff = file.suffix != ".md"
    pattern = ROFF_BLOCK if roff else r"^```(?:sh|console)\n(.*?)^```$"
    for block in re.finditer(pattern, text, re.MULTILINE | re.DOTALL):
        line = text.count("\n", 0, block.start(1)) + 1
        yield Block(file, line, _unescape(block[1]) if roff else block[1])
