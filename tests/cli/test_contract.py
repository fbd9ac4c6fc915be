"""What every tool owes its caller: streams, operands, signals and memory."""

import fcntl
import os
import signal
import subprocess
from functools import cache
from pathlib import Path

import builds
import harness
import jobs
import tap
from cases import PATIENCE
from harness import Outcome

SMALL, LARGE = jobs.records(20), jobs.records(30000)
STREAMING_JOBS = ["wordtok", "kvsplit", "linesample -p 50", "kvjoin -v table"]


def shell(script: str, job: str, data: bytes = SMALL) -> Outcome:
    """Run the script, in which "$@" is the job and the data is in input."""
    Path("input").write_bytes(data)
    return harness.execute(["bash", "-c", script, "bash", *jobs.command(job)])


@tap.each(jobs.JOBS)
def full_disk(job: str) -> None:
    if not os.path.exists("/dev/full"):
        raise tap.Skip("there is no /dev/full")
    for data in (SMALL, LARGE):
        outcome = shell('"$@" input >/dev/full', job, data)
        harness.require_error(outcome, rf"\A{job.split()[0]}: [^\n]*no space[^\n]*\n\Z")


@tap.each(jobs.JOBS)
def closed_output(job: str) -> None:
    harness.require_error(shell('"$@" input >&-', job), "bad file descriptor")


@tap.each(jobs.SPILLING_JOBS)
def spill_file_never_stands_in_for_a_closed_stream(job: str) -> None:
    outcome = shell('"$@" -S 64K -T . <input >&-', job, LARGE)
    harness.require_error(outcome, "bad file descriptor")
    outcome = shell('"$@" -S 64K -T . --progress <input 2>&-', job, LARGE)
    harness.require_equal(outcome.stdout, jobs.expected(job, LARGE), job)


@tap.each(jobs.JOBS)
def closed_or_unreadable_standard_input(job: str) -> None:
    for redirection in ("<&-", "0>>input"):
        harness.require_error(shell(f'"$@" {redirection}', job), "bad file descriptor")


@tap.each(jobs.JOBS)
def closed_pipe(job: str) -> None:
    """The stop is quiet, and no success, even if SIGPIPE is ignored."""
    for default_action in (True, False):
        reader, writer = os.pipe()
        os.close(reader)
        outcome = subprocess.run(
            jobs.command(job),
            input=LARGE,
            stdout=writer,
            stderr=subprocess.PIPE,
            restore_signals=default_action,
            timeout=PATIENCE,
        )
        os.close(writer)
        stopped = outcome.returncode in (-signal.SIGPIPE, 128 + signal.SIGPIPE)
        tap.require(stopped and not outcome.stderr, harness.describe(outcome))


@tap.each(STREAMING_JOBS)
def endless_input_stops_with_its_reader(job: str) -> None:
    outcome = shell('yes word | "$@" | head -n 1 | cut -f 1', job)
    harness.require_output(outcome, b"word\n")


def require_nothing_is_read(job: str, operand: str, reason: str) -> None:
    outcome = shell(f'"$@" input {operand} input', job)
    harness.require_error(
        outcome, rf"\A{job.split()[0]}: [^\n]*{operand}[^\n]*: {reason}"
    )
    harness.require_equal(outcome.stdout, b"", job)


@tap.each(jobs.JOBS)
def operand_cannot_be_read(job: str) -> None:
    require_nothing_is_read(job, "absent", "no such file")
    os.mkdir("folder")
    require_nothing_is_read(job, "folder", "is a directory")
    Path("private").touch(mode=0)
    if not os.access("private", os.R_OK):
        require_nothing_is_read(job, "private", "permission denied")


@tap.each(jobs.JOBS)
def progress_and_quiet_change_only_standard_error(job: str) -> None:
    for option in ("--progress", "-q"):
        outcome = shell(f'"$@" {option} input', job, LARGE)
        harness.require_output(outcome, jobs.expected(job, LARGE))
        said = bool(outcome.stderr)
        tap.require(said == (option == "--progress"), harness.describe(outcome))


@tap.each(jobs.JOBS)
def signal_leaves_nothing_behind(job: str) -> None:
    """The input is several pipefuls, so the tool has spilled by its end."""
    os.mkdir("spill")
    command = jobs.command(job) + ["-S", "64K", "-T", "spill"] * (
        job in jobs.SPILLING_JOBS
    )
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        ) as tool:
            assert tool.stdin
            tool.stdin.write(LARGE * 6)
            tool.stdin.flush()
            tool.send_signal(number)
            status = tool.wait(PATIENCE)
        tap.require(status == -number, f"status {status} after {number.name}")
        tap.require(not os.listdir("spill"), f"files are left after {number.name}")


@tap.each(["wordtok", "kvsum"])
def little_input_leaves_pipes_as_they_are(job: str) -> None:
    """An account has only so much memory for all its pipes."""
    reader, writer = os.pipe()
    size = fcntl.fcntl(reader, fcntl.F_GETPIPE_SZ)
    os.write(writer, SMALL)
    os.close(writer)
    outcome = subprocess.run(jobs.command(job), stdin=reader, capture_output=True)
    harness.require_output(outcome, jobs.expected(job, SMALL))
    tap.require(fcntl.fcntl(reader, fcntl.F_GETPIPE_SZ) == size, "the pipe has grown")
    os.close(reader)


@cache
def crowd(one_key: bool) -> bytes:
    layout = b"k\t1%030d\n" if one_key else b"k%030d\t1\n"
    return b"".join(layout % (n * 7919 % 1000003) for n in range(1000000))


@tap.each(jobs.JOBS)
def default_budget_follows_a_limit(job: str) -> None:
    """There are more keys, or values of one key, than the limit can hold."""
    builds.need_plain_build()
    data = crowd(one_key=job in ("kvgroup -s", "kvstat -o median") or "kvwindow" in job)
    wanted = harness.output_of(shell('"$@" input | cksum', job, data))
    tap.require(int(wanted.split()[1]), "the tool printed nothing")
    outcome = shell('(ulimit -v 49152; TMPDIR=. "$@" input) | cksum', job, data)
    harness.require_output(outcome, wanted)


tap.main()
