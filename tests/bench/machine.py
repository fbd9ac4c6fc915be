"""Describing the machine and the build that were measured."""

import hashlib
import os
import platform
import re
import subprocess
from pathlib import Path


def _processor() -> str:
    report = subprocess.run(
        ["lscpu"], env=os.environ | {"LC_ALL": "C"}, capture_output=True, text=True
    ).stdout
    model = re.search(r"^Model name: *(.*)", report, re.MULTILINE)
    return model[1] if model else "unknown processor"


def describe() -> str:
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return (
        f"{_processor()} ({platform.machine()}), {len(os.sched_getaffinity(0))} cores,"
        f" {memory:.0f} GiB of memory, {system}"
    )


def foreign_cpu_seconds() -> float:
    """A clock of the CPU time used by all but us and our finished children."""
    with open("/proc/stat") as stat:
        user, nice, system = map(int, stat.readline().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK") - sum(os.times()[:4])


def build_digest(folder: Path) -> str:
    """A short text that changes whenever a program in FOLDER does."""
    state = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        if path.is_file() and os.access(path, os.X_OK):
            state.update(path.read_bytes())
    return state.hexdigest()[:12]
