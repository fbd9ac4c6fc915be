"""The five reducers against the reference, on random records."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

import generate
import harness
import reference
import tap
from harness import Setting, compare, randomly

# The forms whose result does not depend on the order of arrival.
COMBINERS = [
    "kvsum",
    "kvmax",
    "kvmax -r -n 3",
    "kvmax --text -n 2",
    "kvuniq",
    "kvgroup -s",
    "kvgroup -u",
    "kvstat",
    "kvstat -p 1",
]
OTHERS = [
    "kvmax -n 40",
    "kvmax --text -r",
    "kvuniq -c",
    "kvuniq -d",
    "kvuniq -u",
    "kvgroup",
    "kvgroup -j ::",
    "kvgroup -s -j ,",
    "kvgroup -c",
    "kvgroup -u -c",
    "kvstat -o mean,count -p 0",
    "kvstat -o sd,max -p 3",
    "kvstat -o rows,var,psd,distinct,mode,first,last",
    "kvstat -o median,sd,sum",
    "kvstat -o p0,p10,p33,p99,p100,min -p 25",
]


@dataclass
class Job:
    command: list[str]
    rows: list[list[bytes]]
    separator: bytes
    width: int

    def lines(self) -> list[bytes]:
        return [self.separator.join(row) for row in self.rows]

    def saved(self, random: Random) -> bytes:
        blank = None if self.command[0] == "kvuniq" else self.separator * 2
        return generate.save(random, self.lines(), blank)


def value_maker(random: Random, form: str) -> Callable[[], list[bytes]]:
    """A maker of the fields that follow the key."""
    number = generate.numbers(random)
    texts = [*generate.words(random, random.choice([3, 3000])), b""]
    most = random.choice([1, 1, 2, 6])
    if form.startswith("kvstat"):
        return lambda: [number(random)]
    if form.startswith("kvsum"):
        return lambda: [number(random) for _ in range(random.randint(1, most))]
    if form.startswith("kvmax") and "--text" not in form:
        return lambda: [
            number(random),
            *random.choices(texts, k=random.randrange(most)),
        ]
    return lambda: random.choices(texts, k=random.randint(1, most))


def make_job(random: Random, form: str, size: int, keyed: bool = True) -> Job:
    """Records for the form, and the options that say how to read them."""
    width = random.choice([1, 1, 1, 2, 3, 0])
    name, separator = random.choice(
        [("\\t", b"\t")] * 3 + [(",", b","), ("\\xa7", b"\xa7")]
    )
    key_count = random.choice([2, 20, size // 3 + 1, size * 4])
    parts = generate.words(random, key_count) + [b"", b" "] * random.randrange(2)
    keys = [
        [part, *random.choices([*parts[:3], b""], k=width)][:width] for part in parts
    ]
    values = value_maker(random, form)
    rows = [random.choice(keys) + values() for _ in range(size)]
    generate.arrange(random, rows, width)
    command = [*form.split(), "-t", name, *(["-k", str(width)] if keyed else [])]
    return Job(command, rows, separator, width)


def any_job(random: Random, form: str, size: int) -> Job:
    keyed = not form.startswith("kvuniq") or random.random() < 0.5
    job = make_job(random, form, size, keyed=keyed)
    job.command += random.choice([[], [], [], ["--keep-order"], ["-a"]])
    return job


@randomly(8, COMBINERS + OTHERS)
def small_input(random: Random, form: str) -> None:
    job = any_job(random, form, random.choice([1, 5, 40, 300]))
    compare(random, job.command, job.saved(random))


@randomly(1, COMBINERS + OTHERS)
def input_past_the_budget(random: Random, form: str) -> None:
    job = any_job(random, form, 12000)
    compare(random, job.command, job.saved(random))


@randomly(1, ["kvsum", "kvsum --keep-order", "kvsum --decimal=,", "kvmax -n 2", "kvgroup",
              "kvgroup -u", "kvuniq -k 1", "kvuniq -c", "kvstat -o first,last,median",
              "wordtok -c", "wordtok -c -w -l"])  # fmt: skip
def keys_that_recur_between_spills(random: Random, form: str) -> None:
    """Such rows wait in the backlog, unless they are long or bad."""
    keys = [b"K%x" % random.getrandbits(40) for _ in range(9000)]
    keys += [key * 400 for key in keys[:9]]
    ends = [b"\t1", b"\t2,5", b"\t-70", b"\tNA", b"\t3\t"] * 20 + [b"\t?", b""]
    data = b"\n".join(random.choice(keys) + random.choice(ends) for _ in range(40000))
    command = [*form.split(), "--skip-bad"]
    wanted = Setting().run(command, data)
    assert wanted.stdout.count(b"\n") > 8000
    for threads, budget in (1, "40K"), (2, "300K"):
        outcome = Setting(None, threads, 30000, budget).run(command, data)
        harness.require_output(outcome, wanted.stdout)
        assert outcome.stderr == wanted.stderr, outcome.stderr


@randomly(1, ["kvuniq -c", "kvgroup -k 0 -u"])
def more_keys_than_a_cache_holds(random: Random, form: str) -> None:
    lines = generate.words(random, 30000) + [
        b"%x" % random.getrandbits(random.choice([16, 24, 64])) for _ in range(120000)
    ]
    random.shuffle(lines)
    compare(random, form.split(), b"\n".join(lines))


@randomly(10, ["kvmax", "kvmax -r -n 2"])
def another_field_compared(random: Random, form: str) -> None:
    job = any_job(random, form, 200)
    for row in job.rows:
        row.insert(job.width, random.choice([b"a", b"b", b""]))
    job.command += ["-v", str(job.width + 2)]
    compare(random, job.command, job.saved(random))


@randomly(8, ["kvsum", "kvmax", "kvgroup", "kvstat", "kvstat -o median"])
def bad_lines(random: Random, form: str) -> None:
    job = any_job(random, form, random.choice([30, 2000]))
    for _ in range(random.choice([1, 2, 20])):
        key = random.choice(job.rows)[: job.width]
        row = key + random.choice([[], [random.choice(generate.NOT_NUMBERS)]])
        job.rows.insert(random.randint(0, len(job.rows)), row)
    data = job.saved(random)
    compare(random, job.command, data)
    compare(random, [*job.command, "--skip-bad"], data)


@randomly(4, COMBINERS)
def any_combiner_schedule(random: Random, form: str) -> None:
    """Shuffle, combine a random piece, put the result back, and so on."""
    job = make_job(random, form, random.choice([20, 400]), keyed=form != "kvuniq")
    pool = job.lines()
    wanted = reference.answer(job.command, b"\n".join(pool) + b"\n").output
    for _ in range(random.randint(1, 8)):
        random.shuffle(pool)
        cut = random.choice([len(pool), random.randint(0, len(pool))])
        piece = b"".join(line + b"\n" for line in pool[:cut])
        setting = random.choice(harness.settings(random, len(piece)))
        pool[:cut] = harness.output_of(setting.run(job.command, piece)).splitlines()
    outcome = Setting().run(job.command, b"".join(line + b"\n" for line in pool))
    harness.require_output(outcome, wanted)


@randomly(3, ["kvsum", "kvuniq -c", "kvgroup", "kvgroup -a", "kvsum --keep-order"])
def several_files_are_one_input(random: Random, form: str) -> None:
    job = make_job(random, form, 600)
    lines = [line for line in job.lines() if line]
    cuts = [0, *sorted(random.choices(range(len(lines)), k=4)), len(lines)]
    for index in range(5):
        piece = lines[cuts[index] : cuts[index + 1]]
        Path(str(index)).write_bytes(generate.save(random, piece, None))
    wanted = reference.answer(job.command, b"\n".join(lines)).output
    for setting in harness.settings(random, 20000):
        setting.from_file = False
        harness.require_output(setting.run([*job.command, *"01234"], b""), wanted)


@randomly(1, ["kvgroup", "kvgroup -s", "kvgroup -u", "kvgroup -u -c", "kvgroup -s -a",
              "kvgroup -s -j , --keep-order", "kvmax -n 30000", "kvstat -o median,p1,sd"])  # fmt: skip
def one_huge_key(random: Random, form: str) -> None:
    lines = [b"m\t%d.%d" % divmod(random.randrange(10**6), 10) for _ in range(60000)]
    for key in b"azaz":
        lines.insert(random.randrange(len(lines)), b"%c\t1" % key)
    data = b"\n".join(lines)
    wanted = reference.answer(form.split(), data).output
    for threads in (1, 3):
        setting = Setting(threads=threads, block_size=8192, budget="64K")
        harness.require_output(setting.run(form.split(), data), wanted)


@randomly(1, ["kvuniq -k 1", "kvgroup -s", "kvmax --text -n 2"])
def records_larger_than_block_and_budget(random: Random, form: str) -> None:
    fields = [
        b"x" * length + end for length in (0, 70000, 300000) for end in (b"a", b"b")
    ]
    lines = [b"\t".join(random.choices(fields, k=2)) for _ in range(24)]
    compare(random, form.split(), generate.save(random, lines, None))


tap.main()
