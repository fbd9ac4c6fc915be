"""Time Hadoop's word count with kvutils and with Python: bench.py [MB]...

The input is English, from Debian's dict-gcide.  Each time is that of the whole
`mapred streaming` command, with Hadoop's default settings: the median of three
runs, which must all give the same part file.
"""

import gzip
import statistics
import sys
import tempfile
import time
from pathlib import Path

from harness import Sandbox, check, tool_path

DICTIONARY = Path("/usr/share/dictd/gcide.dict.dz")
RUNS = 3

MAPPER = """
import sys
for line in sys.stdin:
    for word in line.split():
        sys.stdout.write(word + "\\t1\\n")
"""

REDUCER = """
import sys
current, total = None, 0
for line in sys.stdin:
    word, count = line.split("\\t")
    if word != current:
        if current is not None:
            sys.stdout.write(f"{current}\\t{total}\\n")
        current, total = word, 0
    total += int(count)
if current is not None:
    sys.stdout.write(f"{current}\\t{total}\\n")
"""


def measure(box: Sandbox) -> dict[str, float]:
    python = "-files", "bin/mapper.py,bin/reducer.py", "-mapper", "mapper.py", "-reducer", "reducer.py"
    jobs = {
        "wordtok, kvsum": ("-files", f"{tool_path('wordtok')},{tool_path('kvsum')}",
                           "-mapper", "wordtok", "-reducer", "kvsum", "-input", "in"),
        "Python": (*python, "-input", "in"),
        "Python, with combiner": (*python, "-combiner", "reducer.py", "-input", "in"),
        "cat, on the counts": ("-mapper", "cat", "-reducer", "cat", "-input", "out1"),
    }
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(RUNS):
        for name, job in jobs.items():
            start = time.perf_counter()
            run = box.job("mapred", "streaming",
                          "-D", "mapreduce.client.progressmonitor.pollinterval=1000", *job)
            seconds[name].append(time.perf_counter() - start)
            check(run.output() == (box.folder / "out1/part-00000").read_bytes(),
                  f"{name} gives other counts")
    return {name: statistics.median(times) for name, times in seconds.items()}


def main(sizes: list[int]) -> None:
    english = gzip.decompress(DICTIONARY.read_bytes())
    print(f"{'input':>6}  {'job':22}{'seconds':>8}{'ratio':>7}")
    for megabytes in sizes:
        with tempfile.TemporaryDirectory(prefix="kvutils-") as root:
            box = Sandbox(Path(root), [])
            box.environment.pop("PYTHONUNBUFFERED", None)
            box.environment["PYTHONIOENCODING"] = "utf-8:surrogateescape"
            size = megabytes * 1_000_000
            box.write("in", (english * (size // len(english) + 1))[:size])
            for name, source in ("mapper", MAPPER), ("reducer", REDUCER):
                box.write(f"bin/{name}.py", f"#!{sys.executable}{source}".encode(), 0o755)
            times = measure(box)
        for name, seconds in times.items():
            ratio = seconds / times["wordtok, kvsum"]
            print(f"{megabytes:3} MB  {name:22}{seconds:8.1f}{ratio:7.1f}", flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [40, 200])
