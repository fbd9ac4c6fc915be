"""What kvprint writes is read back as the same text by other programs."""

import csv
import io
import json
import unicodedata
from functools import cache
from random import Random

import harness
import tap
from harness import randomly

PIECES = [*'a1 ,"\'\\=+-@.e0|<*\x01\x1b\x7f', "é", "山", "e\u0301", "-2", "007"]


def table(random: Random) -> list[list[str]]:
    return [
        ["k", *("".join(random.choices(PIECES, k=random.randrange(4))) for _ in "ab")]
        for _ in range(300)
    ]


def printed(rows: list[list[str]], *options: str) -> str:
    data = "".join("\t".join(row) + "\n" for row in rows).encode()
    return harness.output_of(harness.execute(["kvprint", *options], data)).decode()


@cache
def is_number(text: str) -> bool:
    """Does kvsum take it for one?  The pieces can make no percentage."""
    data = f"k\t{text}\n".encode()
    marks = ("--decimal=.", "--decimal=,")
    return any(not harness.execute(["kvsum", m], data).returncode for m in marks)


@randomly(3, ["--raw", "guarded"])
def csv_is_read_back(random: Random, form: str) -> None:
    rows = table(random)
    text = printed(rows, "--csv", *["--raw"] * (form == "--raw"))

    def guarded(cell: str) -> str:
        bare = cell.strip(" ")
        runs = bare[:1] in tuple("=+-@") and bare != "-" and not is_number(bare)
        return "'" + cell if runs and form != "--raw" else cell

    wanted = [[guarded(cell) for cell in row] for row in rows]
    tap.require(list(csv.reader(io.StringIO(text))) == wanted, text)


@randomly(3, ["--json"])
def json_is_read_back(random: Random, form: str) -> None:
    rows = table(random)
    lines = printed(rows, form).split("\n")[:-1]
    got = [json.loads(line, parse_int=str, parse_float=str) for line in lines]
    tap.require(got == rows, str(lines))


def columns(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(c) == "W" for c in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))


@randomly(3, ["table"])
def columns_line_up(random: Random, _: str) -> None:
    lines = printed([[*row, "end"] for row in table(random)]).splitlines()
    tap.require(len(lines) == 300 and len(set(map(columns, lines))) == 1, str(lines))
    tap.require(all(map(str.isprintable, lines)), str(lines))


@randomly(5, ["30", "80"])
def bars_fit(random: Random, width: str) -> None:
    rows = [["山" * random.randrange(60), str(random.randint(-50, 99))] for _ in "abcde"]
    widest = max(map(columns, printed(rows, "--bars", "-w", width).splitlines()))
    tap.require(int(width) // 2 < widest <= int(width), f"{widest} columns")


tap.main()
