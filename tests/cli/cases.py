#!/usr/bin/env python3
"""Run a table of shell commands against the tools on PATH, and print TAP.

The lines of a table:

    $ COMMAND   opens a case: bash runs it, with pipefail, in an empty folder
    > MORE      continues the command on a new line
    TEXT        is a line of its exact output, with → for a TAB
    (nothing)   says that success with no output is all that it expects
    N! REGEX    says that its status is N and that standard error matches,
                in any letter case; without this, 0 and nothing
    % CODE      is shell code that precedes every later command
    # TEXT      is a comment; empty lines are ignored too

The output of a command that must fail is compared only if some is given.
Other tests can import Case, parse and verify.
"""

import argparse
import os
import re
import signal
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import tap

PATIENCE = 300  # Seconds after which a command is taken to hang.


@dataclass
class Case:
    command: str
    output: str = ""
    status: int = 0
    message: str = r"\A\Z"
    prelude: str = ""
    line: int = 0
    silent: bool = False


def parse(table: str) -> list[Case]:
    cases: list[Case] = []
    prelude = ""
    for number, line in enumerate(table.split("\n"), 1):
        if line in ("", "#") or line.startswith("# "):
            continue
        if line.startswith("% "):
            prelude += line[2:] + "\n"
        elif line.startswith("$ "):
            cases.append(Case(line[2:], prelude=prelude, line=number))
        elif not cases:
            raise ValueError(f"line {number}: text before the first command")
        elif line.startswith("> ") and not cases[-1].output:
            cases[-1].command += "\n" + line[2:]
        elif line == "(nothing)":
            cases[-1].silent = True
        elif ending := re.fullmatch(r"(\d+)! (.+)", line):
            cases[-1].status, cases[-1].message = int(ending[1]), ending[2]
        else:
            cases[-1].output += line.replace("→", "\t") + "\n"
    return cases


def _shell(script: str, patience: float) -> tuple[int, str, str]:
    with subprocess.Popen(
        ["bash", "-o", "pipefail", "-c", script.encode()],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as shell:
        try:
            streams = shell.communicate(timeout=patience)
        except (subprocess.TimeoutExpired, KeyboardInterrupt):
            os.killpg(shell.pid, signal.SIGKILL)
            raise
    output, message = (s.decode(errors="surrogateescape") for s in streams)
    return shell.returncode, output, message


def verify(case: Case, patience: float = PATIENCE) -> None:
    """Run the case in the current folder; raise tap.Failure if it is wrong."""
    status, output, message = _shell(case.prelude + case.command, patience)
    faults = []
    if status != case.status:
        faults.append(f"status {status}, not {case.status}")
    if output != case.output and (case.output or case.status == 0):
        faults.append(f"output {output[:500]!r}\n   not {case.output[:500]!r}")
    if not re.search(case.message, message, re.IGNORECASE | re.DOTALL):
        faults.append(f"standard error does not match {case.message}")
    tap.require(not faults, "\n".join([*faults, f"standard error {message[:500]!r}"]))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--patience", type=float, default=PATIENCE, metavar="SECONDS")
    parser.add_argument("table", type=Path)
    parser.add_argument("text", nargs="*", help="run only the cases that hold it")
    args = parser.parse_args()
    for case in parse(args.table.read_text(encoding="utf-8")):
        name = f"{args.table.name}:{case.line}: {case.command}"
        tap.add(name, partial(verify, case, args.patience), "true" if case.silent else None)
    return tap.run(args.text)


if __name__ == "__main__":
    sys.exit(main())
