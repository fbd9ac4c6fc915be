"""kvjoin against the reference, on random tables and records."""

from pathlib import Path
from random import Random

import generate
import reference
import tap
from harness import Setting, compare, randomly, require_output


def check(random: Random, form: str, size: int) -> None:
    width, separator = random.choice([1, 1, 2]), random.choice(["\t", ","])
    keys = [*generate.words(random, size), b""]
    values = [*generate.words(random, 9), b""]

    def records(count: int) -> bytes:
        rows = [
            [random.choice(keys), *random.choices([b"x", b"y", b""], k=width - 1)]
            + random.choices(values, k=random.randrange(3))
            for _ in range(count)
        ]
        generate.arrange(random, rows, width)
        lines = [separator.encode().join(row) for row in rows]
        if count > 500:  # The first lines give the width.
            lines.insert(0, separator.encode().join([b"wide"] * (width + 2)))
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


@randomly(1, ["", "--left", "-v"])
def one_key_past_the_budget(random: Random, form: str) -> None:
    rows = [b"hot\t%d" % random.getrandbits(90) for _ in range(30000)]
    Path("table").write_bytes(b"\n".join([b"a\t1", *rows, b"z\t2"]))
    command = ["kvjoin", *form.split(), "table"]
    data = b"z\t1\nhot\t2\nnone\t3\nhot\t4\na\t5\n"
    outcome = Setting(budget="64K").run(command, data)
    require_output(outcome, reference.answer(command, data).output)


tap.main()
