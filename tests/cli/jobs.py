"""A command for each way of working that the tools have, all for one input."""

from functools import cache
from pathlib import Path

import harness
import reference
import tap

JOBS = [
    "wordtok",
    "wordtok -w -l -c",
    "kvsplit -f 2,1",
    "kvsplit --quotes -m 1~k",
    "linesample -p 60 -s 1",
    "linesample -n 5000 -s 1",
    "kvsum",
    "kvsum -a",
    "kvsum --keep-order",
    "kvmax -n 2",
    "kvuniq -c",
    "kvgroup -s",
    "kvstat",
    "kvstat -o median",
    "kvjoin --left table",
    "kvjoin --left large",
    "kvmap $1,$2*2",
    "kvsort -k2,2nr",
    "kvsort --top 4000",
    "kvwindow -o row,cumsum,median",
    "kvprint --json",
]
SPILLING_JOBS = [
    job
    for job in JOBS
    if harness.takes_budget(job.split()) and not {"-a", "table"} & set(job.split())
]


def command(job: str) -> list[str]:
    """The job's words.  Puts what it needs in the current folder."""
    Path("table").write_bytes(b"k0\tzero\nk7919\tone\nk7919\tuno\n")
    if "large" in job:
        Path("large").write_bytes(records(9000))
    return job.split()


@cache
def records(count: int) -> bytes:
    """Unsorted records with mostly distinct keys, and one very large number."""
    lines = (b"k%d\t%d.5\n" % (n * 7919 % 100003, n % 97) for n in range(count))
    return b"k0\t1e50\n" + b"".join(lines)


@cache
def expected(job: str, data: bytes) -> bytes:
    """What the job must print; without a reference, what it does undisturbed."""
    if not reference.knows(job.split()[0]):
        output = harness.output_of(harness.execute(command(job), data))
        tap.require(output or not data, f"{job} printed nothing")
        return output
    return reference.answer(command(job), data).output
