"""kvstat's items with fields, its partial rows, and kvwindow, at random."""

from random import Random

import generate
import harness
import reference
import tap
from harness import Setting, compare, randomly

# Field 2 holds text, and fields 3 and 4 hold numbers.
ANY_ORDER = "rows count:2 distinct:2 mode:2 count:1 distinct:3 sum:3 min:4 max:3"
ANY_ORDER += " mean:4 var:3 sd:4 psd:3 median:3 p10:4 p99.9:3 corr:3:4 corr:4:4"
ORDERED = "first:2 last:2 last:4"
WINDOWS = "row rank:2 rank:3 lag:2 lead:3 lead:1 fill:4 cumsum:3 moving:4:1 moving:3:4"


def some(random: Random, *lists: str) -> str:
    items = " ".join(lists).split()
    return ",".join(random.sample(items, random.choice([1, 2, 6])))


def records(random: Random, size: int, key_count: int) -> list[bytes]:
    keys = generate.words(random, key_count)
    texts = [*generate.words(random, random.choice([3, 200])), b"", b"NA"]
    x, y = generate.numbers(random), generate.numbers(random)
    rows = [
        [random.choice(keys), random.choice(texts), x(random), y(random)]
        for _ in range(size)
    ]
    return [b"\t".join(row[: random.choice([2, 3, *[4] * 20])]) for row in rows]


@randomly(8, "abcd")
def items_with_fields(random: Random, _: str) -> None:
    lines = records(random, random.choice([3, 60, 1500]), random.choice([1, 9, 300]))
    command = ["kvstat", "-o", some(random, ANY_ORDER, ORDERED)]
    command += random.choice([[], ["-p", "2"], ["--keep-order"], ["-a"]])
    compare(random, command, generate.save(random, lines))


@randomly(8, ["any order", "in order"])
def partial_rows_survive_combiners(random: Random, order: str) -> None:
    """Replace a random stretch by its partial rows, again and again."""
    pool = records(random, random.choice([20, 2500]), random.choice([1, 9]))
    items = some(random, ANY_ORDER, ORDERED * (order == "in order"))
    command = ["kvstat", "-o", items]
    wanted = reference.answer(command, b"\n".join(pool)).output
    for _ in range(random.randint(1, 5)):
        if order == "any order":
            random.shuffle(pool)
        start, end = sorted(random.choices(range(len(pool) + 1), k=2))

        # A piece may hold a key's values without the row that counts them.
        piece = b"".join(line + b"\n" for line in pool[start:end])
        setting = random.choice(harness.settings(random, len(piece)))
        rows = harness.output_of(setting.run([*command, "--partial"], piece))
        pool[start:end] = rows.split(b"\n")[:-1]
    harness.require_output(Setting().run(command, b"\n".join(pool)), wanted)


@randomly(8, "abcd")
def windows(random: Random, _: str) -> None:
    size, key_count = random.choice([(5, 2), (80, 1), (900, 60)])
    lines = records(random, size, key_count)
    command = ["kvwindow", "-o", some(random, WINDOWS, WINDOWS, ANY_ORDER, ORDERED)]
    command += random.choice([[], ["-k", "0"] * (size < 99), ["--keep-order"], ["-a"]])
    compare(random, command, generate.save(random, lines))


@randomly(1, ["row,lead:2,moving:2:3,median:2,distinct:2"])
def window_over_a_key_past_the_budget(random: Random, items: str) -> None:
    data = b"".join(b"k\t%d\n" % random.randrange(999) for _ in range(20000))
    command = ["kvwindow", "-o", items]
    outcome = Setting(threads=2, block_size=8192, budget="64K").run(command, data)
    harness.require_output(outcome, reference.answer(command, data).output)


tap.main()
