"""wordtok against the reference, on random text."""

from random import Random

import generate
import harness
import tap
from harness import compare, randomly
from reference.records import BOM

ASCII = [*"abcxyzABZ019_'-.@[`{/:", "\0", "\x1f", "\x7f", "the", "The"]
ACCENTS = ["é", "É", "e\u0301", "E\u0301", "o\u0323\u0302", "o\u0302\u0323", "ß", "Ⱥ"]
SCRIPTS = [*"ЖжДдΩωλ٤한ก𐐀𐐨カー", "कि", "\u1112\u1161"]
ALONE = [*"春眠不曉の𠀀", "か\u3099"]
OTHERS = [*"—«€🙂、\u200b\xad", "❤\ufe0f", "—\u0301", "\u200cک", "ක\u200d."]
SPACES = [*"\x85\xa0\u1680\u2003\u2028\u202f\u205f\u3000"]
LONG_LINE = 3 << 19  # Half as long again as what wordtok holds whole.
BROKEN = [b"\xe9", b"\xc3", b"\xe4\xb8", b"\xc0\x80", b"\xed\xa0\x80", b"\x85", b"\xa0"]


def text(random: Random, size: int, gaps: list[bytes], broken: float) -> list[bytes]:
    """Lines of ASCII words with no, few or many other characters."""
    rare = ACCENTS + SCRIPTS + ALONE + OTHERS + (SPACES if b" " in gaps else [])
    rarity = random.choice([0, 0.01, 0.2, 0.9])

    def character() -> bytes:
        if random.random() < broken:
            return random.choice(BROKEN) + b"."
        choices: list[str] = rare if random.random() < rarity else ASCII
        return random.choice(choices).encode()

    lengths = [1, 2, 3, 4, 5, 6, random.choice(generate.LENGTHS)]
    words = [
        b"".join(character() for _ in range(random.choice(lengths)))
        for _ in range(size * 2)
    ]
    return [
        b"".join(
            random.choice(words) + random.choice(gaps)
            for _ in range(random.choice([0, 1, 2, 5, 30]))
        )
        + random.choice(words)
        for _ in range(size)
    ]


def sample(random: Random, command: list[str], size: int, broken: float) -> bytes:
    gaps = [b" "] * 9 + [b"  ", b"\t", b"\v", b"\f", b" " * 70]
    if "-d" in command:
        separator = command[command.index("-d") + 1].encode()
        gaps = [separator] * 5 + [separator * 2, b" " + separator + b" ", b"x y"]
    lines = text(random, size, gaps, broken)
    if "-i" in command:
        lines = [b"Id %d\t%s" % pair for pair in enumerate(lines)]
    return generate.save(random, lines)


FORMS = ["", "-c", "-n 2", "-n 3 -c", "-i", "-i -n 2", "-d |", "-d ;; -c"]
UNICODE_FORMS = ["-w", "-l", "-w -l", "-w -l -c", "-w -n 2", "-w -l -i", "-d , -l"]


@randomly(8, FORMS)
def any_bytes(random: Random, form: str) -> None:
    command = ["wordtok", *form.split()]
    size, broken = random.choice([1, 10, 100]), random.choice([0, 0.05])
    compare(random, command, sample(random, command, size, broken))


@randomly(8, UNICODE_FORMS)
def unicode(random: Random, form: str) -> None:
    command = ["wordtok", *form.split()]
    compare(random, command, sample(random, command, random.choice([1, 10, 100]), 0))


@randomly(4, ["-w", "-l -c", "-w -n 2"])
def invalid_utf8(random: Random, form: str) -> None:
    command = ["wordtok", *form.split()]
    data = sample(random, command, 100, 0.005)
    compare(random, command, data)
    compare(random, [*command, "--skip-bad"], data)


@randomly(1, ["", "-c", "-n 2 -c", "-w -l -c"])
def large_input(random: Random, form: str) -> None:
    command = ["wordtok", *form.split()]
    compare(random, command, sample(random, command, 5000, 0))


@randomly(1, ["", "-n 3 -c", "-i -n 2", "-d ;; -i", "-w -l -n 2"])
def lines_too_long_to_hold_whole(random: Random, form: str) -> None:
    command = ["wordtok", *form.split()]
    lines = [
        line.removeprefix(BOM) for line in sample(random, command, 200, 0).splitlines()
    ]
    piece = b"".join(lines)
    long = piece * (LONG_LINE // len(piece) + 1)
    compare(random, command, b"\n".join([*lines[:3], long, lines[0]]))


@randomly(1, ["-w -n 2 -c"])
def long_line_without_ascii(random: Random, form: str) -> None:
    line = "".join(random.choices([*ALONE, "、", "カー"], k=LONG_LINE // 3))
    compare(random, ["wordtok", *form.split()], line.encode())


@randomly(2, ["", "-w -l", "-n 2"])
def totals_are_those_of_kvsum(random: Random, form: str) -> None:
    command = ["wordtok", *form.split()]
    data = sample(random, command, 300, 0)
    records = harness.output_of(harness.execute(command, data))
    totals = harness.output_of(harness.execute(["kvsum"], records))
    tap.require(totals, "no totals")
    harness.require_output(harness.execute([*command, "-c"], data), totals)


tap.main()
