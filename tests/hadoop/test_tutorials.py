"""The jobs of doc/examples, on their own input and on far more of it."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import tap
from inputs import citations, patents, text, write_input
from sandbox import ENGINE, EXAMPLES, Sandbox, add, records, same
from tap import require

# A sort buffer that spills at 50 kB, and whose spills are combined again.
CRAMPED = ["-D", "mapreduce.task.io.sort.mb=1", "-D", "mapreduce.map.sort.spill.percent=0.05",
           "-D", "mapreduce.map.combine.minspills=2"]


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


def add_small(name: str) -> None:
    def test(box: Sandbox) -> None:
        got = box.job(str(EXAMPLES / name / "job")).output()
        same(got, (EXAMPLES / name / "expected").read_bytes())

    add(f"{name} gives its expected output", test)


def add_large(name: str, reducers: int) -> None:
    example = JOBS[name]

    def test(box: Sandbox) -> None:
        write_input(box, example.lines)
        box.environment["INPUT"] = "in"
        job = str(EXAMPLES / name / "job")
        local = box.job(job).output()
        run = box.job(job, "--hadoop", *CRAMPED, *box.in_splits("in", 4),
                      "-numReduceTasks", str(reducers), "-combiner", example.combiner)
        require(local, "there is no output")
        same(example.result(run.output()), example.result(local))
        same(run.splits(), 4)
        same(len(run.parts()), reducers or 4)
        if reducers:
            again = run.counter("Combine input records") - run.counter("Map output records")
            require(again > 0 if example.spills else again == 0, f"{again} records were combined again")

    add(f"{name}, {reducers} reducers and a combiner", test)


for path in sorted(EXAMPLES.glob("*/job")):
    if ENGINE:
        add_large(path.parent.name, 3 if JOBS[path.parent.name].reduces else 0)
    else:
        add_small(path.parent.name)


tap.main()
