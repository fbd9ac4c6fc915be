"""What a job is: our command, its rivals, and its goal.

Commands run in the folder of inputs.  In their text, $IN stands for the job's
input and $TABLE for its second input.
"""

from dataclasses import dataclass, replace

import shell
from answers import Check, digest


@dataclass(frozen=True)
class Rival:
    """A peer's command, and another for a pipe if it needs one.

    `tidy`, a filter that is never timed, puts the output in our format.
    An `engine` times itself, and reads the file even where we read a pipe.
    """

    command: str
    tidy: str = ""
    piped: str = ""
    engine: str = ""

    @property
    def label(self) -> str:
        return self.engine or " + ".join(dict.fromkeys(shell.programs(self.command)))


@dataclass(frozen=True)
class Baseline:
    """A command of which ours may take at most `limit` times the time."""

    label: str
    command: str
    input: str
    limit: float
    same_answer: bool = False


@dataclass(frozen=True)
class Job:
    """One row of the benchmark.

    `target` is the goal for the ratio of the fastest rival's time to ours, `tidy`
    a filter for every answer, ours too, and `also` the other files it reads.
    `twin` names the job that reads from a file what this one reads from a pipe.
    """

    name: str
    ours: str
    input: str
    rivals: tuple[Rival, ...] = ()
    target: float = 2
    table: str = ""
    check: Check = digest
    tidy: str = ""
    piped: bool = False
    twin: str = ""
    baseline: Baseline | None = None
    also: tuple[str, ...] = ()
    title: str = ""

    @property
    def group(self) -> str:
        return self.name.partition("/")[0]

    @property
    def inputs(self) -> list[str]:
        baseline = self.baseline.input if self.baseline else ""
        return [name for name in (self.input, self.table, baseline, *self.also) if name]

    @property
    def tools(self) -> list[str]:
        return shell.programs(self.ours)

    def from_pipe(self) -> "Job":
        return replace(self, name=f"{self.name}-pipe", piped=True, twin=self.name)

    def our_command(self, folder: str = "", cat: str = "cat") -> str:
        """Our command, with FOLDER before each file's name."""
        text = self.ours.replace(" $IN", "") if self.piped else self.ours
        return self.expand(text, folder, cat)

    def rival_command(self, rival: Rival, cat: str) -> str:
        if rival.engine:
            return replace(self, piped=False).expand(rival.command)
        return self.expand((self.piped and rival.piped) or rival.command, cat=cat)

    def expand(self, command: str, folder: str = "", cat: str = "cat") -> str:
        source = folder + self.input
        command = command.replace("$TABLE", folder + self.table)
        if self.piped:
            return f"{cat} {source} | " + command.replace("$IN", "/dev/stdin")
        return command.replace("$IN", source)
