"""linesample's draws are repeatable, in input order, and fair.

Fairness is judged by chi-squared tests on seeded runs.  They reject a fair
sampler about once in a million seeds, and one check shows that they reject
samplers that are off by one.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from itertools import combinations
from random import Random
from typing import TypeVar

import generate
import harness
import tap
from harness import randomly

Cell = TypeVar("Cell", bound=Hashable)
Sampler = Callable[[int, int], list[int]]  # From a size and a seed to 2 picks.


def numbered(numbers: range) -> bytes:
    return b"".join(b"%d\n" % number for number in numbers)


def sample(options: str, data: bytes, env: Mapping[str, str] = {}) -> bytes:
    return harness.output_of(
        harness.execute(["linesample", *options.split()], data, env)
    )


def picks(options: str, data: bytes) -> list[int]:
    return [int(line) for line in sample(options, data).split()]


def fits(seen: Counter[Cell], chances: Mapping[Cell, float]) -> bool:
    """Pearson's test, with the bound by Wilson and Hilferty's approximation."""
    runs, freedom = seen.total(), len(chances) - 1
    score = sum((seen[c] - runs * p) ** 2 / (runs * p) for c, p in chances.items())
    spread = 2 / (9 * freedom)
    bound = freedom * (1 - spread + 4.75 * math.sqrt(spread)) ** 3
    return seen.keys() <= chances.keys() and score < bound


def require_uniform(seen: Counter[int], cells: int) -> None:
    chances = dict.fromkeys(range(cells), 1 / cells)
    tap.require(fits(seen, chances), f"not uniform: {sorted(seen.items())}")


def pairs_are_uniform(sampler: Sampler) -> bool:
    """Whether each pair out of five lines is as likely as any other."""
    seen = Counter(tuple(sorted(sampler(5, seed))) for seed in range(800))
    pairs: list[tuple[int, ...]] = list(combinations(range(5), 2))
    return fits(seen, dict.fromkeys(pairs, 1 / len(pairs)))


def across_splits(count: int, seed: int, splits: list[range]) -> list[int]:
    """Sample as a job does: one seed, a task for each split, a sort, a merge."""
    rows = []
    for split in splits:
        task = {
            "mapreduce_task_id": f"task_1_0001_m_{split.start:06}",
            "mapreduce_task_ismap": "true",
            "mapreduce_map_input_file": "file:/in",
            "mapreduce_map_input_start": str(split.start),
        }
        part = sample(f"-n {count} -s {seed} --partial", numbered(split), task)
        rows += part.splitlines(keepends=True)
    return picks(f"-n {count} --merge", b"".join(sorted(rows)))


@randomly(
    6, ["-p 30", "-p 0.7", "-p 99", "-n 1", "-n 25", "-n 900", "-H -n 9", "-p 40 -k 1"]
)
def same_lines_in_any_setting(random: Random, form: str) -> None:
    words = generate.words(random, 100)
    size = random.choice([3, 60, 1000, 20000])
    lines = [b"%s\t%d" % (random.choice(words), number) for number in range(size)]
    command = ["linesample", *form.split(), "-s", str(random.randrange(2**32))]
    wanted = harness.output_of(harness.execute(command, b"\n".join(lines) + b"\n"))
    if not wanted:
        many = b"".join(b"%d\t1\n" % number for number in range(9999))
        tap.require(harness.execute(command, many).stdout, "it never draws a line")
    kept = wanted.splitlines()
    chosen = set(kept)
    tap.require(kept == [x for x in lines if x in chosen], "not input lines in order")
    if "-n" in command:
        count = int(command[command.index("-n") + 1]) + ("-H" in command)
        tap.require(len(kept) == min(count, size), f"{len(kept)} lines")
    data = generate.save(random, lines, None)
    for setting in harness.settings(random, len(data)):
        harness.require_output(setting.run(command, data), wanted)


@randomly(3, ["1", "2"])
def whole_keys_in_any_file(random: Random, width: str) -> None:
    keys = [
        b"%d\t%d" % divmod(n, 3) if width == "2" else b"%d" % n for n in range(3000)
    ]
    options = f"-p 25 -k {width} -s {random.randrange(1000)}"
    chosen = set(sample(options, b"\n".join(keys)).splitlines())
    seen = Counter(key in chosen for key in keys)
    tap.require(fits(seen, {True: 0.25, False: 0.75}), f"kept {len(chosen)} of 3000")
    rows = [
        (key, random.choice([b"\n", b"\t\n", b"\tv\tw\n"]))
        for key in random.choices(keys, k=5000)
    ]
    wanted = b"".join(key + rest for key, rest in rows if key in chosen)
    got = sample(options, b"".join(key + rest for key, rest in rows))
    harness.require_equal(got, wanted, options)


def reservoir(slip: int, size: int, seed: int) -> list[int]:
    random, kept = Random(seed), [0, 1]
    for line in range(2, size):
        if (slot := random.randrange(line + 1 + slip)) < 2:
            kept[slot] = line
    return kept


@tap.check
def count_makes_all_subsets_alike() -> None:
    for slip in -1, 0, 1:
        judged = pairs_are_uniform(partial(reservoir, slip))
        tap.require(judged == (slip == 0), f"a slip of {slip} is misjudged")
    fair = pairs_are_uniform(
        lambda size, s: picks(f"-n 2 -s {s}", numbered(range(size)))
    )
    tap.require(fair, "some pairs are likelier than others")


@tap.check
def merge_makes_all_subsets_alike() -> None:
    fair = pairs_are_uniform(
        lambda size, s: across_splits(2, s, [range(1), range(1, size)])
    )
    tap.require(fair, "some pairs are likelier than others")


@tap.check
def count_is_even_over_a_long_input() -> None:
    data = numbered(range(200000))
    drawn = [n for seed in range(40) for n in picks(f"-n 500 -s {seed}", data)]
    require_uniform(Counter(n // 10000 for n in drawn), 20)
    require_uniform(Counter(n % 64 for n in drawn), 64)


@tap.check
def merge_is_even_over_unequal_splits() -> None:
    splits = [
        range(0),
        range(1, 150),
        range(150, 1000),
        range(1000, 2000),
        range(2000, 20001),
    ]
    drawn = [n - 1 for seed in range(40) for n in across_splits(300, seed, splits)]
    tap.require(len(drawn) == 40 * 300, f"{len(drawn)} lines")
    require_uniform(Counter(n // 200 for n in drawn), 100)


@tap.each([1, 10, 50, 90])
def percent_leaves_geometric_gaps(percent: int) -> None:
    drawn = picks(f"-p {percent} -s 1", numbered(range(400000)))
    chance, last = percent / 100, min(300 // percent, 100)
    seen = Counter(min(b - a - 1, last) for a, b in zip(drawn, drawn[1:]))
    chances = {gap: chance * (1 - chance) ** gap for gap in range(last)}
    chances[last] = (1 - chance) ** last
    tap.require(fits(seen, chances), f"gaps {sorted(seen.items())}")
    kept = Counter({True: len(drawn), False: 400000 - len(drawn)})
    tap.require(fits(kept, {True: chance, False: 1 - chance}), f"{len(drawn)} lines")


@tap.check
def tiny_percent_is_neither_lost_nor_rounded_up() -> None:
    lines, chance = 20_000_000, 0.000005
    count = len(sample(f"-p {chance * 100:f} -s 1", b"\n" * lines))
    kept = Counter({True: count, False: lines - count})
    tap.require(fits(kept, {True: chance, False: 1 - chance}), f"{count} lines")


@tap.check
def percent_treats_the_first_and_last_lines_alike() -> None:
    runs = (picks(f"-p 50 -s {seed}", b"0\n1\n2") for seed in range(300))
    require_uniform(Counter(sum(1 << n for n in run) for run in runs), 8)


tap.main()
