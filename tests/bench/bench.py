#!/usr/bin/env python3
"""Check kvutils' answers against its peers', then time both.

The method is in doc/performance.md.  The status is 1 if one of our commands
fails or an answer differs; a missed goal only shows in the table.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import inputs
import jobs
import machine
import peers
import report
import results
import shell
from job import Job
from places import INPUTS, RESULTS, ROOT, SETUP
from publish import publish
from race import Race

STORED_NOTICE = "For tuning only: the peers' times and answers are from an earlier run."


def regex(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"{text!r}: {error}") from error


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "patterns",
        nargs="*",
        metavar="REGEX",
        type=regex,
        default=[regex("^headline/")],
        help="choose the jobs whose names match, such as 'tpch', or '.' for all"
        " (default: the headline)",
    )
    add(
        "--programs",
        type=Path,
        default=ROOT / "src",
        metavar="DIR",
        help="the folder of our tools (default: src)",
    )
    add("--runs", type=int, metavar="N", help="time each command N times")
    add(
        "--thorough",
        action="store_true",
        help="let every peer finish, to check all their answers",
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--list", action="store_true", help="print the names and our commands")
    add(
        "--ours",
        action="store_true",
        help="run our side only, against stored peers; store nothing",
    )
    add("--peers", action="store_true", help="run and store the peers' side only")
    add(
        "--doc",
        action="store_true",
        help="write the stored results into README.md and doc/performance.*",
    )
    options = parser.parse_args()
    if options.runs is not None and options.runs < 1:
        parser.error("--runs must be 1 or more")
    return options


def choose(patterns: list[re.Pattern[str]]) -> list[Job]:
    for pattern in patterns:
        if not any(pattern.search(job.name) for job in jobs.ALL):
            sys.exit(f"bench: no job matches {pattern.pattern!r}; try --list")
    return [job for job in jobs.ALL if any(p.search(job.name) for p in patterns)]


def prepare(chosen: list[Job]) -> None:
    if missing := [
        name for name in ("hyperfine", "mawk", "time") if not shutil.which(name)
    ]:
        subprocess.run([SETUP, "--packages", *missing], check=True)
    for job in chosen:
        for name in job.inputs:
            inputs.make(name)


def measure(chosen: list[Job], options: argparse.Namespace) -> list[report.Entry]:
    race = Race(
        str(options.programs.absolute()),
        with_ours=not options.peers,
        with_peers=not options.ours,
        runs=options.runs,
        thorough=options.thorough,
    )
    stored = results.load(RESULTS)
    build = machine.build_digest(options.programs) if race.with_ours else ""
    if race.with_peers:
        commands = [rival.command for job in chosen for rival in job.rivals]
        versions = peers.prepare({p for c in commands for p in shell.programs(c)})
        race.missing = peers.missing_programs(versions)
        stored.machine = machine.describe()
        stored.versions |= versions
    for job in chosen:
        row = stored.rows[job.name] = race.run(job, stored.rows)
        row.build = build
        print(report.progress(job, row), file=sys.stderr)
        if race.with_peers:
            results.save(stored, RESULTS)
    return [(job, stored.rows[job.name]) for job in chosen]


def benchmark(chosen: list[Job], options: argparse.Namespace) -> int:
    if options.peers:
        chosen = [job for job in chosen if job.rivals]
    elif not (options.programs / "wordtok").exists():
        sys.exit(f"bench: our tools are not in {options.programs}; run make first")
    prepare(chosen)
    entries = measure(chosen, options)
    print(report.aligned(entries))
    if alone := [job.name for job, row in entries if report.unraced(job, row)]:
        print(f"No peer's time or answer for: {' '.join(alone)}")
    if options.ours:
        print(STORED_NOTICE)
    problems = [f"{job.name}: {row.problem}" for job, row in entries if row.problem]
    for problem in problems:
        print(f"FAILED {problem}")
    return 1 if problems else 0


def main() -> int:
    options = parse_arguments()
    chosen = choose(options.patterns)
    if options.list:
        for job in chosen:
            print(f"{job.name}\t{job.our_command(shlex.quote(str(INPUTS)) + '/')}")
    elif options.doc:
        publish(jobs.ALL, results.load(RESULTS))
    else:
        return benchmark(chosen, options)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as error:
        sys.exit(f"bench: {error}")
