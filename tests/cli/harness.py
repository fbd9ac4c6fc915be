"""Run a tool in many settings, and hold it to the reference.

Random tests are seeded by their names, so they repeat.  KVUTILS_TEST_SEED
gives them other data, and KVUTILS_TEST_ROUNDS multiplies their number.
"""

import os
import re
import shlex
import subprocess
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path
from random import Random

import reference
import tap
from cases import PATIENCE

Command = Sequence[str]
Outcome = subprocess.CompletedProcess[bytes]

REDUCERS = ("kvsum", "kvmax", "kvuniq", "kvgroup", "kvstat")
# make names the tools.  kvjob has a command line of its own.
TOOLS = [tool for tool in os.environ["KVUTILS_TOOLS"].split() if tool != "kvjob"]


def seeded(name: str) -> Random:
    return Random(name + os.environ.get("KVUTILS_TEST_SEED", ""))


def randomly(
    rounds: int, items: Iterable[str]
) -> Callable[[Callable[[Random, str], None]], None]:
    """Decorator: make the function a check of some rounds for each item."""

    def register(function: Callable[[Random, str], None]) -> None:
        def repeat(name: str, item: str) -> None:
            for turn in range(rounds * int(os.environ.get("KVUTILS_TEST_ROUNDS", 1))):
                function(seeded(f"{name} {turn}"), item)

        for item in items:
            name = f"{function.__name__}: {item}"
            tap.add(name, partial(repeat, name, item))

    return register


def execute(
    command: Command, data: bytes = b"", env: Mapping[str, str] = {}
) -> Outcome:
    return subprocess.run(
        command,
        input=data,
        capture_output=True,
        env={**os.environ, **env},
        timeout=PATIENCE,
    )


def describe(outcome: Outcome) -> str:
    command = shlex.join(outcome.args)
    return f"{command}: status {outcome.returncode}, message {outcome.stderr[:600]!r}"


def output_of(outcome: Outcome) -> bytes:
    tap.require(outcome.returncode == 0, describe(outcome))
    return outcome.stdout


def require_equal(got: bytes, wanted: bytes, what: str) -> None:
    if got == wanted:
        return
    Path("got").write_bytes(got)
    Path("wanted").write_bytes(wanted)
    pairs = enumerate(zip_longest(got.split(b"\n"), wanted.split(b"\n")), 1)
    number, (line, right) = next(p for p in pairs if p[1][0] != p[1][1])
    raise tap.Failure(f"{what}\nline {number} is {line!r:.300}\nnot {right!r:.300}")


def require_output(outcome: Outcome, wanted: bytes) -> None:
    require_equal(output_of(outcome), wanted, describe(outcome))


def require_error(outcome: Outcome, pattern: str, status: int = 1) -> None:
    message = outcome.stderr.decode(errors="replace")
    tap.require(
        outcome.returncode == status and re.search(pattern, message, re.I | re.S),
        f"{describe(outcome)}\nwanted status {status} and {pattern}",
    )


def takes_budget(command: Command) -> bool:
    spilling = (*REDUCERS, "kvsort", "kvwindow", "kvjoin")
    return command[0] in spilling or (command[0] == "wordtok" and "-c" in command)


@cache
def vector_variants() -> list[str]:
    """The variants that this build has and this CPU can run."""
    return ["portable"] + [
        name
        for name in ("sse2", "avx2", "avx512", "neon")
        if execute(["kvsum"], env={"KVUTILS_SIMD": name}).returncode != 2
    ]


@dataclass
class Setting:
    """Everything that must not change a byte of the output."""

    variant: str | None = None
    threads: int | None = None
    block_size: int | None = None
    budget: str | None = None
    from_file: bool = False

    def run(self, command: Command, data: bytes) -> Outcome:
        """Run the command, spelled out so that a failure can be repeated."""
        words = ["env"]
        if self.variant:
            words.append(f"KVUTILS_SIMD={self.variant}")
        if self.block_size:
            words.append(f"KVUTILS_BLOCK_SIZE={self.block_size}")
        words += command
        if self.threads:
            words.append(f"--parallel={self.threads}")
        if self.budget and takes_budget(command):
            words += ["-S", self.budget, "-T", "."]
        Path("input").write_bytes(data)
        return execute([*words, "input"]) if self.from_file else execute(words, data)


def settings(random: Random, size: int) -> list[Setting]:
    """The default, and a random setting for each vector variant.

    Blocks are as small as one byte, but never so small that an input of the
    given size makes more than a few thousand of them.
    """
    sizes = [1, 2, 3, 5, 17, 63, 64, 65, 200, 1000, 4096, 30000, 65536]
    sizes = [n for n in sizes if size // 3000 <= n <= max(size, 3)] or [65536]
    return [Setting(from_file=random.random() < 0.5)] + [
        Setting(
            variant,
            threads=random.choice([1, 2, 7, 16, 64]),
            block_size=random.choice(sizes),
            budget=random.choice(["1K", "64K", "64K", "1M", None]),
            from_file=random.random() < 0.5,
        )
        for variant in vector_variants()
    ]


def compare(random: Random, command: Command, data: bytes) -> None:
    """In any setting the tool prints what the reference does, or stops at the
    same bad line, or skips the same number of them."""
    compare_to(random, command, data, reference.answer(command, data))


def compare_to(
    random: Random, command: Command, data: bytes, answer: reference.Answer
) -> None:
    for setting in settings(random, len(data)):
        outcome = setting.run(command, data)
        if answer.bad_lines and "--skip-bad" not in command:
            require_error(outcome, rf"\A{command[0]}: [^:]+:{answer.bad_lines[0]}: ")
            continue
        require_output(outcome, answer.output)
        if answer.bad_lines:
            require_error(outcome, rf"\b{len(answer.bad_lines)} bad line", status=0)
