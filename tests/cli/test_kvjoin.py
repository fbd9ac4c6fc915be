"""kvjoin against the reference, on random tables and records."""

from pathlib import Path
from random import Random

import generate
import tap
from harness import compare, randomly


def check(random: Random, form: str, size: int) -> None:
    width, separator = random.choice([1, 1, 2]), random.choice(["\t", ","])
    keys = generate.words(random, size)
    values = [*generate.words(random, 9), b""]

    def records(count: int) -> bytes:
        rows = [
            [random.choice(keys), *random.choices([b"x", b"y", b""], k=width - 1)]
            + random.choices(values, k=random.randrange(3))
            for _ in range(count)
        ]
        generate.arrange(random, rows, width)
        lines = [separator.encode().join(row) for row in rows]
        if form:  # A record with no match may keep or lose trailing separators.
            lines = [line.rstrip(separator.encode()) for line in lines]
        return generate.save(random, lines, separator.encode())

    Path("table").write_bytes(records(min(size, len(set(keys)) * 2)))
    command = ["kvjoin", *form.split(), "-k", str(width), "-t", separator, "table"]
    compare(random, command, records(size * 2))


@randomly(12, ["", "--left", "-v"])
def small_table(random: Random, form: str) -> None:
    check(random, form, random.choice([1, 10, 200]))


@randomly(1, ["", "--left", "-v"])
def large_table(random: Random, form: str) -> None:
    check(random, form, 10000)


tap.main()
