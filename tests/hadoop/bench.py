"""Time jobs on Hadoop, with kvjob -pipeline and with Python: bench.py [MB]...

The text is English, from Debian's dict-gcide; the table is made up.  Each time
is that of the whole command, with Hadoop's default settings: the median of
RUNS runs (default 3), whose results must agree.
"""

import gzip
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from sandbox import Sandbox
from tap import require

DICTIONARY = Path("/usr/share/dictd/gcide.dict.dz")
# The default, which the tests' configuration overrides.
POLLING = "-D", "mapreduce.client.progressmonitor.pollinterval=1000"

WORDS = """
for line in sys.stdin:
    for word in line.split():
        sys.stdout.write(word + "\\t1\\n")
"""

COLUMNS = """
for line in sys.stdin:
    fields = line.rstrip().split(",")
    if fields[0] != "id":
        sys.stdout.write(f"{fields[1]}\\t{fields[3]}\\n")
"""

REDUCER = """
current, total, count = None, 0, 0
for line in sys.stdin:
    key, value = line.split("\\t")
    if key != current:
        if current is not None:
            sys.stdout.write(f"{current}\\t{RESULT}\\n")
        current, total, count = key, 0, 0
    total += NUMBER(value)
    count += 1
if current is not None:
    sys.stdout.write(f"{current}\\t{RESULT}\\n")
"""


def repeated(data: bytes, size: int) -> bytes:
    data = (data * (size // len(data) + 1))[:size]
    return data[: data.rindex(b"\n") + 1]


def english(size: int) -> bytes:
    return repeated(gzip.decompress(DICTIONARY.read_bytes()), size)


def sales(size: int) -> bytes:
    draw = Random(1).randrange
    rows = (f"{n},city{draw(1000)},{draw(9)},{draw(99999) / 100}\n" for n in range(500_000))
    return b"id,city,qty,price\n" + repeated("".join(rows).encode(), size)


@dataclass
class Job:
    data: Callable[[int], bytes]
    pipeline: str
    mapper: str
    reducer: str


JOBS = {
    "word count": Job(english, "wordtok | kvsum", WORDS,
                      REDUCER.replace("RESULT", "total").replace("NUMBER", "int")),
    "mean by key": Job(sales, "kvsplit -f city,price | kvstat -o mean", COLUMNS,
                       REDUCER.replace("RESULT", "total / count:f").replace("NUMBER", "float")),
}


def agree(ours: bytes, theirs: bytes) -> bool:
    pairs = zip(*([line.split(b"\t") for line in data.splitlines()] for data in (ours, theirs)),
                strict=True)
    return bool(ours) and all(a[0] == b[0] and abs(float(a[1]) - float(b[1])) < 1e-5
                              for a, b in pairs)


def measure(box: Sandbox, job: Job) -> list[float]:
    """The seconds that kvjob and Python take."""
    for name, source in ("mapper", job.mapper), ("reducer", job.reducer):
        box.write(f"bin/{name}.py", f"#!{sys.executable}\nimport sys{source}".encode(), 0o755)
    commands = [
        ("kvjob", "--hadoop", "-pipeline", job.pipeline),
        ("mapred", "streaming", *POLLING, "-files", "bin/mapper.py,bin/reducer.py",
         "-mapper", "mapper.py", "-reducer", "reducer.py"),
    ]
    seconds: list[list[float]] = [[], []]
    for _ in range(int(os.environ.get("RUNS", 3))):
        outputs = []
        for command, times in zip(commands, seconds):
            start = time.perf_counter()
            run = box.job(*command, "-input", "in")
            times.append(time.perf_counter() - start)
            outputs.append(run.output())
        require(agree(*outputs), "the results differ")
    return [statistics.median(times) for times in seconds]


def main(sizes: list[int]) -> None:
    print(f"{'input':>6}  {'job':12}{'kvjob':>8}{'Python':>8}{'ratio':>7}")
    for megabytes in sizes:
        for name, job in JOBS.items():
            with tempfile.TemporaryDirectory(prefix="kvutils-") as root:
                box = Sandbox(Path(root))
                box.environment.pop("PYTHONUNBUFFERED", None)
                box.environment["PYTHONIOENCODING"] = "utf-8:surrogateescape"
                box.write("in", job.data(megabytes * 1_000_000))
                ours, theirs = measure(box, job)
            print(f"{megabytes:3} MB  {name:12}{ours:8.1f}{theirs:8.1f}{theirs / ours:7.1f}",
                  flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [200])
