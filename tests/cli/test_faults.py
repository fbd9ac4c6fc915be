"""When the system fails, a tool gives the right output or a clear error.

It never crashes, hangs, leaves a file behind, or exits 0 with output missing.
faults.c makes the failures that a limit cannot.
"""

import fcntl
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import builds
import harness
import jobs
import tap
from harness import Outcome

DATA = jobs.records(20000)
SOURCE = Path(__file__).resolve().with_name("faults.c")
LIBRARY_FOLDER = tempfile.TemporaryDirectory(prefix="kvutils-test-")


@cache
def library() -> str:
    builds.need_dynamic_build()
    if not shutil.which("cc"):
        raise tap.Skip("there is no C compiler")
    path = f"{LIBRARY_FOLDER.name}/faults.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", path, SOURCE, "-ldl"], check=True)
    return path


def run(prefix: list[str], job: str, threads: int = 3, piped: bool = False) -> Outcome:
    """Run the job in small blocks, spilling if it can, behind the prefix."""
    Path("spill").mkdir(exist_ok=True)
    Path("input").write_bytes(DATA)
    command = [*prefix, *jobs.command(job), f"--parallel={threads}"]
    if job in jobs.SPILLING_JOBS:
        command += ["-S", "64K", "-T", "spill"]
    command.append("-" if piped else "input")
    outcome = harness.execute(command, DATA * piped, {"KVUTILS_BLOCK_SIZE": "16384"})
    tap.require(not os.listdir("spill"), f"files left by {harness.describe(outcome)}")
    return outcome


def fault(name: str, after: int = 0, size: int = 0) -> list[str]:
    Path("struck").unlink(missing_ok=True)
    settings = f"FAULT={name} FAULT_AFTER={after} FAULT_SIZE={size}"
    return ["env", f"LD_PRELOAD={library()}", *settings.split()]


def limit(option: str) -> list[str]:
    return ["bash", "-c", f'trap "" XFSZ; ulimit {option} && exec "$@"', "bash"]


def struck() -> bool:
    return Path("struck").exists()


def require_right_or_error(job: str, outcome: Outcome, reason: str) -> None:
    if outcome.returncode == 0:
        harness.require_output(outcome, jobs.expected(job, DATA))
    else:
        harness.require_error(outcome, rf"\A{job.split()[0]}: .*({reason})")


@tap.each(jobs.JOBS)
def short_and_interrupted_transfers(job: str) -> None:
    for name in ("short", "interrupt"):
        for threads, piped in ((1, True), (3, False), (3, True)):
            outcome = run(fault(name), job, threads, piped)
            harness.require_output(outcome, jobs.expected(job, DATA))
            tap.require(struck(), "the fault never struck")


@tap.each(jobs.JOBS)
def read_error(job: str) -> None:
    """Later reads are those of the spill files."""
    for after in (0, 1, 3, 10, 20, 40, 80):
        outcome = run(fault("read", after), job, piped=after < 2)
        if after == 0 or struck():
            harness.require_error(outcome, "input/output error")
        else:
            harness.require_output(outcome, jobs.expected(job, DATA))


@tap.each(jobs.SPILLING_JOBS)
def full_spill_folder(job: str) -> None:
    for after in (0, 1, 4, 16, 64):
        outcome = run(fault("spill", after), job)
        if after == 0 or struck():
            harness.require_error(outcome, "spill.*no space")
        else:
            harness.require_output(outcome, jobs.expected(job, DATA))


@tap.each(jobs.SPILLING_JOBS)
def limit_on_file_size(job: str) -> None:
    harness.require_error(run(limit("-f 4"), job), "spill.*too large")


@tap.each(jobs.JOBS)
def file_shrinks(job: str) -> None:
    """Without an error, the result is the file's from before or from after."""
    for size in (0, DATA.index(b"\n", len(DATA) // 2) + 1):
        outcome = run(fault("shrink", after=2 * ("table" in job) + 1, size=size), job)
        tap.require(struck(), "the fault never struck")
        if outcome.returncode or outcome.stdout != jobs.expected(job, DATA[:size]):
            require_right_or_error(job, outcome, "input")


@tap.each(jobs.JOBS)
def allocation_fails(job: str) -> None:
    builds.need_no_profiling()
    after = 0
    while after == 0 or struck():
        outcome = run(fault("memory", after), job, threads=1 + after % 3)
        require_right_or_error(job, outcome, "memory|thread")
        after += 1 + after // 4
    tap.require(after > 1, "the fault never struck")


@tap.each(jobs.JOBS)
def limit_on_address_space(job: str) -> None:
    builds.need_plain_build()
    builds.need_no_profiling()
    for mebibytes in (8, 12, 16, 32):
        outcome = run(limit(f"-v {mebibytes << 10}"), job)
        require_right_or_error(job, outcome, "memory|thread")
    harness.require_output(run(limit("-v 131072"), job), jobs.expected(job, DATA))


@tap.each(jobs.JOBS)
def thread_cannot_start(job: str) -> None:
    strikes = 0
    for after in (0, 1, 2, 4):
        require_right_or_error(job, run(fault("thread", after), job, 4), "thread")
        strikes += struck()
    tap.require(strikes or "-a" in job.split(), "the fault never struck")


@tap.each(["kvsum", "kvjoin --left table"])
def no_random_bytes(job: str) -> None:
    harness.require_output(run(fault("random"), job), jobs.expected(job, DATA))
    tap.require(struck(), "the fault never struck")


@tap.each([(1000, True), (5, False)])
def pipe_grows_only_with_memory_to_spare(case: tuple[int, bool]) -> None:
    """The account may widen only so many more pipes."""
    allowance, grows = case
    Path("input").write_bytes(DATA * 20)
    command = [*fault("pipe", allowance), "kvsplit", "input"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as tool:
        assert tool.stdout
        tap.require(tool.stdout.read() == DATA * 20, "the output is wrong")
        size = fcntl.fcntl(tool.stdout, fcntl.F_GETPIPE_SZ)
    tap.require((size == 1 << 20) == grows, f"the pipe holds {size} bytes")


@tap.each(jobs.JOBS)
def few_open_files(job: str) -> None:
    harness.require_output(run(limit("-n 16"), job), jobs.expected(job, DATA))
    builds.need_plain_build()
    for count in (5, 6, 8):
        require_right_or_error(job, run(limit(f"-n {count}"), job), "too many open")


@tap.each(jobs.JOBS)
def more_operands_than_open_files(job: str) -> None:
    data = jobs.records(3)
    Path("input").write_bytes(data)
    command = [*jobs.command(job), *["input"] * 50]
    wanted = harness.output_of(harness.execute(command))
    tap.require(wanted, "the tool printed nothing")
    harness.require_output(harness.execute(limit("-n 16") + command), wanted)


tap.main()
