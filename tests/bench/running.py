"""Running a command: once for its answer, then for its time."""

import contextlib
import json
import os
import shlex
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import machine
import shell
from places import CACHE, INPUTS
from results import Timing

BASH = ["bash", "-o", "pipefail", "-c"]


class Failure(Exception):
    """A command ended with an error."""


class TooSlow(Failure):
    """A command was stopped at its time limit."""


@dataclass(frozen=True)
class Probe:
    seconds: float
    peak_mib: float


def scratch() -> IO[bytes]:
    return tempfile.TemporaryFile(dir=CACHE)


def _environment(path: str) -> dict[str, str]:
    return os.environ | {"PATH": path, "LC_ALL": "C", "TZ": "UTC"}


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def _run(argv: list[str], path: str, output: IO[bytes], limit: float) -> float:
    """Run ARGV in a process group of its own; return the seconds it took."""
    start = time.perf_counter()
    with subprocess.Popen(
        argv,
        cwd=INPUTS,
        env=_environment(path),
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        # communicate's own time-out polls, which would blur short times.
        timer = threading.Timer(limit, _kill_group, [process])
        timer.start()
        try:
            errors = process.communicate()[1]
        finally:
            timer.cancel()
            _kill_group(process)
    seconds = time.perf_counter() - start
    if process.returncode == -signal.SIGALRM or (process.returncode and seconds >= limit):
        raise TooSlow(f"stopped after {limit:.1f} s")
    if process.returncode:
        text = " ".join(errors.decode(errors="replace").split())
        raise Failure(f"status {process.returncode}: {text[-300:]}")
    return seconds


def probe(command: str, path: str, output: IO[bytes], limit: float) -> Probe:
    """Run COMMAND once into OUTPUT.  The peak is its largest process's."""
    with tempfile.NamedTemporaryFile("r") as peak:
        # A child of this process would inherit Python's own peak.
        measure = ["time", "-f", "%M", "-o", peak.name]
        seconds = _run([*measure, *BASH, command], path, output, limit)
        output.seek(0)
        return Probe(seconds, int(peak.read()) / 1024)


def filtered(output: IO[bytes], command: str) -> IO[bytes]:
    """A new scratch file that holds OUTPUT passed through COMMAND."""
    result = scratch()
    subprocess.run(
        [*BASH, command],
        env=_environment(os.environ["PATH"]),
        stdin=output,
        stdout=result,
        check=True,
    )
    result.seek(0)
    return result


def _disturbed(before: float, seconds: float) -> bool:
    """Have other programs used much CPU since the clock showed BEFORE?"""
    # The constant allows for the coarse ticks of that clock.
    return machine.foreign_cpu_seconds() - before > 0.15 * seconds + 0.05


def measure(command: str, path: str, runs: int, limit: float) -> Timing:
    """The median wall time and mean CPU time of RUNS runs into /dev/null."""
    with tempfile.NamedTemporaryFile() as export, scratch() as chatter:
        options = ["--shell=none", "--style=none", f"--runs={runs}"]
        argv = ["hyperfine", *options, "--export-json", export.name]
        before = machine.foreign_cpu_seconds()
        seconds = _run([*argv, shell.executable(command)], path, chatter, limit * runs)
        result = json.loads(Path(export.name).read_text())["results"][0]
    cpu = result["user"] + result["system"]
    return Timing(result["median"], cpu, runs, _disturbed(before, seconds))


def in_process(
    command: str, path: str, output: IO[bytes], runs: int, limit: float
) -> Timing:
    """The same, as engine.py measures it, with OUTPUT for that of each run."""
    with tempfile.NamedTemporaryFile() as times:
        argv = ["env", f"RUNS={runs}", f"LIMIT={limit}", f"TIMES={times.name}"]
        before = machine.foreign_cpu_seconds()
        seconds = _run([*argv, *shlex.split(command)], path, output, limit * runs + 30)
        walls, cpus = zip(*json.loads(Path(times.name).read_text()))
    disturbed = _disturbed(before, seconds)
    return Timing(statistics.median(walls), statistics.mean(cpus), runs, disturbed)
