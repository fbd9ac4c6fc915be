"""Reducing an output to a short text that is equal for all right answers."""

import hashlib
import math
from collections.abc import Callable
from pathlib import Path
from typing import IO

Check = Callable[[IO[bytes], Path], str]


class WrongAnswer(Exception):
    """The output is wrong in itself, whatever the others print."""


def digest(output: IO[bytes], _source: Path) -> str:
    state = hashlib.sha256()
    while block := output.read(1 << 20):
        state.update(block)
    if not output.tell():
        raise WrongAnswer("no output")
    return f"{output.tell()} bytes, SHA-256 {state.hexdigest()[:24]}"


def _check_sample(output: IO[bytes], source: Path, size: float, slack: float) -> str:
    picks = output.readlines()
    if abs(len(picks) - size) > slack:
        raise WrongAnswer(f"{len(picks)} lines, not {size:.0f} ± {slack:.0f}")
    with source.open("rb") as lines:
        # `in` consumes the file up to the match, so order counts.
        if not all(pick in lines for pick in picks):
            raise WrongAnswer("not a subsequence of the input")
    return "a sample of the right size"


def sample_of_size(size: int) -> Check:
    return lambda output, source: _check_sample(output, source, size, 0)


def sample_of_share(share: float, clump: float = 1) -> Check:
    """Allow six standard deviations, for lines drawn about CLUMP at a time."""

    def check(output: IO[bytes], source: Path) -> str:
        size = share * source.read_bytes().count(b"\n")
        slack = 6 * math.sqrt(size * (1 - share) * clump)
        return _check_sample(output, source, size, slack)

    return check
