"""Measuring one job: the answers first, then the times."""

import contextlib
import os
import shlex
import shutil
import sys
from dataclasses import dataclass, field, replace

import peers
import running
import shell
from answers import WrongAnswer
from job import Job, Rival
from places import INPUTS
from results import Row, Timing
from running import Failure, Probe, TooSlow

# The system's cat, whatever the peers put on their PATH.
CAT = shlex.quote(shutil.which("cat") or "cat")

LONGEST_RUN = 60.0
# A rival is stopped when it has taken this many times the best time so far.
PATIENCE = 2.5
# A runner-up is timed too if its checked run was within this of the best.  One
# cold run says little, and leaving out the fastest would flatter us.
CLOSE = 1.8
# A command is run as often as fits in this many seconds, or outside the
# headline a quarter of them; but at least a few times.
TIMING_SECONDS = 1.0


def answer_of(
    job: Job, command: str, path: str, tidy: str, limit: float, engine: str = ""
) -> tuple[Probe, str]:
    with contextlib.ExitStack() as files:
        output = files.enter_context(running.scratch())
        if engine:
            probe = Probe(running.in_process(command, path, output, 1, limit).wall, 0)
            output.seek(0)
        else:
            probe = running.probe(command, path, output, limit)
        for step in filter(None, (tidy, job.tidy)):
            output = files.enter_context(running.filtered(output, step))
        answer = job.check(output, INPUTS / job.input)
    return probe, answer


def runs_for(job: Job, seconds: float) -> int:
    """How often to time a command that takes about SECONDS."""
    if job.group == "headline":
        return max(3 if seconds < 2 else 2, int(TIMING_SECONDS / seconds))
    return max(2 if seconds < 0.5 else 1, int(TIMING_SECONDS / 4 / seconds))


def agree(row: Row, who: str, answer: str) -> None:
    """Take the first answer as the job's, and note any that differs."""
    row.answer = row.answer or answer
    if answer != row.answer:
        row.problem = f"answers differ: {who} printed {answer}, others {row.answer}"


@dataclass
class Race:
    """The settings of a run.

    `programs` is the folder of our tools.  Without `with_peers`, the rivals'
    figures are the stored ones.  With `thorough`, no rival is cut short.
    """

    programs: str
    with_ours: bool = True
    with_peers: bool = True
    missing: set[str] = field(default_factory=set)
    runs: int | None = None
    thorough: bool = False
    # The rivals' figures in this run, for jobs that differ only on our side.
    raced: dict[Job, Row] = field(default_factory=dict)

    @property
    def our_path(self) -> str:
        return self.programs + os.pathsep + os.environ["PATH"]

    def time(self, job: Job, command: str, path: str, seconds: float) -> Timing:
        """Time COMMAND, which is expected to take about SECONDS."""
        runs = self.runs or runs_for(job, seconds)
        return running.measure(command, path, runs, LONGEST_RUN)

    def check_rival(self, job: Job, rival: Rival, row: Row, best: float) -> bool:
        """Run RIVAL once; tell whether it finished."""
        limit = LONGEST_RUN if self.thorough else best * PATIENCE + 0.01
        command = job.rival_command(rival, CAT)
        try:
            probe, answer = answer_of(
                job, command, peers.PATH, rival.tidy, limit, rival.engine
            )
        except TooSlow:
            row.probes[rival.command] = limit
            return False
        except (Failure, WrongAnswer) as error:
            print(
                f"bench: {job.name}: {rival.label} left out: {error}", file=sys.stderr
            )
            return False
        row.probes[rival.command] = probe.seconds
        agree(row, rival.label, answer)
        return True

    def check_rivals(self, job: Job, row: Row, stored: dict[str, Row]) -> list[Rival]:
        """Check the rivals' answers; return those worth timing.

        Those that were quick in the STORED run go first, so that the rest
        stop soon.  A pipe speeds up nobody, so a rival is passed over if the
        time it needed from a file is already beaten.
        """
        from_file = stored.get(job.twin, Row()).probes
        hints = from_file | stored.get(job.name, Row()).probes
        finished: dict[Rival, float] = {}
        for rival in sorted(
            job.rivals, key=lambda r: hints.get(r.command, LONGEST_RUN)
        ):
            best = min(finished.values(), default=LONGEST_RUN)
            beaten = from_file.get(rival.command, 0) > best and not self.thorough
            if beaten or self.missing.intersection(shell.programs(rival.command)):
                continue
            if self.check_rival(job, rival, row, best):
                finished[rival] = row.probes[rival.command]
        ranked = sorted(finished, key=lambda rival: finished[rival])
        return [r for r in ranked[:3] if finished[r] <= finished[ranked[0]] * CLOSE]

    def time_rivals(self, job: Job, row: Row, rivals: list[Rival]) -> None:
        for rival in rivals:
            command = job.rival_command(rival, CAT)
            seconds = row.probes[rival.command]
            if rival.engine:
                runs = self.runs or runs_for(job, seconds)
                with open(os.devnull, "wb") as nowhere:
                    timing = running.in_process(
                        command, peers.PATH, nowhere, runs, LONGEST_RUN
                    )
            else:
                timing = self.time(job, command, peers.PATH, seconds)
            if not row.peer or timing.wall < row.peer.wall:
                row.peer, row.peer_name = timing, rival.label

    def check_ours(self, job: Job, row: Row) -> float:
        """Check our answer, note our memory, and return the seconds taken."""
        command = job.our_command(cat=CAT)
        probe, answer = answer_of(job, command, self.our_path, "", LONGEST_RUN)
        row.peak_mib = probe.peak_mib
        agree(row, "kvutils", answer)
        return probe.seconds

    def time_ours(self, job: Job, row: Row, seconds: float) -> None:
        row.ours = self.time(job, job.our_command(cat=CAT), self.our_path, seconds)
        if job.baseline:
            command = job.baseline.command.replace("$IN", job.baseline.input)
            probe, answer = answer_of(job, command, self.our_path, "", LONGEST_RUN)
            if job.baseline.same_answer:
                agree(row, job.baseline.label, answer)
            row.baseline_mib = probe.peak_mib
            row.baseline = self.time(job, command, self.our_path, probe.seconds)

    def time_cat(self, job: Job) -> Timing:
        """Time cat on the job's input.  This also warms the page cache."""
        command = job.expand(f"{CAT} $IN", cat=CAT)
        return running.measure(command, self.our_path, 3, LONGEST_RUN)

    def compare(self, job: Job, row: Row, stored: dict[str, Row] | None) -> None:
        """Fill in ROW.  The rivals run only if STORED rows are given."""
        row.cat = self.time_cat(job)
        finalists = [] if stored is None else self.check_rivals(job, row, stored)
        seconds = self.check_ours(job, row) if self.with_ours else 0
        self.time_rivals(job, row, finalists)
        if self.with_ours:
            self.time_ours(job, row, seconds)

    def run(self, job: Job, stored: dict[str, Row]) -> Row:
        contest = replace(job, name="", ours="", target=0, title="")
        known = (
            self.raced.get(contest) if self.with_peers else stored.get(job.name, Row())
        )
        row = known.rivals_part() if known else Row()
        try:
            self.compare(job, row, None if known else stored)
        except (Failure, WrongAnswer) as error:
            row.problem = str(error)
        if row.peer and not row.problem:
            self.raced[contest] = row
        return row
