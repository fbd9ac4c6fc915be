"""kvsplit against the reference, on random tables."""

from dataclasses import dataclass
from random import Random

import generate
import tap
from harness import compare, randomly

PLAIN = [
    b"a",
    b"b",
    b"Z",
    b"12",
    b"x" * 15,
    b"y" * 60,
    "É".encode(),
    "e\u0301".encode(),
]
AWKWARD = [b'"', b'""', b" ", b"\t", b"\\", b"\0", b",", b":", b"\n", b"\r\n", b"\r"]


@dataclass
class Dialect:
    options: list[str]
    separator: bytes
    quotes: bool

    def field(self, random: Random, text: bytes, always_quote: bool) -> bytes:
        if not self.quotes:
            return text.translate(None, b"\r\n" + self.separator)
        unsafe = set(b"\r\n" + self.separator) & set(text) or text.strip()[:1] == b'"'
        if unsafe or (always_quote and text):
            text = b'"%s"' % text.replace(b'"', b'""')
        before, after = random.choices([b"", b" "], [30, 1], k=2)
        return text if self.separator == b" " else before + text + after


DIALECTS = {
    "tsv": Dialect([], b"\t", False),
    "quoted tsv": Dialect(["--quotes"], b"\t", True),
    "csv": Dialect(["-d", ","], b",", True),
    "raw csv": Dialect(["-d", ",", "--raw"], b",", False),
    "spaces": Dialect(["-d", " "], b" ", True),
    "two colons": Dialect(["-d", "::"], b"::", True),
    "raw colons": Dialect(["-d", "::", "--raw"], b"::", False),
    "blanks": Dialect(["-w"], b" \t", False),
}


def table(random: Random, dialect: Dialect, size: int, width: int) -> list[bytes]:
    """Rows whose first field is a number; the others hold anything."""
    awkward, always_quote = random.choice([0, 0.003, 0.3]), random.random() < 0.3
    number = generate.numbers(random)

    def text() -> bytes:
        return b"".join(
            random.choice(AWKWARD if random.random() < awkward else PLAIN)
            for _ in range(random.choice([0, 1, 1, 2, 5]))
        )

    def row() -> bytes:
        cells = [number(random) or b"-", *(text() for _ in range(width - 1))]
        fields = [dialect.field(random, cell, always_quote) for cell in cells]
        if "-w" in dialect.options:
            fields = [field or b"-" for field in fields]
        return dialect.separator.join(fields)

    return [row() for _ in range(size)]


def selection(random: Random, width: int) -> list[str]:
    def item() -> str:
        low, high = sorted(random.choices(range(1, width + 1), k=2))
        return random.choice(
            [f"{low}"] * 4 + [f"{low}-{high}", f"{high}-", "=c", "1:1-1"]
        )

    other = random.randint(1, width)
    tests = [
        "1>2",
        "1<=1.0",
        "1!=1",
        f"{other}=a",
        f"{other}!=",
        f"{other}~^[ab]",
        f"{other}!~Z",
    ]
    options = []
    if random.random() < 0.8:
        options += ["-f", ",".join(item() for _ in range(random.choice([1, 2, 2, 5])))]
    if random.random() < 0.3:
        options += ["-m", random.choice(tests)]
    elif random.random() < 0.2:
        options.append("-l")
    return options + random.choice([[], [], ["--escape"]])


def check(random: Random, name: str, size: int) -> None:
    dialect, width = DIALECTS[name], random.choice(
        [1, 2, 3, 9, 70 if size < 500 else 5]
    )
    lines = table(random, dialect, size, width)
    command = ["kvsplit", *dialect.options, *selection(random, width)]
    compare(random, command, generate.save(random, lines, dialect.separator * 2))


@randomly(16, DIALECTS)
def small_table(random: Random, name: str) -> None:
    check(random, name, random.choice([1, 8, 100]))


@randomly(2, ["tsv", "csv"])
def large_table(random: Random, name: str) -> None:
    check(random, name, 8000)


@randomly(8, ["tsv", "csv", "two colons"])
def header_and_its_repeats(random: Random, name: str) -> None:
    dialect = DIALECTS[name]
    lines = table(random, dialect, 150, 4)
    for position in [*random.sample(range(150), random.choice([0, 5])), 0]:
        lines.insert(position, dialect.separator.join([b"Id", b"Ay", b"Bee", b"Cee"]))
    wanted = random.choice(["cee,ID", "2,bee", "1-"])
    command = ["kvsplit", *dialect.options, "-H", "-f", wanted]
    compare(random, command, generate.save(random, lines))


@randomly(6, ["tsv", "csv", "blanks"])
def short_rows(random: Random, name: str) -> None:
    dialect = DIALECTS[name]
    lines = table(random, dialect, 400, 3)
    for position in random.sample(range(400), random.choice([1, 2, 30])):
        lines[position] = b"short"
    command = ["kvsplit", *dialect.options, "-f", "1,3"]
    data = generate.save(random, lines)
    compare(random, command, data)
    compare(random, [*command, "--skip-bad"], data)


@randomly(4, ["-d , -f 2,1", "-d , --escape"])
def quoted_lines_that_look_like_rows(random: Random, form: str) -> None:
    """No block can tell from its own bytes whether it starts inside quotes."""
    inner = [b"1,2\n", b'3,""4""\n', b'"",""\n', b"\n"]
    lines = [
        b'%d" pipe,"%s"' % (number, b"".join(random.choices(inner, k=count)))
        for number, count in enumerate(random.choices([0, 1, 3, 200], k=40))
    ]
    compare(random, ["kvsplit", *form.split()], generate.save(random, lines))


tap.main()
