"""Random input, biased towards the edges of what the tools do quickly."""

from collections.abc import Callable
from random import Random

from reference.records import BOM

Maker = Callable[[Random], bytes]

LENGTHS = [0, 1, 2, 7, 8, 9, 14, 15, 16, 17, 24, 31, 32, 33, 63, 64, 65, 130, 300]
ALPHABETS = [
    b"ab",
    b"\0\1a",
    b"\0\x08 !\x7f\x80\xfe\xff",
    b"0123456789",
    b"aZ\"'\\\xe9",
]
MISSING = [b"", b"-", b"NA", b"n/a", b"Null", b"NaN", b"\\N"]
NOT_NUMBERS = [b"x", b"1x", b"1.2.3", b"1e", b"--1", b".", b"1234567:", b"0x1", b"1\0"]
LINE_ENDS = [b"\n", b"\r\n", b"\r"]


def string(random: Random, alphabet: bytes, length: int) -> bytes:
    return bytes(random.choices(alphabet, k=length))


def words(random: Random, count: int) -> list[bytes]:
    """Byte strings that are not blank, of which many share long prefixes."""
    alphabet = random.choice(ALPHABETS)
    stem = b"k" + string(random, alphabet, max(LENGTHS))
    lengths = random.sample(LENGTHS, random.choice([1, 3, len(LENGTHS)]))
    longest_tail = random.choice([3, 12])
    return [
        stem[: max(random.choice(lengths), 1)]
        + string(random, alphabet, random.randint(0, longest_tail))
        for _ in range(count)
    ]


def digits(random: Random, most: int) -> bytes:
    alphabet = random.choice([b"0123456789", b"0123456789", b"9", b"0"])
    return string(random, alphabet, random.randint(1, most))


def small(random: Random) -> bytes:
    return b"%d" % random.randint(0, 12)


def money(random: Random) -> bytes:
    return b"%s%d.%02d" % (
        random.choice([b"", b"", b"-"]),
        random.randrange(10 ** random.randint(1, 7)),
        random.randrange(100),
    )


def near_overflow(random: Random) -> bytes:
    power = random.choice([2**31, 2**32, 2**53, 10**18, 2**62, 2**63, 2**64, 2**127])
    return b"%d" % (random.choice([1, 1, -1]) * (power + random.randint(-2, 2)))


def tie(random: Random) -> bytes:
    return random.choice([b"1", b"1.0", b"+1", b"01.00", b"10e-1", b"0", b"-0", b"-.0"])


def any_spelling(random: Random) -> bytes:
    most = random.choice([2, 4, 9, 20, 45])
    whole, part = digits(random, most), digits(random, most)
    body = random.choice([whole, whole + b"." + part, b"." + part, whole + b"."])
    if random.random() < 0.2:
        body += random.choice([b"e%d", b"E%+d", b"e%03d"]) % random.randint(-40, 40)
    before, after = random.choices([b"", b" "], [9, 1], k=2)
    return before + random.choice([b"", b"", b"-", b"+"]) + body + after


def numbers(random: Random) -> Maker:
    """A maker of numbers of one kind, with few or many of the other kinds."""
    kinds: list[Maker] = [small, money, near_overflow, tie, any_spelling]
    usual, unusual = random.choice(kinds), random.choice([0, 0.01, 0.3])
    kinds.append(lambda random: random.choice(MISSING))
    return lambda r: (r.choice(kinds) if r.random() < unusual else usual)(r)


def arrange(random: Random, rows: list[list[bytes]], width: int) -> None:
    """Leave the rows as they are, or sort them by key, wholly or nearly."""
    order = random.choice(["none", "none", "sorted", "reversed", "nearly", "twice"])
    if order == "none" or not rows:
        return
    rows.sort(key=lambda row: b"\t".join(row[:width]), reverse=order == "reversed")
    if order == "nearly":
        late = rows.pop(random.randrange(len(rows)))
        rows.insert(random.choice([len(rows), random.randint(0, len(rows))]), late)
    if order == "twice":
        rows[:] = rows[::2] + rows[1::2]


def save(random: Random, lines: list[bytes], blank: bytes | None = b"") -> bytes:
    """The lines as a file: with any line ends, BOMs and, unless None, blanks."""
    ends = random.choice([[b"\n"], [b"\n"], [b"\r\n"], [b"\r"], LINE_ENDS])
    mess = random.choice([0, 0, 0.002, 0.2])
    parts = []
    for line in lines:
        if blank is not None and random.random() < mess:
            parts += [random.choice([b"", b" ", blank]), random.choice(ends)]
        if line and random.random() < mess:
            parts.append(BOM)
        parts += [line, random.choice(ends)]
    return b"".join(parts[:-1] if random.random() < 0.3 else parts)
