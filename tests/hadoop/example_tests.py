"""The jobs of doc/examples, on their own input and on far more of it."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from harness import EXAMPLES, Sandbox, Suite, check, records, same

SMALL = Suite()
LARGE = Suite()

# A sort buffer that spills at 50 kB, and whose spills are combined again.
CRAMPED = ["-D", "mapreduce.task.io.sort.mb=1", "-D", "mapreduce.map.sort.spill.percent=0.05",
           "-D", "mapreduce.map.combine.minspills=2"]


def text(draw: random.Random) -> Iterator[str]:
    stems = ["the", "The", "tide,", "café", "CAFÉ", "net's", "море", "(salt)"]
    for _ in range(12_000):
        words = (draw.choice(stems) + str(draw.randrange(9000)) for _ in range(draw.randrange(12)))
        yield " ".join(words)


def citations(draw: random.Random) -> Iterator[str]:
    yield '"CITING","CITED"'
    for n in range(60_000):
        yield f"{4_000_000 + n // 5},{draw.randrange(990_000, 1_020_000)}"


def patents(draw: random.Random) -> Iterator[str]:
    yield (EXAMPLES / "input/patents/1981.csv").read_text().splitlines()[0]
    for n in range(120_000):
        country = draw.choice(["US", "US", "JP", "DE", "FR", "SE", "BE"])
        claims = draw.choice(["", draw.randrange(1, 10), draw.randrange(1, 900)])
        yield f'{4_000_000 + n},1981,7676,1979,"{country}","",,1,{claims},269,6,69' + "," * 11


def greatest(data: bytes) -> list[bytes]:
    return [min(records(data), key=lambda line: -int(line.split(b"\t")[1]))]


def totals(data: bytes) -> list[int]:
    return [sum(map(int, column)) for column in zip(*map(bytes.split, data.splitlines()))]


@dataclass
class Example:
    lines: Callable[[random.Random], Iterator[str]]
    combiner: str = "reducer.sh"
    # What is compared.  Some jobs give a record for each task.
    result: Callable[[bytes], object] = records
    reduces: bool = True
    spills: bool = True  # does a map task write enough to spill twice?


JOBS = {
    "wordcount": Example(text),
    "wordcount-lower": Example(text),
    "cited-patents": Example(citations),
    "sample": Example(patents),
    "max-claims": Example(patents, spills=False),
    "max-claims-map-only": Example(patents, "kvmax", greatest, reduces=False),
    "country-claims": Example(patents),
    "country-claims-map-only": Example(patents, "kvsum", reduces=False),
    "cat-wc": Example(text, "cat", totals),
}


def write_input(box: Sandbox, lines: Callable[[random.Random], Iterator[str]]) -> None:
    box.write("in", "".join(line + "\n" for line in lines(random.Random(1))).encode())


def add_small(name: str) -> None:
    def test(box: Sandbox) -> None:
        got = box.job(str(EXAMPLES / name / "job"), *box.engine).output()
        wanted = (EXAMPLES / name / "expected").read_bytes()
        if box.engine and not JOBS[name].reduces:
            # Hadoop numbers the parts by the size of their splits.
            same(records(got), records(wanted))
        else:
            same(got, wanted)

    SMALL[f"{name} gives its expected output"] = test


def add_large(name: str, reducers: int, combine: bool) -> None:
    example = JOBS[name]

    def test(box: Sandbox) -> None:
        write_input(box, example.lines)
        box.environment["INPUT"] = "in"
        job = str(EXAMPLES / name / "job")
        local = box.job(job).output()
        run = box.job(job, "--hadoop", *CRAMPED, *box.in_splits("in", 4),
                      "-numReduceTasks", str(reducers), *(["-combiner", example.combiner] if combine else []))
        check(local, "there is no output")
        same(example.result(run.output()), example.result(local))
        same(run.splits(), 4)
        same(len(run.parts()), reducers or 4)
        if reducers == 1:
            same(run.output(), local)
        if combine and reducers:
            again = run.counter("Combine input records") - run.counter("Map output records")
            check(again > 0 if example.spills else again == 0, f"{again} records were combined again")

    LARGE[f"{name}, {reducers} reducers{', combiner' if combine else ''}"] = test


for path in sorted(EXAMPLES.glob("*/job")):
    add_small(path.parent.name)
    for count in (1, 3) if JOBS[path.parent.name].reduces else (0,):
        add_large(path.parent.name, count, False)
        add_large(path.parent.name, count, True)
