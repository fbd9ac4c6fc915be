"""kvsort against sort, on random keys and options."""

from fractions import Fraction
from random import Random

import generate
import harness
import tap
from harness import compare_to, randomly
from reference import Answer


def number(random: Random) -> bytes:
    """One that sort -n reads as kvsort does."""
    most = random.choice([1, 3, 15, 40])
    text = generate.digits(random, most)
    if random.random() < 0.5:
        text += b"." + b"0" * random.choice([0, 0, 70]) + generate.digits(random, most)
    return random.choice([b"", b"", b"-", b" "]) + text


def key(random: Random) -> str:
    """Fields 1 and 3 hold text, and 2 and 4 numbers."""
    if random.random() < 0.4:
        field = random.choice("24")
        return "-k" + field + random.choice(["", "," + field]) + random.choice(["n", "nr"])

    def position(bytes_: list[str]) -> str:
        flags = random.choice(["", "", "", "r", "f", "b"])
        return random.choice("12345") + random.choice(["", "", *bytes_]) + flags

    end = random.choice(["", "," + position([".0", ".1", ".9"])])
    return "-k" + position([".1", ".2", ".20"]) + end


def lines(random: Random, count: int) -> bytes:
    texts = [*generate.words(random, random.choice([3, count])), b"", b" a", b"A"]
    numbers = [number(random) for _ in range(random.choice([3, count]))]
    return b"".join(
        b"\t".join(random.choice(pool) for pool in (texts, numbers) * 2) + b"\n"
        for _ in range(count)
    )


def by_sort(options: list[str], data: bytes) -> bytes:
    command = ["sort", "-t", "\t", *options]
    return harness.output_of(harness.execute(command, data, {"LC_ALL": "C"}))


@randomly(20, ["", "-r", "-s", "-rs", "-f", "-b"])
def as_sort_does(random: Random, flags: str) -> None:
    options = [*flags.split(), *(key(random) for _ in range(random.randrange(4)))]
    data = lines(random, random.choice([2, 30, 30, 3000]))
    wanted = by_sort(options, data).split(b"\n")[:-1]
    if random.random() < 0.4:
        top = random.choice([1, 5, 700])
        options, wanted = [*options, f"--top={top}"], wanted[:top]
    answer = Answer(b"".join(line + b"\n" for line in wanted), [])
    compare_to(random, ["kvsort", *options], data, answer)


@randomly(3, ["-n", "-nr"])
def numbers_in_any_spelling(random: Random, flags: str) -> None:
    texts = [generate.any_spelling(random) for _ in range(500)]
    texts += [b"1e-900", b"-1e-900", b"9e900", b"-9e900", b"1e61", b"1e62", b"1e-63"]
    wanted = sorted(texts, key=lambda t: (Fraction(t.decode()), t), reverse="r" in flags)
    answer = Answer(b"\n".join([*wanted, b"NA\n"]), [])
    compare_to(random, ["kvsort", flags], b"\n".join([b"NA", *texts]), answer)


@randomly(5, ["", "-r"])
def printed_keys_sort_alike(random: Random, flags: str) -> None:
    options = [*flags.split(), *(key(random) for _ in range(random.randrange(3)))]
    data = lines(random, 200)
    keyed = harness.execute(["kvsort", "--print-keys", *options], data)
    rows = by_sort(["-s", "-k1,1"], harness.output_of(keyed)).split(b"\n")[:-1]
    got = b"".join(row.split(b"\t", 1)[1] + b"\n" for row in rows)
    harness.require_equal(got, by_sort(["-s", *options], data), str(options))


tap.main()
